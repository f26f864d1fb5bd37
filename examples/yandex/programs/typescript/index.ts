import * as yandex from "@acme/pulumi-yandex";
import * as pulumi from "@pulumi/pulumi";

const sshPublicKey = new pulumi.Config().require("sshPublicKey");
const zones = ["ru-central1-a", "ru-central1-b"];

const network = new yandex.vpc.Network("network");

const subnets = zones.map((zone, index) => new yandex.vpc.Subnet(`subnet-${zone}`, {
    zone,
    networkId: network.id,
    v4CidrBlocks: [`10.0.${index + 1}.0/24`],
}));

const ubuntu = yandex.compute.getImageOutput({ family: "ubuntu-2404-lts" });

const vm = new yandex.compute.Instance("vm", {
    zone: zones[0],
    platformId: "standard-v3",
    resources: { cores: 2, memory: 2, coreFraction: 20 },
    bootDisk: { initializeParams: { imageId: ubuntu.id, size: 15 } },
    networkInterfaces: [{ subnetId: subnets[0].id, nat: true }],
    metadata: { "ssh-keys": `ubuntu:${sshPublicKey}` },
}, {
    // A newer image in the family would otherwise replace the machine.
    ignoreChanges: ["bootDisk.initializeParams.imageId"],
});

export const address = vm.networkInterfaces[0].natIpAddress;
