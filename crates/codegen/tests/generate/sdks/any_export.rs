//! Seeded exports made of awkward names and shapes, through `tfgen` and every generator.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use base::Files;
use codegen::{Language, MAX_PATH, Templates, not_a_device, settle_names};
use formats::config::Config;
use formats::lock::Lock;
use formats::schema;
use model::Package;
use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use super::declarations::declarations;
use super::generate;

static WORDS: LazyLock<BTreeMap<String, Vec<String>>> =
    LazyLock::new(|| serde_json::from_str(include_str!("awkward.json")).unwrap());
static TEMPLATES: LazyLock<[(Templates, Templates); Language::ALL.len()]> =
    LazyLock::new(|| Language::ALL.map(|language| (embedded(language), embedded(language).without_shortcuts())));

fn embedded(language: Language) -> Templates {
    Templates::embedded(language.name()).unwrap()
}

/// By section of the export and Terraform name.
type Members = BTreeMap<(&'static str, String), Value>;

fn word(list: &str) -> impl Strategy<Value = String> + use<> {
    select(WORDS[list].clone())
}

/// Few stems and many suffixes, so that one member is often named like what another derives.
fn member_name() -> impl Strategy<Value = String> {
    let stem = prop_oneof![6 => select(&["a", "get_a"][..]).prop_map(str::to_owned), 3 => word("members"), 1 => Just("long".repeat(40))];
    (stem, vec(word("suffixes"), 0..3)).prop_map(|(stem, suffixes)| [vec![stem], suffixes].concat().join("_"))
}

fn attribute() -> impl Strategy<Value = Value> {
    let ty = select(&["string", "number", "bool", "dynamic"][..]).prop_map(|ty| json!(ty)).prop_recursive(
        2,
        4,
        2,
        |inner| {
            prop_oneof![
                (select(&["list", "set", "map"][..]), inner.clone()).prop_map(|pair| json!(pair)),
                btree_map(word("fields"), inner, 0..3).prop_map(|fields| json!(["object", fields])),
            ]
        },
    );
    (ty, select(&["required", "optional", "computed"][..])).prop_map(|(ty, flag)| json!({"type": ty, flag: true}))
}

fn block(depth: usize) -> BoxedStrategy<Value> {
    let attributes = btree_map(word("fields"), attribute(), 0..4);
    if depth == 0 {
        return attributes.prop_map(|attributes| json!({"attributes": attributes})).boxed();
    }
    let nested = (select(&["single", "list", "set", "map"][..]), 0..2, block(depth - 1))
        .prop_map(|(mode, max_items, block)| json!({"nesting_mode": mode, "max_items": max_items, "block": block}));
    let both = (attributes, btree_map(word("suffixes"), nested, 0..3)).prop_map(|(mut attributes, blocks)| {
        attributes.retain(|name, _| !blocks.contains_key(name));
        json!({"attributes": attributes, "block_types": blocks})
    });
    both.boxed()
}

fn members() -> impl Strategy<Value = Members> {
    let with_block =
        (select(&["resource_schemas", "resource_schemas", "data_source_schemas"][..]), member_name(), block(2))
            .prop_map(|(section, name, block)| ((section, format!("odd_{name}")), json!({"block": block})));
    let function = (member_name(), vec((word("fields"), attribute()), 0..3), attribute()).prop_map(
        |(name, parameters, result)| {
            let parameters: Vec<Value> =
                parameters.iter().map(|(name, it)| json!({"name": name, "type": it["type"]})).collect();
            (("functions", name), json!({"parameters": parameters, "return_type": result["type"]}))
        },
    );
    vec(prop_oneof![5 => with_block, 1 => function], 1..7).prop_map(Members::from_iter)
}

/// The package as `build-sdks` would read it, and the new lock file.
fn run_tfgen(settings: &Value, members: &Members, lock: &str) -> (Package, String) {
    let mut export = json!({"provider": {"block": settings}});
    for ((section, name), member) in members {
        export[section][name] = member.clone();
    }
    let generated = tfgen::generate(&tfgen::Inputs {
        schema: &serde_json::from_value(export).unwrap(),
        prefix: "odd",
        package: "odd",
        config: &Config::parse("[java]").unwrap(),
        lock: &Lock::parse(lock).unwrap(),
        hints: &BTreeMap::new(),
        was_released: &|_| true,
    });
    let generated = generated.unwrap();
    let stored = String::from_utf8(schema::write(&generated.package)).unwrap();
    (schema::read(&stored).and_then(schema::validated).unwrap(), generated.lock.to_toml())
}

fn assert_paths_are_safe(files: &Files) {
    let mut seen = BTreeSet::new();
    for path in files.keys() {
        assert!(seen.insert(path.to_lowercase()), "{path} differs from another only in case");
        // A Java file has the name of its class.
        let name = path.rsplit('/').next().unwrap();
        let fits = if path.ends_with(".java") { name.len() <= 246 } else { "sdk/".len() + path.len() <= MAX_PATH };
        assert!(fits, "{path} is too long");
        let stems = path.split('/').filter_map(|part| part.split('.').next());
        assert!(stems.into_iter().all(|stem| not_a_device(stem.to_owned()) == stem), "{path} names a device");
    }
}

/// Every name that each SDK declares, none of which it may declare twice.
fn name_tables(mut package: Package) -> Vec<BTreeSet<String>> {
    assert_eq!(settle_names(&mut package), [], "settling again must change nothing");
    let tables = Language::ALL.into_iter().zip(&*TEMPLATES).map(|(language, (templates, by_handlebars))| {
        let files = generate(&package, language, templates);
        assert!(files == generate(&package, language, by_handlebars), "{language:?}");
        assert_paths_are_safe(&files);
        let mut table = BTreeSet::new();
        for name in declarations(&files, language) {
            assert!(table.insert(name.clone()), "{language:?} declares {name} twice");
        }
        assert!(table.len() > package.resources.len() + package.functions.len(), "{language:?} declares too little");
        table
    });
    tables.collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: std::env::var("PROPTEST_CASES").map_or(16, |cases| cases.parse().unwrap()),
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_time: 30_000,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_name_clashes_and_no_newcomer_takes_a_published_one(settings in block(1), old in members(), mut new in members()) {
        let (package, lock) = run_tfgen(&settings, &old, "");
        let published = name_tables(package);
        new.extend(old);
        let grown = name_tables(run_tfgen(&settings, &new, &lock).0);
        for (published, grown) in published.iter().zip(&grown) {
            prop_assert_eq!(published.difference(grown).collect::<Vec<_>>(), Vec::<&String>::new());
        }
    }
}
