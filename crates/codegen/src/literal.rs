//! The one writer of literals: values from a schema or an example, written so that no language reads them as anything else.

use model::Type;
use serde_json::Value;

/// A string literal in every language, and in JSON, TOML and YAML alike.
pub fn quoted(text: &str) -> String {
    ["\"", &escaped(text), "\""].concat()
}

/// What goes between the quotes.
pub fn escaped(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for letter in text.chars() {
        match letter {
            '"' | '\\' => escaped.extend(['\\', letter]),
            '\n' => escaped.push_str("\\n"),
            '\t' => escaped.push_str("\\t"),
            _ if is_invisible(letter) => escaped.push_str(&format!("\\u{:04x}", u32::from(letter))),
            _ => escaped.push(letter),
        }
    }
    escaped
}

/// A reader would not see it, and a compiler may take it for the end of a line or of the file.
pub fn is_invisible(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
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

/// `None` if the value does not fit.
pub fn constant(scalar: &Type, value: &Value) -> Option<String> {
    match scalar {
        Type::String => value.as_str().map(quoted),
        Type::Boolean => value.as_bool().map(|value| value.to_string()),
        Type::Integer => value.as_f64().filter(|&number| f64::from(number as i32) == number).map(|n| n.to_string()),
        Type::LargeInteger => value.as_i64().map(|number| number.to_string()),
        Type::Number => value.as_f64().map(|number| format!("{number:?}")),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn literals_stay_on_one_line_and_read_back() {
        let text = "a\"\\\n\u{7f}\u{2028}я";
        assert_eq!(quoted(text), r#""a\"\\\n\u007f\u2028я""#);
        assert_eq!(serde_json::from_str::<String>(&quoted(text)).unwrap(), text);
        assert_eq!(value(&json!({"k": [null, true, 1.5]}), ["None", "False", "True"]), r#"{"k": [None, True, 1.5]}"#);
    }

    #[test]
    fn a_constant_must_fit_its_type() {
        assert_eq!(constant(&Type::Integer, &json!(3.0)).unwrap(), "3");
        assert_eq!(constant(&Type::Number, &json!(3)).unwrap(), "3.0");
        assert_eq!(constant(&Type::Integer, &json!(1.5)), None);
        assert_eq!(constant(&Type::Integer, &json!(1u64 << 40)), None);
        assert_eq!(constant(&Type::String, &json!(1)), None);
    }
}
