//! Values from the schema, written so that no language reads them as anything else.

use serde_json::Value;

use crate::model::{Package, Shape, Type};

/// A string literal in all four languages, JSON and TOML alike.
pub fn quoted(text: &str) -> String {
    let mut literal = String::with_capacity(text.len() + 2);
    literal.push('"');
    if text.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return literal + text + "\"";
    }
    for letter in text.chars() {
        match letter {
            '"' | '\\' => literal.extend(['\\', letter]),
            _ if letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{feff}') => {
                literal.push_str(&format!("\\u{:04x}", u32::from(letter)));
            }
            _ => literal.push(letter),
        }
    }
    literal + "\""
}

/// `["a", "b"]`.
pub fn quoted_list<S: AsRef<str>>(texts: impl IntoIterator<Item = S>) -> String {
    format!("[{}]", texts.into_iter().map(|text| quoted(text.as_ref())).collect::<Vec<_>>().join(", "))
}

/// JSON, with a language's own words for null, false and true.
pub fn value(value: &Value, words: [&str; 3]) -> String {
    let inner = |value| self::value(value, words);
    match value {
        Value::Null => words[0].to_owned(),
        Value::Bool(flag) => words[1 + usize::from(*flag)].to_owned(),
        Value::Number(number) => number.to_string(),
        Value::String(text) => quoted(text),
        Value::Array(items) => format!("[{}]", items.iter().map(inner).collect::<Vec<_>>().join(", ")),
        Value::Object(entries) => {
            let entries: Vec<String> =
                entries.iter().map(|(key, value)| format!("{}: {}", quoted(key), inner(value))).collect();
            format!("{{{}}}", entries.join(", "))
        }
    }
}

/// The type as which a value is read from text: an enum counts as its base.
pub fn underlying<'a>(package: &'a Package, ty: &'a Type) -> &'a Type {
    let Type::Named(token) = ty else { return ty };
    match package.types.get(token).map(|named| &named.shape) {
        Some(Shape::Enum(enumeration)) => &enumeration.base,
        _ => ty,
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn literals_stay_on_one_line_and_read_back() {
        let text = "a\"\\\n\u{7f}\u{2028}я";
        assert_eq!(quoted(text), r#""a\"\\\u000a\u007f\u2028я""#);
        assert_eq!(serde_json::from_str::<String>(&quoted(text)).unwrap(), text);
        assert_eq!(value(&json!({"k": [null, true, 1.5]}), ["None", "False", "True"]), r#"{"k": [None, True, 1.5]}"#);
    }
}
