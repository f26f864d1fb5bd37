//! What the templates of the home page and a member's page show. A field whose name ends in `html` is already escaped.

use std::collections::BTreeMap;

use codegen::Target;
use model::markup::CHOOSER_START;
use model::{Package, Presence, Signature};
use serde::Serialize;

use super::catalog::{Catalog, Page};
use super::properties::{Builder, Node, PropertyView, TypeView};
use super::{html, installation};
use crate::install::Install;
use crate::{examples, install};

/// What is around every page.
#[derive(Serialize)]
pub struct Frame<'a> {
    package: &'a str,
    path: &'a str,
    /// Leads from this page to the top of the site.
    root: String,
    languages: Vec<Choice>,
    installation_path: &'static str,
}

#[derive(Serialize)]
struct Choice {
    code: &'static str,
    title: &'static str,
}

impl<'a> Frame<'a> {
    pub fn new(package: &'a Package, path: &'a str) -> Self {
        let choice = |target: Target| Choice { code: target.reference().site_code, title: target.reference().title };
        Self {
            package: install::display_name(package),
            path,
            root: "../".repeat(path.matches('/').count()),
            languages: Target::of(package).map(choice).collect(),
            installation_path: installation::PATH,
        }
    }
}

#[derive(Serialize)]
pub struct HomeView<'a> {
    frame: Frame<'a>,
    title: &'a str,
    summary: &'a str,
    installs: Vec<(&'static str, &'a str)>,
    overview_html: String,
    provider_path: &'a str,
    lists: Vec<List<'a>>,
}

#[derive(Serialize)]
struct List<'a> {
    id: &'static str,
    title: &'static str,
    count: usize,
    groups: BTreeMap<&'a str, Vec<&'a Page>>,
}

impl<'a> HomeView<'a> {
    pub fn new(frame: Frame<'a>, installs: &'a [Install], catalog: &'a Catalog) -> Self {
        let list = |(kind, id, title)| {
            let mut groups: BTreeMap<&str, Vec<&Page>> = BTreeMap::new();
            for page in catalog.pages.iter().filter(|page| page.kind == kind) {
                groups.entry(&page.group).or_default().push(page);
            }
            (!groups.is_empty()).then(|| List { id, title, count: groups.values().map(Vec::len).sum(), groups })
        };
        let kinds = [("resource", "resources", "Resources"), ("function", "functions", "Functions")];
        Self {
            frame,
            title: "Overview",
            summary: catalog.package.metadata.description.as_deref().unwrap_or_default(),
            installs: installs
                .iter()
                .map(|install| (install.target.reference().site_code, install.command.as_str()))
                .collect(),
            overview_html: html::render(&catalog.package.provider.description, catalog, ""),
            provider_path: &catalog.pages[0].path,
            lists: kinds.into_iter().filter_map(list).collect(),
        }
    }
}

#[derive(Serialize)]
pub struct MemberView<'a> {
    frame: Frame<'a>,
    title: &'a str,
    summary: &'a str,
    kind: &'static str,
    noun: &'static str,
    is_provider: bool,
    name_html: &'a str,
    token: &'a str,
    terraform: &'a str,
    deprecation: Option<&'a str>,
    deprecation_html: String,
    description_html: String,
    inputs: Vec<PropertyView<'a>>,
    outputs: Vec<PropertyView<'a>>,
    /// Of a provider function.
    returns_html: Option<String>,
    types: Vec<TypeView<'a>>,
    import_html: String,
    #[serde(skip)]
    pub nodes: Vec<Node<'a>>,
}

impl<'a> MemberView<'a> {
    pub fn new(frame: Frame<'a>, page: &'a Page, catalog: &'a Catalog) -> Self {
        let package = catalog.package;
        let (description, deprecation, properties, returns) = match package.functions.get(&page.token) {
            Some(function) => {
                let returns = match &function.signature {
                    Signature::Positional { returns, .. } => Some(returns),
                    Signature::Named { .. } => None,
                };
                (&function.description, &function.deprecation, function.properties(), returns)
            }
            None => {
                let resource = package.resources.get(&page.token).unwrap_or(&package.provider);
                (&resource.description, &resource.deprecation, &resource.properties[..], None)
            }
        };
        let (is_provider, is_resource) = (page.kind == "provider", page.kind == "resource");
        let whole = match description {
            // The rest is on the home page.
            _ if is_provider => description.split("\n\n").next().unwrap_or_default().to_owned(),
            // A schema that was made without upstream's docs has no examples.
            _ if is_resource && !description.contains(CHOOSER_START) => {
                examples::with_minimal(description, &page.token, &catalog.minimal)
            }
            _ => description.clone(),
        };
        let (text, import) = whole.split_once("\n## Import\n").unwrap_or((&whole, ""));
        let mut builder = Builder::new(catalog, &frame.root, &page.token, properties);
        let (mut inputs, outputs): (Vec<_>, Vec<_>) =
            properties.iter().partition(|found| found.input != Presence::Absent);
        inputs.sort_by_key(|property| property.input != Presence::Required);
        let inputs = inputs.into_iter().map(|input| builder.property(input)).collect();
        let id = (is_resource && properties.iter().all(|property| property.name != "id")).then(|| builder.id());
        Self {
            title: &page.name,
            summary: &page.summary,
            kind: page.kind,
            noun: page.noun,
            is_provider,
            name_html: &page.name_html,
            token: page.token.as_str(),
            terraform: &page.terraform,
            deprecation: deprecation.as_deref(),
            deprecation_html: html::deprecation(deprecation.as_deref(), text),
            description_html: builder.markdown(text),
            inputs,
            outputs: id.into_iter().chain(outputs.into_iter().map(|output| builder.property(output))).collect(),
            returns_html: returns.map(|ty| builder.returns(ty)),
            types: builder.types(),
            import_html: builder.markdown(import),
            nodes: builder.nodes,
            frame,
        }
    }
}
