use model::{Package, ROOT_MODULE, Token};
use serde_json::json;

use super::names::{Names, namespace};
use super::*;
use crate::backend::PackageSettings;
use crate::naming::Naming;

/// Resources, as `module.Name`, which all have these properties.
fn package(resources: &[&str], properties: &[&str]) -> Package {
    let mut schema = json!({"name": "my-cloud"});
    for resource in resources {
        let spec = &mut schema["resources"][token(resource).as_str()];
        *spec = json!({});
        properties.iter().for_each(|name| spec["properties"][name] = json!({"type": "string"}));
    }
    Package { languages: crate::settings("my-cloud", None, &[]), ..formats::schema::read(&schema.to_string()).unwrap() }
}

fn token(resource: &str) -> Token {
    let (module, name) = resource.split_once('.').unwrap_or((ROOT_MODULE, resource));
    Token::member("my-cloud", module, name)
}

fn spellings(package: &mut Package) -> Vec<String> {
    let changes = Names.settle(package);
    // As `build-sdks` sees it.
    package.resources.values_mut().for_each(|resource| resource.spellings.settled = false);
    assert_eq!(Names.settle(package), []);
    changes.into_iter().map(|change| change.spelling).collect()
}

#[test]
fn a_member_yields_to_its_class_and_to_what_the_class_inherits() {
    let mut package = package(&["Disk"], &["disk", "diskValue", "empty", "name", "toString"]);
    assert_eq!(spellings(&mut package), ["DiskValue2", "EmptyValue", "ToStringValue"]);
}

#[test]
fn the_later_class_yields_unless_it_is_published() {
    let mut package = package(&["Disk", "DiskState", "a.Provider"], &[]);
    assert_eq!(spellings(&mut package.clone()), ["DiskStateResource"]);
    package.resources.get_mut(&token("DiskState")).unwrap().spellings.settled = true;
    assert_eq!(spellings(&mut package), ["DiskResource"]);
}

#[test]
fn a_namespace_yields_only_to_a_published_class() {
    let mut package = package(&["Compute", "compute.Disk"], &[]);
    assert_eq!(spellings(&mut package.clone()), ["ComputeResource"]);
    package.resources.get_mut(&token("Compute")).unwrap().spellings.settled = true;
    assert_eq!(spellings(&mut package), ["ComputeModule"]);
    assert_eq!(namespace(&package, "compute"), "Pulumi.MyCloud.ComputeModule");
}

#[test]
fn a_namespace_setting_cannot_be_code_or_a_path() {
    let mut package = package(&[], &[]);
    for namespace in ["../x", "A { }", "A.class", ""] {
        package.languages.set(Settings { root_namespace: namespace.to_owned(), ..Settings::defaults("x", None) });
        assert!(names::check(&package).is_err(), "{namespace}");
    }
}
