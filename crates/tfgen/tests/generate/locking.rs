//! What was published stays as it is.

use super::*;

#[test]
fn a_newcomer_yields_even_if_it_sorts_first() {
    let mut bench = Bench::default();
    bench.run(resources(json!({"acme_ab": {"rule": list(json!({"a": text()}))}})));
    let generated = bench.run(resources(
        json!({"acme_a_b": {}, "acme_ab": {"rule": list(json!({"a": text()})), "rules": list(json!({"b": text()}))}}),
    ));
    assert_eq!(
        (generated.wire("Ab").terraform.as_str(), generated.wire("ABV2").terraform.as_str()),
        ("acme_ab", "acme_a_b")
    );
    assert_eq!(generated.wire("Ab").fields["rule"].name, "rules");
    assert_eq!(generated.type_name("Ab.rules"), "AbRule");
}

#[test]
fn shapes_and_number_kinds_survive_upstream() {
    let disk = |one: Value, many: Value, description: &str| {
        let size = json!({"type": "number", "optional": true, "description": description});
        let timeouts = json!({"nesting_mode": "single", "block": block(json!({"create": {"type": "string", "optional": true, "description": description}}))});
        resources(json!({"acme_disk": {"policy": one, "rule": many, "size": size, "timeouts": timeouts}}))
    };
    let mut bench = Bench::default();
    let before = bench.run(disk(single(json!({})), list(json!({})), "Such as 0.5"));
    let after = bench.run(disk(list(json!({})), single(json!({})), ""));
    assert_eq!(after.mapping, before.mapping);
    assert_eq!(after.property("Disk.size").ty, Type::Number);
    assert_eq!(after.findings.held[0].subject, "acme_disk.policy");
}

#[test]
fn a_name_that_upstream_adds_later_is_not_made_up() {
    let mut bench = Bench::default();
    bench.run(resources(json!({"acme_old": {}})));
    let fields = json!({"name": attr("string optional computed")});
    let generated = bench.run(resources(json!({"acme_old": fields, "acme_new": fields})));
    assert_eq!(generated.findings.auto_named, ["acme_new.name"]);
}

#[test]
fn only_a_released_token_leaves_an_alias() {
    let export = || resources(json!({"acme_disk": {"rule": list(json!({"port": single(json!({}))}))}}));
    let mut bench = Bench::default();
    bench.run(export());
    (bench.released, bench.config) = (true, "resources.acme_disk.name = 'Drive'".into());
    bench.run(export());
    (bench.released, bench.config) = (false, "resources.acme_disk = { name = 'Volume', module = 'storage' }".into());
    let generated = bench.run(export());
    assert_eq!(generated.wire("Volume").aliases, ["acme:index/disk:Disk"]);
    assert_eq!(
        generated.property("Volume.rules.port").ty.token().unwrap().as_str(),
        "acme:storage/VolumeRulePort:VolumeRulePort"
    );

    bench.config = "resources.acme_disk.token = 'acme:index/disk:Disk'".into();
    assert!(bench.run(export()).resource("Disk").aliases.is_empty());
}

#[test]
fn a_newcomer_cannot_take_an_alias() {
    let mut bench = Bench { released: true, ..Bench::with("resources.acme_x.name = 'Disk'") };
    bench.run(resources(json!({"acme_x": {}})));
    bench.config = "resources.acme_x.name = 'Drive'".into();
    let generated = bench.run(resources(json!({"acme_x": {}, "acme_disk": {}})));
    assert_eq!(generated.tokens(), ["acme:index/diskV2:DiskV2", "acme:index/drive:Drive"]);
}

#[test]
fn inferred_modules_do_not_shift_as_upstream_grows() {
    let export =
        |count: usize| resources((0..count).map(|number| (format!("acme_vpc_n{number}"), json!({}))).collect());
    let mut bench = Bench::with("modules.strategy = 'inferred'");
    bench.run(export(4));
    let generated = bench.run(export(5));
    assert_eq!((generated.tokens()[0], generated.tokens()[4]), ("acme:index/vpcN0:VpcN0", "acme:vpc/n4:N4"));
}

#[test]
fn a_new_module_strategy_beats_the_lock() {
    let export = || resources(json!({"acme_vpc_net": {}, "acme_disk": {}}));
    let mut bench = Bench { released: true, ..Bench::default() };
    bench.run(export());
    bench.config = "modules = { strategy = 'listed', prefixes = ['vpc_'] }".into();
    let generated = bench.run(export());
    assert_eq!(generated.tokens(), ["acme:index/disk:Disk", "acme:vpc/net:Net"]);
    assert_eq!(generated.wire("Net").aliases, ["acme:index/vpcNet:VpcNet"]);
}

#[test]
fn a_member_that_comes_back_is_as_it_was() {
    let mut bench = Bench::with("resources.acme_disk.name = 'Drive'");
    bench.run(resources(json!({"acme_disk": {}})));
    bench.config.clear();
    bench.run(resources(json!({})));
    assert_eq!(bench.run(resources(json!({"acme_disk": {}}))).tokens(), ["acme:index/drive:Drive"]);
}

#[test]
fn a_fold_survives_deeper_unrolling_and_opens_when_it_must() {
    let mut bench = Bench::default();
    let before = bench.run(resources(json!({"acme_wall": {"statement": statement(2)}})));
    assert_eq!(bench.run(resources(json!({"acme_wall": {"statement": statement(3)}}))).mapping, before.mapping);
    let mut changed = statement(2);
    changed["block"]["block_types"]["or"]["block"]["block_types"]["statement"]["block"]["attributes"]["extra"] = text();
    let generated = bench.run(resources(json!({"acme_wall": {"statement": changed}})));
    assert_eq!(generated.type_name("Wall.statements"), "WallStatement");
    assert_eq!(generated.property("Wall.statements.or.statements.extra").ty, Type::String);
}

#[test]
fn a_lock_from_a_later_release_is_refused() {
    let error = Lock::parse("format = 3\nsomething_new = 1\n").unwrap_err();
    assert!(error.message.contains("format 3"), "{error}");
}

#[test]
fn fields_that_share_a_type_both_stay_in_the_lock() {
    let rule = json!({"port": text()});
    let mut bench = Bench::default();
    bench.run(resources(json!({"acme_wall": {"rule": single(rule.clone()), "rules": list(rule)}})));
    assert!(bench.lock.contains("\"rule.port\"") && bench.lock.contains("\"rules.port\""), "{}", bench.lock);
}

#[test]
fn a_function_yields_to_a_resource_whose_token_differs_only_in_case() {
    let functions = json!({"disk": {"return_type": "string"}});
    let schema = json!({"resource_schemas": {"acme_disk": {}}, "functions": functions});
    assert_eq!(Bench::default().run(schema).tokens(), ["acme:index/disk:Disk", "acme:index/diskV2:diskV2"]);
}
