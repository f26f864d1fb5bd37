//! Gives relative links an address that works from an SDK's comment.

use url::Url;

use crate::member::MemberKind;
use crate::pages::{Page, kind_of_folder, stem};

const REGISTRY: &str = "https://registry.terraform.io";
const WEBSITE: &str = "https://www.terraform.io";

pub struct Links<'a> {
    /// The provider's Terraform name.
    prefix: &'a str,
    /// The provider's docs in Terraform's registry, if it is published there.
    home: Option<String>,
}

pub fn is_web_address(address: &str) -> bool {
    let scheme = address.split_once(':').map(|(scheme, _)| scheme.to_ascii_lowercase());
    matches!(scheme.as_deref(), Some("http" | "https" | "mailto"))
}

/// The provider's type, and the kind and name of the page, at an address of Terraform's registry.
pub fn page_of(address: &str) -> Option<(&str, MemberKind, &str)> {
    let path = address.strip_prefix(REGISTRY)?.split(['#', '?']).next()?.trim_matches('/');
    match path.split('/').collect::<Vec<_>>()[..] {
        ["providers", _, provider, _, "docs"] => Some((provider, MemberKind::Provider, "")),
        ["providers", _, provider, _, "docs", folder, name] => Some((provider, kind_of_folder(folder)?, stem(name))),
        _ => None,
    }
}

impl<'a> Links<'a> {
    /// `address` is the provider's `[host/]namespace/type`.
    pub fn new(prefix: &'a str, address: Option<&str>) -> Self {
        let home = match address.unwrap_or_default().split('/').collect::<Vec<_>>()[..] {
            ["registry.terraform.io" | "registry.opentofu.org", namespace, name] | [namespace, name] => {
                Some(format!("{REGISTRY}/providers/{namespace}/{name}/latest/docs"))
            }
            _ => None,
        };
        Self { prefix, home }
    }

    /// `None` for a link that would lead nowhere, or run a script: only its text is kept.
    pub fn resolve(&self, address: &str, page: Option<&Page>) -> Option<String> {
        if is_web_address(address) {
            return Some(address.to_owned());
        }
        if address.is_empty() || address.starts_with('#') || Url::parse(address).is_ok() {
            return None;
        }
        // An export's descriptions were written for the pages of resources.
        let file = page.map_or("resources/page", |page| &page.file);
        let own = format!("/docs/providers/{}/", self.prefix);
        let url = Url::parse(&format!("{WEBSITE}{own}{file}")).ok()?.join(address).ok()?;
        let fragment = url.fragment().map(|fragment| format!("#{fragment}")).unwrap_or_default();
        let path = url.path();
        let in_repository = path.strip_prefix("/docs/").filter(|path| path.ends_with(".md"));
        match path.strip_prefix(&own).or(in_repository) {
            Some(path) if !address.starts_with("//") => Some(self.own_page(path)? + &fragment),
            _ if path.starts_with("/providers/") => Some(format!("{REGISTRY}{path}{fragment}")),
            _ => address.starts_with('/').then(|| url.to_string()),
        }
    }

    fn own_page(&self, path: &str) -> Option<String> {
        let home = self.home.as_ref()?;
        let name = stem(path);
        let folder = match path.rsplit('/').nth(1) {
            None if matches!(name, "" | "index") => return Some(home.clone()),
            Some("r") => "resources",
            Some("d") => "data-sources",
            Some(folder) if folder == "guides" || kind_of_folder(folder).is_some() => folder,
            _ => return None,
        };
        Some(format!("{home}/{folder}/{name}"))
    }
}
