//! Number kinds, names and secrets follow the evidence, in new packages and in released ones.

use base::{Console, Screen, Spinner};
use terraform::{Diagnostic, Step, Subject, Validator};
use tfgen::Inquiry;

use super::*;

fn described(words: &str, description: &str) -> Value {
    let mut attribute = attr(words);
    attribute["description"] = json!(description);
    attribute
}

fn types(generated: &Generated, paths: &[&str]) -> Vec<Type> {
    paths.iter().map(|path| generated.property(path).ty.clone()).collect()
}

fn disk() -> Value {
    let number = || attr("number optional");
    resources(json!({"acme_disk": {
        "memory": number(), "port": number(), "quota": number(), "weight": number(),
        "size": described("number optional", "In bytes."),
    }}))
}

const NUMBERS: [&str; 5] = ["Disk.memory", "Disk.port", "Disk.quota", "Disk.size", "Disk.weight"];

/// As the first release wrote it.
fn released_disk(published: bool) -> Bench {
    let mut lock = "format = 1\n[resources.acme_disk]\ntoken = 'acme:index/disk:Disk'\n".to_owned();
    lock += if published { "published = true\n" } else { "" };
    for name in ["memory", "port", "quota", "size", "weight"] {
        lock += &format!("fields.{name} = {{ name = '{name}', number = 'integer' }}\n");
    }
    let mut bench = Bench { lock, ..Bench::default() };
    bench.hints.entry("acme_disk".into()).or_default().fractions.insert("weight".into());
    bench
}

#[test]
fn a_released_integer_changes_only_on_evidence_and_is_listed_once() {
    use Type::{Integer, LargeInteger, Number};
    let mut bench = released_disk(false);
    let generated = bench.run(disk());
    assert_eq!(types(&generated, &NUMBERS), [Integer, Integer, Integer, LargeInteger, Number]);
    let corrected: Vec<&str> = generated.findings.corrected.iter().map(|remark| remark.subject.as_str()).collect();
    assert_eq!(corrected, ["acme_disk.size", "acme_disk.weight"]);
    assert!(bench.run(disk()).findings.corrected.is_empty());

    bench.lock += "[answers.resources.acme_disk]\nnumbers = { memory = 'float', port = 'large-integer', quota = 'large-integer' }";
    assert_eq!(types(&bench.run(disk()), &NUMBERS), [Number, Integer, LargeInteger, LargeInteger, Number]);
}

#[test]
fn a_takeover_by_the_first_release_keeps_its_baselines_kinds() {
    assert_eq!(types(&released_disk(true).run(disk()), &NUMBERS), [const { Type::Integer }; 5]);
}

#[test]
fn a_data_source_mirrors_the_answers_about_its_resource_and_the_schema_keeps_them() {
    let mut export = disk();
    export["data_source_schemas"] = members(json!({"acme_disk": {"quota": attr("number computed")}}));
    export["resource_schemas"]["acme_disk"]["block"]["attributes"]["tier"] = text();
    let lock = "[answers.resources.acme_disk]\nnumbers.quota = 'large-integer'\nvalues.tier = ['a', 'b']".into();
    let generated = Bench { lock, ..Bench::default() }.run(export);
    assert_eq!(generated.package.functions.values().next().unwrap().properties()[0].ty, Type::LargeInteger);
    assert_eq!(generated.property("Disk.tier").allowed, ["a", "b"]);
    let read = schema::read_published(&String::from_utf8(schema::write(&generated.package)).unwrap()).unwrap();
    let facts = |package: &Package| {
        let properties = package.resources.values().flat_map(|resource| resource.properties.clone());
        properties.map(|property| (property.ty, property.allowed)).collect::<Vec<_>>()
    };
    assert_eq!(facts(&read), facts(&generated.package));
}

fn named() -> Value {
    resources(json!({
        "acme_network": {"name": attr("string required")},
        "acme_queue": {"name": attr("string optional computed")},
        "acme_rule": {"name": text()},
        "acme_site": {"name": described("string required", "The domain name.")},
    }))
}

#[test]
fn only_a_harmless_name_is_made_up() {
    let findings = Bench::default().run(named()).findings;
    assert_eq!(findings.auto_named, ["acme_network.name", "acme_queue.name"]);
    assert_eq!(findings.not_auto_named.len(), 2);
}

#[test]
fn a_released_program_may_still_leave_out_a_required_name_and_keeps_its_types() {
    let entry = |name: &str| format!("[resources.acme_{name}]\nfields.name = {{ name = 'name', auto_name = true }}\n");
    let lock = ["network", "queue", "rule", "site"].map(entry).concat();
    let generated = Bench { lock, ..Bench::default() }.run(named());
    assert_eq!(generated.findings.auto_named, ["acme_network.name", "acme_queue.name", "acme_site.name"]);
    assert_eq!(generated.findings.corrected[0].subject, "acme_rule.name");
    assert_eq!(generated.property("Rule.name").output, Presence::Required);
}

#[test]
fn a_credential_is_secret_among_the_settings_alone() {
    let fields = json!({"token": text(), "token_name": text()});
    let export = json!({"provider": {"block": block(fields.clone())}, "resource_schemas": members(json!({"acme_disk": fields}))});
    let generated = Bench::default().run(export);
    assert_eq!(generated.package.config.iter().map(|setting| setting.secret).collect::<Vec<_>>(), [true, false]);
    assert!(generated.mapping.config["token"].secret && !generated.property("Disk.token").secret);
}

#[test]
fn a_data_source_takes_id_where_a_page_or_an_override_says_so() {
    let export =
        json!({"data_source_schemas": members(json!({"acme_disk": {"id": attr("string optional computed")}}))});
    let input =
        |bench: &mut Bench| bench.run(export.clone()).package.functions.values().next().unwrap().properties()[0].input;
    assert_eq!(input(&mut Bench::default()), Presence::Absent);
    assert_eq!(input(&mut Bench::with("[data_sources.acme_disk]\nfields.id.omit = false")), Presence::Optional);
    let mut bench = Bench::default();
    bench.hints.entry("acme_disk".into()).or_default().takes_id = true;
    assert_eq!(input(&mut bench), Presence::Optional);
    bench.hints.clear();
    assert_eq!(input(&mut bench), Presence::Optional);
}

#[test]
fn the_summary_lists_only_what_is_new() {
    let mut bench = Bench::with("exclude = ['acme_rule']");
    let mut text = |export: Value| {
        let generated = bench.try_run(export).unwrap();
        tfgen::Summary::new(&generated.package, generated.findings).text(true)
    };
    let first = text(named());
    assert!(["acme_rule", "acme_network", "acme_site"].iter().all(|name| first.contains(name)), "{first}");
    let mut grown = named();
    grown["resource_schemas"]["acme_topic"] = grown["resource_schemas"]["acme_queue"].clone();
    let second = text(grown);
    assert_eq!(second.lines().filter(|line| line.starts_with("  ")).collect::<Vec<_>>(), ["  acme_topic.name"]);
}

/// Like the Framework, it stops at the first value that it cannot convert, and gives no path.
struct Stopping;

impl Validator for Stopping {
    fn validate(&self, _: MemberKind, _: &Subject, config: &terraform::Value) -> Option<Vec<Diagnostic>> {
        let is_set = |name: &str| matches!(config.get(name), terraform::Value::Number(_));
        if is_set("weight") {
            return Some(vec![Diagnostic::error("needs another field", vec![Step::Key("weight".into())])]);
        }
        let complaint = |name: &str| match config.get(name) {
            terraform::Value::Number(it) if !it.is_integer() => Some(format!("Value {it} is not an integer")),
            terraform::Value::Number(it) if name == "quota" => Some(format!("Value {it} is no 32-bit integer")),
            _ => None,
        };
        let first = ["size", "quota"].into_iter().find_map(complaint);
        (!is_set("port")).then(|| Vec::from_iter(first.map(|text| Diagnostic::error(text, Vec::new()))))
    }

    fn has_given_up(&self) -> bool {
        false
    }
}

struct Silent;

impl Screen for Silent {
    fn note(&self, _: &str) {}
    fn warning(&self, _: &str) {}
    fn spinner(&self, _: &str) -> Box<dyn Spinner> {
        Box::new(Self)
    }
}

impl Spinner for Silent {
    fn downloaded(&self, _: u64, _: Option<u64>) {}
    fn step(&self, _: usize) {}
}

#[test]
fn silence_proves_a_float_only_where_the_validator_got_that_far_and_a_new_version_is_asked_again() {
    let (schema, mut lock) = (serde_json::from_value(disk()).unwrap(), Lock::default());
    let mut ask = |version| {
        let (mut findings, console) = (Findings::default(), Console::new(Silent));
        let inquiry =
            Inquiry { validator: &Stopping, schema: &schema, version, config: &Config::default(), console: &console };
        inquiry.ask(&mut lock.answers, &mut findings);
        findings.asked
    };
    assert_eq!([Some("1.0.0"), Some("1.0.0"), None, Some("1.1.0")].map(&mut ask), [1, 0, 0, 1]);
    let numbers = serde_json::to_value(&lock.answers.members[MemberKind::Resource]["acme_disk"].numbers).unwrap();
    // It crashes on `port`, and never looks at the value of `weight`.
    assert_eq!(numbers, json!({"memory": "float", "quota": "integer", "size": "large-integer"}));
}

struct Accepting;

impl Validator for Accepting {
    fn validate(&self, _: MemberKind, _: &Subject, _: &terraform::Value) -> Option<Vec<Diagnostic>> {
        Some(Vec::new())
    }

    fn has_given_up(&self) -> bool {
        false
    }
}

/// The numbers of one resource that are asked about, and those that are left in its types.
fn asked_and_kept(fields: Value) -> (Vec<String>, Vec<String>) {
    let export = resources(json!({"acme_wall": fields}));
    let (schema, config) = (&serde_json::from_value(export.clone()).unwrap(), &Config::default());
    let (mut lock, console) = (Lock::default(), &Console::new(Silent));
    Inquiry { validator: &Accepting, schema, version: None, config, console }
        .ask(&mut lock.answers, &mut Findings::default());
    let asked = lock.answers.members[MemberKind::Resource]["acme_wall"].numbers.keys().cloned().collect();

    let mut bench = Bench::default();
    bench.run(export);
    let lock = Lock::parse(&bench.lock).unwrap();
    let fields = lock.members[MemberKind::Resource]["acme_wall"].fields.iter();
    (asked, fields.filter(|(_, field)| field.number.is_some()).map(|(path, _)| path.clone()).collect())
}

#[test]
fn a_huge_member_is_asked_about_each_field_of_its_types_and_no_copy() {
    let sizes = || single(json!({"width": attr("number optional"), "height": attr("number optional")}));
    let unrolled = (0..10).fold(single(json!({"sizes": sizes()})), |inner, _| {
        single(json!({"sizes": sizes(), "and": single(json!({"rule": inner})), "or": single(json!({"rule": inner}))}))
    });
    let (asked, kept) = asked_and_kept(json!({"rule": unrolled, "sizes": sizes()}));
    assert_eq!((asked.len(), &asked), (4, &kept));

    let charts = |count: usize| (0..count).map(|chart| (format!("chart{chart}"), single(json!({"sizes": sizes()}))));
    let (asked, kept) = asked_and_kept(charts(600).collect());
    assert_eq!((asked.len(), &asked), (2, &kept));
}
