//! Writes the descriptions into the package model: each member in parallel, then all of them in order.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap};

use codegen::examples::{Converter, Minimal};
use mapping::Mapping;
use model::{Package, Property, Shape, Token, markup};
use rayon::prelude::*;
use terraform::schema::ProviderSchema;

use crate::examples::{self, convert};
use crate::member::{Member, MemberKind, members};
use crate::pages::{Page, assign};
use crate::prose::{Links, Names, Prose, Scope, example_key};
use crate::reference::{Described, Reference};
use crate::sections::{Paragraph, Sections};
use crate::summary::{Coverage, Summary};
use crate::tree::{ROOT, Tree};
use crate::{Attached, UpstreamDocs, allowed, reference, sections};

/// Whose description a text is.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Owner {
    Member(Token),
    Type(Token),
    Config,
}

/// The property's name is `None` for the owner's own description.
type Change = (Owner, Option<String>, String);

pub fn attach(docs: &UpstreamDocs, package: &mut Package, mapping: &Mapping, schema: &ProviderSchema) -> Attached {
    for_each_text(package, |text| {
        *text = docs.edits.apply(None, std::mem::take(text));
        if let Cow::Owned(defused) = markup::defuse(text) {
            *text = defused;
        }
    });
    let (changes, attached) = describe(docs, package, mapping, schema);
    // Backwards, so that of several members that share a type the first has the last word.
    for (owner, property, text) in changes.into_iter().rev() {
        if let Some(description) = description_mut(package, &owner, property.as_deref()) {
            *description = text;
        }
    }
    attached
}

fn describe(
    docs: &UpstreamDocs,
    package: &Package,
    mapping: &Mapping,
    schema: &ProviderSchema,
) -> (Vec<Change>, Attached) {
    let provider = Token::provider(&package.name);
    let members = members(package, mapping, &provider);
    let pages = &docs.pages;
    let assigned = assign(pages, members.iter().map(|member| (member.kind, member.terraform)), &docs.prefix);
    let page_of = |member: &Member| assigned.get(&(member.kind, member.terraform)).copied();
    let used: BTreeSet<usize> = members.iter().filter_map(page_of).collect();
    let converter = (!docs.skip_examples && !pages.is_empty()).then(|| Converter::new(package, mapping, schema));
    let (converted, examples): (Vec<_>, Vec<_>) =
        pages.par_iter().map(|page| convert(package, page, converter.as_ref())).unzip();

    let (names, links) = (Names::new(package, mapping, &members), Links::new(&docs.prefix, docs.address.as_deref()));
    let no_examples = HashMap::new();
    let minimal = converter.as_ref().map(|_| Minimal::new(package, 1));
    let mut sharing: HashMap<usize, Vec<&Token>> = HashMap::new();
    for member in &members {
        page_of(member).into_iter().for_each(|page| sharing.entry(page).or_default().push(member.token));
    }
    let lacks_example = |member: &Member| {
        let is_shown = page_of(member).is_some_and(|page| converted[page].in_every_language.contains(member.token));
        member.kind.is_declared() && !is_shown
    };
    let describer = |member| {
        let page = page_of(member);
        let examples = page.map_or(&no_examples, |page| &converted[page].choosers);
        Describer {
            member,
            minimal: minimal.as_ref().filter(|_| lacks_example(member)),
            prose: Prose {
                names: &names,
                links: &links,
                resource: (member.kind == MemberKind::Resource).then_some(member.token),
                page: page.map(|page| &pages[page]),
                sharing_page: page.map_or(&[], |page| &sharing[&page]),
                examples,
            },
        }
    };
    let describe = |member| {
        describer(member).describe(&member.tree(package, mapping, schema), Owner::Member(member.token.clone()))
    };
    let (changes, coverage): (Vec<_>, Vec<_>) = members.par_iter().map(describe).unzip();
    // The `config` module repeats the provider's settings, with types of its own.
    let settings = Tree::new(package, mapping, &mapping.config, &package.config);
    let (config, _) = describer(&members[0]).describe(&settings, Owner::Config);

    let unused = (0..pages.len()).filter(|page| !used.contains(page)).map(|page| pages[page].file.clone());
    let mut summary = Summary::new(package, pages.len(), unused.collect(), coverage, examples);
    let with_minimal = members.iter().filter(|member| minimal.is_some() && lacks_example(member));
    summary.note_minimal_examples(with_minimal.map(|member| member.token.to_string()).collect());
    let example_of = |member: &Member| {
        Some((member.token.to_string(), converted[page_of(member)?].first_showing.get(member.token)?.clone()))
    };
    let sources = converter.map(|converter| converter.sources(members.iter().filter_map(example_of).collect()));
    (changes.into_iter().flatten().chain(config).collect(), Attached { summary, examples: sources.unwrap_or_default() })
}

struct Describer<'a> {
    member: &'a Member<'a>,
    /// Set for a resource whose page has no example of it in some language.
    minimal: Option<&'a Minimal<'a>>,
    prose: Prose<'a>,
}

impl Describer<'_> {
    fn describe(&self, tree: &Tree, owner: Owner) -> (Vec<Change>, Coverage) {
        let scope = Scope { tree, node: ROOT, subject: None, kind: self.member.kind };
        let (description, reference) = match self.prose.page {
            Some(page) => {
                let sections = Sections::of(page, self.member.terraform, tree);
                let reference = reference::read(page, &sections.reference, tree);
                (self.overview(page, &sections, &reference, scope), reference)
            }
            None => (self.prose.rewrite(self.member.description, scope), Reference::default()),
        };
        let description = match self.minimal {
            Some(minimal) => examples::with_minimal(&description, self.member.token, minimal),
            None => description,
        };
        let mut changes = vec![(owner.clone(), None, description)];
        let mut undescribed = BTreeSet::new();
        for place in tree.places() {
            let property = tree.slot(place).property;
            let markdown = combine(&property.description, reference.properties.get(&place));
            let text = self.prose.rewrite(&markdown, Scope { node: place.node, subject: Some(place), ..scope });
            if text.is_empty() {
                undescribed.insert(place);
            }
            let text = allowed::mention(text, &property.allowed);
            if text != property.description {
                let owner =
                    tree.nodes[place.node].token.map_or_else(|| owner.clone(), |token| Owner::Type(token.clone()));
                changes.push((owner, Some(property.name.clone()), text));
            }
        }
        (changes, Coverage::of(self.member, self.prose.page, tree, &reference, &undescribed))
    }

    fn overview(&self, page: &Page, sections: &Sections, reference: &Reference, scope: Scope) -> String {
        let paragraph = |text: &str| Paragraph { heading: None, text: self.prose.rewrite(text, scope) };
        let mut paragraphs = sections::rewrite(page, &sections.introduction, &self.prose, scope);
        let is_bare = paragraphs.iter().all(|paragraph| paragraph.text.starts_with('>'));
        // A provider's page is seldom made from its description in the export, as a resource's is.
        if is_bare || self.member.kind == MemberKind::Provider {
            let summary = if is_bare { page.summary.as_str() } else { "" };
            let own = [self.member.description, summary].into_iter().find(|text| !text.is_empty());
            let own = paragraph(own.unwrap_or_default());
            paragraphs.retain(|paragraph| !own.text.contains(&paragraph.text));
            paragraphs.insert(0, own);
        }
        paragraphs.extend(reference.notes.iter().map(|note| paragraph(note)));
        paragraphs.extend(sections::rewrite(page, &sections.body, &self.prose, scope));
        for (heading, texts) in &reference.asides {
            let title = heading.heading().map(|(_, title)| format!("## {title}")).unwrap_or_default();
            paragraphs.push(Paragraph { heading: Some(2), ..paragraph(&title) });
            paragraphs.extend(texts.iter().map(|text| paragraph(text)));
        }
        paragraphs.retain(|paragraph| !paragraph.text.is_empty());
        sections::join(paragraphs)
    }
}

/// The page's text is the fuller as a rule, but the export's is sure to be about this very property.
fn combine<'a>(exported: &'a str, described: Option<&Described>) -> Cow<'a, str> {
    let Some(Described { text, is_inferred, is_generated, notes }) = described else { return exported.into() };
    if notes.is_empty() && text == exported {
        return exported.into();
    }
    let squeezed = example_key(exported);
    let is_in_export = |text: &str| squeezed.contains(&example_key(text));
    let keeps_export = !exported.is_empty()
        && (*is_inferred || is_in_export(text) || (*is_generated && !example_key(text).contains(&squeezed)));
    let mut combined = if keeps_export { exported.trim_end() } else { text }.to_owned();
    let mut in_list = false;
    for note in notes.iter().filter(|note| !keeps_export || !is_in_export(note)) {
        let is_item = note.starts_with("* ") || note.starts_with("- ");
        combined.extend([if in_list && is_item { "\n" } else { "\n\n" }, note]);
        in_list = is_item;
    }
    combined.into()
}

fn description_mut<'a>(package: &'a mut Package, owner: &Owner, property: Option<&str>) -> Option<&'a mut String> {
    let (own, properties): (Option<&mut String>, &mut [Property]) = match owner {
        Owner::Config => (None, &mut package.config),
        Owner::Type(token) => match &mut package.types.get_mut(token)?.shape {
            Shape::Object(object) => (None, &mut object.properties),
            Shape::Enum(_) => return None,
        },
        Owner::Member(token) if package.functions.contains_key(token) => {
            let function = package.functions.get_mut(token)?;
            if property.is_none() {
                return Some(&mut function.description);
            }
            (None, function.properties_mut())
        }
        Owner::Member(token) => {
            let resource = package.resources.get_mut(token).unwrap_or(&mut package.provider);
            (Some(&mut resource.description), &mut resource.properties)
        }
    };
    let Some(name) = property else { return own };
    properties.iter_mut().find(|property| property.name == name).map(|property| &mut property.description)
}

/// Every description and deprecation message that came from the export.
fn for_each_text(package: &mut Package, change: impl Fn(&mut String) + Sync) {
    let texts = |description: &mut String, deprecation: &mut Option<String>| {
        std::iter::once(description).chain(deprecation).filter(|text| !text.is_empty()).for_each(&change);
    };
    let properties = |properties: &mut [Property]| {
        properties.iter_mut().for_each(|property| texts(&mut property.description, &mut property.deprecation));
    };
    properties(&mut package.config);
    for resource in package.resources.values_mut().chain([&mut package.provider]) {
        texts(&mut resource.description, &mut resource.deprecation);
        properties(&mut resource.properties);
    }
    for function in package.functions.values_mut() {
        texts(&mut function.description, &mut function.deprecation);
        properties(function.properties_mut());
    }
    for named in package.types.values_mut() {
        texts(&mut named.description, &mut None);
        if let Shape::Object(object) = &mut named.shape {
            properties(&mut object.properties);
        }
    }
}
