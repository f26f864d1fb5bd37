package main

import (
	"github.com/acme/pulumi-tls/sdk/go/tls"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
)

func main() {
	pulumi.Run(func(ctx *pulumi.Context) error {
		key, err := tls.NewPrivateKey(ctx, "key", &tls.PrivateKeyArgs{
			Algorithm:  pulumi.String("ECDSA"),
			EcdsaCurve: pulumi.String("P256"),
		})
		if err != nil {
			return err
		}

		certificate, err := tls.NewSelfSignedCert(ctx, "certificate", &tls.SelfSignedCertArgs{
			PrivateKeyPem: key.PrivateKeyPem,
			Subjects: tls.SelfSignedCertSubjectArray{
				&tls.SelfSignedCertSubjectArgs{
					CommonName: pulumi.String("localhost"),
				},
			},
			DnsNames:            pulumi.StringArray{pulumi.String("localhost")},
			ValidityPeriodHours: pulumi.Int(24),
			AllowedUses: pulumi.StringArray{
				pulumi.String("digital_signature"),
				pulumi.String("server_auth"),
			},
		})
		if err != nil {
			return err
		}

		ctx.Export("certificatePem", certificate.CertPem)
		return nil
	})
}
