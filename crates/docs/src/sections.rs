//! Splits a page into what describes the member itself and what describes its properties.

use crate::pages::{Block, BlockKind, Page};
use crate::prose::{Prose, Scope, is_note};
use crate::reference::{describes_properties, is_argument_list};
use crate::tree::{ROOT, Tree};

const REFERENCE_WORDS: [&str; 9] =
    ["argument", "attribute", "schema", "parameter", "reference", "propert", "input", "output", "nested"];

#[derive(Default)]
pub struct Sections<'p> {
    /// Before the first section.
    pub introduction: Vec<&'p Block>,
    /// Examples, imports and whatever else upstream has to say, in its order.
    pub body: Vec<&'p Block>,
    /// The sections about properties, each starting with its heading if it has one.
    pub reference: Vec<Vec<&'p Block>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Introduction,
    Body,
    Import,
    Reference,
    /// About Terraform alone. Only its notes are kept.
    Foreign,
}

impl<'p> Sections<'p> {
    pub fn of(page: &'p Page, terraform_name: &str, tree: &Tree) -> Self {
        let mut sections = Self::default();
        let (mut role, mut role_level) = (Role::Introduction, 0);
        for part in page.blocks.chunk_by(|_, next| next.heading().is_none()) {
            let Some((level, text)) = part[0].heading() else {
                sections.introduction.extend(part);
                continue;
            };
            let title = text.replace('`', "").trim().to_lowercase();
            let is_title = role == Role::Introduction
                && (title.contains(terraform_name) || (level == 1 && own_role(&title, 1, tree).is_none()));
            if is_title {
                sections.introduction.extend(&part[1..]);
                continue;
            }
            let has_entries = describes_properties(page, &part[1..], tree);
            let is_inside = level > role_level && role != Role::Introduction;
            let new_role = match own_role(&title, level, tree) {
                Some(Role::Reference) if is_inside && role != Role::Body => None,
                Some(Role::Reference) if is_inside && !has_entries => None,
                None if !is_inside => {
                    let is_named = REFERENCE_WORDS.iter().any(|word| title.contains(word));
                    let is_reference = has_entries && (is_named || !sections.reference.is_empty());
                    Some(if is_reference { Role::Reference } else { Role::Body })
                }
                own => own,
            };
            if let Some(new_role) = new_role {
                (role, role_level) = (new_role, level);
                if role == Role::Reference {
                    sections.reference.push(Vec::new());
                }
            }
            // Some pages go from an example straight on to the arguments.
            let list = part.iter().position(|block| role == Role::Body && is_argument_list(page, block, tree));
            let lead_in =
                list.map(|list| if matches!(part[list - 1].kind, BlockKind::Paragraph) { list - 1 } else { list });
            let (own, arguments) = part.split_at(lead_in.unwrap_or(part.len()));
            sections.add(page, own, role);
            sections.reference.extend((!arguments.is_empty()).then(|| arguments.iter().collect()));
        }
        sections
    }

    fn add(&mut self, page: &Page, part: &'p [Block], role: Role) {
        match (role, self.reference.last_mut()) {
            (Role::Reference, Some(section)) => section.extend(part),
            (Role::Foreign, _) => self.introduction.extend(part.iter().filter(|block| is_note(page.text(block)))),
            _ => self.body.extend(part),
        }
    }
}

/// The role that a heading gives its section by its words alone.
fn own_role(title: &str, level: usize, tree: &Tree) -> Option<Role> {
    let first = title.split([' ', ':']).next().unwrap_or_default();
    let is_block = level > 2 && !tree.named(first).is_empty();
    match first {
        "timeouts" | "timeout" if tree.find(ROOT, "timeouts").is_some() => (level <= 2).then_some(Role::Reference),
        _ if is_block => None,
        "import" | "imports" | "importing" if level <= 2 || title == first => Some(Role::Import),
        "timeouts" | "signature" if title == first => Some(Role::Foreign),
        "example" | "examples" if level <= 2 => Some(Role::Body),
        "argument" | "arguments" | "attribute" | "attributes" => Some(Role::Reference),
        "schema" if title == first => Some(Role::Reference),
        _ if title.starts_with("nested schema") => Some(Role::Reference),
        _ => None,
    }
}

/// One block of a description, rewritten.
pub struct Paragraph {
    /// Its level, if it is a heading.
    pub heading: Option<usize>,
    pub text: String,
}

/// Rewrites blocks, and drops the sentence that leads up to an example which is left out.
pub fn rewrite(page: &Page, blocks: &[&Block], prose: &Prose, scope: Scope) -> Vec<Paragraph> {
    let mut paragraphs: Vec<Paragraph> = Vec::new();
    let mut follows_lead_in = false;
    for block in blocks.iter().filter(|block| !matches!(block.kind, BlockKind::Rule)) {
        let source = page.text(block);
        let heading = block.heading();
        let text = match heading {
            // Pulumi's Registry finds these two sections by their exact titles.
            Some((2, title)) if title.eq_ignore_ascii_case("example usage") => "## Example Usage".to_owned(),
            Some((_, title)) if title.eq_ignore_ascii_case("import") => "## Import".to_owned(),
            _ if source.starts_with("<!--") && source.ends_with("-->") => continue,
            // It is about the page's place on Terraform's website.
            _ if source.starts_with("Use the navigation") && !source.trim_end_matches('.').contains('.') => continue,
            _ => prose.rewrite(source, scope),
        };
        if !text.is_empty() {
            paragraphs.push(Paragraph { heading: heading.map(|(level, _)| level), text });
        } else if follows_lead_in && matches!(block.kind, BlockKind::Code) {
            paragraphs.pop();
        }
        follows_lead_in = matches!(block.kind, BlockKind::Paragraph) && source.ends_with(':') && !is_note(source);
    }
    paragraphs
}

/// Joins paragraphs, without the headings that have nothing under them.
pub fn join(paragraphs: Vec<Paragraph>) -> String {
    let mut kept: Vec<Paragraph> = Vec::new();
    for paragraph in paragraphs.into_iter().rev() {
        let has_content = |level| kept.last().is_some_and(|next| next.heading.is_none_or(|next| next > level));
        if paragraph.heading.is_none_or(has_content) {
            kept.push(paragraph);
        }
    }
    kept.into_iter().rev().map(|paragraph| paragraph.text).collect::<Vec<_>>().join("\n\n")
}
