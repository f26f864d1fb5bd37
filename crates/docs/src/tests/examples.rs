//! Which examples a description gets.

use codegen::{Language, Target};
use model::markup::{CHOOSER_START, for_language};
use serde_json::json;

use super::{Fixture, block, server};
use crate::member::MemberKind;

const TYPESCRIPT: Target = Target::Sdk(Language::Nodejs);

fn example(hcl: &str) -> String {
    format!("## Example Usage\n\n```hcl\n{}\n```", hcl.replace(';', "\n"))
}

#[test]
fn two_alternatives_under_one_name_are_two_examples() {
    let hcl = r#"data "acme_disk_image" "base" {}; # By name.; resource "acme_server" "a" { name = "n" }
        # By image.; resource "acme_server" "a" { image = data.acme_disk_image.base.name }"#;
    let fixture = server("name image", &example(hcl));
    let text = fixture.text_in(TYPESCRIPT, "");
    let (first, second) = text.split_once("\n\nOr:\n\n").unwrap();
    assert!(first.contains("// By name.") && first.contains("name: \"n\"") && !first.contains("image:"), "{first}");
    assert!(second.contains("// By image.") && second.contains("image: base.name") && !second.contains("By name"));
    assert_eq!(fixture.summary["examples"]["invalid"], json!([]));
}

#[test]
fn a_resource_with_no_usable_example_gets_a_minimal_one_that_says_so() {
    let mut server = block("name zone");
    server["attributes"]["zone"] = json!({"type": "string", "required": true});
    let page = format!("A server.\n\n{}\n\n## Import\n\nBy ID.", example(r#"resource "acme_server" "a" { no = 1 }"#));
    let fixture = Fixture::new(&server).with_page(&page);
    for target in Target::of(&fixture.package) {
        let text = for_language(fixture.whole_markup(""), target.id());
        assert!(text.starts_with("A server.\n\n## Example Usage\n\nThis minimal example was made from the schema"));
        assert!(text.to_lowercase().contains("zone") && text.ends_with("```\n\n## Import\n\nBy ID."), "{text}");
    }
    assert!(fixture.whole_markup("").contains(r#"const zone = config.require("zone");"#));
    let tokens = json!(["acme:index/diskImage:DiskImage", "acme:index/server:Server"]);
    assert_eq!(fixture.summary["examples"]["minimal"], tokens);

    let shown = Fixture::new(&server).with_page(&example(r#"resource "acme_server" "a" { zone = "z" }"#));
    assert_eq!(shown.whole_markup("").matches(CHOOSER_START).count(), 1);
    assert!(!shown.whole_markup("").contains("minimal"));
}

#[test]
fn an_example_that_only_configures_the_provider_becomes_commands() {
    let page = example(r#"provider "acme" {; api_token = "hunter2"; region = "it's west"; retry { limit = "3" }; }"#);
    let package = Fixture::new(&block("name")).attach(&[(MemberKind::Provider, "index.md", &page)]).package;
    let commands = r"pulumi config set --secret acme:apiToken
pulumi config set acme:region 'it'\''s west'
pulumi config set --path 'acme:retries[0].limit' 3";
    assert!(package.provider.description.ends_with(&format!("```sh\n{commands}\n```")), "{:?}", package.provider);
}

#[test]
fn a_provider_s_secret_is_read_from_config() {
    let hcl = r#"provider "acme" { api_token = "hunter2" }; resource "acme_server" "a" {}"#;
    let fixture = server("name", &example(hcl));
    assert!(!fixture.markup("").contains("hunter2"));
    assert!(fixture.text_in(TYPESCRIPT, "").contains(r#"config.requireSecret("apiToken")"#));
}

#[test]
fn comments_speak_of_the_program() {
    let hcl = r#"# Use "data.acme_disk_image.my_base.id" after terraform apply.; data "acme_disk_image" "my_base" {}
        resource "acme_server" "a" {; disk {; # Needs depends_on.; size = "1"; }; }"#;
    let fixture = server("disk.size", &example(hcl));
    let text = fixture.text_in(TYPESCRIPT, "");
    assert!(text.contains("// Use \"myBase.id\" after pulumi up.\nconst myBase") && text.contains("Needs dependsOn."));
    assert!(fixture.text("").contains("# Use \"my_base.id\""));
}

#[test]
fn a_reference_that_was_left_in_quotes_is_a_reference() {
    let hcl = r#"data "acme_disk_image" "base" {}; output "image" { value = "data.acme_disk_image.base.name" }"#;
    assert!(server("name", &example(hcl)).text_in(TYPESCRIPT, "").contains("export const image = base.name;"));
}

#[test]
fn prose_and_examples_spell_a_hyphenated_package_alike() {
    let page = format!("`acme_server`\n\n{}", example(r#"resource "acme_server" "a" {}"#));
    let fixture = Fixture::named("acme-cloud", &block("name")).with_page(&page);
    for language in [Language::Nodejs, Language::Python, Language::Go, Language::Dotnet] {
        let text = fixture.text_in(Target::Sdk(language), "");
        let (mention, program) = text.split_once('\n').unwrap();
        let root = mention.trim_matches('`').strip_suffix(".Server").unwrap();
        assert!([".Server(", ".NewServer("].iter().any(|call| program.contains(&format!(" {root}{call}"))), "{text}");
    }
}

#[test]
fn an_ephemeral_resource_has_its_own_page_and_example() {
    let hcl = r#"ephemeral "acme_disk_image" "key" {}; resource "acme_server" "a" { name = ephemeral.acme_disk_image.key.name }"#;
    let page =
        format!("Use `acme_disk_image` once, or [`acme_disk_image`](../resources/disk_image.md).\n\n{}", example(hcl));
    let fixture =
        Fixture::new(&block("name")).attach(&[(MemberKind::Ephemeral, "ephemeral-resources/disk_image.md", &page)]);
    let opened = fixture.package.functions.values().find(|function| function.kind == MemberKind::Ephemeral).unwrap();
    let text = for_language(&opened.description, TYPESCRIPT.id());
    assert!(text.starts_with("Use `acme.openDiskImage` once, or [`acme.DiskImage`]("), "{text}");
    assert!(text.contains("const key = acme.openDiskImageOutput(") && text.contains("name: key.name"), "{text}");
    assert!(Target::of(&fixture.package).all(|it| for_language(&opened.description, it.id()).contains("```")));
}

#[test]
fn an_import_by_identity_becomes_a_command_with_json() {
    let block = "import {\n  to = acme_server.a\n  identity = {\n    zone = \"it's\"\n    \"serial\" = 7\n  }\n}";
    let page = format!("## Import\n\n```terraform\n{block}\n```\n\n```sh\nterraform import acme_server.a 7\n```");
    let text = server("name", &page).text("");
    assert!(
        text.contains(r#"$ pulumi import acme:index/server:Server a '{"zone": "it'\''s", "serial": 7}'"#),
        "{text}"
    );
    assert!(text.contains("$ pulumi import acme:index/server:Server a 7"), "{text}");
}
