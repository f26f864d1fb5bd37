//! Whole configurations. The end-to-end tests run what these only read.

use std::collections::BTreeMap;

use base::Result;
use codegen::migration::{
    Address, Bridged, Configuration, Converted, Folder, GivenValues, Held, Layout, NoteKind, Records, Request, Step,
};
use codegen::{Language, Target};
use serde_json::json;

use super::{ACME, FIXTURES};

const DYNAMIC: [Target; 2] = [Target::Sdk(Language::Nodejs), Target::Sdk(Language::Python)];
const ROOT: &str = r#"
# Where it all runs.
variable "zones" {
  type    = set(string)
  default = ["b", "a"]
}

resource "acme_network" "main" {
  labels = {
    team = "web" # Billing reads this.
  }
}

module "site" {
  source   = "./site"
  for_each = var.zones
  network  = acme_network.main.id
}

output "servers" {
  value = { for zone, site in module.site : zone => site.first }
}
"#;
const SITE: &str = r#"
variable "network" { type = string }
variable "size" {
  description = "How many servers."
  default     = 2
}

resource "acme_server" "web" {
  count      = var.size
  name       = format("web-%02d", count.index)
  network_id = var.network
  tags       = [base64gzip("tag")]
}

output "first" {
  value = try(acme_server.web[0].id, null)
}
"#;

struct Memory<'a>(&'a [(&'a str, &'a str)]);

impl Folder for Memory<'_> {
    fn list(&self, folder: &str) -> Result<Vec<String>> {
        let name_in = |path: &str| {
            Some(path.rsplit_once('/').unwrap_or((".", path)))
                .filter(|(parent, _)| *parent == folder)
                .map(|it| it.1.to_owned())
        };
        Ok(self.0.iter().filter_map(|(path, _)| name_in(path)).collect())
    }

    fn bytes(&self, path: &str) -> Option<Vec<u8>> {
        self.0.iter().find(|(own, _)| *own == path).map(|(_, text)| text.as_bytes().to_vec())
    }
}

fn step(name: &str, key: &str) -> Step {
    Step { name: name.into(), key: Some(key.to_owned()).filter(|key| !key.is_empty()) }
}

fn server(modules: &[Step], step: Step) -> Address {
    Address { modules: modules.to_vec(), is_data: false, kind: "acme_server".into(), step }
}

fn convert(files: &[(&str, &str)], target: Target, tags: &[(Address, Held)]) -> Result<Converted> {
    let folder = Memory(files);
    let configuration = Configuration::load(&folder, &GivenValues::default())?;
    let layout = Layout::new(&configuration, "shop", &[]);
    let mut records = Records::new(&layout, BTreeMap::new());
    tags.iter().for_each(|(address, held)| records.add(address, [("tags".to_owned(), held.clone())].into()));
    let (package, mapping, version) = (ACME.0.package.clone(), ACME.0.mapping.clone(), "1.0.0".parse().unwrap());
    let packages = [Bridged {
        key: "hashicorp/acme".into(),
        package,
        mapping,
        version,
        variadic: [].into(),
        project: "packages/acme".into(),
    }];
    let (configuration, layout, records) = (&configuration, &layout, &records);
    Request {
        name: "shop",
        stack: "dev",
        target,
        configuration,
        layout,
        records,
        packages: &packages,
        folder: &folder,
        origin: "../old",
        workspace: "default",
    }
    .convert()
}

fn with_tags(target: Target, is_secret: bool) -> Converted {
    let tags = ["a", "b"].map(|zone| {
        (server(&[step("site", zone)], step("web", "0")), Held { value: json!([format!("packed-{zone}")]), is_secret })
    });
    convert(&[("main.tf", ROOT), ("site/main.tf", SITE)], target, &tags).unwrap()
}

fn code(converted: &Converted) -> String {
    let own = converted.files.iter().filter(|(path, _)| !path.starts_with("tf/"));
    own.map(|(path, text)| format!("=== {path}\n{}", String::from_utf8_lossy(text))).collect()
}

#[test]
fn a_module_becomes_a_component_and_the_state_fills_what_cannot_be_converted() {
    for target in DYNAMIC {
        let converted = with_tags(target, false);
        assert_eq!(
            Vec::from_iter(converted.notes.iter().map(|it| (it.kind, &it.place[..]))),
            [(NoteKind::FromState, "site/main.tf:12")]
        );
        insta::assert_snapshot!(format!("project_in_{}", target.name()), code(&converted));
    }
}

#[test]
fn a_secret_of_the_state_goes_into_the_config_and_not_the_code() {
    let converted = with_tags(DYNAMIC[0], true);
    let [setting] = Vec::from_iter(converted.settings.values())[..] else { panic!() };
    assert!(setting.is_secret && setting.text.contains("packed-a") && !code(&converted).contains("packed-a"));
}

#[test]
fn a_language_that_cannot_read_such_a_secret_says_so() {
    let main = "resource \"acme_server\" \"web\" {\n  tags = [base64gzip(\"a\")]\n}\n";
    let tags = [(server(&[], step("web", "")), Held { value: json!(["packed"]), is_secret: true })];
    let error = convert(&[("main.tf", main)], Target::Sdk(Language::Go), &tags).err().unwrap();
    assert!(error.message.contains("a secret from the state") && error.remedy.unwrap().contains("TypeScript"));
}

#[test]
fn no_example_stops_a_migration_unless_terraform_could_not_run_it() {
    for (file, target) in FIXTURES.files().flat_map(|file| DYNAMIC.map(|target| (file, target))) {
        if let Err(error) = convert(&[("main.tf", file.contents_utf8().unwrap())], target, &[]) {
            assert!(
                ["has no value", "has no package", "invalid block body"].iter().any(|it| error.message.contains(it)),
                "{:?}: {error}",
                file.path()
            );
        }
    }
}

#[test]
fn faults_name_their_file_and_line() {
    let place = |files: &[(&str, &str)], target| convert(files, target, &[]).err().unwrap().place.unwrap();
    assert_eq!(place(&[("a.tf", "locals {}\n"), ("b.tf", "\nlocals { a = }\n")], DYNAMIC[0]), "b.tf:2");
    assert_eq!(place(&[("main.tf", "\n\nmodule \"far\" { source = \"acme/far/away\" }")], DYNAMIC[0]), "main.tf:3");
    assert_eq!(place(&[("main.tf", "module \"again\" { source = \"./\" }")], DYNAMIC[0]), "main.tf:1");
    assert_eq!(place(&[("main.tf", ROOT), ("site/main.tf", SITE)], Target::Yaml), "main.tf:14");
}

#[test]
fn instances_whose_names_would_meet_get_another_separator() {
    let configuration = Configuration::load(&Memory(&[("main.tf", "")]), &GivenValues::default()).unwrap();
    let (keyed, plain) = (server(&[], step("web", "a")), server(&[], step("web-a", "")));
    assert_eq!(Layout::new(&configuration, "shop", &[&keyed]).name(&keyed), "web-a");
    assert_eq!(Layout::new(&configuration, "shop", &[&keyed, &plain]).name(&keyed), "web.a");
}
