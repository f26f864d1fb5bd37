//! Reads the HCL 1 of Terraform's CLI config, and its JSON form. HCL 2 parsers refuse what people
//! really write there: quoted keys, commas, and nested blocks on one line.

use base::{Error, Result};

const MAX_DEPTH: usize = 16;

/// A value or block of one of Terraform's own settings files.
#[derive(Debug, PartialEq)]
pub enum Setting {
    Text(String),
    List(Vec<Setting>),
    /// In order, and a key may repeat. `a "b" { ... }` reads as `a = { b = { ... } }`.
    Table(Vec<(String, Setting)>),
}

impl Setting {
    /// The error gives no excerpt, since the line may hold a token.
    pub fn parse(text: &str) -> Result<Self> {
        let mut parser = Parser { rest: text };
        let top = if parser.peek() == Some('{') { parser.value(0) } else { parser.table(None, 0) };
        top.filter(|_| parser.peek().is_none()).ok_or_else(|| {
            let line = text[..text.len() - parser.rest.len()].matches('\n').count() + 1;
            Error::input(format!("line {line} is not valid HCL")).remedy("check its quotes, brackets and backslashes")
        })
    }

    /// JSON may spell a table as a list of tables.
    pub fn entries(&self) -> Vec<(&str, &Self)> {
        match self {
            Self::Text(_) => Vec::new(),
            Self::List(items) => items.iter().flat_map(Self::entries).collect(),
            Self::Table(entries) => entries.iter().map(|(key, value)| (key.as_str(), value)).collect(),
        }
    }

    /// The entries of every table called `key`.
    pub fn entries_of(&self, key: &str) -> Vec<(&str, &Self)> {
        self.entries().into_iter().filter(|(name, _)| *name == key).flat_map(|(_, table)| table.entries()).collect()
    }

    /// The member of this name.
    pub fn get(&self, key: &str) -> Option<&Self> {
        self.entries().into_iter().find_map(|(name, value)| (name == key).then_some(value))
    }

    /// The member of this name, if it is a string.
    pub fn text(&self, key: &str) -> Option<String> {
        self.texts(key).pop()
    }

    /// The strings of the list of this name.
    pub fn texts(&self, key: &str) -> Vec<String> {
        let items = match self.get(key) {
            Some(Self::List(items)) => items.iter().collect(),
            other => Vec::from_iter(other),
        };
        items
            .into_iter()
            .filter_map(|item| if let Self::Text(text) = item { Some(text.clone()) } else { None })
            .collect()
    }
}

struct Parser<'a> {
    rest: &'a str,
}

impl Parser<'_> {
    fn table(&mut self, end: Option<char>, depth: usize) -> Option<Setting> {
        let mut entries = Vec::new();
        while self.peek() != end {
            entries.push(self.entry(depth)?);
            self.take(',');
        }
        Some(Setting::Table(entries))
    }

    fn entry(&mut self, depth: usize) -> Option<(String, Setting)> {
        let key = self.word().filter(|_| depth < MAX_DEPTH)?;
        let has_value = self.take('=') || self.take(':') || self.peek() == Some('{');
        let value = if has_value { self.value(depth + 1)? } else { Setting::Table(vec![self.entry(depth + 1)?]) };
        Some((key, value))
    }

    fn value(&mut self, depth: usize) -> Option<Setting> {
        if self.take('{') {
            return self.table(Some('}'), depth).filter(|_| self.take('}'));
        }
        if depth < MAX_DEPTH && self.take('[') {
            let mut items = Vec::new();
            while !self.take(']') {
                items.push(self.value(depth + 1)?);
                self.take(',');
            }
            return Some(Setting::List(items));
        }
        self.word().map(Setting::Text)
    }

    /// A quoted string, or a bare name, number or boolean.
    fn word(&mut self) -> Option<String> {
        if self.peek()? == '"' {
            let mut strings = serde_json::Deserializer::from_str(self.rest).into_iter::<String>();
            let text = strings.next()?.ok()?;
            self.rest = &self.rest[strings.byte_offset()..];
            return Some(text);
        }
        let end = self.rest.find(|letter: char| !letter.is_alphanumeric() && !"_-.".contains(letter));
        let (word, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        self.rest = rest;
        (!word.is_empty()).then(|| word.to_owned())
    }

    fn take(&mut self, mark: char) -> bool {
        let is_next = self.peek() == Some(mark);
        self.rest = &self.rest[usize::from(is_next)..];
        is_next
    }

    /// The next character after any space and comments.
    fn peek(&mut self) -> Option<char> {
        loop {
            self.rest = self.rest.trim_start();
            let comment_end = match self.rest.as_bytes() {
                [b'#', ..] | [b'/', b'/', ..] => "\n",
                [b'/', b'*', ..] => "*/",
                _ => return self.rest.chars().next(),
            };
            self.rest = self.rest.split_once(comment_end).map_or("", |(_, rest)| rest);
        }
    }
}

#[cfg(test)]
mod tests {
    use testing::{damage, seeded};

    use super::*;

    proptest::proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn fuzz_cli_configs(damage in damage()) {
            let config = "/* я */ host \"a\" { services = { \"b\": \"\\u044f\" } } # c\nd { e = [1, \"f\",] }";
            let _ = Setting::parse(&String::from_utf8_lossy(&damage.to(config.into())));
        }
    }

    #[test]
    fn every_spelling_gives_the_same_settings() {
        let json = Setting::parse(r#"{"a": {"b/c": {"d": "//e\\", "f": ["1", true]}}}"#).unwrap();
        for hcl in [
            r#"a "b/c" { d = "//e\\" f = [1, true,] }"#,
            r#"a { "b/c" = { d = "//e\\", f = ["1", true] } } # end"#,
            "/* { */ a \"b/c\" {\n // }\n d = \"//e\\\\\"\n f = [\n 1,\n true\n ]\n}\n",
        ] {
            assert_eq!(Setting::parse(hcl).unwrap(), json, "{hcl}");
        }
    }

    #[test]
    fn cut_or_endless_text_is_an_error() {
        let whole = "a \"я\" { b = [\"c\", { d = 1 }] }";
        for (end, _) in whole.char_indices().skip(1) {
            assert!(Setting::parse(&whole[..end]).is_err(), "{end}");
        }
        for opening in ["[", "{ a ", "b c "] {
            assert!(Setting::parse(&format!("a = {}", opening.repeat(99_999))).is_err());
        }
    }
}
