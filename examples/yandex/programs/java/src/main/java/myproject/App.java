package myproject;

import com.pulumi.Context;
import com.pulumi.Pulumi;
import com.pulumi.resources.CustomResourceOptions;
import io.github.acme.yandex.compute.ComputeFunctions;
import io.github.acme.yandex.compute.Instance;
import io.github.acme.yandex.compute.InstanceArgs;
import io.github.acme.yandex.compute.inputs.GetImageArgs;
import io.github.acme.yandex.compute.inputs.InstanceBootDiskArgs;
import io.github.acme.yandex.compute.inputs.InstanceBootDiskInitializeParamsArgs;
import io.github.acme.yandex.compute.inputs.InstanceNetworkInterfaceArgs;
import io.github.acme.yandex.compute.inputs.InstanceResourcesArgs;
import io.github.acme.yandex.vpc.Network;
import io.github.acme.yandex.vpc.Subnet;
import io.github.acme.yandex.vpc.SubnetArgs;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

public class App {
    private static final List<String> ZONES = List.of("ru-central1-a", "ru-central1-b");

    public static void main(String[] args) {
        Pulumi.run(App::stack);
    }

    public static void stack(Context ctx) {
        var sshPublicKey = ctx.config().require("sshPublicKey");

        var network = new Network("network");

        var subnets = new ArrayList<Subnet>();
        for (var zone : ZONES) {
            subnets.add(new Subnet("subnet-" + zone, SubnetArgs.builder()
                .zone(zone)
                .networkId(network.id())
                .v4CidrBlocks("10.0." + (subnets.size() + 1) + ".0/24")
                .build()));
        }

        var ubuntu = ComputeFunctions.getImage(GetImageArgs.builder().family("ubuntu-2404-lts").build());

        // A newer image in the family would otherwise replace the machine.
        var keepImage = CustomResourceOptions.builder().ignoreChanges("bootDisk.initializeParams.imageId").build();
        var vm = new Instance("vm", InstanceArgs.builder()
            .zone(ZONES.get(0))
            .platformId("standard-v3")
            .resources(InstanceResourcesArgs.builder().cores(2).memory(2.0).coreFraction(20).build())
            .bootDisk(InstanceBootDiskArgs.builder()
                .initializeParams(InstanceBootDiskInitializeParamsArgs.builder()
                    .imageId(ubuntu.applyValue(image -> image.id()))
                    .size(15)
                    .build())
                .build())
            .networkInterfaces(InstanceNetworkInterfaceArgs.builder().subnetId(subnets.get(0).id()).nat(true).build())
            .metadata(Map.of("ssh-keys", "ubuntu:" + sshPublicKey))
            .build(), keepImage);

        ctx.export("address", vm.networkInterfaces().applyValue(interfaces -> interfaces.get(0).natIpAddress()));
    }
}
