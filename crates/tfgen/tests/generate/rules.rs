//! What an export becomes with no configuration.

use proptest::prelude::*;
use testing::seeded;

use super::*;

#[test]
fn a_small_provider_in_full() {
    let disk = json!({
        "id": attr("string optional computed"),
        "name": attr("string required"),
        "size": {"type": "number", "optional": true, "description": "In GiB.", "deprecated": true},
        "key": attr("string optional write_only"),
        "label": {"type": ["map", "string"], "optional": true},
        "status": {"type": ["list", ["object", {"zone_id": "string"}]], "computed": true},
        "policy": single(json!({"token": attr("string required sensitive"), "etag": attr("string computed")})),
        "timeouts": {"nesting_mode": "single", "block": block(json!({"create": text()}))},
    });
    let generated = Bench::default().run(json!({
        "provider": {"block": block(json!({"token": attr("string optional sensitive"), "retry": list(json!({"code": attr("number required")}))}))},
        "resource_schemas": members(json!({"acme_disk": disk})),
        "data_source_schemas": members(json!({"acme_disk": {
            "id": attr("string optional computed"),
            "name": attr("string required"),
            "policy": {"type": ["list", ["object", {"token": "string"}]], "computed": true},
        }})),
        "functions": {"parse_id": {
            "summary": "Splits an ID.",
            "parameters": [{"name": "id", "type": "string"}, {"name": "strict_mode", "type": "bool", "is_nullable": true}],
            "variadic_parameter": {"name": "hint", "type": "string"},
            "return_type": ["object", {"zone": "string"}],
        }},
    }));
    let json = String::from_utf8(schema::write(&generated.package)).unwrap();
    assert_eq!(schema::write(&schema::read(&json).unwrap()), json.as_bytes());
    insta::assert_snapshot!("schema", json);
    insta::assert_snapshot!("mapping", String::from_utf8(generated.mapping.to_json()).unwrap());
    insta::assert_snapshot!("lock", generated.lock.to_toml());
}

#[test]
fn clashing_tokens_are_all_kept_and_reported() {
    let generated = Bench::default()
        .run(resources(json!({"acme_ab": {}, "acme_a_b": {}, "acme_ab_v2": {}, "acme_provider": {}, "acme": {}})));
    let names: Vec<_> = generated.package.resources.keys().map(Token::name).collect();
    assert_eq!(names, ["AB", "AbV2", "AbV3", "Acme", "AcmeProvider"]);
    assert_eq!(generated.wire("AbV2").terraform, "acme_ab_v2");
    assert_eq!(generated.findings.renamed.iter().filter(|rename| rename.subject.starts_with("acme_")).count(), 2);
}

#[test]
fn clashing_types_are_shared_only_when_alike() {
    let generated = Bench::default().run(resources(json!({
        "acme_acl": {"rule": list(json!({"match": list(json!({"a": text()})), "port": single(json!({"c": text()}))}))},
        "acme_acl_rule": {"match": list(json!({"b": text()})), "port": single(json!({"c": text()}))},
    })));
    assert_ne!(generated.type_name("Acl.rules.matches"), generated.type_name("AclRule.matches"));
    assert_eq!(generated.property("Acl.rules.matches.a").ty, Type::String);
    assert_eq!(generated.type_name("Acl.rules.port"), generated.type_name("AclRule.port"));
}

#[test]
fn reserved_and_illegal_names_stay_reachable() {
    let generated = Bench::default().run(json!({
        "provider": {"block": block(json!({"version": text(), "has_own_property": text()}))},
        "resource_schemas": members(json!({"acme_job": {
            "id": attr("string required"), "urn": text(), "pulumi": text(), "__meta": text(), "rfc_1": text(), "rfc1": text(),
            "rule": list(json!({})), "rules": list(json!({})),
        }})),
    }));
    assert_eq!(generated.names("Job"), ["acmeUrn", "jobId", "meta", "pulumiInfo", "rfc1", "rfc1V2", "rule", "rules"]);
    assert_eq!(generated.wire("Job").id.as_deref(), Some("id"));
    assert_eq!(generated.mapping.config["version"].name, "acmeVersion");
    assert_eq!(generated.package.config[0].name, "acmeHasOwnProperty");
}

#[test]
fn a_secret_id_never_becomes_the_pulumi_id() {
    let generated = Bench::default().run(resources(json!({"acme_key": {"id": attr("string computed sensitive")}})));
    assert_eq!(generated.wire("Key").id, None);
    assert!(generated.property("Key.keyId").secret);
}

#[test]
fn unrolled_recursion_is_folded_and_other_equal_shapes_are_not() {
    let address = || single(json!({"host": text()}));
    let generated = Bench::default().run(resources(json!({
        "acme_wall": {"statement": statement(4)},
        "acme_link": {"from": address(), "to": address(), "peer": single(json!({"port": text(), "tls": address(), "peer": single(json!({"port": text()}))}))},
    })));
    assert_eq!(generated.type_name("Wall.statements.or.statements.not.statements"), "WallStatement");
    assert_eq!(generated.package.types.keys().filter(|token| token.name().starts_with("Wall")).count(), 5);
    assert_eq!((generated.type_name("Link.from"), generated.type_name("Link.to")), ("LinkFrom", "LinkTo"));
    assert_eq!(generated.type_name("Link.peer.peer"), "LinkPeerPeer");
}

/// A resource with three nested types for each chart, and some blocks that are nearly their `axis`.
fn board(charts: usize) -> Value {
    let axis = |size: &str| single(json!({"font": single(json!({"size": attr(size)}))}));
    let mut fields = json!({
        "needy": single(json!({"axis": axis("number required")})),
        "wordy": single(json!({"axis": axis("string optional")})),
        "other": single(json!({"legend": axis("number optional")})),
    });
    for chart in 0..charts {
        fields[format!("chart{chart:03}")] = single(json!({"axis": axis("number optional")}));
    }
    resources(json!({"acme_board": fields}))
}

#[test]
fn equal_blocks_share_a_type_only_where_there_are_too_many_to_compile() {
    let few = Bench::default().run(board(330));
    assert_eq!((few.package.types.len(), few.findings.shared_types.len()), (999, 0));

    let many = Bench::with("resources.acme_board.fields.'chart002.axis'.type_name = 'Own'").run(board(331));
    assert_eq!(many.findings.shared_types, ["acme_board"]);
    assert!(many.findings.folded.is_empty());
    let axes = ["chart001.axis", "chart002.axis", "needy.axis", "wordy.axis", "other.legend", "other.legend.font"];
    assert_eq!(
        axes.map(|path| many.type_name(&format!("Board.{path}"))),
        ["BoardChart000Axis", "Own", "BoardNeedyAxis", "BoardWordyAxis", "BoardOtherLegend", "BoardChart000AxisFont"]
    );
}

#[test]
fn published_types_keep_their_names_when_a_member_grows_too_large() {
    let mut bench = Bench::default();
    bench.run(board(330));
    let grown = bench.run(board(340));
    assert_eq!(grown.type_name("Board.chart329.axis.font"), "BoardChart329AxisFont");
    assert_eq!(grown.type_name("Board.chart330.axis"), "BoardChart000Axis");
}

fn awkward_fields() -> impl Strategy<Value = Value> {
    let name = || "(_|id|urn|pulumi|rule|s|1|a|A|v2|\\.|é){0,3}";
    let leaf = prop_oneof![
        Just(text()),
        Just(attr("number computed")),
        Just(json!({"type": ["set", "bool"], "required": true}))
    ];
    let field = leaf.prop_recursive(3, 12, 3, move |inner| {
        (prop::collection::btree_map(name(), inner, 0..4), any::<bool>())
            .prop_map(|(fields, one)| if one { single(json!(fields)) } else { list(json!(fields)) })
    });
    prop::collection::btree_map(name(), field, 0..5).prop_map(|fields| json!(fields))
}

/// Pulumi names and type tokens, by Terraform path.
fn table(mapping: &Mapping) -> BTreeMap<String, String> {
    fn walk(
        mapping: &Mapping,
        path: &str,
        fields: &mapping::Fields,
        depth: usize,
        table: &mut BTreeMap<String, String>,
    ) {
        assert_eq!(fields.values().map(|field| &field.name).collect::<BTreeSet<_>>().len(), fields.len());
        for (name, field) in fields.iter().filter(|_| depth < 5) {
            let path = format!("{path}/{name}");
            table.insert(path.clone(), format!("{} {:?}", field.name, field.object));
            field.object.iter().for_each(|object| walk(mapping, &path, &mapping.objects[object], depth + 1, table));
        }
    }
    let mut table = BTreeMap::new();
    for (token, resource) in &mapping.resources {
        table.insert(resource.terraform.clone(), token.clone());
        walk(mapping, &resource.terraform, &resource.fields, 0, &mut table);
    }
    table
}

proptest! {
    #![proptest_config(ProptestConfig { cases: seeded().cases / 8, ..seeded() })]

    #[test]
    fn newcomers_never_move_a_name(
        first in prop::collection::btree_map("acme_(a|_|rule|s|provider){1,3}", awkward_fields(), 1..5),
        later in prop::collection::btree_map("acme_(a|_|rule|s|provider){1,3}", awkward_fields(), 1..5),
    ) {
        let mut bench = Bench::default();
        let before = bench.run(resources(json!(first)));
        prop_assert_eq!(before.package.resources.len(), first.len());
        let mut grown = later;
        for (name, fields) in first {
            grown.entry(name).or_insert(json!({})).as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        }
        let after = table(&bench.run(resources(json!(grown))).mapping);
        for (path, name) in table(&before.mapping) {
            prop_assert_eq!(after.get(&path), Some(&name), "{}", path);
        }
    }
}
