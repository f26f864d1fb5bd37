// Written against @pulumi/random 4.21 and @pulumi/tls 5.5 as Pulumi publishes them.
import type * as pulumi from "@pulumi/pulumi";
import { LocalWorkspace } from "@pulumi/pulumi/automation";
import * as random from "@pulumi/random";
import { RandomInteger, type RandomIntegerArgs } from "@pulumi/random/randomInteger";
import * as tls from "@pulumi/tls";
import type * as inputs from "@pulumi/tls/types/input";

async function program() {
    const pet = new random.RandomPet("pet", { keepers: { snake_case: "kept" }, length: 3 });
    const password = new random.RandomPassword("password", { length: 20, special: false });
    const range: RandomIntegerArgs = { min: 5, max: 5 };
    const number = new RandomInteger("number", range);

    const provider = new tls.Provider("provider", { proxy: { fromEnv: false } });
    const key = new tls.PrivateKey("key", { algorithm: "ED25519" }, { provider });
    const subject: inputs.SelfSignedCertSubject = { commonName: pet.id, streetAddresses: ["Main Street"] };
    const certificate = new tls.SelfSignedCert("certificate", {
        privateKeyPem: key.privateKeyPem,
        validityPeriodHours: number.result,
        allowedUses: ["server_auth"],
        subject,
    });
    const chain: pulumi.Output<tls.types.output.GetCertificateCertificate[]> = tls.getCertificateOutput({
        content: certificate.certPem,
    }).certificates;
    const plain = key.privateKeyPem.apply((privateKeyPem) => tls.getPublicKey({ privateKeyPem }));
    return {
        pet: pet.id,
        password: password.result,
        hours: certificate.validityPeriodHours,
        commonName: certificate.subject.apply((it) => it?.commonName),
        subject: chain[0].subject,
        algorithm: plain.algorithm,
        hasProxy: tls.config.proxy !== undefined,
    };
}

async function main() {
    const stack = await LocalWorkspace.createOrSelectStack({ stackName: "dev", projectName: "test", program });
    const result = process.argv[2] === "up" ? (await stack.up()).outputs : (await stack.preview()).changeSummary;
    console.log(JSON.stringify(result));
}

main();
