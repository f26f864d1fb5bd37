//! A takeover keeps what the published package chose.

use tfgen::Baseline;

use super::*;

pub fn export() -> Value {
    json!({
        "provider": {"block": block(json!({"port": attr("number optional")}))},
        "resource_schemas": members(json!({
            "acme_store_disk": {
                "name": attr("string required"), "size": attr("number optional"), "kind": text(), "key": text(), "long_name": text(),
                "status": {"type": ["list", ["object", {"code": "number"}]], "computed": true},
            },
            "acme_store_wall": {"statement": statement(2), "name": attr("string required")},
        })),
        "data_source_schemas": members(json!({"acme_store_disk": {"id": attr("string optional computed"), "name": text()}})),
    })
}

/// Every kind of choice, made by overrides, stands in for a published package.
pub const AUTHORS: &str = "
modules = { strategy = 'mapped', prefixes.store = 'storage' }
dotnet.namespaces.acme = 'ACME'
enums.Kind.values = ['ssd', { value = 'hdd', name = 'Spinning' }]
provider.fields.port = { default = 80, env = ['PORT'] }
data_sources.acme_store_disk.fields.id.output_only = false
resources.acme_store_wall.auto_naming = false
[resources.acme_store_disk]
name = 'BlockDisk'
twins = ['acme:index/oldDisk:OldDisk']
fields.size.number = 'float'
fields.kind = { also_accepts = ['Kind'], required = true }
fields.key = { secret = true, computed = true, spellings.dotnet = 'KeyName' }
fields.long_name.name = 'short'
fields.status = { max_items_one = true, type_name = 'Health' }
";

pub fn take_over(published: &Package, metadata: Option<Value>, export: &Value) -> (Bench, Findings) {
    try_take_over(&String::from_utf8(schema::write(published)).unwrap(), metadata, export).unwrap()
}

pub fn try_take_over(published: &str, metadata: Option<Value>, export: &Value) -> Result<(Bench, Findings)> {
    let mut baseline = Baseline::read(published)?;
    if let Some(json) = metadata {
        baseline = baseline.with_metadata(&json.to_string())?;
    }
    let (mut lock, mut findings) = (Lock::default(), Findings::default());
    let schema = serde_json::from_value(export.clone()).unwrap();
    baseline.take_over(&schema, "acme", &Config::default(), &mut lock, &mut findings)?;
    Ok((Bench { lock: lock.to_toml(), ..Bench::default() }, findings))
}

#[test]
fn the_lock_alone_then_gives_the_published_schema() {
    let published = Bench::with(AUTHORS).run(export());
    let metadata =
        json!({"renames": {"renamedProperties": {"acme:storage/blockDisk:BlockDisk": {"short": "long_name"}}}});
    let ours = take_over(&published.package, Some(metadata), &export()).0.run(export());
    assert_eq!(String::from_utf8(schema::write(&ours.package)), String::from_utf8(schema::write(&published.package)));
    assert_eq!(ours.wire("BlockDisk"), published.wire("BlockDisk"));
}

#[test]
fn what_cannot_be_matched_is_listed() {
    let mut smaller = export();
    smaller["data_source_schemas"] = json!({});
    let (_, findings) = take_over(&Bench::with(AUTHORS).run(export()).package, None, &smaller);
    let subjects: Vec<_> = findings.not_carried_over.iter().map(|remark| remark.subject.as_str()).collect();
    for lost in ["the order of a replacement", "acme:storage/getDisk:getDisk", "acme:storage/blockDisk:BlockDisk.short"]
    {
        assert!(subjects.contains(&lost), "{subjects:?}");
    }
}

#[test]
fn a_newcomer_joins_its_neighbours_and_a_moved_token_leaves_an_alias() {
    let (mut bench, _) = take_over(&Bench::with(AUTHORS).run(export()).package, None, &export());
    let mut grown = export();
    grown["resource_schemas"]["acme_store_tape"] = json!({});
    bench.config = "resources.acme_store_wall.name = 'Firewall'".into();
    let generated = bench.run(grown);
    assert!(generated.tokens().contains(&"acme:storage/tape:Tape"));
    assert_eq!(generated.wire("Firewall").aliases, ["acme:storage/wall:Wall"]);
}

#[test]
fn a_constant_that_toml_cannot_hold_is_passed_over() {
    let json = String::from_utf8(schema::write(&Bench::with(AUTHORS).run(export()).package)).unwrap();
    let json =
        json.replace(r#""value": "ssd""#, r#""value": null"#).replace(r#""default": 80"#, r#""default": [null]"#);
    let generated = try_take_over(&json, None, &export()).unwrap().0.run(export());
    assert_eq!(generated.package.config[0].default.as_ref().unwrap().value, None);
}

#[test]
fn a_required_field_that_the_baseline_fills_in_is_auto_named_and_its_integers_stay() {
    let export =
        resources(json!({"acme_realm": {"realm": attr("string required"), "max_bytes": attr("number optional")}}));
    let authors = "[resources.acme_realm.fields]\nrealm.auto_name = true\nmax_bytes.number = 'integer'";
    let (mut bench, findings) = take_over(&Bench::with(authors).run(export.clone()).package, None, &export);
    let ours = bench.run(export);
    assert!(ours.wire("Realm").fields["realm"].auto_name.is_some());
    assert_eq!(ours.property("Realm.maxBytes").ty, Type::Integer);
    assert!(findings.not_carried_over.iter().all(|remark| remark.subject != "acme_realm.realm"));
}
