//! The properties on a member's page, and the types that they lead to. A page shows each type once, and a property's
//! anchor is `p-` and the shortest path to it, as in `p-bootDisk.size`.

use std::collections::{HashMap, HashSet};

use codegen::Target;
use handlebars::html_escape;
use mapping::Fields;
use model::{Package, Presence, Property, Shape, Side, Token, Type};
use serde::Serialize;

use super::catalog::Catalog;
use super::html::{self, by_language};
use super::settings;
use crate::spelling::{self, Spelled};

#[derive(Serialize)]
pub struct PropertyView<'a> {
    id: String,
    name_html: String,
    type_html: String,
    badges: Vec<&'static str>,
    deprecation: Option<&'a str>,
    deprecation_html: String,
    description_html: String,
    /// For a setting of the provider.
    command: Option<String>,
    variables: Vec<&'a str>,
}

#[derive(Serialize)]
pub struct TypeView<'a> {
    id: String,
    name_html: String,
    /// What it is called as an output, in the languages where that differs.
    output_name_html: String,
    description_html: String,
    properties: Vec<PropertyView<'a>>,
    values: Vec<(String, String)>,
}

/// What the search knows of the member's own properties, or of one type's.
pub type Node<'a> = Vec<Entry<'a>>;

pub struct Entry<'a> {
    pub wire: &'a str,
    pub terraform: &'a str,
    pub names: Spelled,
    /// The node of its type, or 0.
    pub child: usize,
}

/// The member, or one of the types on its page.
#[derive(Clone, Default)]
struct Owner<'a> {
    token: Option<&'a Token>,
    /// What the paths of its properties start with.
    path: String,
    /// The same for their config keys, on the provider's page.
    key: Option<String>,
    terraform_names: HashMap<&'a str, &'a str>,
}

pub struct Builder<'a> {
    catalog: &'a Catalog<'a>,
    root: String,
    /// The member, then the types in the order that the page links to them.
    owners: Vec<Owner<'a>>,
    positions: HashMap<&'a Token, usize>,
    input_types: HashSet<&'a Token>,
    output_types: HashSet<&'a Token>,
    pub nodes: Vec<Node<'a>>,
}

impl<'a> Builder<'a> {
    /// `root` leads from the page to the top of the site.
    pub fn new(catalog: &'a Catalog, root: &str, member: &Token, properties: &'a [Property]) -> Self {
        let (package, mapping, token) = (catalog.package, catalog.mapping, member.as_str());
        let is_provider = member.package() == "pulumi";
        let fields = match mapping.resources.get(token) {
            _ if is_provider => Some(&mapping.config),
            Some(resource) => Some(&resource.fields),
            None => mapping.data_sources.get(token).map(|data_source| &data_source.fields),
        };
        let key = is_provider.then(|| format!("{}:", package.name));
        Self {
            catalog,
            root: root.to_owned(),
            owners: vec![Owner { key, terraform_names: terraform_names(fields), ..Owner::default() }],
            positions: HashMap::new(),
            input_types: reached(package, properties, Side::Input),
            output_types: reached(package, properties, Side::Output),
            nodes: vec![Node::new()],
        }
    }

    pub fn markdown(&self, text: &str) -> String {
        if text.is_empty() { String::new() } else { html::render(text, self.catalog, &self.root) }
    }

    /// One of the member's own.
    pub fn property(&mut self, property: &'a Property) -> PropertyView<'a> {
        self.property_of(0, property)
    }

    /// Every resource has it, though the schema lists no such property.
    pub fn id(&mut self) -> PropertyView<'a> {
        let names = Target::ALL.map(|target| target.reference().id.to_owned());
        self.nodes[0].push(Entry { wire: "id", terraform: "id", names: names.clone(), child: 0 });
        PropertyView {
            id: "p-id".to_owned(),
            name_html: by_language(self.catalog.package, &names),
            type_html: self.type_html(&Type::String, Side::Output),
            badges: Vec::new(),
            deprecation: None,
            deprecation_html: String::new(),
            description_html: "<p>The ID that the provider gave this resource.</p>".to_owned(),
            command: None,
            variables: Vec::new(),
        }
    }

    /// What a provider function gives.
    pub fn returns(&mut self, ty: &'a Type) -> String {
        let child = self.link(ty, "return.".to_owned(), None);
        let names = Target::ALL.map(|_| "return".to_owned());
        self.nodes[0].push(Entry { wire: "return", terraform: "return", names, child });
        self.type_html(ty, Side::Output)
    }

    fn property_of(&mut self, node: usize, property: &'a Property) -> PropertyView<'a> {
        let (package, owner) = (self.catalog.package, &self.owners[node]);
        let is_input = property.input != Presence::Absent && owner.token.is_none_or(|it| self.input_types.contains(it));
        let path = format!("{}{}", owner.path, property.name);
        let key = owner.key.as_ref().filter(|_| is_input).map(|start| format!("{start}{}", property.name));
        let terraform = owner.terraform_names.get(property.name.as_str()).copied().unwrap_or(&property.name);
        let inner_key = key.as_ref().map(|key| settings::element_key(key, &property.ty) + ".");
        let child = self.link(&property.ty, format!("{path}."), inner_key);
        property.alternatives.iter().for_each(|ty| _ = self.link(ty, format!("{path}.other."), None));
        let names = spelling::property(property);
        self.nodes[node].push(Entry { wire: &property.name, terraform, names: names.clone(), child });

        let holds_secret = property.ty.token().is_some_and(|token| self.catalog.holding_secrets.contains(token));
        let badges = [
            ("required", is_input && property.input == Presence::Required),
            ("secret", property.secret),
            ("holds a secret", holds_secret && !property.secret),
            ("output", node > 0 && property.input == Presence::Absent),
        ];
        let side = if is_input { Side::Input } else { Side::Output };
        let types = std::iter::once(&property.ty).chain(&property.alternatives);
        let is_object = property.ty.token().is_some_and(|token| package.object(token).is_some());
        PropertyView {
            id: format!("p-{path}"),
            name_html: by_language(package, &names.map(|name| html_escape(&name))),
            type_html: types.map(|ty| self.type_html(ty, side)).collect::<Vec<_>>().join(" | "),
            badges: badges.into_iter().filter_map(|(badge, applies)| applies.then_some(badge)).collect(),
            deprecation: property.deprecation.as_deref(),
            deprecation_html: html::deprecation(property.deprecation.as_deref(), &property.description),
            description_html: self.markdown(&property.description),
            variables: if key.is_some() { settings::variables(property) } else { Vec::new() },
            command: key.filter(|_| !is_object).map(|key| settings::command(&key, property)),
        }
    }

    /// Puts a named type on the page, unless it is there. Gives its node, or 0 for any other type.
    fn link(&mut self, ty: &'a Type, path: String, key: Option<String>) -> usize {
        let Some(token) = ty.token().filter(|token| self.catalog.package.types.contains_key(*token)) else { return 0 };
        *self.positions.entry(token).or_insert_with(|| {
            let terraform_names = terraform_names(self.catalog.mapping.objects.get(token.as_str()));
            self.owners.push(Owner { token: Some(token), path, key, terraform_names });
            self.nodes.push(Node::new());
            self.owners.len() - 1
        })
    }

    fn type_html(&self, ty: &Type, side: Side) -> String {
        by_language(self.catalog.package, &Target::ALL.map(|target| type_in(self.catalog.package, ty, side, target)))
    }

    /// Those that the properties so far lead to, at any depth.
    pub fn types(&mut self) -> Vec<TypeView<'a>> {
        let mut views = Vec::new();
        while let Some(token) = self.owners.get(views.len() + 1).and_then(|owner| owner.token) {
            views.push(self.type_view(views.len() + 1, token));
        }
        views
    }

    fn type_view(&mut self, node: usize, token: &'a Token) -> TypeView<'a> {
        let (package, named) = (self.catalog.package, &self.catalog.package.types[token]);
        let (mut properties, mut values) = (Vec::new(), Vec::new());
        match &named.shape {
            Shape::Object(object) => {
                let mut sorted: Vec<&Property> = object.properties.iter().collect();
                sorted.sort_by_key(|property| property.input != Presence::Required);
                properties.extend(sorted.into_iter().map(|property| self.property_of(node, property)));
            }
            Shape::Enum(choices) => {
                values.extend(choices.values.iter().map(|value| (value.name.clone(), value.value.to_string())));
            }
        }
        let side = if self.input_types.contains(token) { Side::Input } else { Side::Output };
        let output_name = |target| match type_name(package, token, Side::Output, target) {
            name if name == type_name(package, token, side, target) || !self.output_types.contains(token) => {
                String::new()
            }
            name => format!("As an output, it is <code>{name}</code>."),
        };
        TypeView {
            id: type_id(token),
            name_html: by_language(package, &Target::ALL.map(|target| type_name(package, token, side, target))),
            output_name_html: by_language(package, &Target::ALL.map(output_name)),
            description_html: self.markdown(&named.description),
            properties,
            values,
        }
    }
}

/// By wire name.
fn terraform_names(fields: Option<&Fields>) -> HashMap<&str, &str> {
    fields.into_iter().flatten().map(|(terraform, field)| (field.name.as_str(), terraform.as_str())).collect()
}

/// The object types that programs write, or those that they read.
fn reached<'a>(package: &'a Package, properties: &'a [Property], side: Side) -> HashSet<&'a Token> {
    let (mut found, mut waiting) = (HashSet::new(), vec![properties]);
    while let Some(properties) = waiting.pop() {
        let present = properties.iter().filter(|property| property.on(side) != Presence::Absent);
        for token in present.filter_map(|property| property.ty.token()) {
            waiting.extend(package.object(token).filter(|_| found.insert(token)).map(|object| &object.properties[..]));
        }
    }
    found
}

/// The object types with a secret at any depth.
pub fn holding_secrets(package: &Package) -> HashSet<&Token> {
    let (mut holders, mut waiting) = (HashMap::<&Token, Vec<&Token>>::new(), Vec::new());
    for token in package.types.keys() {
        for property in package.object(token).into_iter().flat_map(|object| &object.properties) {
            property.ty.token().into_iter().for_each(|inner| holders.entry(inner).or_default().push(token));
            waiting.extend(property.secret.then_some(token));
        }
    }
    let mut found = HashSet::new();
    while let Some(token) = waiting.pop() {
        if found.insert(token) {
            waiting.extend(holders.get(token).into_iter().flatten());
        }
    }
    found
}

fn type_id(token: &Token) -> String {
    format!("{}.{}", token.module(), token.name())
}

fn type_name(package: &Package, token: &Token, side: Side, target: Target) -> String {
    let name = target.sdk().map(|language| language.backend().naming.type_name(package, token));
    let is_written = side == Side::Input && package.object(token).is_some();
    html_escape(name.as_deref().unwrap_or(token.name())) + if is_written { target.reference().types.input } else { "" }
}

fn type_in(package: &Package, ty: &Type, side: Side, target: Target) -> String {
    let names = &target.reference().types;
    let link = |token: &Token, name: String| format!("<a href=\"#{}\">{name}</a>", type_id(token));
    let around = |[before, after]: [&str; 2], element: &Type, kind: usize| match (element, names.input_collections) {
        (Type::Named(token), Some(suffixes)) if side == Side::Input => {
            link(token, type_name(package, token, Side::Output, target) + suffixes[kind])
        }
        _ => html_escape(before) + &type_in(package, element, side, target) + &html_escape(after),
    };
    match ty {
        Type::String => names.string.into(),
        Type::Boolean => names.boolean.into(),
        Type::Integer => names.integer.into(),
        Type::LargeInteger => names.large_integer.into(),
        Type::Number => names.number.into(),
        Type::Any => names.any.into(),
        Type::Array(element) => around(names.array, element, 0),
        Type::Map(element) => around(names.map, element, 1),
        Type::Named(token) => link(token, type_name(package, token, side, target)),
    }
}
