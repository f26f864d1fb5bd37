using System.Collections.Generic;
using System.Linq;
using Pulumi;
using Pulumi.Yandex.Compute.Inputs;
using Yandex = Pulumi.Yandex;

return await Deployment.RunAsync(() =>
{
    var sshPublicKey = new Config().Require("sshPublicKey");
    var zones = new[] { "ru-central1-a", "ru-central1-b" };

    var network = new Yandex.Vpc.Network("network");

    var subnets = zones.Select((zone, index) => new Yandex.Vpc.Subnet($"subnet-{zone}", new()
    {
        Zone = zone,
        NetworkId = network.Id,
        V4CidrBlocks = { $"10.0.{index + 1}.0/24" },
    })).ToList();

    var ubuntu = Yandex.Compute.GetImage.Invoke(new() { Family = "ubuntu-2404-lts" });

    var vm = new Yandex.Compute.Instance("vm", new()
    {
        Zone = zones[0],
        PlatformId = "standard-v3",
        Resources = new InstanceResourcesArgs { Cores = 2, Memory = 2, CoreFraction = 20 },
        BootDisk = new InstanceBootDiskArgs
        {
            InitializeParams = new InstanceBootDiskInitializeParamsArgs
            {
                ImageId = ubuntu.Apply(image => image.Id),
                Size = 15,
            },
        },
        NetworkInterfaces = { new InstanceNetworkInterfaceArgs { SubnetId = subnets[0].Id, Nat = true } },
        Metadata = { ["ssh-keys"] = $"ubuntu:{sshPublicKey}" },
    }, new CustomResourceOptions
    {
        // A newer image in the family would otherwise replace the machine.
        IgnoreChanges = { "bootDisk.initializeParams.imageId" },
    });

    return new Dictionary<string, object?>
    {
        ["address"] = vm.NetworkInterfaces.Apply(interfaces => interfaces[0].NatIpAddress),
    };
});
