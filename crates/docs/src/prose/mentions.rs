//! Turns the Terraform names in a text into each language's spelling.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::OnceLock;

use codegen::examples::glossary::Glossary;
use mapping::Mapping;
use model::{Package, Token, Type};

use crate::member::{Member, MemberKind};
use crate::pages::kind_of_folder;
use crate::spelling;
use crate::spelling::Spelled;
use crate::tree::{Place, ROOT, Tree, split_path};

/// What a sentence says just before values, which stay as they are even if a property has the same name.
const VALUE_CUES: [&str; 12] = [
    "values",
    "values are",
    "values include",
    "options are",
    " is",
    " be",
    "set to",
    "equal to",
    "defaults to",
    "can be one of",
    "must be one of",
    "be either",
];

/// The names that any text of the package may mention.
pub struct Names<'a> {
    pub package: &'a Package,
    members: HashMap<(MemberKind, &'a str), (&'a Member<'a>, OnceLock<Spelled>)>,
    settings: Tree<'a>,
    pub glossary: Glossary<'a>,
}

/// Where a text stands, which decides what a property's name means in it.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub tree: &'a Tree<'a>,
    pub node: usize,
    /// The property that the text describes.
    pub subject: Option<Place>,
    /// A data source's page means the data source by a name that a resource has too.
    pub kind: MemberKind,
}

impl<'a> Names<'a> {
    pub fn new(package: &'a Package, mapping: &'a Mapping, members: &'a [Member<'a>]) -> Self {
        // Of two tokens for one Terraform name, the deprecated one yields.
        let is_deprecated = |token| {
            package.resources.get(token).is_some_and(|resource| resource.deprecation.is_some())
                || package.functions.get(token).is_some_and(|function| function.deprecation.is_some())
        };
        let mut ranked: Vec<&Member> = members.iter().collect();
        ranked.sort_by_key(|member| !is_deprecated(member.token));
        let members = ranked.into_iter().map(|member| ((member.kind, member.terraform), (member, OnceLock::new())));
        let settings = Tree::new(package, mapping, &mapping.config, &package.provider.properties);
        Self { package, members: members.collect(), settings, glossary: Glossary::new(package, mapping) }
    }

    pub fn resource(&self, terraform_name: &str) -> Option<&'a Token> {
        self.members.get(&(MemberKind::Resource, terraform_name)).map(|(member, _)| member.token)
    }

    fn member(&self, text: &str, page: MemberKind) -> Option<Spelled> {
        let stated = text.split_once('.').and_then(|(keyword, name)| Some((MemberKind::of_keyword(keyword)?, name)));
        let (name, kinds) = match stated {
            Some((kind, name)) => (name, [kind; 4]),
            None => (text, [page, MemberKind::Resource, MemberKind::DataSource, MemberKind::Ephemeral]),
        };
        let (member, spelled) = kinds.iter().find_map(|kind| self.members.get(&(*kind, name)))?;
        name.contains('_').then(|| spelled.get_or_init(|| spelling::qualified(self.package, member.token)).clone())
    }

    fn spell(&self, text: &str, scope: Scope, after: &str) -> Option<Spelled> {
        let follows = |word| after.trim_start().starts_with(word);
        let kind = if follows("resource") { MemberKind::Resource } else { scope.kind };
        let kind = if follows("data source") || follows("datasource") { MemberKind::DataSource } else { kind };
        let kind = if follows("ephemeral") { MemberKind::Ephemeral } else { kind };
        let kind = linked_kind(after).unwrap_or(kind);
        let (name, value) = text.split_at(text.find(" =").or(text.find('=')).unwrap_or(text.len()));
        let path = split_path(name).filter(|_| !value.contains(['<', '>', '&', '`', '|', '\n']))?;
        let setting = || self.settings.walk(ROOT, &path).filter(|_| name.contains('_')).map(|_| ROOT);
        let spelled = match start_of(&path, scope) {
            Some(node) => spell_path(scope.tree, node, &path, name),
            None => self.member(name, kind).or_else(|| spell_path(&self.settings, setting()?, &path, name)),
        };
        Some(spelled?.map(|spelling| spelling + value))
    }
}

/// The kind of the page that a link leads to, from what follows its label.
fn linked_kind(after: &str) -> Option<MemberKind> {
    let (address, _) = after.strip_prefix("](")?.split_once(')')?;
    kind_of_folder(address.rsplit('/').nth(1)?)
}

/// The nearest node from which the path leads somewhere, else any, if all of them agree on its Pulumi name.
fn start_of(path: &[&str], Scope { tree, node, subject, .. }: Scope) -> Option<usize> {
    let inner = subject.and_then(|subject| tree.slot(subject).child);
    let mut near = std::iter::once(node).chain(inner).chain(tree.outwards(node));
    near.find(|node| tree.walk(*node, path).is_some()).or_else(|| {
        let mut far = tree.named(path[0]).iter().filter(|place| tree.walk(place.node, path).is_some());
        let first = far.next()?;
        far.all(|other| tree.slot(*other).property.name == tree.slot(*first).property.name).then_some(first.node)
    })
}

/// An index stays only where Pulumi has a list: a block of at most one element has none.
fn spell_path(tree: &Tree, mut node: usize, path: &[&str], mut written: &str) -> Option<Spelled> {
    let mut spelled = Spelled::default();
    for (position, name) in path.iter().enumerate() {
        let slot = tree.slot(tree.find(node, name)?);
        written = written.strip_prefix(name)?;
        let (gap, rest) = written.split_at(path.get(position + 1).map_or(Some(written.len()), |n| written.find(n))?);
        let index = gap.trim_matches(['.', '[', ']']);
        let is_list = matches!(slot.property.ty, Type::Array(_)) && !index.is_empty() && index != "#";
        let index = if is_list { format!("[{index}]") } else { String::new() };
        for (text, name) in spelled.iter_mut().zip(spelling::property(slot.property)) {
            text.extend([if position == 0 { "" } else { "." }, &name, &index]);
        }
        (node, written) = (slot.child.unwrap_or(node), rest);
    }
    Some(spelled)
}

/// The words and dotted paths with an underscore in a range of plain text, where they stand free.
pub fn words(text: &str, range: Range<usize>) -> Vec<Range<usize>> {
    let is_part = |letter: char| letter.is_ascii_alphanumeric() || letter == '_' || letter == '\\';
    let mut words = Vec::new();
    let mut start = if text[range.clone()].contains('_') { range.start } else { range.end };
    while let Some(skipped) = text[start..range.end].find(is_part) {
        start += skipped;
        let path = text[start..range.end].split(|letter| !is_part(letter) && letter != '.').next().unwrap_or_default();
        let end = start + path.trim_end_matches('.').len();
        let after = text[end..].trim_start_matches(['.', ',', ':', ';', ')', ']', '*']);
        let is_free = (start == 0 || text[..start].ends_with([' ', '\n', '(', '[', '*']))
            && (after.is_empty() || after.starts_with([' ', '\n']) || text[end..].starts_with("]("));
        if is_free && text[start..end].contains('_') {
            words.push(start..end);
        }
        start = end;
    }
    words
}

/// The span for each of the code spans and words that names a property or a member.
pub fn translate(text: &str, found: &[Range<usize>], names: &Names, scope: Scope) -> Vec<(Range<usize>, String)> {
    let is_enumeration = |a: &Range<usize>, b: &Range<usize>| {
        let gap = text.get(a.end..b.start).unwrap_or(".").trim_matches([' ', '\n', ',', '/', '|']);
        matches!(gap, "" | "or" | "and")
    };
    let mut spans = Vec::new();
    for run in found.chunk_by(is_enumeration) {
        let before = text[..run[0].start].trim_end_matches([' ', '\n', ':', '*']).as_bytes();
        let ends_with = |cue: &&str| {
            before
                .len()
                .checked_sub(cue.len())
                .is_some_and(|start| before[start..].eq_ignore_ascii_case(cue.as_bytes()))
        };
        let is_one_word = !text[run[0].clone()].contains('_');
        if VALUE_CUES.iter().any(ends_with) || (is_one_word && ["default", "value"].iter().any(ends_with)) {
            continue;
        }
        let spell = |range: &Range<usize>| {
            let written = &text[range.clone()];
            let quote = if written.starts_with('`') { "`" } else { "" };
            let name = written.trim_matches('`').trim().replace("\\_", "_");
            let spelled = names.spell(&name, scope, &text[range.end..])?;
            Some((
                range.clone(),
                spelling::span(names.package, &spelled.map(|spelling| format!("{quote}{spelling}{quote}"))),
            ))
        };
        let known: Vec<_> = run.iter().filter_map(spell).collect();
        // Among words that mostly name nothing, one that does is a coincidence.
        if known.len() * 2 > run.len() || run.iter().all(|range| text[range.clone()].contains('_')) {
            spans.extend(known);
        }
    }
    spans
}
