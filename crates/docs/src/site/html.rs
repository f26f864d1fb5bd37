//! Descriptions as HTML. Only Markdown and our own markup make elements; all else is shown as text.

use std::fmt::Write;

use codegen::Target;
use handlebars::html_escape;
use heck::ToKebabCase;
use model::markup::{CHOOSER_END, CHOOSER_START, SPAN_END, SPAN_START};
use model::{Package, markup};
use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Parser, Tag, TagEnd};

use super::catalog::Catalog;
use crate::pages::markdown_options;
use crate::prose::is_web_address;
use crate::spelling::{self, Spelled};

const MAX_SUMMARY_CHARS: usize = 140;

/// Pieces of HTML, of which the style sheet shows the chosen language's.
pub fn by_language(package: &Package, html: &Spelled) -> String {
    let shown: Vec<(Target, &str)> = spelling::shown(package, html).collect();
    if shown.iter().all(|(_, piece)| *piece == html[0]) {
        return html[0].clone();
    }
    let mut spans = String::new();
    for (index, (_, piece)) in shown.iter().enumerate() {
        if shown[..index].iter().any(|(_, earlier)| earlier == piece) {
            continue;
        }
        let targets = shown.iter().filter(|(_, other)| other == piece);
        let codes: Vec<&str> = targets.map(|(target, _)| target.reference().site_code).collect();
        let _ = write!(spans, "<span data-in=\"{}\">{piece}</span>", codes.join(" "));
    }
    spans
}

/// `root` leads from the page to the top of the site.
pub fn render(markdown: &str, catalog: &Catalog, root: &str) -> String {
    let mut filter = Filter { catalog, root, links: Vec::new(), in_span: false, chooser: None };
    let events = Parser::new_ext(markdown, markdown_options()).filter_map(|event| filter.pass(event));
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    html.trim_end().to_owned()
}

struct Filter<'a> {
    catalog: &'a Catalog<'a>,
    root: &'a str,
    /// For each open link or image, whether it became an element.
    links: Vec<bool>,
    in_span: bool,
    /// Inside a code chooser, the languages that it has not shown yet.
    chooser: Option<Vec<Target>>,
}

impl Filter<'_> {
    fn pass<'e>(&mut self, event: Event<'e>) -> Option<Event<'e>> {
        let own = |html: String| Some(Event::InlineHtml(html.into()));
        match event {
            Event::InlineHtml(tag) if self.in_span && &*tag == SPAN_END => {
                self.in_span = false;
                None
            }
            Event::Text(_) | Event::Code(_) if self.in_span => None,
            Event::InlineHtml(tag) if tag.starts_with(SPAN_START) => {
                self.in_span = true;
                own(by_language(
                    self.catalog.package,
                    &Target::ALL.map(|target| name(&markup::spelling(&tag, target.id()))),
                ))
            }
            Event::InlineHtml(tag) if matches!(&*tag, "<br>" | "<br/>" | "<br />") => Some(Event::HardBreak),
            Event::Html(line) if line.trim() == CHOOSER_START => {
                self.chooser = Some(Target::of(self.catalog.package).collect());
                None
            }
            Event::Html(line) if line.trim() == CHOOSER_END => {
                own(self.chooser.take()?.into_iter().map(absent).collect())
            }
            Event::Html(line) => own(format!("<p class=\"raw\">{}</p>", html_escape(line.trim_end()))),
            Event::InlineHtml(text) => Some(Event::Text(text)),
            Event::Start(Tag::CodeBlock(kind)) => own(self.code_block(&kind)),
            // An image would be a request to another server, so it is a link to one.
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                let local = self.catalog.local_page(&dest_url).map(|path| format!("{}{path}", self.root));
                let address = local.or_else(|| is_web_address(&dest_url).then(|| dest_url.to_string()));
                let address = address.filter(|_| !self.links.contains(&true));
                self.links.push(address.is_some());
                own(format!("<a href=\"{}\">", html_escape(&address?)))
            }
            Event::End(TagEnd::Link | TagEnd::Image) => self.links.pop()?.then(|| Event::InlineHtml("</a>".into())),
            Event::Start(Tag::Heading { level, .. }) => own(format!("<{}>", level.max(HeadingLevel::H2))),
            Event::End(TagEnd::Heading(level)) => Some(Event::End(TagEnd::Heading(level.max(HeadingLevel::H2)))),
            // The page's content policy forbids the inline styles that alignment needs.
            Event::Start(Tag::Table(_)) => Some(Event::Start(Tag::Table(Vec::new()))),
            event => Some(event),
        }
    }

    fn code_block(&mut self, kind: &CodeBlockKind) -> String {
        let label = if let CodeBlockKind::Fenced(label) = kind { label } else { "" };
        let waiting = self.chooser.as_mut().and_then(|waiting| {
            let position = waiting.iter().position(|target| target.name() == label)?;
            Some(waiting.remove(position))
        });
        match waiting {
            Some(target) => format!("<pre data-in=\"{}\"><code>", target.reference().site_code),
            None => format!("<pre data-label=\"{}\"><code>", html_escape(&label.to_kebab_case())),
        }
    }
}

fn name(spelling: &str) -> String {
    match spelling.strip_prefix('`') {
        Some(code) => format!("<code>{}</code>", html_escape(code.trim_end_matches('`'))),
        None => html_escape(spelling),
    }
}

fn absent(target: Target) -> String {
    format!(
        "<p class=\"absent\" data-in=\"{}\">This example has no {} version.</p>",
        target.reference().site_code,
        target.reference().title
    )
}

/// The notice for something deprecated. Upstream's message, or else its description, often starts with that word too.
pub fn deprecation(message: Option<&str>, description: &str) -> String {
    let Some(message) = message else { return String::new() };
    let reason = after_deprecated(message).unwrap_or(message);
    if reason.is_empty() && after_deprecated(description).is_some() {
        return String::new();
    }
    format!("<p class=\"deprecated\"><strong>Deprecated.</strong> {}</p>", html_escape(reason))
}

/// The rest of a text that starts with the word.
fn after_deprecated(text: &str) -> Option<&str> {
    const WORD: &str = "deprecated";
    let (start, rest) = text.trim_start_matches(['*', '_', '(', '[', '>', ' ']).split_at_checked(WORD.len())?;
    let rest = rest.trim_start_matches(['*', '_', ')', ']', '.', ':', ',', ';', '!', '-', ' ', '\n']);
    start.eq_ignore_ascii_case(WORD).then_some(rest)
}

/// The first sentence that is not in a note, as plain text.
pub fn summaries(description: &str) -> Spelled {
    let first = description.split("\n\n").find(|paragraph| !paragraph.starts_with('>')).unwrap_or_default();
    let first = if first.starts_with('#') { "" } else { first };
    Target::ALL.map(|target| first_sentence(&markup::for_language(first, target.id())))
}

fn first_sentence(paragraph: &str) -> String {
    let mut text = String::new();
    for event in Parser::new(paragraph) {
        match event {
            Event::Text(part) | Event::Code(part) | Event::InlineHtml(part) => text.push_str(&part),
            Event::SoftBreak | Event::HardBreak => text.push(' '),
            _ => {}
        }
    }
    let sentence = text.split_inclusive(". ").next().unwrap_or_default().trim();
    match sentence.char_indices().nth(MAX_SUMMARY_CHARS) {
        Some((end, _)) => format!("{}…", sentence[..end].rsplit_once(' ').map_or(&sentence[..end], |(words, _)| words)),
        None => sentence.to_owned(),
    }
}
