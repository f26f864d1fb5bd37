//! Pages go through the real generator, and the tests read the package that comes out.

mod examples;
mod prose;
mod reference;
mod robustness;

use codegen::{Language, Target};
use formats::config::Config;
use formats::lock::Lock;
use mapping::Mapping;
use model::{Package, Token, markup};
use serde_json::{Value, json};
use terraform::schema::ProviderSchema;
use tfgen::Inputs;

use crate::UpstreamDocs;
use crate::member::MemberKind;
use crate::pages::{Edits, Page};

/// A block from paths such as `name disk.size`. A name that ends in `*` is a list of blocks.
fn block(paths: &str) -> Value {
    let mut root = json!({});
    for path in paths.split_whitespace() {
        let (blocks, attribute) = path.rsplit_once('.').unwrap_or(("", path));
        let mut block = &mut root;
        for name in blocks.split('.').filter(|name| !name.is_empty()) {
            let nested = &mut block["block_types"][name.trim_end_matches('*')];
            nested["nesting_mode"] = json!("list");
            nested["max_items"] = json!(u8::from(!name.ends_with('*')));
            block = &mut nested["block"];
        }
        block["attributes"][attribute] = json!({"type": "string", "optional": true});
    }
    root
}

#[derive(Clone)]
struct Fixture {
    schema: ProviderSchema,
    package: Package,
    mapping: Mapping,
    summary: Value,
}

impl Fixture {
    /// A provider with the resources `acme_server`, which has this block, and `acme_disk_image`.
    fn new(server: &Value) -> Self {
        Self::named("acme", server)
    }

    fn named(package: &str, server: &Value) -> Self {
        let mut settings = block("api_token region retry*.limit");
        settings["attributes"]["api_token"]["sensitive"] = json!(true);
        let schema = json!({
            "provider": {"block": settings},
            "resource_schemas": {"acme_server": {"block": server}, "acme_disk_image": {"block": block("name")}},
            "data_source_schemas": {"acme_disk_image": {"block": block("name")}},
            "ephemeral_resource_schemas": {"acme_disk_image": {"block": block("name")}},
        });
        let schema: ProviderSchema = serde_json::from_value(schema).unwrap();
        let (config, lock) = (&Config::default(), &Lock::default());
        let inputs = Inputs {
            schema: &schema,
            prefix: "acme",
            package,
            config,
            lock,
            hints: &model::Hints::new(),
            was_released: &|_| false,
        };
        let generated = tfgen::generate(&inputs).unwrap();
        Self { package: generated.package, mapping: generated.mapping, schema, summary: Value::Null }
    }

    fn attach(mut self, pages: &[(MemberKind, &str, &str)]) -> Self {
        let docs = UpstreamDocs {
            pages: pages.iter().map(|(kind, file, text)| Page::parse(*kind, (*file).into(), (*text).into())).collect(),
            edits: Edits::default(),
            prefix: "acme".into(),
            address: Some("registry.terraform.io/tools/acme".into()),
            skip_examples: false,
        };
        self.summary = json!(docs.attach(&mut self.package, &self.mapping, &self.schema).summary);
        self
    }

    fn with_page(self, page: &str) -> Self {
        self.attach(&[(MemberKind::Resource, "resources/server.md", page)])
    }

    /// As [`Self::whole_markup`], without the minimal example that most of these pages get.
    fn markup(&self, path: &str) -> String {
        let whole = self.whole_markup(path);
        let Some((before, rest)) = whole.split_once("\n\nThis minimal example") else { return whole.to_owned() };
        let before = before.rsplit_once("## ").unwrap().0.trim_end();
        format!("{before}{}", rest.split_once(markup::CHOOSER_END).unwrap().1).trim_start().to_owned()
    }

    /// The description of `acme_server`, or of the property at a Terraform path in it.
    fn whole_markup(&self, path: &str) -> &str {
        let token = Token::member(&self.package.name, "index", "Server");
        let (resource, mut fields) = (&self.package.resources[&token], &self.mapping.resources[token.as_str()].fields);
        let (mut description, mut properties) = (&resource.description, &resource.properties);
        for name in path.split('.').filter(|name| !name.is_empty()) {
            let field = &fields[name];
            let property = properties.iter().find(|property| property.name == field.name).unwrap();
            description = &property.description;
            if let Some(token) = property.ty.token() {
                (fields, properties) =
                    (&self.mapping.objects[token.as_str()], &self.package.object(token).unwrap().properties);
            }
        }
        description
    }

    fn text_in(&self, target: Target, path: &str) -> String {
        markup::for_language(&self.markup(path), target.id()).into_owned()
    }

    fn text(&self, path: &str) -> String {
        self.text_in(Target::Sdk(Language::Python), path)
    }

    #[track_caller]
    fn assert_texts(&self, expected: &[(&str, &str)]) {
        let found: Vec<(&str, String)> = expected.iter().map(|(path, _)| (*path, self.text(path))).collect();
        assert_eq!(found.iter().map(|(path, text)| (*path, text.as_str())).collect::<Vec<_>>(), expected);
    }
}

fn server(paths: &str, page: &str) -> Fixture {
    Fixture::new(&block(paths)).with_page(page)
}

#[test]
fn a_page_is_found_by_its_file_name_else_by_its_title_else_by_its_example() {
    let example = "Found.\n\n```hcl\nresource \"acme_server\" \"a\" {}\n```";
    for (file, page) in [
        ("r/server.html.markdown", "Found."),
        ("resources/acme_server.md", "Found."),
        ("r/resource_server.html.md", "Found."),
        ("resources/machines.md", "# acme\\_server\n\nFound."),
        ("resources/servers.md", example),
    ] {
        let fixture = Fixture::new(&block("name")).attach(&[(MemberKind::Resource, file, page)]);
        assert!(fixture.text("").starts_with("Found."), "{file}");
    }
}

#[test]
fn a_title_left_over_from_a_copy_misleads_nobody() {
    let fixture =
        Fixture::new(&block("name")).attach(&[(MemberKind::Resource, "r/disk_image.md", "# acme_server\n\nAn image.")]);
    assert_eq!(fixture.text(""), "");
    let misses = fixture.summary["descriptions"]["misses"].as_array().unwrap();
    assert!(
        misses.contains(
            &json!({"member": "acme:index/server:Server", "property": null, "file": null, "cause": "no page"})
        )
    );
}

#[test]
fn the_index_page_describes_the_provider_and_its_config() {
    let page = "# Acme Provider\n\nManages Acme.\n\n## Argument Reference\n\n* `api_token` - (Optional) The token.";
    let package = Fixture::new(&block("name")).attach(&[(MemberKind::Provider, "index.md", page)]).package;
    assert!(package.provider.description.ends_with("Manages Acme."));
    assert_eq!([&package.provider.properties[0].description, &package.config[0].description], ["The token."; 2]);
}
