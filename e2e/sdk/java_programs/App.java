package myproject;

import com.pulumi.Context;
import com.pulumi.Pulumi;
import com.pulumi.core.Output;
import com.pulumi.resources.CustomResourceOptions;
import io.acme.tls.PrivateKey;
import io.acme.tls.PrivateKeyArgs;
import io.acme.tls.Provider;
import io.acme.tls.ProviderArgs;
import io.acme.tls.SelfSignedCert;
import io.acme.tls.SelfSignedCertArgs;
import io.acme.tls.TlsFunctions;
import io.acme.tls.inputs.GetPublicKeyArgs;
import io.acme.tls.inputs.ProviderProxyArgs;
import io.acme.tls.inputs.SelfSignedCertSubjectArgs;

public class App {
    public static void main(String[] args) {
        Pulumi.run(App::stack);
    }

    public static void stack(Context ctx) {
        var proxy = ProviderProxyArgs.builder().url("http://127.0.0.1:1").username("u").password("proxy-password").build();
        var provider = new Provider("proxied", ProviderArgs.builder().proxies(proxy).build());
        var key = new PrivateKey("key", PrivateKeyArgs.builder().algorithm("ED25519").build());
        var cert = new SelfSignedCert("cert", SelfSignedCertArgs.builder()
            .privateKeyPem(key.privateKeyPem())
            .allowedUses("server_auth")
            .validityPeriodHours(12)
            .subjects(SelfSignedCertSubjectArgs.builder().commonName(Output.format("%s.test", key.algorithm())).build())
            .build(), CustomResourceOptions.builder().provider(provider).build());
        var found = TlsFunctions.getPublicKey(GetPublicKeyArgs.builder().privateKeyPem(key.privateKeyPem()).build());

        ctx.export("commonName", cert.subjects().applyValue(all -> all.orElseThrow().get(0).commonName().orElseThrow()));
        ctx.export("hasDnsNames", cert.dnsNames().applyValue(names -> names.isPresent()));
        ctx.export("privateKey", key.privateKeyPem());
        ctx.export("algorithm", found.applyValue(result -> result.algorithm()));
        ctx.export("hasProxy", provider.terraformConfig().applyValue(config -> config.result().containsKey("proxy")));
    }
}
