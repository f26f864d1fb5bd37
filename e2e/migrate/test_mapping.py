"""What Pulumi's own converter is told of a package's names."""

import json

from harness import bridgegen, provider_binary
from package.plugin_calls import serving, unpacked
from pulumi.runtime.proto import provider_pb2 as messages


def test_the_plugin_maps_terraforms_names_to_its_own(tmp_path):
    bridgegen(tmp_path, "build", "--provider-binary", provider_binary("tls"))
    with serving(unpacked(next(tmp_path.glob("dist/*.tar.gz")), tmp_path / "plugin")) as plugin:
        providers = [
            list(plugin.GetMappings(messages.GetMappingsRequest(key=key)).providers) for key in ("tf", "other")
        ]
        asked = [("terraform", ""), ("tf", "tls"), ("terraform", "random"), ("other", "")]
        replies = [plugin.GetMapping(messages.GetMappingRequest(key=key, provider=name)) for key, name in asked]
    assert providers == [["tls"], []]
    assert [(reply.provider, bool(reply.data)) for reply in replies] == [("tls", True)] * 2 + [("", False)] * 2

    mapping = json.loads(replies[0].data)
    request, schema = mapping["resources"]["tls_cert_request"], mapping["provider"]["resources"]["tls_cert_request"]
    assert (
        request["tok"] == "tls:index/certRequest:CertRequest" and request["fields"]["dns_names"]["name"] == "dnsNames"
    )
    assert schema["private_key_pem"] | {"type": 4, "sensitive": True} == schema["private_key_pem"]
    assert schema["subject"]["type"] == 5 and schema["subject"]["element"]["resource"]["common_name"]["optional"]
    assert request["fields"]["subject"]["element"]["fields"]["common_name"]["name"] == "commonName"
    assert mapping["dataSources"]["tls_public_key"]["tok"] == "tls:index/getPublicKey:getPublicKey"
    assert "proxy" in mapping["provider"]["schema"] and "proxy" in mapping["config"]
