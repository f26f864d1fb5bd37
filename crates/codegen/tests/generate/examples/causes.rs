use super::*;

/// Whose fault it is, and why there is no TypeScript.
fn cause(hcl: &str) -> String {
    match CONVERTER.convert(&hcl.replace(';', "\n")) {
        Conversion::Invalid(cause) => format!("upstream: {cause}"),
        Conversion::Valid { programs, .. } => {
            format!("ours: {}", programs[&Target::Sdk(Language::Nodejs)].clone().unwrap_err())
        }
    }
}

fn in_server(body: &str) -> String {
    cause(&format!("resource \"acme_server\" \"a\" {{; network_id = \"n\"; {body}; }}"))
}

#[test]
fn what_contradicts_the_export_is_upstreams_fault() {
    for (body, detail) in [
        ("colour = 1", "there is no acme_server.colour"),
        ("address = \"a\"", "acme_server.address is read-only"),
        ("disk {}", "acme_server.disk.size is required, and not set"),
        ("cores = \"two\"", "acme_server.cores needs a number, and is given \"two\""),
        ("tags = \"a\"", "acme_server.tags needs a list, and is given \"a\""),
        ("labels {}", "acme_server.labels is a map, not a block"),
        ("boot { image = \"a\" }; boot { image = \"b\" }", "acme_server.boot takes one value, and is given several"),
        ("zone = acme_network.b.no; }; resource \"acme_network\" \"b\" {", "acme_network has no attribute `no`"),
    ] {
        assert_eq!(in_server(body), format!("upstream: contradicts the export: {detail}"));
    }
    assert_eq!(cause("data \"acme_no\" \"a\" {}"), "upstream: contradicts the export: there is no data source acme_no");
}

#[test]
fn what_terraform_would_refuse_is_upstreams_fault() {
    assert!(cause("resource \"acme_network\" {").starts_with("upstream: not HCL: line 1"));
    assert_eq!(cause("# To do"), "upstream: declares nothing: it has no block");
    assert_eq!(cause("rule { port = 1 }"), "upstream: declares nothing: a fragment that starts at `rule`");
    assert_eq!(
        cause("resource \"other_a\" \"a\" {}"),
        "upstream: declares nothing: nothing in it belongs to this provider"
    );
    assert_eq!(in_server("zone = acme_server.a.id"), "upstream: Terraform refuses it: acme_server.a depends on itself");
    assert_eq!(in_server("cores = 1 / (2 - 2)"), "upstream: Terraform refuses it: a division by zero");
}

#[test]
fn our_own_limits_are_never_called_upstreams_fault() {
    for body in [
        "user_data = templatefile(\"a\", {})",
        "cores = 1.5",
        "id = \"chosen\"",
        "provisioner \"local-exec\" {}",
        "lifecycle { replace_triggered_by = [] }",
        "zone = var.guessed; tags = var.guessed",
        "tags = [var.flag ? null : \"a\"]",
        "count = length(acme_network.b.routers); }; resource \"acme_network\" \"b\" {",
        "}; action \"acme_reboot\" \"b\" {",
    ] {
        assert!(in_server(body).starts_with("ours: "), "{body}");
    }
}

#[test]
fn an_integer_beyond_32_bits_is_a_miss_in_csharp_and_java_alone() {
    for size in ["4294967296", "4 * 1024 * 1024 * 1024"] {
        let all = programs(&format!("resource \"acme_network\" \"a\" {{ mtu = {size} }}"));
        let missed: Vec<Target> = all.into_iter().filter(|(_, code)| code.is_err()).map(|(target, _)| target).collect();
        assert_eq!(missed, [Language::Dotnet, Language::Java].map(Target::Sdk));
    }
}
