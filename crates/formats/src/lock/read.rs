//! Reads the lock file one member at a time, since a TOML parser needs twenty times the size of its input.

use std::collections::BTreeMap;

use codegen::LanguageChoices;
use rayon::prelude::*;
use serde::Deserialize;

use super::Lock;
use crate::config::choices::MemberChoices;
use crate::toml_file;

const MEMBER_HEADERS: [&str; 3] = ["[resources.", "[data_sources.", "[functions."];

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Piece {
    resources: BTreeMap<String, MemberChoices>,
    data_sources: BTreeMap<String, MemberChoices>,
    functions: BTreeMap<String, MemberChoices>,
    end: Option<super::End>,
}

/// `None` if the text has a fault or is not laid out as we write it, and so must be parsed whole.
pub fn by_member(text: &str) -> Option<(Lock, LanguageChoices)> {
    let is_member = |start: &usize| MEMBER_HEADERS.iter().any(|header| text[*start..].starts_with(header));
    let cuts: Vec<usize> =
        text.match_indices('\n').map(|(at, _)| at + 1).filter(is_member).chain([text.len()]).collect();
    let (mut lock, languages): (Lock, _) = toml_file::parse_plainly(&text[..cuts[0]]).ok()?;
    let pieces = cuts.par_windows(2).with_max_len(1).map(|cut| toml::from_str(&text[cut[0]..cut[1]]).ok());
    for piece in pieces.collect::<Option<Vec<Piece>>>()? {
        lock.end = lock.end.or(piece.end);
        let sections = [
            (&mut lock.resources, piece.resources),
            (&mut lock.data_sources, piece.data_sources),
            (&mut lock.functions, piece.functions),
        ];
        for (all, members) in sections {
            if !members.into_iter().all(|(name, member)| all.insert(name, member).is_none()) {
                return None;
            }
        }
    }
    Some((lock, languages))
}

#[cfg(test)]
mod tests {
    use super::*;

    const TWO: &str = "name = 'acme'\n[resources.a]\nfields.x = { name = 'x' }\n[functions.b]\ntoken = 't'\n";

    #[test]
    fn pieces_give_what_the_whole_gives() {
        assert_eq!(by_member(TWO).unwrap(), toml_file::parse_plainly(TWO).unwrap());
    }

    #[test]
    fn a_file_that_was_edited_or_merged_loses_nothing() {
        let edits = ["[go]\n", "[resources.a.fields.y]\nname = 'y'\n", "deprecation = '''\n[resources.c]\n'''\n"];
        for text in edits.map(|edit| format!("{TWO}{edit}")) {
            assert_eq!(Lock::parse(&text).unwrap(), toml_file::parse_plainly(&text).unwrap().0);
        }
        assert!(Lock::parse(&format!("{TWO}[resources.a]\n")).unwrap_err().place.unwrap().contains(":6:"));
    }
}
