//! Reads a list item such as ``* `size` - (Optional) The size.``, in the many ways it is written.

use std::ops::Range;

use crate::pages::{Item, Page};
use crate::tree::split_path;

const SEPARATORS: [char; 7] = [' ', '\n', '\t', '-', '–', '—', ':'];
/// What the schema already says about a property.
const TAGS: [&str; 19] = [
    "optional",
    "required",
    "computed",
    "read-only",
    "sensitive",
    "string",
    "number",
    "bool",
    "boolean",
    "int",
    "integer",
    "float",
    "dynamic",
    "object",
    "block",
    "attributes",
    "list",
    "set",
    "map",
];
const TAG_STARTS: [&str; 9] =
    ["list of", "set of", "map of", "block ", "attributes ", "min:", "max:", "[write-only", "write-only"];
/// Last sentences that point at a part of the page which a description does not have.
const POINTERS: [&str; 6] = [
    "the structure is documented below",
    "structure is documented below",
    "structure is documented above",
    "documented below",
    "detailed below",
    "defined below",
];

pub struct Entry<'p> {
    /// Paths of Terraform names. Several properties may share one entry; an ordinary list item names none.
    pub paths: Vec<Vec<String>>,
    /// Whether it says `(Optional)`, `(String)` or the like, as a list of values does not.
    pub is_tagged: bool,
    pub line: usize,
    pub children: Vec<Entry<'p>>,
    source: Written<'p>,
}

enum Written<'p> {
    Item { page: &'p Page, range: Range<usize> },
    Row { description: &'p str },
}

impl<'p> Entry<'p> {
    /// `end` is where the item really ends, which is before a line that only seems to continue it.
    pub fn of_item(page: &'p Page, item: &Item, end: usize) -> Self {
        let range = item.range.start..item.range.end.min(end).max(item.range.start);
        let (paths, rest) = names(without_bullet(&page.source[range.clone()]));
        let is_tagged = take_tag(rest.trim_start_matches(SEPARATORS)).is_some();
        let children = item.children.iter().map(|child| Self::of_item(page, child, end)).collect();
        Self { paths, is_tagged, line: page.line(range.start), children, source: Written::Item { page, range } }
    }

    pub fn of_row(name: &str, description: &'p str, line: usize) -> Self {
        let (paths, _) = names(&format!("{} - ", name.trim()));
        Self { paths, is_tagged: false, line, children: Vec::new(), source: Written::Row { description } }
    }

    /// The item as it is written, bullet and all.
    pub fn written(&self) -> &'p str {
        match &self.source {
            Written::Item { page, range } => page.source[range.clone()].trim(),
            Written::Row { description } => description.trim(),
        }
    }

    /// What it says about its property, without the children that describe properties of their own.
    pub fn description(&self, left_out: &[&Entry]) -> String {
        let Written::Item { page, range } = &self.source else { return tidy(self.written()) };
        let mut text = String::new();
        let mut start = range.start;
        for child in left_out {
            let Written::Item { range: cut, .. } = &child.source else { continue };
            text.push_str(page.source.get(start..cut.start).unwrap_or_default().trim_end_matches([' ', '\t']));
            start = cut.end;
        }
        text.push_str(page.source.get(start..range.end).unwrap_or_default());
        let content = without_bullet(&text);
        let indent = range.start - page.line_start(range.start) + text.len() - content.len();
        let mut lines: Vec<&str> = content.lines().map(|line| outdent(line, indent)).collect();
        // Such as "This block supports:", whose list has just gone.
        if !left_out.is_empty() && lines.len() > 1 {
            lines.truncate(lines.iter().rposition(|line| !line.trim().is_empty()).map_or(0, |last| last + 1));
            if lines.len() > 1 && lines.last().is_some_and(|line| line.trim_end().ends_with(':')) {
                lines.pop();
            }
        }
        tidy(names(&lines.join("\n")).1)
    }
}

fn without_bullet(item: &str) -> &str {
    let item = item.trim_start().trim_start_matches(|letter: char| letter.is_ascii_digit());
    item.strip_prefix(['*', '-', '+', '.', ')']).unwrap_or(item).trim_start_matches([' ', '\t'])
}

fn outdent(line: &str, indent: usize) -> &str {
    let blank = line.bytes().take(indent).take_while(|b| *b == b' ' || *b == b'\t').count();
    &line[blank..]
}

/// The names at the start of an item, and the text after them.
fn names(text: &str) -> (Vec<Vec<String>>, &str) {
    let mut paths = Vec::new();
    let mut rest = text.strip_prefix("<a ").and_then(|tag| tag.split_once("</a>")).map_or(text, |(_, rest)| rest);
    let mut next = rest;
    while let Some((path, after)) = name(next.trim_start(), paths.is_empty()) {
        paths.push(path);
        rest = after;
        let after = after.trim_start();
        let joined = [", and ", ",", "/", "and ", "or "].iter().find_map(|joint| after.strip_prefix(joint));
        let Some(after) = joined else { break };
        next = after;
    }
    (paths, rest.strip_prefix(',').unwrap_or(rest))
}

fn name(text: &str, may_be_bare: bool) -> Option<(Vec<String>, &str)> {
    let inner = text.trim_start_matches(['*', '[', '`']);
    let opening = &text[..text.len() - inner.len()];
    let is_part = |letter: char| letter.is_ascii_alphanumeric() || "_\\.-#%".contains(letter);
    if let Some(rest) = text.strip_prefix("`` ") {
        return Some((vec![String::new()], rest));
    }
    let end = if opening.ends_with('`') { inner.find('`')? } else { inner.find(|letter| !is_part(letter))? };
    let (written, mut rest) = inner.split_at(end);
    for opened in opening.chars().rev() {
        rest = match opened {
            '[' if rest.starts_with("](") => rest.split_once(')')?.1,
            '[' => rest.strip_prefix(']')?,
            _ => rest.strip_prefix(':').unwrap_or(rest).strip_prefix(opened)?,
        };
    }
    // An ordinary sentence starts with a word too.
    let is_set_off = [" - ", " – ", " — ", ": ", " ("].iter().any(|separator| rest.starts_with(separator));
    if opening.is_empty() && !(may_be_bare && is_set_off) {
        return None;
    }
    let written = written.replace('\\', "");
    let mended = written.replace(' ', "_");
    // Even a broken name starts an entry, which must not be taken for more of the one before.
    let broken = (opening == "`" && is_set_off).then(|| vec![mended.as_str()]);
    let path = split_path(written.trim().trim_end_matches(':')).or(broken)?;
    Some((path.into_iter().map(str::to_owned).collect(), rest))
}

fn is_tag(text: &str) -> bool {
    let tag = text.trim_matches([' ', '*', '_', '`', '.']).to_ascii_lowercase();
    TAGS.contains(&tag.as_str()) || TAG_STARTS.iter().any(|start| tag.starts_with(start))
}

/// Splits off a leading `(Optional, Default: 5)`. Gives what it adds to the schema, and the text after it.
fn take_tag(text: &str) -> Option<(&str, &str)> {
    let inner = text.trim_start_matches(['*', '_']).strip_prefix('(')?;
    let mut depth = 1;
    let end = inner.find(|letter| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        depth == 0
    })?;
    let (content, rest) = (&inner[..end], &inner[end + 1..]);
    let rest = if text.starts_with('(') { rest } else { rest.trim_start_matches(['*', '_']) };
    // After a type, as tfplugindocs writes it, it repeats the schema. Anywhere else it may be news.
    let is_typed = !["Optional", "Required", "Deprecated"].iter().any(|word| content.starts_with(word));
    let mut extra = content;
    while !extra.is_empty() {
        let (first, others) = extra.split_at(extra.find([',', ';']).or(extra.find(". ")).unwrap_or(extra.len()));
        if !(is_tag(first) || is_typed && first == "Deprecated") {
            break;
        }
        extra = others.trim_start_matches([',', ';', '.', ' ']);
    }
    let is_condition = ["unless", "if ", "when ", "for ", "but ", "only "].iter().any(|word| extra.starts_with(word));
    let is_tagged = extra.len() < content.len()
        || ["Required ", "Optional ", "Deprecated"].iter().any(|word| content.starts_with(word));
    is_tagged.then_some((if is_condition { content } else { extra }, rest))
}

/// Drops the tags and pointers around a description. A tag that says more than the schema moves to its end.
fn tidy(text: &str) -> String {
    let mut extras = Vec::new();
    let mut text = skip_separators(text);
    while let Some((extra, rest)) = take_tag(text) {
        extras.extend((!extra.is_empty()).then(|| format!(" ({extra})")));
        text = skip_separators(rest.strip_prefix('.').unwrap_or(rest));
    }
    let text = without_pointer(text);
    if is_tag(text) && !text.contains(' ') {
        return String::new();
    }
    let (first, others) =
        text.split_at(text.find("\n\n").or(text.find("\n* ")).or(text.find("\n- ")).unwrap_or(text.len()));
    format!("{}{}{others}", first.trim_end(), extras.concat()).trim().to_owned()
}

/// Stops at a list, a note or a negative number, whose dash is no separator.
fn skip_separators(text: &str) -> &str {
    let on_line = text.trim_start_matches([' ', '\t']);
    let rest = on_line.trim_start_matches(['-', '–', '—', ':']);
    if on_line.starts_with('-') && rest.starts_with(|next: char| next == '>' || next.is_ascii_digit()) {
        on_line
    } else {
        rest.trim_start()
    }
}

pub fn without_pointer(text: &str) -> &str {
    let text = text.trim_end();
    if let Some(start) = text.rfind("(see [below for nested schema]").filter(|start| !text[*start..].contains('\n')) {
        return text[..start].trim_end();
    }
    let start = text.rfind(". ").max(text.rfind(".\n")).map_or(0, |at| at + 1);
    let sentence = text[start..].trim().trim_end_matches('.').to_ascii_lowercase();
    let is_link = sentence.starts_with("structure is [documented ") && sentence.ends_with(')');
    if start > 0 && (is_link || POINTERS.contains(&sentence.as_str())) { &text[..start] } else { text }
}
