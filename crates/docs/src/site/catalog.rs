//! The site's pages: where each one is, and how it is listed.

use std::collections::{HashMap, HashSet};

use codegen::Target;
use codegen::examples::Minimal;
use handlebars::html_escape;
use heck::ToTitleCase;
use mapping::Mapping;
use model::{Package, ROOT_MODULE, Token};
use serde::Serialize;

use super::{html, properties};
use crate::member::{MemberKind, members};
use crate::prose::page_of;
use crate::spelling::{self, Spelled};

pub const HOME: &str = "index.html";
/// A list this short needs no groups.
const UNGROUPED: usize = 24;
const MAX_FILE_STEM: usize = 120;

pub struct Catalog<'a> {
    pub package: &'a Package,
    pub mapping: &'a Mapping,
    pub minimal: Minimal<'a>,
    pub holding_secrets: HashSet<&'a Token>,
    /// The provider's comes first.
    pub pages: Vec<Page>,
    by_terraform_name: HashMap<(MemberKind, String), usize>,
}

/// The plain `name`, `group` and `summary` are as TypeScript spells them.
#[derive(Serialize)]
pub struct Page {
    #[serde(skip)]
    pub token: Token,
    pub path: String,
    pub name: String,
    /// How programs use it.
    pub kind: &'static str,
    /// What it is, which tells an action from a resource.
    pub noun: &'static str,
    pub group: String,
    pub terraform: String,
    pub summary: String,
    pub name_html: String,
    pub group_html: String,
    pub summary_html: String,
    /// As HCL refers to it, so a data source starts with `data.`.
    #[serde(skip)]
    pub address: String,
    #[serde(skip)]
    pub names: Spelled,
    #[serde(skip)]
    pub groups: Spelled,
    #[serde(skip)]
    pub summaries: Spelled,
}

impl<'a> Catalog<'a> {
    pub fn new(package: &'a Package, mapping: &'a Mapping, major: u64) -> Self {
        let provider = Token::provider(&package.name);
        let members = members(package, mapping, &provider);
        let mut catalog = Self {
            package,
            mapping,
            minimal: Minimal::new(package, major),
            holding_secrets: properties::holding_secrets(package),
            pages: Vec::new(),
            by_terraform_name: HashMap::new(),
        };
        let mut taken = HashSet::new();
        for member in &members {
            let (kind, folder) = match member.kind {
                MemberKind::Provider | MemberKind::Config => ("provider", ""),
                declared if declared.is_declared() => ("resource", "resources/"),
                _ => ("function", "functions/"),
            };
            let name = match member.token.module() {
                _ if member.kind == MemberKind::Provider => "Provider".to_owned(),
                ROOT_MODULE => member.token.name().to_owned(),
                module => format!("{module}.{}", member.token.name()),
            };
            let stem: String = name.replace(['.', '/'], "-").chars().take(MAX_FILE_STEM).collect();
            // The suffix keeps clear of Windows' reserved names, such as `Aux`.
            let mut stem = if stem.len() <= 4 { format!("{folder}{stem}-{kind}") } else { format!("{folder}{stem}") };
            while !taken.insert(stem.to_ascii_lowercase()) {
                stem.push('_');
            }
            catalog.by_terraform_name.entry((member.kind, member.terraform.to_owned())).or_insert(catalog.pages.len());
            let is_provider = member.kind == MemberKind::Provider;
            let is_grouped = members.len() > UNGROUPED && !is_provider;
            let names = spelling::member(package, member.token);
            let groups =
                Target::ALL.map(|it| if is_grouped { group(package, member.token, it) } else { String::new() });
            let summaries = html::summaries(if is_provider { "" } else { member.description });
            let terraform = if is_provider { "" } else { member.terraform };
            let as_html = |spelled: &Spelled| html::by_language(package, &spelled.each_ref().map(|it| html_escape(it)));
            catalog.pages.push(Page {
                token: member.token.clone(),
                path: format!("{stem}.html"),
                name,
                kind,
                group: groups[0].clone(),
                terraform: terraform.to_owned(),
                summary: summaries[0].clone(),
                name_html: as_html(&names),
                group_html: as_html(&groups),
                summary_html: as_html(&summaries),
                address: match member.kind {
                    MemberKind::Provider | MemberKind::Function => terraform.to_owned(),
                    kind => kind.subject(terraform, ""),
                },
                noun: if member.kind == MemberKind::DataSource { kind } else { member.kind.noun() },
                names,
                groups,
                summaries,
            });
        }
        catalog
    }

    /// The page of ours that stands for a page of Terraform's registry.
    pub fn local_page(&self, address: &str) -> Option<&str> {
        let (provider, kind, name) = page_of(address)?;
        let prefix = provider.split('-').next().unwrap_or(provider);
        if kind == MemberKind::Provider {
            let is_ours = self.pages.iter().any(|page| page.terraform.starts_with(&format!("{prefix}_")));
            return is_ours.then_some(HOME);
        }
        let index = [format!("{prefix}_{name}"), name.to_owned()]
            .into_iter()
            .find_map(|name| self.by_terraform_name.get(&(kind, name)));
        Some(&self.pages[*index?].path)
    }
}

/// The module, else the first word of the name, which in most providers is the service.
fn group(package: &Package, token: &Token, target: Target) -> String {
    let verb = match package.functions.get(token).map(|function| function.kind) {
        Some(MemberKind::Ephemeral) => "open",
        Some(MemberKind::List) => "list",
        _ => "get",
    };
    let name = token.name().strip_prefix(verb).filter(|name| !name.is_empty()).unwrap_or(token.name());
    match token.module() {
        ROOT_MODULE => name.to_title_case().split(' ').next().unwrap_or_default().to_owned(),
        module => target.sdk().map_or_else(|| module.to_owned(), |it| it.backend().naming.module_name(package, module)),
    }
}
