package main

import (
	"fmt"

	// Go compiles only the modules that a program imports, and not the whole SDK.
	"github.com/acme/pulumi-yandex/sdk/go/yandex/compute"
	"github.com/acme/pulumi-yandex/sdk/go/yandex/vpc"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi/config"
)

var zones = []string{"ru-central1-a", "ru-central1-b"}

func main() {
	pulumi.Run(func(ctx *pulumi.Context) error {
		sshPublicKey := config.Require(ctx, "sshPublicKey")

		network, err := vpc.NewNetwork(ctx, "network", &vpc.NetworkArgs{})
		if err != nil {
			return err
		}

		var subnets []*vpc.Subnet
		for index, zone := range zones {
			made, err := vpc.NewSubnet(ctx, "subnet-"+zone, &vpc.SubnetArgs{
				Zone:         pulumi.String(zone),
				NetworkId:    network.ID(),
				V4CidrBlocks: pulumi.StringArray{pulumi.String(fmt.Sprintf("10.0.%d.0/24", index+1))},
			})
			if err != nil {
				return err
			}
			subnets = append(subnets, made)
		}

		ubuntu := compute.LookupImageOutput(ctx, compute.LookupImageOutputArgs{
			Family: pulumi.String("ubuntu-2404-lts"),
		})

		// A newer image in the family would otherwise replace the machine.
		keepImage := pulumi.IgnoreChanges([]string{"bootDisk.initializeParams.imageId"})
		vm, err := compute.NewInstance(ctx, "vm", &compute.InstanceArgs{
			Zone:       pulumi.String(zones[0]),
			PlatformId: pulumi.String("standard-v3"),
			Resources: &compute.InstanceResourcesArgs{
				Cores:        pulumi.Int(2),
				Memory:       pulumi.Float64(2),
				CoreFraction: pulumi.Int(20),
			},
			BootDisk: &compute.InstanceBootDiskArgs{
				InitializeParams: &compute.InstanceBootDiskInitializeParamsArgs{
					ImageId: ubuntu.Id(),
					Size:    pulumi.Int(15),
				},
			},
			NetworkInterfaces: compute.InstanceNetworkInterfaceArray{
				&compute.InstanceNetworkInterfaceArgs{SubnetId: subnets[0].ID(), Nat: pulumi.Bool(true)},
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
