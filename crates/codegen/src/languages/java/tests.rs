use model::{Package, Token};
use serde_json::json;

use super::names::{Names, quoted, result_class};
use crate::naming::Naming;
use crate::outline::Outline;

fn package(resources: &[&str]) -> Package {
    let object = json!({"properties": {"class": {"type": "string"}, "class_": {"type": "string"}}});
    let result = json!({"properties": {"found": {"$ref": "#/types/x:index/GetZoneResult:GetZoneResult"}}});
    let mut schema = json!({
        "name": "x",
        "types": {"x:index/GetZoneResult:GetZoneResult": object},
        "functions": {"x:index/getZone:getZone": {"outputs": result}},
    });
    resources.iter().for_each(|name| schema["resources"][Token::member("x", "index", name).as_str()] = json!({}));
    Package { languages: crate::settings("x", None, &[]), ..formats::schema::read(&schema.to_string()).unwrap() }
}

fn spellings(package: &mut Package) -> Vec<String> {
    let changes = Names.settle(package);
    assert_eq!(Names.settle(package), []);
    changes.into_iter().map(|change| change.spelling).collect()
}

#[test]
fn a_class_must_be_a_file_on_any_system() {
    let mut package = package(&["Aux", "Config", "Disk", "Diskargs", &"L".repeat(240)]);
    let found = spellings(&mut package);
    assert_eq!(found[..3], ["AuxResource", "ConfigResource", "DiskargsResource"]);
    assert_eq!((found[3].len(), &*found[4]), (208, "class_Value"));
}

#[test]
fn a_result_yields_to_a_type_unless_it_is_published() {
    let (mut new, token) = (package(&[]), Token::member("x", "index", "getZone"));
    let mut published = new.clone();
    published.functions.get_mut(&token).unwrap().spellings.settled = true;
    for (package, class) in [(&mut new, "outputs.GetZoneInvokeResult"), (&mut published, "outputs.GetZoneResult")] {
        spellings(package);
        assert_eq!(result_class(package, &Outline::new(package), &token), class);
    }
}

#[test]
fn a_carriage_return_does_not_end_a_literal() {
    assert_eq!(quoted("a\r\\u000d"), r#""a\r\\u000d""#);
}
