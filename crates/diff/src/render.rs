//! The changes as text and as Markdown.

use base::count;
use semver::Version;
use serde_json::json;

use crate::{Bump, Change, Changes, Format};

/// Keeps a pull request's comment under the 65,536 characters that GitHub takes.
const MARKDOWN_BYTES_A_SECTION: usize = 18_000;

impl Changes {
    /// The changes, and the version that they need after `old`, with a word on whether `new` will do.
    pub fn render(&self, format: Format, old: Option<&Version>, new: Option<&Version>) -> String {
        let sections =
            [("Breaking", &self.breaking), ("Additive", &self.additive), ("Documentation", &self.documentation)];
        let sections = sections.into_iter().filter(|(_, changes)| !changes.is_empty());
        let mut text: String = sections.map(|(title, changes)| section(format, title, changes)).collect();
        if self.reworded > 0 {
            text += &format!("Reworded: {}.\n\n", count(self.reworded, "description"));
        }
        let (bump, next) = (self.bump(old), old.map(|old| self.next_version(old)));
        let step = json!(bump).as_str().unwrap_or_default().to_owned();
        text += &match (bump, old.zip(next.as_ref())) {
            (Bump::None, _) => "No changes.".to_owned(),
            (_, None) => format!("This needs a {step} version."),
            (_, Some((old, next))) => format!("This needs a {step} version: {next} or later, after {old}."),
        };
        let allowed = old.zip(new).map(|(old, new)| self.are_allowed(old, new));
        if let Some(new) = new.filter(|_| allowed == Some(false)) {
            text += &format!(" {new} does not allow it.");
        }
        text
    }
}

fn section(format: Format, title: &str, changes: &[Change]) -> String {
    if format == Format::Text {
        let lines: String = changes
            .iter()
            .map(|Change { subject, change }| format!("  {subject}: {}\n", change.replace('\n', " ")))
            .collect();
        return format!("{title} ({}):\n{lines}\n", changes.len());
    }
    let mut text = format!("### {title} ({})\n\n", changes.len());
    for (index, Change { subject, change }) in changes.iter().enumerate() {
        if text.len() > MARKDOWN_BYTES_A_SECTION {
            text += &format!("- and {} more\n", changes.len() - index);
            break;
        }
        text += &format!("- `{}`: {}\n", subject.replace(['`', '\n'], " "), escaped(change));
    }
    text + "\n"
}

fn escaped(text: &str) -> String {
    let escape = |letter: char| match letter {
        '\n' => " ".to_owned(),
        '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '&' | '~' | '$' | '@' => format!("\\{letter}"),
        _ => letter.to_string(),
    };
    text.chars().map(escape).collect()
}
