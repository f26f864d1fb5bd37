//! Keeps the install commands in the README that `init` wrote in step with the packages' names.

use base::Result;
use codegen::Language;
use model::Package;

use super::Project;
use crate::files::Update;

pub const FILE_NAME: &str = "README.md";
/// A README without these words is the maintainer's own.
const SIGN: &str = "provider that bridgegen makes from";

/// Changes nothing but the last word of each command in its table. `major` is the last release's.
pub fn follow(project: &Project, package: &Package, major: u64, update: &mut Update) -> Result<()> {
    let Some(text) = std::fs::read_to_string(project.path(FILE_NAME)).ok().filter(|text| text.contains(SIGN)) else {
        return Ok(());
    };
    let commands = Language::ALL.map(|language| (language.backend().reference.install)(package, major));
    let followed = commands.iter().fold(text.clone(), |text, command| with_command(text, command));
    if followed == text { Ok(()) } else { update.replace(FILE_NAME, followed.into_bytes()) }
}

fn with_command(text: String, command: &str) -> String {
    let (lead, name) = command.rsplit_once(' ').unwrap_or_default();
    let cell = format!("| `{lead} ");
    let Some((before, rest)) = text.split_once(&cell).filter(|(_, rest)| !rest.contains(&cell)) else { return text };
    match rest.split_once("` |") {
        Some((old, after)) if !old.contains(char::is_whitespace) => format!("{before}{cell}{name}` |{after}"),
        _ => text,
    }
}

#[cfg(test)]
#[test]
fn only_the_one_plain_command_of_a_kind_is_changed() {
    let follow = |text: &str| with_command(text.into(), "npm install new");
    assert_eq!(follow("| TS | `npm install old` |\r\nMine"), "| TS | `npm install new` |\r\nMine");
    for own in ["| `npm install a` |\n| `npm install b` |", "| `npm install a --save` |", "Run `npm install old`."] {
        assert_eq!(follow(own), own);
    }
}
