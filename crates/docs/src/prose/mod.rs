//! Rewrites upstream's Markdown for Pulumi. The parser says where the mentions, notes, links and code
//! blocks are; only those ranges are replaced, and the rest is copied as it was written.

mod commands;
mod links;
mod mentions;
mod retelling;

use std::collections::HashMap;
use std::ops::Range;

use model::{Token, markup};
use pulldown_cmark::{BrokenLink, CodeBlockKind, Event, LinkType, Parser, Tag, TagEnd, TextMergeWithOffset};

pub use self::links::{Links, is_web_address, page_of};
pub use self::mentions::{Names, Scope};
use crate::pages::{Page, is_hcl, markdown_options};

/// What starts a note, a warning and a danger in Terraform's docs.
const NOTE_MARKERS: [&str; 3] = ["->", "~>", "!>"];

pub fn is_note(text: &str) -> bool {
    let text = text.trim_start();
    let opening = text.trim_start_matches(['*', '_']).get(..7).unwrap_or_default().to_ascii_lowercase();
    NOTE_MARKERS.iter().chain(&[">"]).any(|marker| text.starts_with(marker))
        || ["note", "warning", "importa", "caution"].iter().any(|word| opening.starts_with(word))
}

/// What all the text of one member is rewritten with.
pub struct Prose<'a> {
    pub names: &'a Names<'a>,
    pub links: &'a Links<'a>,
    pub page: Option<&'a Page>,
    /// The member's token, if it is a resource.
    pub resource: Option<&'a Token>,
    /// Every member whose page this is.
    pub sharing_page: &'a [&'a Token],
    /// What stands for each example of the page that converted, by [`example_key`].
    pub examples: &'a HashMap<String, String>,
}

/// The same for an example however it is indented.
pub fn example_key(hcl: &str) -> String {
    hcl.split_whitespace().collect::<Vec<_>>().join(" ")
}

enum Replacement {
    Text(String),
    Markup(String),
    /// Markup that stands at the margin. What follows it in a list item loses `indent` as well, up to `until`.
    Block {
        markup: String,
        indent: usize,
        until: usize,
    },
}

impl Prose<'_> {
    pub fn rewrite(&self, text: &str, scope: Scope) -> String {
        if !text.contains(['`', '_', '[', '<', '>', '~']) && !text.contains("erraform") {
            return markup::defuse(text.trim_end()).into_owned();
        }
        let definitions = |link: BrokenLink| {
            let target = self.page?.links.get(&link.reference.to_lowercase())?;
            Some((target.clone().into(), "".into()))
        };
        let parser = Parser::new_with_broken_link_callback(text, markdown_options(), Some(definitions));
        let mut pass = Pass { prose: self, text, found: Found::default() };
        for (event, range) in TextMergeWithOffset::new(parser.into_offset_iter()) {
            pass.read(event, range);
        }
        let Found { mut replacements, mentions, .. } = pass.found;
        let (retold, mentions) = retelling::terms(text, mentions, self.names, scope);
        let spans = retold.into_iter().chain(mentions::translate(text, &mentions, self.names, scope));
        replacements.extend(spans.map(|(range, span)| (range, Replacement::Markup(span))));
        replacements.sort_by_key(|(range, _)| (range.start, range.end));
        apply(text, replacements)
    }
}

struct Pass<'a> {
    prose: &'a Prose<'a>,
    text: &'a str,
    found: Found,
}

#[derive(Default)]
struct Found {
    replacements: Vec<(Range<usize>, Replacement)>,
    /// Code spans, and words with an underscore.
    mentions: Vec<Range<usize>>,
    /// The label and text of the code block being read.
    code: Option<(String, String)>,
    /// For each open link: its type and address.
    links: Vec<(LinkType, String)>,
    /// Where each open list item ends.
    item_ends: Vec<usize>,
    /// How far the text has been read.
    offset: usize,
    in_anchor: bool,
}

impl Pass<'_> {
    fn read(&mut self, event: Event, range: Range<usize>) {
        let end = if matches!(event, Event::Start(_)) { range.start } else { range.end };
        match event {
            Event::Start(Tag::Item) => self.found.item_ends.push(range.end),
            Event::End(TagEnd::Item) => drop(self.found.item_ends.pop()),
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(label))) => {
                self.found.code = Some((label.to_string(), String::new()));
            }
            Event::Start(Tag::CodeBlock(CodeBlockKind::Indented)) => self.found.code = Some(Default::default()),
            Event::End(TagEnd::CodeBlock) => self.code_block(range),
            Event::Start(Tag::Link { link_type, dest_url, .. } | Tag::Image { link_type, dest_url, .. }) => {
                self.found.links.push((link_type, dest_url.to_string()));
            }
            Event::End(TagEnd::Link | TagEnd::Image) => self.link(range),
            Event::Text(text) => match &mut self.found.code {
                Some((_, code)) => code.push_str(&text),
                None => self.words(range),
            },
            Event::Code(code) => match commands::inline(&code, self.prose) {
                Some(command) => self.replace(range, format!("`{command}`")),
                None => self.found.mentions.push(range),
            },
            Event::InlineHtml(tag) => self.tag(&tag, range),
            _ => {}
        }
        self.found.offset = end;
    }

    fn replace(&mut self, range: Range<usize>, text: String) {
        self.found.replacements.push((range, Replacement::Text(text)));
    }

    fn words(&mut self, range: Range<usize>) {
        let before = self.text[..range.start].trim_end_matches([' ', '\t']);
        let written = &self.text[range.clone()];
        if (before.is_empty() || before.ends_with('\n')) && NOTE_MARKERS.iter().any(|note| written.starts_with(note)) {
            let quote = if written[2..].starts_with(' ') { ">" } else { "> " };
            // Without a blank line, a note would run on from the one above it.
            let gap = if before.is_empty() || before.ends_with("\n\n") {
                String::new()
            } else {
                format!("\n{}", &self.text[before.len()..range.start])
            };
            self.replace(range.start..range.start + 2, gap + quote);
        }
        if !matches!(self.found.links.last(), Some((LinkType::Autolink | LinkType::Email, _))) {
            self.found.mentions.extend(mentions::words(self.text, range.clone()));
        }
        // A link's label names what it leads to, which is still Terraform's.
        if self.found.links.is_empty() {
            for (found, retold) in retelling::phrases(written) {
                self.replace(range.start + found.start..range.start + found.end, retold);
            }
        }
    }

    /// Anchors go, since the links to them do.
    fn tag(&mut self, tag: &str, range: Range<usize>) {
        let opens_anchor = (tag.starts_with("<a id=") || tag.starts_with("<a name=")) && !tag.contains("href");
        if opens_anchor || (self.found.in_anchor && tag == "</a>") {
            self.replace(range, String::new());
            self.found.in_anchor = opens_anchor;
        }
    }

    fn link(&mut self, range: Range<usize>) {
        let Some((link_type, address)) = self.found.links.pop() else { return };
        // The label now names Pulumi's command, which Terraform's manual does not cover.
        let is_command = self.text[range.clone()].starts_with("[`terraform ")
            && self.found.replacements.last().is_some_and(|(last, _)| last.start > range.start);
        let resolved = self.prose.links.resolve(&address, self.prose.page).filter(|_| !is_command);
        // The resource of the same name is not what such a link means.
        if ["ephemeral-resources/", "actions/", "list-resources/"].iter().any(|folder| address.contains(folder)) {
            self.found.mentions.retain(|mention| mention.start < range.start);
        }
        let stays = link_type == LinkType::Inline && resolved.as_ref() == Some(&address);
        if stays || matches!(link_type, LinkType::Autolink | LinkType::Email) {
            return;
        }
        let Some(opening) = self.text[range.clone()].find('[') else { return };
        let label_end = self.found.offset.clamp(range.start + opening + 1, range.end);
        // The parser leaves the `[]` of `[label][]` out of the link's range.
        let is_collapsed = matches!(link_type, LinkType::Collapsed | LinkType::CollapsedUnknown);
        let end = range.end + if is_collapsed && self.text[range.end..].starts_with("[]") { 2 } else { 0 };
        if resolved.is_none() {
            self.replace(range.start..range.start + opening + 1, String::new());
        }
        let encoded = resolved.map(|to| to.replace(' ', "%20").replace('(', "%28").replace(')', "%29"));
        self.replace(label_end..end, encoded.map(|to| format!("]({to})")).unwrap_or_default());
    }

    fn code_block(&mut self, range: Range<usize>) {
        let Some((label, code)) = self.found.code.take() else { return };
        let markup = if let Some(commands) = commands::block(&code, self.prose) {
            markup::defuse(&commands).into_owned()
        } else if is_hcl(&label, &code) {
            self.prose.examples.get(&example_key(&code)).cloned().unwrap_or_default()
        } else {
            return;
        };
        let start = self.text[..range.start].trim_end_matches([' ', '\t']).len();
        let until = self.found.item_ends.first().copied().unwrap_or_default();
        let block = Replacement::Block { markup, indent: range.start - start, until };
        self.found.replacements.push((start..range.end, block));
    }
}

fn apply(text: &str, replacements: Vec<(Range<usize>, Replacement)>) -> String {
    let mut output = String::new();
    // Upstream's text is defused in whole runs, since a removal may join two halves of a lookalike.
    let mut run = String::new();
    let (mut copied, mut outdent, mut outdent_until) = (0, String::from("\n"), 0_usize);
    let end = (text.len()..text.len(), Replacement::Markup(String::new()));
    for (range, replacement) in replacements.into_iter().chain([end]) {
        let Some(between) = text.get(copied..range.start) else { continue };
        let (inside, after) = between.split_at(outdent_until.saturating_sub(copied).min(between.len()));
        run.extend([&inside.replace(&outdent, "\n"), after]);
        copied = range.end;
        let markup = match replacement {
            Replacement::Text(new) => {
                run.push_str(&new);
                continue;
            }
            Replacement::Markup(markup) => markup,
            Replacement::Block { markup, indent, until } => {
                run.truncate(run.trim_end().len());
                (outdent, outdent_until) = (format!("\n{}", " ".repeat(indent)), until);
                let gap = if text[range.end..].starts_with("\n\n") { "" } else { "\n" };
                if markup.is_empty() { gap.to_owned() } else { format!("\n\n{markup}{gap}") }
            }
        };
        output.extend([&*markup::defuse(&run), &markup]);
        run.clear();
    }
    output.trim_start_matches('\n').trim_end().to_owned()
}
