//! Which page documents which member.

use std::collections::{HashMap, HashSet};

use super::{Page, stem};
use crate::member::MemberKind;

/// Old providers start their file names with the kind of page.
const KIND_PREFIXES: [&str; 3] = ["datasource_", "data_source_", "resource_"];
const MIN_LIKENESS: f64 = 0.9;

/// The Terraform names that a page may be about.
type Evidence<'a> = &'a dyn Fn(&Page) -> Vec<String>;

/// The index of each member's page, by the member's kind and Terraform name.
pub fn assign<'m>(
    pages: &[Page],
    members: impl Iterator<Item = (MemberKind, &'m str)>,
    prefix: &str,
) -> HashMap<(MemberKind, &'m str), usize> {
    let known: HashMap<(MemberKind, String), &str> =
        members.map(|(kind, name)| ((kind, name.to_owned()), name)).collect();
    let plain = |page: &Page| {
        let name = stem(&page.file).replace('-', "_").to_lowercase();
        KIND_PREFIXES.iter().find_map(|kind| name.strip_prefix(kind)).unwrap_or(&name).to_owned()
    };
    // From the surest evidence to the weakest: titles are often left over from a copied page.
    let evidence: [Evidence; 4] = [
        &|page| {
            vec![if page.kind == MemberKind::Provider {
                "provider".into()
            } else {
                format!("{prefix}_{}", stem(&page.file))
            }]
        },
        &|page| vec![stem(&page.file).to_owned(), format!("{prefix}_{}", plain(page)), plain(page)],
        &|page| page.names_in_headings().filter(|name| name.contains('_')).map(str::to_owned).collect(),
        &|page| {
            let declared = page.examples.iter().flat_map(|example| example.hcl.split('"'));
            let own = declared.filter_map(|name| Some((name, name.strip_prefix(prefix)?.strip_prefix('_')?)));
            let alike = own.filter(|(_, short)| strsim::jaro_winkler(short, &plain(page)) >= MIN_LIKENESS);
            alike.map(|(name, _)| name.to_owned()).collect()
        },
    ];
    let mut assigned = HashMap::new();
    for names in evidence {
        let taken: HashSet<usize> = assigned.values().copied().collect();
        for (index, page) in pages.iter().enumerate().filter(|(index, _)| !taken.contains(index)) {
            for name in names(page).into_iter().filter_map(|name| known.get(&(page.kind, name))) {
                assigned.entry((page.kind, *name)).or_insert(index);
            }
        }
    }
    assigned
}
