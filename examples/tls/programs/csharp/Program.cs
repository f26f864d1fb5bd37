using System.Collections.Generic;
using Pulumi;
using Tls = Pulumi.Tls;

return await Deployment.RunAsync(() =>
{
    var key = new Tls.PrivateKey("key", new()
    {
        Algorithm = "ECDSA",
        EcdsaCurve = "P256",
    });

    var certificate = new Tls.SelfSignedCert("certificate", new()
    {
        PrivateKeyPem = key.PrivateKeyPem,
        Subjects =
        {
            new Tls.Inputs.SelfSignedCertSubjectArgs
            {
                CommonName = "localhost",
            },
        },
        DnsNames = { "localhost" },
        ValidityPeriodHours = 24,
        AllowedUses = { "digital_signature", "server_auth" },
    });

    return new Dictionary<string, object?>
    {
        ["certificatePem"] = certificate.CertPem,
    };
});
