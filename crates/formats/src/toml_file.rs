//! Reads a TOML file of ours, and points at places in it.

use std::collections::BTreeMap;

use base::suggest::nearest;
use base::{Error, Result};
use codegen::{Language, LanguageChoices};
use mapping::{ByKind, MemberKind};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, Deserializer, ValueDeserializer};

/// A file, with the tables that the config and the lock share apart from the rest.
#[derive(Debug, PartialEq)]
pub struct Parsed<T, M> {
    pub rest: T,
    pub languages: LanguageChoices,
    pub members: ByKind<BTreeMap<String, M>>,
}

/// Serde's `flatten` would lose the places of errors.
pub fn parse_plainly<T: DeserializeOwned, M: DeserializeOwned>(text: &str) -> Result<Parsed<T, M>, toml::de::Error> {
    let mut rest = DeTable::parse(text)?;
    let mut languages = Spanned::new(rest.span(), DeTable::new());
    for language in Language::ALL {
        if let Some((key, table)) = rest.get_mut().remove_entry(language.name()) {
            languages.get_mut().insert(key, table);
        }
    }
    let mut members = ByKind::default();
    for kind in MemberKind::NAMED {
        if let Some(table) = rest.get_mut().remove(kind.section()) {
            members[kind] = Deserialize::deserialize(ValueDeserializer::from(table))?;
        }
    }
    Ok(Parsed {
        rest: T::deserialize(Deserializer::from(rest))?,
        languages: LanguageChoices::deserialize(Deserializer::from(languages))?,
        members,
    })
}

/// Parses `text`, once its `format` key is known to be no later than `format`.
pub fn parse<T: DeserializeOwned, M: DeserializeOwned>(
    file: &str,
    text: &str,
    format: u32,
    remedy: &str,
) -> Result<Parsed<T, M>> {
    parse_plainly(text).map_err(|error| {
        let stated = text.parse::<toml::Table>().ok().and_then(|table| table.get("format")?.as_integer());
        if let Err(error) = check_format(file, stated, format) {
            return error;
        }
        let place = error.span().map_or(file.to_owned(), |span| place(file, text, span.start));
        // Serde's wording: "unknown field `a`, expected one of `b`, `c`".
        let mut quoted = error.message().split('`').skip(1).step_by(2);
        match quoted.next().filter(|_| error.message().starts_with("unknown field")) {
            Some(key) => {
                let mut known: Vec<&str> = quoted.collect();
                if known.contains(&"format") {
                    known.extend(Language::ALL.map(Language::name));
                    known.extend(MemberKind::NAMED.map(MemberKind::section));
                }
                Error::input(format!("unknown key `{key}`")).at(place).remedy(nearest(key, known))
            }
            None => Error::input(error.message()).at(place).remedy(remedy),
        }
    })
}

pub fn check_format(file: &str, stated: Option<i64>, format: u32) -> Result<()> {
    match stated {
        Some(stated) if !(1..=i64::from(format)).contains(&stated) => {
            Err(Error::input(format!("the file has format {stated}, and this bridgegen reads format {format}"))
                .at(file)
                .remedy("use the bridgegen release that it was written for, or a later one"))
        }
        _ => Ok(()),
    }
}

/// The place of the deepest of these nested keys that the file has.
pub fn locate(file: &str, text: &str, keys: &[&str]) -> String {
    let Ok(document) = toml_edit::Document::parse(text) else { return file.to_owned() };
    let (mut item, mut offset) = (document.as_item(), None);
    for key in keys {
        let Some((key, inner)) = item.as_table_like().and_then(|table| table.get_key_value(key)) else { break };
        // A table's key is found where it first appears, which may be inside another table's header.
        offset = inner.as_table().and_then(toml_edit::Table::span).or(key.span()).map(|span| span.start).or(offset);
        item = inner;
    }
    offset.map_or(file.to_owned(), |offset| place(file, text, offset))
}

fn place(file: &str, text: &str, offset: usize) -> String {
    let before = text.get(..offset).unwrap_or(text);
    let column = before.rsplit('\n').next().unwrap_or_default().chars().count() + 1;
    format!("{file}:{}:{column}", before.matches('\n').count() + 1)
}
