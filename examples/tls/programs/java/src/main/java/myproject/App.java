package myproject;

import com.pulumi.Context;
import com.pulumi.Pulumi;
import io.github.acme.tls.PrivateKey;
import io.github.acme.tls.PrivateKeyArgs;
import io.github.acme.tls.SelfSignedCert;
import io.github.acme.tls.SelfSignedCertArgs;
import io.github.acme.tls.inputs.SelfSignedCertSubjectArgs;

public class App {
    public static void main(String[] args) {
        Pulumi.run(App::stack);
    }

    public static void stack(Context ctx) {
        var key = new PrivateKey("key", PrivateKeyArgs.builder().algorithm("ECDSA").ecdsaCurve("P256").build());

        var certificate = new SelfSignedCert("certificate", SelfSignedCertArgs.builder()
            .privateKeyPem(key.privateKeyPem())
            .subjects(SelfSignedCertSubjectArgs.builder().commonName("localhost").build())
            .dnsNames("localhost")
            .validityPeriodHours(24.0)
            .allowedUses("digital_signature", "server_auth")
            .build());

        ctx.export("certificatePem", certificate.certPem());
    }
}
