"""Written against pulumi-random 4.21 and pulumi-tls 5.5 as Pulumi publishes them."""

import json
import sys

import pulumi
import pulumi_random as random
import pulumi_tls as tls
from pulumi import automation
from pulumi_random.random_integer import RandomInteger, RandomIntegerArgs


def first_subject(chain: tls.GetCertificateResult) -> str:
    first: tls.outputs.GetCertificateCertificateResult = chain.certificates[0]
    return first.subject


def program() -> None:
    pet = random.RandomPet("pet", keepers={"snake_case": "kept"}, length=3)
    password = random.RandomPassword("password", length=20, special=False)
    number = RandomInteger("number", RandomIntegerArgs(min=5, max=5))

    provider = tls.Provider("provider", proxy=tls.ProviderProxyArgs(from_env=False))
    key = tls.PrivateKey("key", algorithm="ED25519", opts=pulumi.ResourceOptions(provider=provider))
    subject: tls.SelfSignedCertSubjectArgsDict = {"common_name": pet.id, "street_addresses": ["Main Street"]}
    certificate = tls.SelfSignedCert(
        "certificate",
        private_key_pem=key.private_key_pem,
        validity_period_hours=number.result,
        allowed_uses=["server_auth"],
        subject=subject,
    )
    pulumi.export("pet", pet.id)
    pulumi.export("password", password.result)
    pulumi.export("hours", certificate.validity_period_hours)
    pulumi.export("commonName", certificate.subject.apply(lambda it: it.common_name if it else None))
    pulumi.export("subject", tls.get_certificate_output(content=certificate.cert_pem).apply(first_subject))
    pulumi.export("algorithm", key.private_key_pem.apply(lambda pem: tls.get_public_key(None, pem).algorithm))
    pulumi.export("hasProxy", tls.config.proxy is not None)


stack = automation.create_or_select_stack("dev", "test", program)
if sys.argv[1] == "up":
    print(json.dumps({name: vars(output) for name, output in stack.up().outputs.items()}))
else:
    print(json.dumps(stack.preview().change_summary))
