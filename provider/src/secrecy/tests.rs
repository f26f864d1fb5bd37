use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use proptest::prelude::*;
use serde_json::{Value as Json, json};
use testing::seeded;

use super::*;
use crate::pulumi::Property;
use crate::testing::{Server, property, secret};

fn masked(secret_value: Json, text: &str) -> String {
    let masker = Masker::default();
    masker.learn(&property(json!({"a": secret(secret_value), "b": "plain"})));
    masker.mask(text)
}

fn hidden(outputs: Json, inputs: Json, settings: Json) -> Property {
    let (mut outputs, settings) = (property(outputs), Texts::of(&property(settings)));
    let secrecy = Secrecy { inputs: &property(inputs), marked: &[], earlier: &[], settings: &settings };
    secrecy.hide(&mut outputs, &Server::new().shape);
    outputs
}

#[test]
fn secrets_are_masked_whole_plain_or_quoted() {
    let text = r#"plain 1 hunter2"x "hunter2\"x" hunter"#;
    assert_eq!(masked(json!(["hunter", "hunter2\"x", 1]), text), r#"plain 1 [secret] "[secret]" [secret]"#);
}

#[test]
fn a_secret_is_masked_however_it_is_escaped() {
    let spellings = [
        r#"p\u003c\"'\u044f \ud83d\ude00\\w"#,
        r#"p\\u003c\\\"'я 😀\\\\w"#,
        r#"p<\"'\xd1\x8f \U0001f600\\w"#,
        "p%3C%22%27%D1%8F+%F0%9F%98%80%5Cw",
        r"p&lt;&#34;&#x27;я 😀\w",
        r#"p<"''я 😀\w"#,
    ];
    for spelling in spellings {
        assert_eq!(masked(json!("p<\"'я 😀\\w"), &format!("got ({spelling}).")), "got ([secret]).", "{spelling}");
    }
}

#[test]
fn a_secret_is_masked_inside_base64() {
    for before in ["", "u:", "us:", "use:"] {
        let masked = masked(json!("correct horse"), &BASE64_STANDARD.encode(format!("{before}correct horse!")));
        assert!(masked.contains("[secret]") && masked.len() < 20, "{masked}");
    }
}

#[test]
fn the_parts_of_a_secret_document_or_address_are_masked() {
    assert_eq!(masked(json!(r#"{"db": {"password": "a\u0026b-c"}}"#), "bad a&b-c"), "bad [secret]");
    assert_eq!(masked(json!("postgres://me:s%40fe@db/x"), "bad s@fe"), "bad [secret]");
    assert_eq!(masked(json!(r#"{"mode": "read"}"#), "already read"), "already [secret]");
}

#[test]
fn a_functions_arguments_give_way_to_their_names() {
    let arguments = property(json!({"token": "hunter2", "filter": {"zone": "north"}}));
    assert_eq!(mask_arguments("no \"hunter2\" in north", &arguments), "no \"[token]\" in [filter]");
}

#[test]
fn a_copy_of_a_secret_is_marked_wherever_it_is() {
    let outputs = json!({"id": "zones/hunter2", "labels": {"a": "token-1", "b": "x"}, "dns": ["x", "a.hunter2"]});
    let expected = json!({
        "id": secret(json!("zones/hunter2")),
        "labels": {"a": secret(json!("token-1")), "b": "x"},
        "dns": ["x", secret(json!("a.hunter2"))],
    });
    let (inputs, settings) = (json!({"zone": secret(json!("hunter2"))}), json!({"t": secret(json!("token-1"))}));
    assert_eq!(hidden(outputs, inputs, settings), property(expected));
}

#[test]
fn a_sensitive_output_is_followed_too_and_a_key_hides_its_whole_map() {
    let outputs = hidden(json!({"password": "hunter2", "labels": {"hunter2": "x"}}), json!({}), json!({}));
    assert!(outputs.get("labels").is_secret());
}

#[test]
fn what_the_program_gave_in_the_open_stays_open() {
    let inputs = json!({"name": "app", "zone": secret(json!(r#"{"user": "app"}"#))});
    assert!(!hidden(json!({"id": "roles/app", "name": "app"}), inputs, json!({})).has_secrets());
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn fuzz_a_secret_is_masked_under_any_quoting(text in r#"k[a\\"%41&#;nuя<]{4,12}z"#, around in r#"[\\%&#;ux0-9я]{0,8}"#) {
        let once = Json::from(text.as_str()).to_string();
        for quoted in [&text, &once, &Json::from(once.as_str()).to_string()] {
            let masked = masked(json!(text), &format!("{around} {quoted} {around}"));
            prop_assert!(masked.contains("[secret]") && !masked.contains('k'), "{masked}");
        }
    }
}
