//! Terraform's addresses of instances, and the names that the program gives them.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display};

use hcl_edit::expr::Expression;
use hcl_edit::structure::{Block, Structure};
use heck::ToUpperCamelCase;
use model::Token;

use super::configuration::{Configuration, Module, ROOT};
use crate::hcl::attribute;
use crate::naming::camel_case;

/// Classes that printed programs name.
const TAKEN_CLASSES: &str =
    "Any Array Buffer Date Error False JSON Map Math None Number Object Path Record Set String True";

/// One instance of a resource or a data source.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Address {
    pub modules: Vec<Step>,
    pub is_data: bool,
    /// Such as `acme_server`.
    pub kind: String,
    pub step: Step,
}

/// The name of a block, and the key of one of its instances.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Step {
    pub name: String,
    /// A `count`'s index is its digits.
    pub key: Option<String>,
}

/// Where the program puts each instance.
pub struct Layout<'a> {
    configuration: &'a Configuration,
    /// It stands between the parts of a logical name.
    pub(crate) separator: &'static str,
    /// Of each module's component, by its folder.
    pub(crate) tokens: BTreeMap<&'a str, Token>,
    project: String,
    /// By the module's folder, the type and the name.
    resources: BTreeMap<[&'a str; 3], &'a Block>,
}

impl Address {
    /// Of its block, within its module.
    pub fn block(&self) -> String {
        format!("{}{}.{}", if self.is_data { "data." } else { "" }, self.kind, self.step.name)
    }
}

impl Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let key = |step: &Step| match &step.key {
            Some(index) if index.parse::<usize>().is_ok() => format!("[{index}]"),
            key => key.iter().map(|key| format!("[{key:?}]")).collect(),
        };
        self.modules.iter().try_for_each(|step| write!(f, "module.{}{}.", step.name, key(step)))?;
        write!(f, "{}{}", self.block(), key(&self.step))
    }
}

impl<'a> Layout<'a> {
    /// Names are joined by `-`, unless that gives two of these instances the same one.
    pub fn new(configuration: &'a Configuration, project: &str, instances: &[&Address]) -> Self {
        let project = project.replace(|letter: char| !letter.is_ascii_alphanumeric(), "-");
        let (mut tokens, mut resources) = (BTreeMap::new(), BTreeMap::new());
        let mut taken: BTreeSet<String> = TAKEN_CLASSES.split(' ').map(str::to_lowercase).collect();
        for (folder, module) in &configuration.modules {
            let blocks = module.body.get_blocks("resource").filter(|block| block.labels.len() == 2);
            resources.extend(
                blocks.map(|block| ([folder.as_str(), block.labels[0].as_str(), block.labels[1].as_str()], block)),
            );
            if folder != ROOT {
                let wanted = class_name(folder);
                let mut names = [wanted.clone(), format!("{wanted}Module")]
                    .into_iter()
                    .chain((2..).map(|number| format!("{wanted}{number}")));
                let class = names.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default();
                tokens.insert(folder.as_str(), component_token(&project, &class));
            }
        }
        let mut layout = Self { configuration, separator: "-", tokens, project, resources };
        let distinct: BTreeSet<&Address> = instances.iter().copied().collect();
        let names: BTreeSet<_> = distinct.iter().map(|it| (&it.kind, it.is_data, layout.name(it))).collect();
        let modules: BTreeSet<&[Step]> =
            distinct.iter().flat_map(|it| (0..=it.modules.len()).map(|depth| &it.modules[..depth])).collect();
        let components: BTreeSet<String> = modules.iter().map(|path| layout.joined(path.iter())).collect();
        if names.len() < distinct.len() || components.len() < modules.len() {
            layout.separator = ".";
        }
        layout
    }

    /// The logical name of an instance.
    pub fn name(&self, address: &Address) -> String {
        self.joined(address.modules.iter().chain([&address.step]))
    }

    /// The type and the logical name of the last of these modules.
    pub fn component(&self, modules: &[Step]) -> (Token, String) {
        let known = self.module(modules).and_then(|module| self.tokens.get(module.folder.as_str())).cloned();
        let removed = || component_token(&self.project, &class_name(modules.last().map_or("", |step| &step.name)));
        (known.unwrap_or_else(removed), self.joined(modules.iter()))
    }

    /// The logical name of a provider that is declared in the last of these modules. `None` if it has no settings,
    /// and is therefore Pulumi's default one.
    pub fn provider(&self, modules: &[Step], key: &str, alias: Option<&str>) -> Option<String> {
        let module = self.module(modules)?;
        let is_it = |block: &&Block| {
            let is_of_it = block.labels.first().is_some_and(|label| module.provider(label) == key);
            is_of_it && !block.body.is_empty() && attribute(block, "alias").and_then(Expression::as_str) == alias
        };
        let label = module.body.get_blocks("provider").find(is_it)?.labels[0].as_str();
        Some(self.joined(modules.iter().chain([&Step { name: alias.unwrap_or(label).to_owned(), key: None }])))
    }

    /// The attributes that the instance's block sets.
    pub fn written(&self, address: &Address) -> BTreeSet<String> {
        let block = self
            .module(&address.modules)
            .and_then(|module| self.resources.get(&[&module.folder[..], &address.kind, &address.step.name]));
        let name = |part: &Structure| match part {
            Structure::Attribute(attribute) => attribute.key.as_str().to_owned(),
            Structure::Block(block) if block.has_ident("dynamic") && block.is_labeled() => {
                block.labels[0].as_str().to_owned()
            }
            Structure::Block(block) => block.ident.as_str().to_owned(),
        };
        block.into_iter().flat_map(|block| &block.body).map(name).collect()
    }

    pub(crate) fn module(&self, modules: &[Step]) -> Option<&'a Module> {
        self.configuration.module_at(modules.iter().map(|step| step.name.as_str()))
    }

    pub(crate) fn joined<'s>(&self, steps: impl Iterator<Item = &'s Step>) -> String {
        let parts = steps.flat_map(|step| [&step.name].into_iter().chain(&step.key));
        parts.map(String::as_str).collect::<Vec<_>>().join(self.separator)
    }
}

/// A fetched module's folder is named after the calls that lead to it, with dots between them.
fn class_name(folder: &str) -> String {
    camel_case(folder.rsplit(['/', '.']).find(|part| !part.is_empty()).unwrap_or("module")).to_upper_camel_case()
}

fn component_token(project: &str, class: &str) -> Token {
    Token::parse(&format!("{project}:index:{class}")).expect("both are made of letters, digits and hyphens")
}
