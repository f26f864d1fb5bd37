//! Descriptions and examples from the provider's own Markdown, and the documentation made from them. It takes text and
//! gives text.
//!
//! `pages` parses upstream's files. For each member, `sections` splits its page, `reference` decides which property
//! each entry describes, and `prose` rewrites the text for Pulumi. The result goes into the package model with the
//! model's markup, from which `registry` and `site` are made.

mod allowed;
mod attach;
mod examples;
mod hints;
mod install;
mod member;
mod pages;
mod prose;
mod reference;
mod registry;
mod sections;
mod site;
mod spelling;
mod summary;
#[cfg(test)]
mod tests;
mod tree;

use base::{Files, Result};
use codegen::Templates;
use codegen::examples::Sources;
use formats::config::docs::Edit;
use mapping::Mapping;
use model::{Hints, Package};
use rayon::prelude::*;
use terraform::schema::ProviderSchema;

use self::pages::{Edits, Page};
pub use self::pages::{is_page, may_hold_pages};
pub use self::site::Site;
pub use self::summary::Summary;

/// Where the site goes, below the Registry's pages.
pub const SITE_FOLDER: &str = "site";

/// The files that the Pulumi Registry wants, the main one first.
pub const REGISTRY_PAGES: [&str; 2] = ["_index.md", "installation-configuration.md"];

/// How upstream's text is to be read.
pub struct Reading<'a> {
    pub edits: &'a [Edit],
    /// The provider's Terraform name.
    pub prefix: &'a str,
    /// The provider's `host/namespace/type`, to which relative links lead.
    pub address: Option<&'a str>,
    pub skip_examples: bool,
}

/// A provider's pages, parsed.
pub struct UpstreamDocs {
    pages: Vec<Page>,
    edits: Edits,
    prefix: String,
    address: Option<String>,
    skip_examples: bool,
}

/// What [`UpstreamDocs::attach`] gives beside the descriptions.
pub struct Attached {
    pub summary: Summary,
    pub examples: Sources,
}

impl UpstreamDocs {
    /// Each file is its path in the docs folder, for which [`is_page`] holds, and its text.
    pub fn new(files: Vec<(String, String)>, reading: &Reading) -> Result<Self> {
        let edits = Edits::compile(reading.edits)?;
        let parse = |(file, text): (String, String)| {
            let text = edits.apply(Some(&file), text);
            Some(Page::parse(pages::kind_at(&file)?, file, text))
        };
        Ok(Self {
            pages: files.into_par_iter().filter_map(parse).collect(),
            edits,
            prefix: reading.prefix.to_owned(),
            address: reading.address.map(str::to_owned),
            skip_examples: reading.skip_examples,
        })
    }

    /// What the edits for particular pages look for, where none of those pages has it.
    pub fn unused_edits(&self) -> impl Iterator<Item = &str> {
        self.edits.unused_on_pages().filter(|_| !self.pages.is_empty())
    }

    /// Read even when examples are skipped, since leaving them out must not change a property's type.
    pub fn hints(&self, schema: &ProviderSchema) -> Hints {
        hints::gather(&self.pages, schema, &self.prefix)
    }

    /// Runs last, when every name is settled. Descriptions so far are the export's own text.
    pub fn attach(&self, package: &mut Package, mapping: &Mapping, schema: &ProviderSchema) -> Attached {
        attach::attach(self, package, mapping, schema)
    }
}

/// The Registry's pages and, under [`SITE_FOLDER`], the site if it is wanted, each from its own group of templates. `major` is the
/// major version of the SDKs.
pub fn generate(
    package: &Package,
    mapping: &Mapping,
    major: u64,
    registry: &Templates,
    site: Option<Site>,
) -> Result<Files> {
    let installs = install::commands(package, major);
    let mut files = registry::pages(package, &installs, registry)?;
    let Some(site) = site else { return Ok(files) };
    let site = site::pages(package, mapping, major, &Site { templates: site.templates.escaping_html(), ..site })?;
    files.extend(site.into_iter().map(|(path, content)| (format!("{SITE_FOLDER}/{path}"), content)));
    Ok(files)
}
