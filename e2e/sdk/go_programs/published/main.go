// An Automation API program written against Pulumi's published random and tls SDKs. It prints its outputs.
package main

import (
	"context"
	"encoding/json"
	"log"
	"os"

	"github.com/pulumi/pulumi-random/sdk/v4/go/random"
	"github.com/pulumi/pulumi-tls/sdk/v5/go/tls"
	"github.com/pulumi/pulumi/sdk/v3/go/auto"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func program(ctx *pulumi.Context) error {
	pet := must(random.NewRandomPet(ctx, "pet", &random.RandomPetArgs{
		Length:  pulumi.Int(3),
		Keepers: pulumi.StringMap{"snake_key": pulumi.String("a")},
	}))
	password := must(random.NewRandomPassword(ctx, "password", &random.RandomPasswordArgs{Length: pulumi.Int(20)}))
	port := must(random.NewRandomInteger(ctx, "port", &random.RandomIntegerArgs{Min: pulumi.Int(7), Max: pulumi.Int(7)}))

	explicit := pulumi.Provider(must(tls.NewProvider(ctx, "tls", &tls.ProviderArgs{
		Proxy: &tls.ProviderProxyArgs{FromEnv: pulumi.Bool(false)},
	})))
	key := must(tls.NewPrivateKey(ctx, "key", &tls.PrivateKeyArgs{Algorithm: pulumi.String("ED25519")}, explicit))
	certificate := must(tls.NewSelfSignedCert(ctx, "certificate", &tls.SelfSignedCertArgs{
		PrivateKeyPem:       key.PrivateKeyPem,
		Subject:             &tls.SelfSignedCertSubjectArgs{CommonName: pet.ID().ToStringOutput()},
		ValidityPeriodHours: pulumi.Int(1),
		AllowedUses:         pulumi.ToStringArray([]string{"server_auth"}),
	}))
	parsed := tls.GetCertificateOutput(ctx, tls.GetCertificateOutputArgs{Content: certificate.CertPem})

	ctx.Export("pet", pet.ID())
	ctx.Export("password", password.Result)
	ctx.Export("port", port.Result)
	ctx.Export("commonName", certificate.Subject.CommonName().Elem())
	ctx.Export("subject", parsed.Certificates().Index(pulumi.Int(0)).Subject())
	ctx.Export("algorithm", key.PrivateKeyPem.ApplyT(func(pem string) (string, error) {
		found, err := tls.GetPublicKey(ctx, &tls.GetPublicKeyArgs{PrivateKeyPem: &pem})
		if err != nil {
			return "", err
		}
		return found.Algorithm, nil
	}))
	return nil
}

func main() {
	ctx := context.Background()
	stack := must(auto.UpsertStackInlineSource(ctx, "test", "published", program))
	must(0, json.NewEncoder(os.Stdout).Encode(must(stack.Up(ctx)).Outputs))
}
