//! What the site's templates show. A field whose name ends in `html` is already escaped.

use std::collections::{BTreeMap, HashSet};

use codegen::Target;
use handlebars::html_escape;
use model::{Package, Presence, Property, Shape, Signature, Token, Type};
use serde::Serialize;

use super::catalog::{Catalog, Page};
use super::html;
use super::html::by_language;
use crate::install::Install;
use crate::{install, spelling};

/// What is around every page.
#[derive(Serialize)]
pub struct Frame<'a> {
    package: &'a str,
    path: &'a str,
    /// Leads from this page to the top of the site.
    root: String,
    languages: Vec<Choice>,
}

#[derive(Serialize)]
struct Choice {
    code: &'static str,
    title: &'static str,
}

impl<'a> Frame<'a> {
    pub fn new(package: &'a Package, path: &'a str) -> Self {
        let languages = Target::of(package)
            .map(|target| Choice { code: target.reference().site_code, title: target.reference().title })
            .collect();
        Self { package: install::display_name(package), path, root: "../".repeat(path.matches('/').count()), languages }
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
    name_html: String,
    token: &'a str,
    terraform: &'a str,
    deprecation: Option<&'a str>,
    description_html: String,
    inputs: Vec<PropertyView<'a>>,
    outputs: Vec<PropertyView<'a>>,
    /// Of a provider function.
    returns_html: Option<String>,
    types: Vec<TypeView<'a>>,
    import_html: String,
}

#[derive(Serialize)]
struct TypeView<'a> {
    id: String,
    name_html: String,
    description_html: String,
    properties: Vec<PropertyView<'a>>,
    values: Vec<(String, String)>,
}

#[derive(Serialize)]
struct PropertyView<'a> {
    /// Only the first property of a name on a page has the plain name, to which the search leads.
    id: String,
    name_html: String,
    type_html: String,
    badges: Vec<&'static str>,
    deprecation: Option<&'a str>,
    description_html: String,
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
                (function.description.as_str(), &function.deprecation, function.properties(), returns)
            }
            None => {
                let resource = package.resources.get(&page.token).unwrap_or(&package.provider);
                (resource.description.as_str(), &resource.deprecation, &resource.properties[..], None)
            }
        };
        // The rest of the provider's description is on the home page.
        let description =
            if page.kind == "provider" { description.split("\n\n").next().unwrap_or("") } else { description };
        let (description, import) = description.split_once("\n## Import\n").unwrap_or((description, ""));
        let mut builder =
            Builder { catalog, root: &frame.root, types: Vec::new(), seen: HashSet::new(), ids: HashSet::new() };
        let (mut inputs, outputs): (Vec<_>, Vec<_>) =
            properties.iter().partition(|found| found.input != Presence::Absent);
        inputs.sort_by_key(|property| property.input != Presence::Required);
        Self {
            title: &page.name,
            summary: &page.summary,
            kind: page.kind,
            name_html: by_language(package, &spelling::member(package, &page.token).map(|name| html_escape(&name))),
            token: page.token.as_str(),
            terraform: &page.terraform,
            deprecation: deprecation.as_deref(),
            description_html: builder.markdown(description),
            inputs: inputs
                .into_iter()
                .map(|input| builder.property("", input, input.input == Presence::Required))
                .collect(),
            outputs: outputs.into_iter().map(|output| builder.property("", output, false)).collect(),
            returns_html: returns.map(|ty| builder.type_html(ty)),
            types: builder.types(),
            import_html: builder.markdown(import),
            frame,
        }
    }

    /// The names of the properties on the page, each of which is an anchor after `p-`.
    pub fn anchors(&self) -> Vec<String> {
        let nested = self.types.iter().flat_map(|ty| &ty.properties);
        let ids = self.inputs.iter().chain(&self.outputs).chain(nested).map(|property| &property.id);
        ids.filter_map(|id| id.strip_prefix("p-")).map(str::to_owned).collect()
    }
}

struct Builder<'a, 'r> {
    catalog: &'a Catalog<'a>,
    root: &'r str,
    /// The types that the page links to, in that order.
    types: Vec<&'a Token>,
    seen: HashSet<&'a Token>,
    ids: HashSet<&'a str>,
}

impl<'a> Builder<'a, '_> {
    fn markdown(&self, text: &str) -> String {
        if text.is_empty() { String::new() } else { html::render(text, self.catalog, self.root) }
    }

    fn property(&mut self, type_id: &str, property: &'a Property, is_required: bool) -> PropertyView<'a> {
        let is_output = !type_id.is_empty() && property.input == Presence::Absent;
        let badges = [("required", is_required), ("secret", property.secret), ("output", is_output)];
        let types = std::iter::once(&property.ty).chain(&property.alternatives);
        PropertyView {
            id: format!("{}-{}", if self.ids.insert(&property.name) { "p" } else { type_id }, property.name),
            name_html: by_language(self.catalog.package, &spelling::property(property).map(|name| html_escape(&name))),
            type_html: types.map(|ty| self.type_html(ty)).collect::<Vec<_>>().join(" | "),
            badges: badges.into_iter().filter_map(|(badge, applies)| applies.then_some(badge)).collect(),
            deprecation: property.deprecation.as_deref(),
            description_html: self.markdown(&property.description),
        }
    }

    fn type_html(&mut self, ty: &'a Type) -> String {
        self.types.extend(ty.token().filter(|token| self.seen.insert(token)));
        by_language(self.catalog.package, &Target::ALL.map(|target| type_in(self.catalog.package, ty, target)))
    }

    fn types(&mut self) -> Vec<TypeView<'a>> {
        let package = self.catalog.package;
        let mut views = Vec::new();
        while let Some((token, named)) =
            self.types.get(views.len()).and_then(|token| package.types.get_key_value(token))
        {
            let id = type_id(token);
            let (properties, values) = match &named.shape {
                Shape::Object(object) => {
                    let mut sorted: Vec<&Property> = object.properties.iter().collect();
                    sorted.sort_by_key(|property| property.input != Presence::Required);
                    let is_required = |property: &Property| property.input == Presence::Required;
                    (
                        sorted
                            .into_iter()
                            .map(|property| self.property(&id, property, is_required(property)))
                            .collect(),
                        Vec::new(),
                    )
                }
                Shape::Enum(choices) => (
                    Vec::new(),
                    choices.values.iter().map(|value| (value.name.clone(), value.value.to_string())).collect(),
                ),
            };
            let name_html = by_language(package, &Target::ALL.map(|target| type_name(package, token, target)));
            views.push(TypeView {
                id,
                name_html,
                description_html: self.markdown(&named.description),
                properties,
                values,
            });
        }
        views
    }
}

fn type_id(token: &Token) -> String {
    format!("{}.{}", token.module(), token.name())
}

fn type_name(package: &Package, token: &Token, target: Target) -> String {
    let name = target.sdk().map(|language| language.backend().naming.type_name(package, token));
    html_escape(name.as_deref().unwrap_or(token.name()))
}

fn type_in(package: &Package, ty: &Type, target: Target) -> String {
    let names = &target.reference().types;
    let around = |[before, after]: [&str; 2], element| {
        html_escape(before) + &type_in(package, element, target) + &html_escape(after)
    };
    match ty {
        Type::String => names.string.into(),
        Type::Boolean => names.boolean.into(),
        Type::Integer => names.integer.into(),
        Type::LargeInteger => names.large_integer.into(),
        Type::Number => names.number.into(),
        Type::Any => names.any.into(),
        Type::Array(element) => around(names.array, element),
        Type::Map(element) => around(names.map, element),
        Type::Named(token) => format!("<a href=\"#{}\">{}</a>", type_id(token), type_name(package, token, target)),
    }
}
