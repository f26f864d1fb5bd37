mod any_export;
mod declarations;

use std::collections::BTreeSet;

use base::Files;
use codegen::{Job, Language, Outline, TYPES_IN_A_FILE, Templates};
use formats::schema;
use model::Package;
use semver::Version;

/// A small package with a module, an enum, a union, defaults, a recursive type and both kinds of function.
const FIXTURE: &str = include_str!("fixture.json");

fn generate(package: &Package, language: Language, templates: &Templates) -> Files {
    let (outline, version) = (Outline::new(package), Version::new(1, 2, 3));
    let files = std::sync::Mutex::new(Files::new());
    let sink = &|path, content| {
        assert!(files.lock().unwrap().insert(path, content).is_none());
        Ok(())
    };
    let (hand_written, read) = (&BTreeSet::new(), &|_: &str| unreachable!("nothing is written by hand"));
    let job = Job { package, outline: &outline, version: &version, templates, hand_written, read, sink };
    (language.backend().generate)(&job).unwrap();
    files.into_inner().unwrap()
}

/// Every file but the support code, which is copied as it is.
fn whole_sdk(language: Language) -> String {
    let mut package = schema::read(FIXTURE).and_then(schema::validated).unwrap();
    language.backend().naming.settle(&mut package);
    let files = generate(&package, language, &Templates::embedded(language.name()).unwrap());
    let by_handlebars =
        generate(&package, language, &Templates::embedded(language.name()).unwrap().without_shortcuts());
    assert!(files == by_handlebars);
    let shown = files.iter().map(|(path, content)| {
        let is_copied = ["utilities", "Utilities.java", "support.go", "outputs.go", "Support.cs", "go.sum"]
            .iter()
            .any(|name| path.contains(name));
        let content = if is_copied { "(support code)\n".into() } else { String::from_utf8_lossy(content) };
        format!("======== {path}\n{content}")
    });
    shown.collect()
}

#[test]
fn nodejs() {
    insta::assert_snapshot!(whole_sdk(Language::Nodejs));
}

#[test]
fn python() {
    insta::assert_snapshot!(whole_sdk(Language::Python));
}

#[test]
fn go() {
    insta::assert_snapshot!(whole_sdk(Language::Go));
}

#[test]
fn dotnet() {
    insta::assert_snapshot!(whole_sdk(Language::Dotnet));
}

#[test]
fn java() {
    insta::assert_snapshot!(whole_sdk(Language::Java));
}

#[test]
fn the_types_of_a_huge_resource_are_spread_over_files() {
    use testing::Bench;
    use testing::exports::{resources, single, text};
    let blocks = (0..=TYPES_IN_A_FILE).map(|n| (format!("b{n:03}"), single(serde_json::json!({"a": text()}))));
    let fields = serde_json::Value::from_iter(blocks);
    let package = Bench::default().run(resources(serde_json::json!({"acme_wall": fields}))).package;
    let declarations = [
        (Language::Go, "type WallB000 struct", "type WallB250 struct"),
        (Language::Dotnet, "class WallB000Args", "class WallB250Args"),
        (Language::Python, "class WallB000Args:", "class WallB250Args:"),
    ];
    for (language, first, last) in declarations {
        let files = generate(&package, language, &Templates::embedded(language.name()).unwrap());
        let homes =
            |text| files.iter().filter(|(_, it)| String::from_utf8_lossy(it).contains(text)).collect::<Vec<_>>();
        let (first, last) = (homes(first), homes(last));
        assert!(first.len() == 1 && last.len() == 1 && first != last, "{language:?}");
    }
}
