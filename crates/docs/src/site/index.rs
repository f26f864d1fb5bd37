//! The two scripts that the navigation and the search read. `data.d.ts`, among the templates, describes them.

use std::collections::HashMap;

use base::{Context, Result};
use model::Package;
use serde::Serialize;

use super::catalog::{Catalog, Page};
use super::properties::Node;
use super::settings;
use crate::spelling::{self, Spelled};

/// One text for every language, or one for each of the package's.
#[derive(Serialize, Clone)]
#[serde(untagged)]
enum Texts {
    Same(String),
    Each(Vec<String>),
}

impl Texts {
    fn new(package: &Package, spelled: &Spelled) -> Self {
        let texts: Vec<String> = spelling::shown(package, spelled).map(|(_, text)| text.to_owned()).collect();
        if texts.iter().all(|text| *text == spelled[0]) { Self::Same(spelled[0].clone()) } else { Self::Each(texts) }
    }
}

#[derive(Serialize)]
struct Member<'a> {
    path: &'a str,
    name: Texts,
    kind: &'static str,
    group: Texts,
    token: &'a str,
    terraform: &'a str,
    summary: Texts,
}

/// Every page loads it.
pub fn members(catalog: &Catalog) -> Result<Vec<u8>> {
    let package = catalog.package;
    let member = |page: &'_ Page| {
        serde_json::json!(Member {
            path: &page.path,
            name: Texts::new(package, &page.names),
            kind: page.kind,
            group: Texts::new(package, &page.groups),
            token: page.token.as_str(),
            terraform: &page.address,
            summary: Texts::new(package, &page.summaries),
        })
    };
    let mut variables = Vec::new();
    for setting in &package.provider.properties {
        let (anchor, name) = (format!("p-{}", setting.name), Texts::new(package, &spelling::property(setting)));
        variables.extend(settings::variables(setting).into_iter().map(|it| (it, anchor.clone(), name.clone())));
    }
    let members: Vec<_> = catalog.pages.iter().map(member).collect();
    Ok([script("members", &members)?, script("variables", &variables)?].concat())
}

/// Only a search loads it. Most names recur in many members, so each is listed once.
pub fn properties(package: &Package, pages: &[Vec<Node>]) -> Result<Vec<u8>> {
    #[derive(Serialize, Default)]
    struct Index<'a> {
        names: Vec<(&'a str, &'a str, Texts)>,
        pages: Vec<Vec<Vec<usize>>>,
    }
    let (mut index, mut positions) = (Index::default(), HashMap::new());
    for nodes in pages {
        let mut page = Vec::new();
        for node in nodes {
            let mut numbers = Vec::new();
            for entry in node {
                let position = positions.entry((entry.wire, entry.terraform, &entry.names)).or_insert_with(|| {
                    index.names.push((entry.wire, entry.terraform, Texts::new(package, &entry.names)));
                    index.names.len() - 1
                });
                numbers.extend([*position, entry.child]);
            }
            page.push(numbers);
        }
        index.pages.push(page);
    }
    script("properties", &index)
}

fn script(name: &str, data: &impl Serialize) -> Result<Vec<u8>> {
    Ok(format!("window.{name} = {};\n", serde_json::to_string(data).context("cannot write the index")?).into_bytes())
}
