import acme_pulumi_tls as tls
import pulumi

key = tls.PrivateKey("key", algorithm="ECDSA", ecdsa_curve="P256")

certificate = tls.SelfSignedCert(
    "certificate",
    private_key_pem=key.private_key_pem,
    subjects=[{"common_name": "localhost"}],
    dns_names=["localhost"],
    validity_period_hours=24,
    allowed_uses=["digital_signature", "server_auth"],
)

pulumi.export("certificatePem", certificate.cert_pem)
