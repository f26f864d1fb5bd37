//! Reads back the programs that `tfgen` put into descriptions, so that no docs are needed a second time.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};
use regex::Regex;
use serde::Serialize;

use crate::examples::Target;

pub type Example = BTreeMap<Target, String>;

/// A config value that a program cannot do without.
#[derive(Debug, Serialize, PartialEq)]
pub struct Setting {
    pub key: String,
    /// As YAML. A secret or an object gets none.
    pub placeholder: Option<String>,
    pub is_secret: bool,
}

/// An example is a run of code blocks in the order of the targets, with no prose between them.
pub fn examples(description: &str) -> Vec<Example> {
    let (mut examples, mut open, mut is_adjacent) = (Vec::<Example>::new(), None, false);
    for event in Parser::new(description) {
        match event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(label))) => {
                open = Target::ALL.into_iter().find(|target| target.name() == &*label);
                let continues =
                    is_adjacent && examples.last().is_some_and(|last| last.keys().next_back().copied() < open);
                examples.extend((open.is_some() && !continues).then(Example::new));
            }
            Event::Text(text) => match open.zip(examples.last_mut()) {
                Some((target, example)) => example.entry(target).or_default().push_str(&text),
                None => is_adjacent = false,
            },
            Event::End(TagEnd::CodeBlock) => is_adjacent = open.take().is_some(),
            _ => {}
        }
    }
    examples
}

/// The settings of a TypeScript program, which are those of its Python, Go and C# twins too.
pub fn settings(typescript: &str) -> Vec<Setting> {
    static READ: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"(?m)^ *const \w+ = config\.require(.*)\("(\w+)"\);$"#).expect("it is valid"));
    let setting = |found: regex::Captures| {
        let ty = match &found[1] {
            "" => "string",
            "Number" => "integer",
            "Boolean" => "boolean",
            "Object<string[]>" => "array",
            _ => "",
        };
        Setting { key: found[2].to_owned(), placeholder: placeholder(&found[2], ty), is_secret: &found[1] == "Secret" }
    };
    READ.captures_iter(typescript).map(setting).collect()
}

/// A YAML program declares its own settings. This gives it their placeholders.
pub fn with_placeholders(yaml: &str) -> (String, Vec<Setting>) {
    static DECLARED: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?m)^  (\w+):\n    type: (\w+)\n(?:    .*\n)*").expect("it is valid"));
    let end = if yaml.starts_with("config:\n") { yaml.find("\n\n").map_or(yaml.len(), |end| end + 1) } else { 0 };
    let (config, rest) = yaml.split_at(end);
    let mut settings = Vec::new();
    let config = DECLARED.replace_all(config, |found: &regex::Captures| {
        let has = |line: &str| found[0].contains(&format!("\n    {line}"));
        if has("default:") {
            return found[0].to_owned();
        }
        let takes_one = !has("secret:") && !has("description:") && (&found[2] != "array" || has("  type: string"));
        let placeholder = placeholder(&found[1], &found[2]).filter(|_| takes_one);
        let line =
            placeholder.as_ref().map(|value| format!("    default: {value} # a placeholder\n")).unwrap_or_default();
        settings.push(Setting { key: found[1].to_owned(), placeholder, is_secret: has("secret:") });
        found[0].to_owned() + &line
    });
    (config.into_owned() + rest, settings)
}

fn placeholder(key: &str, ty: &str) -> Option<String> {
    let text = format!("example-{}", heck::AsKebabCase(key));
    match ty {
        "string" => Some(text),
        "integer" => Some("1".to_owned()),
        "boolean" => Some("false".to_owned()),
        "array" => Some(format!("[{text}]")),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prose_or_a_repeated_language_starts_another_example() {
        let fence = |label: &str, code: &str| format!("```{label}\n{code}\n```\n");
        let page = [
            fence("typescript", "a"),
            fence("go", "b"),
            fence("typescript", "c"),
            "Upstream's own YAML:\n".to_owned(),
            fence("yaml", "d"),
        ];
        let found: Vec<Vec<String>> =
            examples(&page.concat()).into_iter().map(|it| it.into_values().collect()).collect();
        assert_eq!(found, [vec!["a\n", "b\n"], vec!["c\n"], vec!["d\n"]]);
    }

    #[test]
    fn a_secret_gets_no_placeholder() {
        let yaml = "config:\n  zone:\n    type: string\n  key:\n    type: string\n    secret: true\n\nresources:\n  a:\n    type: b\n";
        let (filled, in_yaml) = with_placeholders(yaml);
        assert_eq!(filled, yaml.replacen("string\n", "string\n    default: example-zone # a placeholder\n", 1));
        assert_eq!(
            in_yaml,
            settings("const zone = config.require(\"zone\");\nconst key = config.requireSecret(\"key\");\n")
        );
    }
}
