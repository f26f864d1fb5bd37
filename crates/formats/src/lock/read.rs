//! Reads the lock file one member at a time, since a TOML parser needs twenty times the size of its input.

use codegen::LanguageChoices;
use mapping::MemberKind;
use rayon::prelude::*;
use serde::Deserialize;

use super::Lock;
use crate::config::choices::MemberChoices;
use crate::toml_file::{self, Parsed};

/// What may follow a member's table.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Tail {
    end: Option<super::End>,
}

/// `None` if the text has a fault or is not laid out as we write it, and so must be parsed whole.
pub fn by_member(text: &str) -> Option<Parsed<Lock, MemberChoices>> {
    let headers = MemberKind::NAMED.map(|kind| format!("[{}.", kind.section()));
    let is_member = |start: &usize| headers.iter().any(|header| text[*start..].starts_with(header));
    let cuts: Vec<usize> =
        text.match_indices('\n').map(|(at, _)| at + 1).filter(is_member).chain([text.len()]).collect();
    let mut lock: Parsed<Lock, MemberChoices> = toml_file::parse_plainly(&text[..cuts[0]]).ok()?;
    let pieces = cuts.par_windows(2).with_max_len(1).map(|cut| {
        let Parsed { rest: Tail { end }, languages, members } = toml_file::parse_plainly(&text[cut[0]..cut[1]]).ok()?;
        (languages == LanguageChoices::default()).then_some((members, end))
    });
    for (mut members, end) in pieces.collect::<Option<Vec<_>>>()? {
        lock.rest.end = lock.rest.end.or(end);
        for kind in MemberKind::NAMED {
            let mut own = std::mem::take(&mut members[kind]).into_iter();
            if !own.all(|(name, member)| lock.members[kind].insert(name, member).is_none()) {
                return None;
            }
        }
    }
    Some(lock)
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
            let Parsed { rest, languages, members } = toml_file::parse_plainly(&text).unwrap();
            assert_eq!(Lock::parse(&text).unwrap(), Lock { languages, members, ..rest });
        }
        assert!(Lock::parse(&format!("{TWO}[resources.a]\n")).unwrap_err().place.unwrap().contains(":6:"));
    }
}
