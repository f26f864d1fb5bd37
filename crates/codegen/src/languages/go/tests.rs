use model::{Package, ROOT_MODULE, Spellings, Token};
use semver::Version;

use super::names::{Names, accessor, pointer_accessor};
use super::paths::import_path;
use super::*;
use crate::backend::PackageSettings;
use crate::naming::Naming;

/// Data sources start with `get`, types with `type `, and the rest are resources.
fn package(members: &[&str]) -> Package {
    let mut schema = json!({"name": "x"});
    for member in members {
        let (section, name) = match member.strip_prefix("type ") {
            Some(name) => ("types", name),
            None if member.starts_with("get") => ("functions", *member),
            None => ("resources", *member),
        };
        let properties = json!({"elementType": {"type": "string"}, "_a": {"type": "string"}, "a": {"type": "string"}});
        schema[section][token(name).as_str()] = json!({"properties": properties});
    }
    Package { languages: crate::settings("x", None, &[]), ..formats::schema::read(&schema.to_string()).unwrap() }
}

fn token(name: &str) -> Token {
    Token::member("x", ROOT_MODULE, name)
}

fn spellings(mut package: Package) -> Vec<String> {
    let changes = Names.settle(&mut package);
    assert_eq!(Names.settle(&mut package), []);
    let of_members = changes.into_iter().filter(|change| !change.subject.contains('.'));
    of_members.map(|change| change.spelling).collect()
}

#[test]
fn clashes_end_as_with_pulumis_generator() {
    let members =
        ["Disk", "DiskArray", "Provider", "type DiskState", "getDisk", "getZone", "type GetZoneResult", "getA"];
    let expected = ["DiskArrayResource", "ProviderResource", "DiskStateType", "LookupDisk", "LookupZone"];
    assert_eq!(spellings(package(&members)), expected);
}

#[test]
fn a_type_yields_to_a_resource_that_differs_only_in_case() {
    assert_eq!(spellings(package(&["Recordset", "type RecordSet"])), ["RecordSetType"]);
}

#[test]
fn a_published_function_keeps_its_verb() {
    let mut package = package(&["Disk", "getDisk"]);
    package.functions.get_mut(&token("getDisk")).unwrap().spellings.settled = true;
    assert_eq!(spellings(package.clone()), ["DiskResource"]);

    let chosen = [(ID.sdk, "LookupDisk".to_owned())].into();
    package.functions.get_mut(&token("getDisk")).unwrap().spellings = Spellings { chosen, settled: true };
    package.resources.clear();
    Names.settle(&mut package);
    assert_eq!(Names.function_name(&package, &token("getDisk")), "LookupDisk");
}

#[test]
fn fields_are_exported_and_hide_no_method() {
    let mut package = package(&["Disk"]);
    Names.settle(&mut package);
    let fields: Vec<String> = package.resources[&token("Disk")].properties.iter().map(names::field).collect();
    assert_eq!(fields, ["A_", "A", "ElementType_"]);
    assert_eq!([accessor("ElementType_"), pointer_accessor("ElementType_")], ["GetElementType_", "ElementTypeProp"]);
}

#[test]
fn import_paths_follow_the_major_version_and_avoid_what_go_reserves() {
    let package = package(&[]);
    let path = |major, module| import_path(&package, &Version::new(major, 0, 0), module);
    assert_eq!(path(1, ROOT_MODULE), "example.com/pulumi-x/sdk/go/x");
    assert_eq!(path(2, "loadBalancer"), "example.com/pulumi-x/sdk/v2/go/x/loadbalancer");
    let folders = ["internal", "type", "aux", "3d"].map(|module| Names.module_name(&package, module));
    assert_eq!(folders, ["internalpkg", "typepkg", "aux_", "pkg3d"]);
}

#[test]
fn an_import_path_cannot_leave_the_sdk() {
    let mut package = package(&[]);
    for path in ["a.com/x/sdk/go/../../y", "a.com/x", "a.com/x\"/sdk/go/x"] {
        package.languages.set(Settings { import_base_path: path.to_owned(), ..Settings::defaults("x", None) });
        assert!(paths::check(&package).is_err(), "{path}");
    }
}
#[test]
fn no_package_has_many_types_and_none_needs_one_that_needs_it() {
    // A chain whose last link leads back across the place where it would be cut.
    let link = |n: usize| json!({"$ref": format!("#/types/{}", token(&format!("Link{n}")))});
    let mut schema =
        json!({"name": "x", "resources": {token("VpcChain").as_str(): {"properties": {"first": link(0)}}}});
    for n in 0..700 {
        let next = link(if n == 699 { 540 } else { n + 1 });
        schema["types"][token(&format!("Link{n}")).as_str()] = json!({"properties": {"next": next}});
    }
    let package =
        Package { languages: crate::settings("x", None, &[]), ..formats::schema::read(&schema.to_string()).unwrap() };
    let plan = plan::Plan::new(&package);
    let layout = layout::Layout::new(&package, &plan);
    let homes = Vec::from_iter((0..700).map(|n| layout.of_type(&token(&format!("Link{n}"))).folder.as_str()));
    let runs = Vec::from_iter(homes.chunk_by(|a, b| a == b).map(|run| (run[0], run.len())));
    assert_eq!(
        runs,
        [
            ("go/x/parts/vpc", 120),
            ("go/x/internal/vpc4", 140),
            ("go/x/internal/vpc3", 140),
            ("go/x/internal/vpc2", 140),
            ("go/x/internal/vpc1", 160)
        ]
    );
}
