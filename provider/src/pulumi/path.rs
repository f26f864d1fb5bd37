//! Property paths as Pulumi writes them: `rules[0].port`, `tags["a.b"]`, `rules[*]`.

use std::fmt::Write;

use terraform::Step;

use super::Property;

pub const WILDCARD: &str = "*";

pub fn write(path: &[Step]) -> String {
    let is_plain = |key: &str| {
        key.starts_with(|first: char| !first.is_ascii_digit())
            && key.bytes().all(|letter| letter.is_ascii_alphanumeric() || letter == b'_')
    };
    let mut text = String::new();
    for step in path {
        let _ = match step {
            Step::Index(index) => write!(text, "[{index}]"),
            Step::Key(key) if !is_plain(key) => write!(text, "[\"{}\"]", key.replace('"', "\\\"")),
            Step::Key(key) if text.is_empty() => write!(text, "{key}"),
            Step::Key(key) => write!(text, ".{key}"),
        };
    }
    text
}

pub fn parse(mut text: &str) -> Option<Vec<Step>> {
    let mut path = Vec::new();
    while !text.is_empty() {
        text = text.strip_prefix('.').unwrap_or(text);
        let (step, rest) = if let Some(quoted) = text.strip_prefix("[\"") {
            let end = quoted.match_indices('"').map(|(end, _)| end).find(|end| !quoted[..*end].ends_with('\\'))?;
            (Step::Key(quoted[..end].replace("\\\"", "\"")), quoted[end + 1..].strip_prefix(']')?)
        } else if let Some(bracketed) = text.strip_prefix('[') {
            let (index, rest) = bracketed.split_once(']')?;
            (if index == WILDCARD { Step::Key(index.into()) } else { Step::Index(index.parse().ok()?) }, rest)
        } else {
            let (key, rest) = text.split_at(text.find(['.', '[']).unwrap_or(text.len()));
            (Step::Key(Some(key).filter(|key| !key.is_empty())?.into()), rest)
        };
        path.push(step);
        text = rest;
    }
    Some(path).filter(|path| !path.is_empty())
}

/// The path as far as Pulumi can read it back: a key's final backslash would escape the closing quote.
pub fn writable_part(path: &[Step]) -> &[Step] {
    let is_unwritable = |step: &Step| matches!(step, Step::Key(key) if key.ends_with('\\'));
    &path[..path.iter().position(is_unwritable).unwrap_or(path.len())]
}

/// The path as far as the first secret in `values`, since a secret map's keys are secret too.
pub fn public_part<'a>(path: &'a [Step], mut values: &Property) -> &'a [Step] {
    for (index, step) in path.iter().enumerate() {
        values = match step {
            Step::Key(key) => values.get(key),
            Step::Index(index) => values.items().get(*index).unwrap_or(&Property::Null),
        };
        if values.is_secret() {
            return &path[..=index];
        }
    }
    path
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use testing::seeded;

    use super::*;

    #[test]
    fn paths_read_and_write_as_pulumis() {
        for text in ["a", "rules[0].port", r#"tags["a.b"].c"#, r#"tags["say \"hi\""]"#, r#"tags["1"]"#] {
            assert_eq!(write(&parse(text).unwrap()), text);
        }
        assert_eq!(parse("rules[*].port"), parse("rules.*.port"));
        assert_eq!(["", "a[", "a[x]", "a..b", "a[\"b"].map(parse), [None, None, None, None, None]);
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn fuzz_any_text(text in r#"[aя01.*"\[\]]{0,12}"#) {
            if let Some(path) = parse(&text) {
                prop_assert_eq!(parse(&write(&path)), Some(path));
            }
        }
    }
}
