use std::fs;

use codegen::Language;
use semver::Version;
use tempfile::TempDir;

use super::Project;
use super::sdks::{check, version_on_disk, write};

const FIXTURE: &str = include_str!("../../crates/codegen/tests/generate/sdks/fixture.json");
const VERSION: Version = Version::new(1, 2, 3);
const SCHEMA: &str = "provider/cmd/pulumi-resource-acme/schema.json";

fn project() -> (TempDir, Project) {
    let folder = tempfile::Builder::new().prefix("мой sdk").tempdir().unwrap();
    let project = Project::open(folder.path().to_owned(), None).unwrap();
    put(&project, SCHEMA, FIXTURE);
    (folder, project)
}

fn put(project: &Project, path: &str, text: &str) {
    fs::create_dir_all(project.path(path).parent().unwrap()).unwrap();
    fs::write(project.path(path), text).unwrap();
}

fn text(project: &Project, path: &str) -> String {
    fs::read_to_string(project.path(path)).unwrap()
}

#[test]
fn every_sdk_tells_its_version_and_is_fresh_at_that_one_alone() {
    let (_folder, project) = project();
    assert_eq!(version_on_disk(&project, &Language::ALL), Ok(None));
    let version = Version::parse("2.0.0-alpha.17+abc").unwrap();
    write(&project, &Language::ALL, &version).unwrap();
    for language in Language::ALL {
        assert_eq!(version_on_disk(&project, &[language]), Ok(Some(version.clone())));
        assert!(check(&project, &[language], &VERSION).unwrap().changed());
    }
    assert!(!write(&project, &Language::ALL, &version).unwrap().changed());
}

#[test]
fn a_fault_in_the_last_language_leaves_the_first_as_it_was() {
    let (_folder, project) = project();
    let languages = [Language::Nodejs, Language::Python];
    write(&project, &languages, &VERSION).unwrap();
    put(&project, "templates/python/readme.hbs", "{{no_such_field}}");
    let error = write(&project, &languages, &Version::new(2, 0, 0)).unwrap_err();
    assert!(error.place.unwrap().ends_with("readme.hbs:1"));
    assert_eq!(version_on_disk(&project, &languages), Ok(Some(VERSION)));
}

#[test]
fn a_member_that_upstream_removed_leaves_no_file_and_no_overlay_is_taken_for_it() {
    let (_folder, project) = project();
    let languages = [Language::Nodejs, Language::Python];
    write(&project, &languages, &VERSION).unwrap();
    put(&project, SCHEMA, &FIXTURE.replace("join", "glue"));
    let removed = write(&project, &languages, &VERSION).unwrap().removed;
    assert_eq!(removed, ["sdk/nodejs/join.d.ts", "sdk/nodejs/join.js", "sdk/python/pulumi_acme/join.py"]);
    assert!(!text(&project, "sdk/nodejs/index.js").contains("join"));
}

#[test]
fn tests_private_files_and_tools_are_not_exported() {
    let (_folder, project) = project();
    for file in ["_own.ts", "a.test.ts", "eslint.config.js", "node_modules/b.js", "bin/c.js", "vpc/shown.js"] {
        put(&project, &format!("sdk/nodejs/{file}"), "");
    }
    for file in ["_own.py", "test_a.py", "conftest.py", "no-name.py", "vpc/shown.py"] {
        put(&project, &format!("sdk/python/pulumi_acme/{file}"), "");
    }
    write(&project, &[Language::Nodejs, Language::Python], &VERSION).unwrap();
    assert!(!text(&project, "sdk/nodejs/index.js").contains("__exportStar"));
    assert!(text(&project, "sdk/nodejs/vpc/index.js").contains("require(\"./shown\")"));
    assert_eq!(text(&project, "sdk/python/pulumi_acme/__init__.py").matches("\nfrom .").count(), 1);
    assert!(text(&project, "sdk/python/pulumi_acme/vpc/__init__.py").ends_with("\nfrom .shown import *\n"));
}

#[test]
fn another_generators_typescript_is_refused() {
    let (_folder, project) = project();
    put(&project, "sdk/nodejs/index.ts", "");
    let error = write(&project, &[Language::Nodejs], &VERSION).unwrap_err();
    assert_eq!(error.place.as_deref(), Some("sdk/nodejs/index.ts"));
}

#[test]
fn modules_that_would_share_a_folder_are_refused() {
    let (_folder, project) = project();
    put(&project, SCHEMA, &FIXTURE.replace("acme:index/join", "acme:Vpc/join"));
    for language in [Language::Nodejs, Language::Python] {
        let error = write(&project, &[language], &VERSION).unwrap_err();
        assert_eq!(error.message, "the modules `Vpc` and `vpc` would share the folder `vpc`");
    }
}

#[test]
fn an_override_as_windows_saves_it_may_bring_partials() {
    let (_folder, project) = project();
    put(&project, "templates/nodejs/readme.hbs", "\u{feff}{{> partials/title}}!\r\n");
    put(&project, "templates/nodejs/partials/title.hbs", "# {{package}}");
    write(&project, &[Language::Nodejs], &VERSION).unwrap();
    assert_eq!(text(&project, "sdk/nodejs/README.md"), "# acme!\n");
}
