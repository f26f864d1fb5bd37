//! Ephemeral resources, actions, list resources, identities and write-only fields.

use super::*;

fn classic() -> Value {
    json!({
        "resource_schemas": members(json!({"acme_token": {
            "password_wo": attr("string optional write_only"), "password_wo_version": attr("number optional"),
        }})),
        "data_source_schemas": members(json!({"acme_token": {}})),
    })
}

fn newer() -> Value {
    let mut schema = classic();
    schema["ephemeral_resource_schemas"] =
        members(json!({"acme_token": {"role": attr("string required"), "value": attr("string computed")}}));
    schema["action_schemas"] = members(json!({"acme_token": {"id": text(), "retry": single(json!({"wait": text()}))}}));
    schema["list_resource_schemas"] = members(json!({"acme_token": {"filter": list(json!({"name": text()}))}}));
    schema["resource_identity_schemas"] = json!({"acme_token": {"attributes": {
        "name": {"type": "string", "required_for_import": true}, "region": {"type": "string"},
    }}});
    schema
}

fn function<'g>(generated: &'g Generated, name: &str) -> &'g model::Function {
    generated.package.functions.iter().find(|(token, _)| token.name() == name).unwrap_or_else(|| panic!("no {name}")).1
}

fn short_names(generated: &Generated) -> Vec<&str> {
    generated.tokens().into_iter().filter_map(|token| token.rsplit(':').next()).collect()
}

#[test]
fn one_name_serves_a_member_of_every_kind() {
    let generated = Bench::default().run(newer());
    assert_eq!(short_names(&generated), ["Token", "TokenAction", "getToken", "listTokens", "openToken"]);
    assert!(generated.findings.left_out.is_empty());
    assert_eq!(generated.names("TokenAction"), ["retry", "tokenId", "triggers"]);
    let opened = function(&generated, "openToken").properties().iter().map(|it| (it.name.as_str(), it.secret));
    assert_eq!(Vec::from_iter(opened), [("role", false), ("value", true)]);
    assert_eq!(generated.wire("Token").list.as_deref(), Some("acme:index/listTokens:listTokens"));
}

#[test]
fn the_schema_has_list_inputs_and_reads_back_whole() {
    let package = Bench::default().run(newer()).package;
    let text = String::from_utf8(schema::write(&package)).unwrap();
    let json: Value = serde_json::from_str(&text).unwrap();
    let list = &json["functions"]["acme:index/listTokens:listTokens"];
    assert_eq!(json["resources"]["acme:index/token:Token"]["listInputs"], list["inputs"]);
    assert!(list["inputs"]["properties"]["filters"].is_object());
    assert_eq!(Vec::from_iter(list["outputs"]["properties"].as_object().unwrap().keys()), ["items"]);
    assert_eq!(String::from_utf8(schema::write(&schema::read(&text).unwrap())).unwrap(), text);
}

#[test]
fn a_newcomer_moves_no_released_name() {
    let mut bench = Bench::default();
    let mut before = classic();
    before["resource_schemas"]["acme_token_action"] = json!({});
    before["functions"] = json!({"open_token": {"return_type": "string"}});
    bench.run(before.clone());
    let mut after = newer();
    for key in ["resource_schemas", "functions"] {
        after[key] = before[key].clone();
    }
    // A resource that comes later still yields to the list that was released first.
    bench.run(after.clone());
    after["resource_schemas"]["acme_list_tokens"] = json!({});
    let generated = bench.run(after);
    assert_eq!(generated.wire("TokenAction").terraform, "acme_token_action");
    assert_eq!(generated.wire("TokenActionV2").kind, MemberKind::Action);
    assert_eq!(function(&generated, "openToken").kind, MemberKind::Function);
    assert_eq!(function(&generated, "openTokenV2").kind, MemberKind::Ephemeral);
    assert_eq!(function(&generated, "listTokens").kind, MemberKind::List);
    assert_eq!(generated.wire("ListTokensV2").terraform, "acme_list_tokens");
}

#[test]
fn each_kind_has_its_overrides_and_its_place_in_the_lock() {
    let mut bench = Bench { released: true, ..Bench::default() };
    bench.run(newer());
    bench.config = "ephemeral_resources.acme_token.name = 'borrow'\nlist_resources.acme_token.name = 'find'\n\
                    [actions.acme_token]\nname = 'Rotate'\nfields._triggers.name = 'when'"
        .into();
    bench.run(newer());
    bench.config.clear();
    let generated = bench.run(newer());
    assert_eq!(short_names(&generated), ["Rotate", "Token", "borrow", "find", "getToken"]);
    assert_eq!(generated.names("Rotate"), ["retry", "tokenId", "when"]);
    assert_eq!(generated.wire("Rotate").aliases, ["acme:index/tokenAction:TokenAction"]);
}

#[test]
fn overrides_that_cannot_apply_are_refused() {
    for (config, cause) in [
        ("actions.acme_tokn.name = 'A'", "no `acme_tokn` among its actions"),
        ("actions.acme_token.refresh = 'always'", "`refresh` has no meaning under [actions]"),
        ("actions.acme_token.fields._triggers.omit = true", "the plugin needs it"),
        ("list_resources.acme_token.fields.'_items.id'.omit = true", "the plugin needs it"),
        ("ephemeral_resources.acme_token.nme = 'a'", "unknown key `nme`"),
    ] {
        let error = Bench::with(config).try_run(newer()).err().unwrap().to_string();
        assert!(error.contains(cause) && error.contains("bridgegen.toml:1:"), "{error}");
    }
}

#[test]
fn a_list_goes_with_its_resource() {
    let generated = Bench::with("exclude = ['resource.acme_token', 'ephemeral.*']").run(newer());
    assert_eq!(short_names(&generated), ["TokenAction", "getToken"]);
    let left_out = generated.findings.left_out.iter().map(|remark| remark.subject.as_str());
    assert_eq!(Vec::from_iter(left_out), ["acme_token", "ephemeral.acme_token", "list.acme_token"]);
}

#[test]
fn descriptions_say_how_each_behaves() {
    let generated = Bench::default().run(newer());
    assert!(generated.property("Token.passwordWo").description.ends_with("until `passwordWoVersion` changes too."));
    assert!(generated.resource("TokenAction").description.contains("never in a preview"));
    assert!(function(&generated, "openToken").description.starts_with("**Ephemeral:**"));
    let import = "## Import\n\nThe ID may be a JSON object of the resource's identity, which may also hold `region`:\n\n\
                  ```sh\n$ pulumi import acme:index/token:Token example '{\"name\": \"NAME\"}'\n```";
    assert_eq!(generated.resource("Token").description, import);
}
