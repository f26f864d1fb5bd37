import acme_pulumi_yandex as yandex
import pulumi

ssh_public_key = pulumi.Config().require("sshPublicKey")
zones = ["ru-central1-a", "ru-central1-b"]

network = yandex.vpc.Network("network")

subnets = [
    yandex.vpc.Subnet(f"subnet-{zone}", zone=zone, network_id=network.id, v4_cidr_blocks=[f"10.0.{number}.0/24"])
    for number, zone in enumerate(zones, start=1)
]

ubuntu = yandex.compute.get_image_output(family="ubuntu-2404-lts")

vm = yandex.compute.Instance(
    "vm",
    zone=zones[0],
    platform_id="standard-v3",
    resources={"cores": 2, "memory": 2, "core_fraction": 20},
    boot_disk={"initialize_params": {"image_id": ubuntu.id, "size": 15}},
    network_interfaces=[{"subnet_id": subnets[0].id, "nat": True}],
    metadata={"ssh-keys": f"ubuntu:{ssh_public_key}"},
    # A newer image in the family would otherwise replace the machine.
    opts=pulumi.ResourceOptions(ignore_changes=["bootDisk.initializeParams.imageId"]),
)

pulumi.export("address", vm.network_interfaces[0].nat_ip_address)
