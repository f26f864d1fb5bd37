import * as tls from "@acme/pulumi-tls";

const key = new tls.PrivateKey("key", { algorithm: "ECDSA", ecdsaCurve: "P256" });

const certificate = new tls.SelfSignedCert("certificate", {
    privateKeyPem: key.privateKeyPem,
    subjects: [{ commonName: "localhost" }],
    dnsNames: ["localhost"],
    validityPeriodHours: 24,
    allowedUses: ["digital_signature", "server_auth"],
});

export const certificatePem = certificate.certPem;
