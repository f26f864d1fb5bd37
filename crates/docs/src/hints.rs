//! Gathers what the pages show about types, before any name is decided.

use std::collections::BTreeMap;

use codegen::Literal;
use model::Hints;
use rayon::prelude::*;
use terraform::schema::ProviderSchema;

use crate::member::MemberKind;
use crate::pages::{BlockKind, Page, assign};
use crate::reference::Entry;

/// tfplugindocs once listed every `id` as optional, with these words.
const GENERATED_ID: &str = "The ID of this resource.";

pub fn gather(pages: &[Page], schema: &ProviderSchema, prefix: &str) -> Hints {
    let mut hints = Hints::new();
    let examples = pages.par_iter().flat_map_iter(|page| &page.examples);
    for (member, path, literal) in examples.flat_map_iter(|example| codegen::literals(&example.hcl)).collect::<Vec<_>>()
    {
        let own = hints.entry(member).or_default();
        match literal {
            Literal::Fraction => _ = own.fractions.insert(path),
            Literal::Large => _ = own.large.insert(path),
            Literal::LookupId => own.takes_id = true,
        }
    }
    let resources = schema.resources.keys().map(|name| (MemberKind::Resource, name.as_str()));
    let data_sources = schema.data_sources.keys().map(|name| (MemberKind::DataSource, name.as_str()));
    let assigned = assign(pages, data_sources.clone().chain(resources.clone()), prefix);
    // The resource's page comes last, and so has the last word.
    for (kind, name) in data_sources.chain(resources) {
        let Some(page) = assigned.get(&(kind, name)).map(|&index| &pages[index]) else { continue };
        let (own, entries) = (hints.entry(name.to_owned()).or_default(), entries(page));
        own.takes_id |= kind == MemberKind::DataSource && entries.iter().any(is_id_argument);
        own.entries.extend(unambiguous(&entries));
    }
    hints
}

/// A list item that names a field.
struct Listed<'p> {
    name: String,
    written: &'p str,
    /// The heading above it, in lower case.
    section: String,
    /// Not inside another item, and with no paragraph such as "The `filter` block supports" before it.
    is_top: bool,
}

fn entries(page: &Page) -> Vec<Listed<'_>> {
    let (mut found, mut section, mut is_first_list) = (Vec::new(), String::new(), true);
    for block in &page.blocks {
        if let Some((_, title)) = block.heading() {
            (section, is_first_list) = (title.to_lowercase(), true);
        }
        let BlockKind::List(items) = &block.kind else { continue };
        let top: Vec<Entry> = items.iter().map(|item| Entry::of_item(page, item, block.range.end)).collect();
        let mut waiting: Vec<(&Entry, bool)> = top.iter().map(|entry| (entry, is_first_list)).collect();
        while let Some((entry, is_top)) = waiting.pop() {
            for path in &entry.paths {
                let (name, is_top) = (path.last().cloned().unwrap_or_default(), is_top && path.len() == 1);
                found.push(Listed { name, written: entry.written(), section: section.clone(), is_top });
            }
            waiting.extend(entry.children.iter().map(|child| (child, false)));
        }
        is_first_list = false;
    }
    found
}

fn is_id_argument(entry: &Listed) -> bool {
    let lists_arguments = entry.section.starts_with("argument") || matches!(&*entry.section, "optional" | "required");
    entry.name == "id" && entry.is_top && lists_arguments && !entry.written.ends_with(GENERATED_ID)
}

fn unambiguous(entries: &[Listed]) -> impl Iterator<Item = (String, String)> {
    let mut by_name: BTreeMap<&str, Option<&str>> = BTreeMap::new();
    for entry in entries {
        let text = by_name.entry(&entry.name).or_insert(Some(entry.written));
        *text = text.filter(|text| *text == entry.written);
    }
    by_name.into_iter().filter_map(|(name, text)| Some((name.to_owned(), text?.to_owned())))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn of_page(text: &str) -> model::MemberHints {
        let schema = serde_json::from_value(json!({"data_source_schemas": {"acme_disk": {}}})).unwrap();
        let page = Page::parse(MemberKind::DataSource, "d/disk.md".into(), text.into());
        gather(&[page], &schema, "acme").remove("acme_disk").unwrap()
    }

    #[test]
    fn id_is_an_argument_only_where_the_page_or_an_example_says_so() {
        for (text, takes_id) in [
            ("## Argument Reference\n\n* `id` - (Optional) The disk.", true),
            ("## Schema\n\n### Optional\n\n- `id` (String) The disk.", true),
            ("```hcl\ndata \"acme_disk\" \"a\" {\n  id = var.disk\n}\n```", true),
            ("## Attributes Reference\n\n* `id` - The disk.", false),
            ("### Optional\n\n- **id** (String) The ID of this resource.", false),
            ("## Arguments\n\n* `filter` - A filter.\n\nIt supports:\n\n* `id` - (Optional) The image.", false),
        ] {
            assert_eq!(of_page(text).takes_id, takes_id, "{text}");
        }
    }

    #[test]
    fn an_entry_is_kept_only_if_its_name_has_no_other() {
        let hints = of_page("* `size` - In bytes.\n* `cache` - A block.\n  * `size` - In GB.");
        assert_eq!(hints.entries.keys().collect::<Vec<_>>(), ["cache"]);
    }
}
