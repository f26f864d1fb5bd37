//! How upstream's text is rewritten.

use codegen::{Language, Target};
use model::markup;
use model::markup::{CHOOSER_START, for_language};
use serde_json::json;

use super::{Fixture, block, server};
use crate::member::MemberKind;

const FIELDS: &str = "boot_disk.disk_size rule*.port_range fixed_reply";

fn rewritten(text: &str, target: Target) -> String {
    server(FIELDS, text).text_in(target, "")
}

#[test]
fn mentions_take_each_language_s_spelling() {
    let text =
        "Set `boot_disk.0.disk_size`, or `rule.0.port_range`. Use fixed_reply with `acme_disk_image`. See `api_token`.";
    assert_eq!(
        Vec::from_iter(Target::of(&server(FIELDS, text).package).map(|target| rewritten(text, target))),
        [
            "Set `bootDisk.diskSize`, or `rules[0].portRange`. Use fixedReply with `acme.DiskImage`. See `apiToken`.",
            "Set `boot_disk.disk_size`, or `rules[0].port_range`. Use fixed_reply with `acme.DiskImage`. See `api_token`.",
            "Set `BootDisk.DiskSize`, or `Rules[0].PortRange`. Use FixedReply with `acme.DiskImage`. See `ApiToken`.",
            "Set `BootDisk.DiskSize`, or `Rules[0].PortRange`. Use FixedReply with `Acme.DiskImage`. See `ApiToken`.",
            "Set `bootDisk.diskSize`, or `rules[0].portRange`. Use fixedReply with `acme:DiskImage`. See `apiToken`.",
        ]
    );
    assert_eq!(
        rewritten("The `acme_disk_image` data source.", Target::Sdk(Language::Go)),
        "The `acme.LookupDiskImage` data source."
    );
    assert_eq!(rewritten("With `fixed_reply = \"a\"`.", Target::Sdk(Language::Nodejs)), "With `fixedReply = \"a\"`.");
}

#[test]
fn values_and_unknown_names_are_left_alone() {
    for text in [
        "Valid values are `rule` and `fixed_reply`.",
        "If the kind is `fixed_reply`, it is quick.",
        "Kinds: `rule`, `deny`, `allow`.",
        "It has no `other_thing`, \"fixed_reply\" or https://example.com/fixed_reply here.",
        "```json\n{ \"a\": fixed_reply }\n```",
    ] {
        assert_eq!(server(FIELDS, text).markup(""), text);
    }
}

#[test]
fn links_get_an_address_that_works_anywhere() {
    let home = "https://registry.terraform.io/providers/tools/acme/latest/docs";
    for (link, expected) in [
        ("[a](disk_image.html)", format!("[a]({home}/resources/disk_image)")),
        ("[*a*](../d/disk_image.html#id)", format!("[*a*]({home}/data-sources/disk_image#id)")),
        ("[a](/docs/providers/acme/guides/start.html)", format!("[a]({home}/guides/start)")),
        ("[a](../index.html)", format!("[a]({home})")),
        ("[a](/docs/language/state.html)", "[a](https://www.terraform.io/docs/language/state.html)".into()),
        (
            "[a][B] [b][] [b]\n\n[b]: https://example.com/b",
            "[a](https://example.com/b) [b](https://example.com/b) [b](https://example.com/b)".into(),
        ),
        ("[a](#below) [b](JavaScript:alert(1))", "a b".into()),
    ] {
        assert_eq!(rewritten(link, Target::Sdk(Language::Python)), expected);
    }
}

#[test]
fn imports_become_pulumi_commands() {
    let block = "Use a block:\n\n```terraform\nimport {\n  to = acme_server.web\n  id = \"a b\"\n}\n```\n\n";
    let command = "Run [`terraform import`](https://example.com):\n\n```console\n% terraform import -lock=false 'module.m.acme_server.web[0]' \"a b\"\n```";

    let expected =
        "## Import\n\nRun `pulumi import`:\n\n```sh\n$ pulumi import acme:index/server:Server web \"a b\"\n```";
    assert_eq!(rewritten(&format!("## Import\n\n{block}{command}"), Target::Sdk(Language::Go)), expected);
    let expected = "## Import\n\nUse a block:\n\n```sh\n$ pulumi import acme:index/server:Server web 'a b'\n```";
    assert_eq!(rewritten(&format!("## Import\n\n{block}"), Target::Sdk(Language::Go)), expected);
}

#[test]
fn an_import_with_a_misspelled_type_is_of_the_page_s_resource() {
    let text = rewritten("## Import\n\n```\n$ terraform import acme_sever.web 7\n```", Target::Sdk(Language::Go));
    assert_eq!(text, "## Import\n\n```sh\n$ pulumi import acme:index/server:Server web 7\n```");
}

#[test]
fn an_import_of_another_resource_is_of_the_page_s_resource() {
    let page =
        "## Import\n\n```\n# terraform import acme_disk_image.<name> <id>\nterraform import acme_disk_image.a 7\n```";
    let import = "pulumi import acme:index/server:Server";
    let expected = format!("## Import\n\n```sh\n# {import} <name> <id>\n$ {import} a 7\n```");
    assert_eq!(rewritten(page, Target::Yaml), expected);
}

#[test]
fn a_page_about_two_resources_gives_each_its_own_import() {
    let page = "# acme_server and acme_disk_image\n\n## Import\n\n```\nterraform import acme_disk_image.a image/7\n\
        terraform import acme_server.a 7\n```";
    let fixture = Fixture::new(&block("name")).attach(&[(MemberKind::Resource, "r/both.md", page)]);
    assert_eq!(fixture.text(""), "## Import\n\n```sh\n$ pulumi import acme:index/server:Server a 7\n```");
}

#[test]
fn instructions_for_terraform_are_retold() {
    for (text, expected) in [
        ("Then run terraform apply to pull them.", "Then run `pulumi up` to pull them."),
        (
            "Run `terraform apply -refresh-only` or `terraform state rm`.",
            "Run `pulumi refresh` or `pulumi state delete`.",
        ),
        ("```\nexport A=1\nterraform plan\n```", "```sh\nexport A=1\n$ pulumi preview\n```"),
        ("Use `depends_on` meta-argument, or ignore_changes.", "Use `DependsOn` resource option, or `IgnoreChanges`."),
        ("It can be `data.acme_disk_image.my_base.name`.", "It can be `myBase.Name`."),
        ("Pass acme_server.web.boot_disk.0.disk_size.", "Pass `web.BootDisk.DiskSize`."),
        ("When Terraform destroys it, Terraform will wait.", "When Pulumi destroys it, Pulumi will wait."),
    ] {
        assert_eq!(rewritten(text, Target::Sdk(Language::Go)), expected);
    }
    for text in ["Run terraform apply -lock=false.", "When Terraform Cloud runs.", "See `data.other_thing.a.id`."] {
        assert_eq!(rewritten(text, Target::Yaml), text);
    }
}

#[test]
fn an_example_that_cannot_be_converted_leaves_no_trace_but_its_report() {
    let fixture = server(
        FIELDS,
        "A server.\n\n## Example Usage\n\nLike this:\n\n```hcl\nresource \"acme_server\" {{\n```\n\n## More\n\nText.",
    );
    assert_eq!(fixture.markup(""), "A server.\n\n## More\n\nText.");
    let invalid = &fixture.summary["examples"]["invalid"][0];
    assert_eq!((&invalid["file"], &invalid["line"]), (&json!("resources/server.md"), &json!(7)));
}

#[test]
fn each_language_sees_its_own_example() {
    let page = "## Example usage\n\n1. First:\n\n    ```hcl\n    resource \"acme_server\" \"a\" { fixed_reply = \"```\" }\n    ```\n\n    Then wait.";
    let fixture = server(FIELDS, page);
    for target in Target::of(&fixture.package) {
        let text = fixture.text_in(target, "");
        assert!(text.starts_with(&format!("## Example Usage\n\n1. First:\n\n````{}\n", target.name())), "{text}");
        assert!(text.ends_with("\n````\n\nThen wait."), "{text}");
        assert_eq!(text.matches("````").count(), 2, "{text}");
    }
}

#[test]
fn a_heading_goes_with_the_example_that_a_language_lacks() {
    let example = markup::chooser([(Language::Go.id(), "package main\n")]);
    let description = format!("A server.\n\n## Example Usage\n\n{example}\n\n## Import\n\nBy ID.");
    assert_eq!(for_language(&description, Language::Python.id()), "A server.\n\n## Import\n\nBy ID.");
    assert!(
        for_language(&description, Language::Go.id())
            .contains("## Example Usage\n\n```go\npackage main\n```\n\n## Import")
    );
}

#[test]
fn the_export_s_text_is_translated_and_cannot_pose_as_markup() {
    let mut server = block(FIELDS);
    let posing = format!("<span pulumi-<a id=\"\"></a>lang-go=\"x\">y</span> {CHOOSER_START} {{{{% examples %}}}}");
    server["attributes"]["fixed_reply"]["description"] = json!(format!("Needs `boot_disk`. {posing}"));
    let fixture = Fixture::new(&server).attach(&[]);
    let rest = "<span pulumi lang-go=\"x\">y</span> <!--Start Pulumi CodeChooser --> {{ % examples %}}";
    assert_eq!(fixture.text_in(Target::Sdk(Language::Go), "fixed_reply"), format!("Needs `BootDisk`. {rest}"));
}
