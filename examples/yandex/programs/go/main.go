package main

import (
	"fmt"

	// Each part holds one resource or function, so Go compiles only these four, and not the whole SDK.
	"github.com/acme/pulumi-yandex/sdk/go/yandex/compute/parts/instance"
	"github.com/acme/pulumi-yandex/sdk/go/yandex/compute/parts/lookupimage"
	"github.com/acme/pulumi-yandex/sdk/go/yandex/vpc/parts/network"
	"github.com/acme/pulumi-yandex/sdk/go/yandex/vpc/parts/subnet"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi/config"
)

var zones = []string{"ru-central1-a", "ru-central1-b"}

func main() {
	pulumi.Run(func(ctx *pulumi.Context) error {
		sshPublicKey := config.Require(ctx, "sshPublicKey")

		vpc, err := network.NewNetwork(ctx, "network", &network.NetworkArgs{})
		if err != nil {
			return err
		}

		var subnets []*subnet.Subnet
		for index, zone := range zones {
			made, err := subnet.NewSubnet(ctx, "subnet-"+zone, &subnet.SubnetArgs{
				Zone:         pulumi.String(zone),
				NetworkId:    vpc.ID(),
				V4CidrBlocks: pulumi.StringArray{pulumi.String(fmt.Sprintf("10.0.%d.0/24", index+1))},
			})
			if err != nil {
				return err
			}
			subnets = append(subnets, made)
		}

		ubuntu := lookupimage.LookupImageOutput(ctx, lookupimage.LookupImageOutputArgs{
			Family: pulumi.String("ubuntu-2404-lts"),
		})

		// A newer image in the family would otherwise replace the machine.
		keepImage := pulumi.IgnoreChanges([]string{"bootDisk.initializeParams.imageId"})
		vm, err := instance.NewInstance(ctx, "vm", &instance.InstanceArgs{
			Zone:       pulumi.String(zones[0]),
			PlatformId: pulumi.String("standard-v3"),
			Resources: &instance.InstanceResourcesArgs{
				Cores:        pulumi.Int(2),
				Memory:       pulumi.Float64(2),
				CoreFraction: pulumi.Int(20),
			},
			BootDisk: &instance.InstanceBootDiskArgs{
				InitializeParams: &instance.InstanceBootDiskInitializeParamsArgs{
					ImageId: ubuntu.Id(),
					Size:    pulumi.Int(15),
				},
			},
			NetworkInterfaces: instance.InstanceNetworkInterfaceArray{
				&instance.InstanceNetworkInterfaceArgs{SubnetId: subnets[0].ID(), Nat: pulumi.Bool(true)},
			},
			Metadata: pulumi.StringMap{"ssh-keys": pulumi.String("ubuntu:" + sshPublicKey)},
		}, keepImage)
		if err != nil {
			return err
		}

		ctx.Export("address", vm.NetworkInterfaces.Index(pulumi.Int(0)).NatIpAddress())
		return nil
	})
}
