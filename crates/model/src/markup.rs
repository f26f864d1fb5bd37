//! The markup in `schema.json`'s descriptions for what differs by language, as Pulumi's Registry
//! reads it: spans around names, and code choosers around examples.

use std::borrow::Cow;
use std::fmt::Write;

use crate::LanguageId;

/// Opens a name that each language spells in its own way.
pub const SPAN_START: &str = "<span pulumi-lang-";
/// Closes such a name.
pub const SPAN_END: &str = "</span>";
/// Opens an example that has a program for each language.
pub const CHOOSER_START: &str = "<!--Start PulumiCodeChooser -->";
/// Closes such an example.
pub const CHOOSER_END: &str = "<!--End PulumiCodeChooser -->";

/// Whose spelling stands in for that of a language that a span lacks.
const FALLBACK: &str = "nodejs";

/// What would be taken for markup, by us or by Pulumi, and the harmless text that replaces it.
const LOOKALIKES: [(&str, &str); 3] =
    [("pulumi-lang-", "pulumi lang-"), ("PulumiCodeChooser", "Pulumi CodeChooser"), ("{{%", "{{ %")];

/// A stretch of a description.
pub enum Piece<'a> {
    Text(&'a str),
    /// The opening tag of a span, for [`spelling`].
    Name(&'a str),
    /// What is between a chooser's two comments, for [`program`].
    Example(&'a str),
}

/// Keeps upstream's text from posing as markup.
pub fn defuse(text: &str) -> Cow<'_, str> {
    LOOKALIKES.iter().fold(Cow::Borrowed(text), |text, (lookalike, harmless)| {
        if text.contains(lookalike) { text.replace(lookalike, harmless).into() } else { text }
    })
}

/// A name as each language spells it. The first is for readers that know no markup. None holds `<`, `>` or `&`.
pub fn span(spellings: &[(LanguageId, &str)]) -> String {
    let plain = spellings.first().map_or("", |(_, spelling)| spelling);
    if spellings.iter().all(|(_, spelling)| *spelling == plain) {
        return defuse(plain).into_owned();
    }
    let mut span = String::from("<span");
    for (language, spelling) in spellings {
        let _ = write!(span, " pulumi-lang-{}=\"{}\"", language.sdk, defuse(spelling).replace('"', "&quot;"));
    }
    format!("{span}>{}{SPAN_END}", defuse(plain))
}

/// One example, from its program in each language.
pub fn chooser<'a>(programs: impl IntoIterator<Item = (LanguageId, &'a str)>) -> String {
    let blocks = programs.into_iter().map(|(language, code)| fenced(language.code, &defuse(code)) + "\n");
    format!("{CHOOSER_START}\n{}{CHOOSER_END}", blocks.collect::<String>())
}

/// A code block whose fence is longer than any in the code.
pub fn fenced(label: &str, code: &str) -> String {
    let longest = code.split(|letter| letter != '`').map(str::len).max().unwrap_or_default();
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}{label}\n{}\n{fence}", code.trim_end())
}

/// Splits a description at its markup.
pub fn pieces(mut rest: &str) -> impl Iterator<Item = Piece<'_>> {
    std::iter::from_fn(move || {
        let (piece, after) = markup_at_start(rest).or_else(|| {
            let mut starts = rest.match_indices('<').map(|(at, _)| at).filter(|at| *at > 0);
            let end = starts.find(|at| [SPAN_START, CHOOSER_START].iter().any(|start| rest[*at..].starts_with(start)));
            let (text, after) = rest.split_at(end.unwrap_or(rest.len()));
            (!text.is_empty()).then_some((Piece::Text(text), after))
        })?;
        rest = after;
        Some(piece)
    })
}

fn markup_at_start(text: &str) -> Option<(Piece<'_>, &str)> {
    if text.starts_with(SPAN_START) {
        let (span, after) = text.split_once(SPAN_END)?;
        return Some((Piece::Name(span.split_once('>')?.0), after));
    }
    let (example, after) = text.strip_prefix(CHOOSER_START)?.split_once(CHOOSER_END)?;
    Some((Piece::Example(example), after))
}

/// One language's spelling in the opening tag of a [`span`].
pub fn spelling(tag: &str, language: LanguageId) -> Cow<'_, str> {
    let value_of = |name| tag.split(" pulumi-lang-").find_map(|part| part.strip_prefix(name)?.strip_prefix("=\""));
    let value = value_of(language.sdk).or_else(|| value_of(FALLBACK)).unwrap_or_default();
    let value = value.split('"').next().unwrap_or_default();
    if value.contains('&') { value.replace("&quot;", "\"").into() } else { value.into() }
}

/// One language's code block, with its fences.
pub fn program(example: &str, language: LanguageId) -> Option<&str> {
    let mut rest = example.trim_start();
    while rest.starts_with("```") {
        let (opening, _) = rest.split_once('\n')?;
        let label = opening.trim_start_matches('`');
        let closing = format!("\n{}\n", &opening[..opening.len() - label.len()]);
        let (block, after) = rest.split_at(rest.find(&closing)? + closing.len());
        if label == language.code {
            return Some(block.trim_end());
        }
        rest = after;
    }
    None
}

/// A description as one language shows it: its own examples and spellings only. Still Markdown.
pub fn for_language(description: &str, language: LanguageId) -> Cow<'_, str> {
    if !description.contains('<') {
        return description.into();
    }
    let mut text = String::new();
    // Where the heading starts whose only content so far is an example that this language lacks.
    let mut bare_heading = None;
    for piece in pieces(description) {
        let content = match piece {
            Piece::Text(content) => content.into(),
            Piece::Name(tag) => spelling(tag, language),
            Piece::Example(example) => program(example, language).unwrap_or_default().into(),
        };
        if content.is_empty() {
            let last_line = text.trim_end().rfind('\n').map_or(0, |at| at + 1);
            bare_heading = text[last_line..].starts_with('#').then_some(last_line);
        } else if let Some(start) = bare_heading.filter(|_| !content.trim().is_empty()) {
            let level = |line: &str| line.bytes().take_while(|b| *b == b'#').count();
            if (1..=level(&text[start..])).contains(&level(content.trim_start())) {
                text.truncate(start);
            }
            bare_heading = None;
        }
        text.push_str(if text.is_empty() || text.ends_with("\n\n") {
            content.trim_start_matches('\n')
        } else {
            &content
        });
    }
    text.truncate(bare_heading.unwrap_or(text.len()));
    text.truncate(text.trim_end().len());
    text.into()
}
