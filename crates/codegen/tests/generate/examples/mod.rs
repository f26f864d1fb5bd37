//! The fixtures in `hcl/` are also compiled, by the end-to-end tests.

mod causes;
mod cost;
mod migration;
mod robustness;

use std::sync::LazyLock;

use codegen::examples::{Conversion, Converter};
use codegen::{Cause, Language, Target, literals};
use include_dir::{Dir, include_dir};
use terraform::schema::ProviderSchema;
use testing::Bench;
use tfgen::Generated;

static FIXTURES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/tests/generate/examples/hcl");

static ACME: LazyLock<(Generated, ProviderSchema)> = LazyLock::new(|| {
    let export: serde_json::Value = serde_json::from_str(include_str!("export.json")).unwrap();
    let schema = &export["provider_schemas"]["example.com/acme/acme"];
    let generated = Bench::with(include_str!("bridgegen.toml")).try_run(schema.clone()).unwrap();
    (generated, serde_json::from_value(schema.clone()).unwrap())
});

static CONVERTER: LazyLock<Converter> = LazyLock::new(|| Converter::new(&ACME.0.package, &ACME.0.mapping, &ACME.1));

fn fixture(name: &str) -> &'static str {
    FIXTURES.get_file(format!("{name}.tf")).unwrap().contents_utf8().unwrap()
}

fn programs(hcl: &str) -> Vec<(Target, Result<String, Cause>)> {
    match CONVERTER.convert(hcl) {
        Conversion::Valid { programs, .. } => programs.into_iter().collect(),
        Conversion::Invalid(cause) => panic!("{cause}"),
    }
}

#[test]
fn typical_examples_read_well_in_every_language() {
    for name in ["references", "count", "options"] {
        let all = programs(fixture(name))
            .into_iter()
            .map(|(target, code)| format!("=== {}\n{}", target.name(), code.unwrap()));
        insta::assert_snapshot!(name, all.collect::<Vec<_>>().join("\n"));
    }
}

#[test]
fn the_only_misses_among_the_fixtures_are_the_known_limits_of_yaml() {
    let mut misses = Vec::new();
    for file in FIXTURES.files() {
        let missed = programs(file.contents_utf8().unwrap()).into_iter().filter(|(_, code)| code.is_err());
        misses.extend(
            missed.map(|(target, _)| format!("{} in {}", file.path().file_stem().unwrap().display(), target.name())),
        );
    }
    misses.sort();
    assert_eq!(
        misses,
        ["loops_over_outputs", "outputs", "provider_function", "shapes_of_values", "trimming", "untyped"]
            .map(|name| format!("{name} in yaml"))
    );
}

#[test]
fn fractions_and_large_numbers_are_found_at_any_depth() {
    let hcl = r#"
        resource "acme_server" "a" {
          cores = 2
          disk = 20 * 1024 * 1024 * 1024
          ratio = -0.5
          dynamic "rule" {
            content { weight = var.heavy ? 1.5 : 1 }
          }
          limits = [{ share = "0.25", version = "1.2.3" }]
        }"#;
    let found: Vec<String> =
        literals(hcl).into_iter().map(|(_, path, literal)| format!("{path} {literal:?}")).collect();
    assert_eq!(found, ["disk Large", "limits.share Fraction", "ratio Fraction", "rule.weight Fraction"]);
}
