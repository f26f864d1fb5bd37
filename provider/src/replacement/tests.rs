use serde_json::{Value as Json, json};

use super::*;
use crate::convert::settable;
use crate::pulumi::Property;
use crate::testing::{Server, property};

/// Inputs are in Terraform's names. The old ones are the state too.
fn collides(id: &str, identity: &[&str], old: Json, new: Json, is_name_generated: bool) -> bool {
    let server = Server::new();
    let (old, new) = (server.state(old), server.state(new));
    let succession = Succession {
        shape: &server.shape,
        id: Some(id),
        identity: &identity.iter().map(|part| (*part).to_owned()).collect::<Vec<_>>(),
        state: &old,
        old_config: &settable(&old, &server.shape),
        config: &settable(&new, &server.shape),
        generated: &Vec::from_iter(server.shape.member("name").filter(|_| is_name_generated)),
    };
    succession.collides()
}

#[test]
fn a_given_name_that_stays_collides_and_a_new_or_generated_one_does_not() {
    let named = |name| json!({"name": name});
    assert!(collides("i-1", &[], named("web"), named("web"), false));
    assert!(!collides("i-1", &[], named("web"), named("www"), false));
    assert!(!collides("i-1", &[], named("web-1"), named("web-1"), true));
    assert!(!collides("names/web-abc", &[], named("web-abc"), named("web-abc"), true));
}

#[test]
fn an_id_made_of_inputs_that_stay_collides() {
    let inputs = |prefix| json!({"zone": "north-1", "name_prefix": prefix});
    assert!(collides("zones/north-1", &[], inputs("a"), inputs("b"), false));
    assert!(!collides("north-1/a", &[], inputs("a"), inputs("b"), false));
    assert!(!collides("north-1/7f3a", &[], inputs("a"), inputs("b"), false));
    assert!(!collides("none", &[], inputs("a"), inputs("b"), false));
}

#[test]
fn so_does_an_identity() {
    let inputs = |prefix| json!({"zone": "north", "name_prefix": prefix, "address": "7f3a"});
    assert!(collides("i-1", &["north", "account-9"], inputs("a"), inputs("b"), false));
    assert!(!collides("i-1", &["north", "a"], inputs("a"), inputs("b"), false));
    assert!(!collides("i-1", &["north", "7f3a"], inputs("a"), inputs("b"), false));
}

/// The doomed object keeps its name, moves to another zone, and gets a new ID.
fn changing(id: &str, dependent: Json) -> Property {
    let server = Server::new();
    let state = server.state(json!({"id": id, "name": "web", "zone": "north"}));
    let planned = server.state(json!({"id": "?", "name": "web", "zone": "south"}));
    let old = property(dependent);
    let asked = Property::object(old.entries().map(|(key, _)| (key.as_str(), Property::Unknown)));
    with_changing_parts(&old, &asked, &[&Fate::new(&state, &planned, &[id], &server.shape)])
}

#[test]
fn only_the_parts_that_hold_a_made_up_id_change() {
    let dependent = json!({"name": "key-web", "block": {"groups": ["i-7f3a9c01", "x"], "url": "at/i-7f3a9c01"}});
    let expected = json!({"name": "key-web", "block": {"groups": ["?", "x"], "url": "?"}});
    assert_eq!(changing("i-7f3a9c01", dependent), property(expected));
}

#[test]
fn an_id_that_the_program_could_have_built_stays() {
    for id in ["web", "servers/web"] {
        assert_eq!(changing(id, json!({"parent": id})), property(json!({"parent": id})));
    }
}

#[test]
fn a_common_value_changes_only_where_nothing_else_explains_the_dependency() {
    assert_eq!(changing("i-1", json!({"zone": "north", "of": "web"})), property(json!({"zone": "?", "of": "web"})));
    for dependent in [json!({"zone": "north"}), json!({"block": {"zone": "north", "of": "web"}})] {
        assert_eq!(changing("i-1", dependent.clone()), property(dependent));
    }
}
