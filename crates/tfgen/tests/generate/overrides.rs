//! Each key of `bridgegen.toml` that corrects a decision.

use codegen::Language;
use mapping::Primitive;

use super::*;

fn export() -> Value {
    let peer = || single(json!({"host": text()}));
    json!({
        "provider": {"block": block(json!({"token": text()}))},
        "resource_schemas": members(json!({
            "acme_disk": {
                "id": attr("string computed"), "name": attr("string required"), "size": attr("number optional"),
                "kind": text(), "zone": attr("string required"), "uid": attr("string computed"), "flag": text(),
                "rule": list(json!({"port": attr("number optional")})), "from": peer(), "to": peer(),
            },
            "acme_vpc_net": {"name": text()},
        })),
        "data_source_schemas": members(json!({"acme_disk": {}})),
    })
}

fn field(choices: &str) -> Generated {
    let mut bench = Bench::default();
    bench.run(export());
    bench.config = format!("[enums.Kind]\nvalues = ['fast-ssd', 'hdd']\n[resources.acme_disk.fields]\n{choices}");
    bench.run(export())
}

#[test]
fn names_and_shapes() {
    let generated = field(
        "rule.max_items_one = true\nfrom.name = 'source'\nsize = { number = 'float', spellings.dotnet = 'SizeGb' }",
    );
    assert_eq!((generated.type_name("Disk.rule"), generated.type_name("Disk.source")), ("DiskRule", "DiskSource"));
    assert!(generated.wire("Disk").fields["rule"].flatten);
    assert_eq!(generated.property("Disk.size").ty, Type::Number);
    assert_eq!(generated.property("Disk.size").spellings.get(Language::Dotnet.id()), Some("SizeGb"));
}

#[test]
fn types() {
    let generated = field(
        "kind = { type = 'Kind', default = 'hdd' }\nflag.type = 'boolean'\nzone.also_accepts = ['Kind']\nfrom.type_name = 'Peer'\nto.type_name = 'Peer'",
    );
    assert_eq!(generated.type_name("Disk.kind"), "Kind");
    assert_eq!(generated.wire("Disk").fields["flag"].primitive, Some(Primitive::Boolean));
    assert_eq!(generated.property("Disk.zone").alternatives, [generated.property("Disk.kind").ty.clone()]);
    assert_eq!((generated.type_name("Disk.from"), generated.type_name("Disk.to")), ("Peer", "Peer"));
}

#[test]
fn presence_and_behaviour() {
    let generated = field(
        "zone = { default = 'a', env = ['ZONE'], force_new = true }\nfrom.computed = true\nto.required = true\nflag.omit = true\n\
         size.output_only = true\nkind = { secret = true, description = 'Mine.', deprecation = 'Gone.', auto_name.max_length = 20 }\nname.auto_name = false",
    );
    let sides = |path: &str| (generated.property(path).input, generated.property(path).output);
    assert_eq!(sides("Disk.zone"), (Presence::Optional, Presence::Required));
    assert_eq!(sides("Disk.from"), (Presence::Optional, Presence::Required));
    assert_eq!(
        (sides("Disk.to").0, sides("Disk.name").0, sides("Disk.size").0),
        (Presence::Required, Presence::Required, Presence::Absent)
    );
    let (kind, wire) = (generated.property("Disk.kind"), &generated.wire("Disk").fields);
    assert_eq!((kind.secret, kind.description.as_str(), kind.deprecation.as_deref()), (true, "Mine.", Some("Gone.")));
    assert!(wire["kind"].secret && wire["zone"].force_new && !wire.contains_key("flag"));
    assert_eq!(wire["kind"].auto_name.as_ref().unwrap().max_length, 20);
    assert_eq!(wire["zone"].default.as_ref().unwrap().env, ["ZONE"]);
}

#[test]
fn members_and_the_package() {
    let generated = Bench::with(
        "exclude = ['data.*']\nnumbers = 'float'\nauto_naming = false\nreplacement = 'create-first'\nrefresh = 'always'\n\
         modules = { strategy = 'mapped', prefixes.vpc = 'network' }\nprovider.fields.token.env = ['TOKEN']\n\
         [resources.acme_disk]\nid = 'uid'\nauto_naming = true\nreplacement = 'delete-first'\nrefresh = 'on-change'\ntwins = ['acme:index/drive:Drive']",
    )
    .run(export());
    assert_eq!(generated.tokens(), ["acme:index/disk:Disk", "acme:index/drive:Drive", "acme:network/net:Net"]);
    assert_eq!(generated.findings.auto_named, ["acme_disk.name"]);
    assert_eq!(
        (generated.wire("Disk").create_before_delete, generated.wire("Net").create_before_delete),
        (Some(false), Some(true))
    );
    assert_eq!((generated.wire("Disk").always_refresh, generated.wire("Net").always_refresh), (false, true));
    assert_eq!(generated.wire("Disk").id.as_deref(), Some("uid"));
    assert_eq!(generated.wire("Disk").aliases, ["acme:index/drive:Drive"]);
    assert_eq!(
        (generated.type_name("Drive.rules"), &generated.property("Disk.rules.port").ty),
        ("DriveRule", &Type::Number)
    );
    assert!(generated.resource("Drive").deprecation.is_some() && generated.names("Disk").contains(&"diskId"));
    assert_eq!(generated.package.config[0].default.as_ref(), generated.mapping.config["token"].default.as_deref());
}

#[test]
fn a_wrong_override_names_its_line_and_a_remedy() {
    let cases = [
        ("nmae = 'x'", "unknown key `nmae`", "`name`"),
        ("name = 'Not Valid'", "cannot name a package", "small letters"),
        ("format = 7", "format 7", "later"),
        ("exclude = ['acme_dsk']", "matches nothing", "`acme_disk`"),
        ("[resources.acme_dsk]", "no `acme_dsk`", "`acme_disk`"),
        ("modules = { strategy = 'listed', prefixes = ['vcp'] }", "`acme_vcp_`", "`vpc`"),
        ("resources.acme_disk.fields.'rule.prot'.secret = true", "no field `rule.prot`", "`rule.port`"),
        ("resources.acme_disk.fields.size.default = 'big'", "does not fit", "a number"),
        ("resources.acme_disk.fields.size = { number = 'integer', default = 1.5 }", "does not fit", "another `number`"),
        ("resources.acme_disk.fields.from.default = 1", "only for strings", "remove"),
        ("resources.acme_disk.fields.uid.default = 'x'", "only an input", "remove"),
        ("resources.acme_disk.fields.kind.number = 'float'", "only to a number", "remove"),
        ("resources.acme_disk.fields.kind.type = 'bool'", "no type `bool`", "`boolean`"),
        ("resources.acme_disk.fields.zone.omit = true", "cannot be omitted", "default"),
        ("resources.acme_disk.fields.kind.name = 'zone'", "published name of acme_disk.zone", "another name"),
        ("resources.acme_disk.fields.kind.name = 'urn'", "reserves", "another name"),
        ("resources.acme_disk.fields.from.type_name = 'DiskRule'", "another shape", "another name"),
        ("resources.acme_disk.name = 'VpcNet'", "belongs to acme_vpc_net", "another name"),
        ("resources.acme_disk.name = '../x'", "not a valid name", "letters"),
        ("resources.acme_disk.id = 'uuid'", "no top-level", "`uid`"),
        ("data_sources.acme_disk.id = 'id'", "no meaning", "remove"),
        ("python.package_name = '../x'", "python.package_name", "Python name"),
    ];
    let mut bench = Bench::default();
    bench.run(export());
    for (line, cause, remedy) in cases {
        bench.config = format!("# first line\n{line}\n");
        let error = bench.try_run(export()).err().unwrap_or_else(|| panic!("{line} passed"));
        let is_placed = error
            .place
            .as_ref()
            .is_some_and(|place| place.starts_with("bridgegen.toml:2:") || line.starts_with("format"));
        assert!(
            is_placed && error.message.contains(cause) && error.remedy.as_ref().unwrap().contains(remedy),
            "{line}: {error}"
        );
    }
}
