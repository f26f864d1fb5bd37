//! Descriptions and examples from the provider's own Markdown, and the documentation made from them.
//!
//! `upstream` finds and parses the pages. For each member, `sections` splits its page, `reference`
//! decides which property each entry describes, and `prose` rewrites the text for Pulumi. The result
//! goes into the package model with the markup of `markup`, from which `registry` and `site` are made.

mod attach;
mod install;
mod markup;
mod member;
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
mod upstream;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use rayon::prelude::*;

pub use self::markup::for_language;
use self::upstream::{Edits, Page};
use crate::cli::Report;
use crate::console::Console;
use crate::error::Result;
use crate::examples;
use crate::files::Files;
use crate::mapping::{Mapping, UpstreamPin};
use crate::model::Package;
use crate::project::Project;
use crate::templates::Templates;
use crate::terraform::schema::ProviderSchema;

pub const SITE_FOLDER: &str = "site";

/// `tfgen`'s flags for documentation.
#[derive(Debug, Default, clap::Args)]
pub struct Options {
    /// Take descriptions and examples from the provider's Markdown in DIR
    #[arg(long, value_name = "DIR")]
    pub docs: Option<PathBuf>,
    /// Read no Markdown, and keep the export's own descriptions
    #[arg(long)]
    pub skip_docs: bool,
    /// Leave the examples out of the descriptions
    #[arg(long)]
    pub skip_examples: bool,
}

pub struct UpstreamDocs {
    pages: Vec<Page>,
    edits: Edits,
    prefix: String,
    /// The provider's `host/namespace/type`, to which relative links lead.
    address: Option<String>,
    skip_examples: bool,
    fractions: BTreeMap<String, BTreeSet<String>>,
}

impl UpstreamDocs {
    /// `prefix` is the provider's Terraform name.
    pub fn load(
        project: &Project,
        options: &Options,
        prefix: &str,
        pin: Option<&UpstreamPin>,
        console: &Console,
    ) -> Result<Self> {
        let edits = Edits::compile(&project.config.docs.edits)?;
        let version = pin.and_then(|pin| pin.version.as_deref()).or(project.config.upstream.version.as_deref());
        let pages = match upstream::folder(project, options, version, console)? {
            Some(folder) => upstream::read(&folder, &edits, console)?,
            None => Vec::new(),
        };
        // Even with --skip-examples, since leaving examples out must not change a property's type.
        let hcl = pages.par_iter().flat_map_iter(|page| &page.examples);
        let found: Vec<_> = hcl.flat_map_iter(|example| examples::fractional_paths(&example.hcl)).collect();
        let mut fractions: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
        for (member, path) in found {
            fractions.entry(member).or_default().insert(path);
        }
        let address = pin.map(|pin| pin.source.clone()).or_else(|| project.config.upstream.source.clone());
        Ok(Self { pages, edits, prefix: prefix.to_owned(), address, skip_examples: options.skip_examples, fractions })
    }

    /// The dotted Terraform paths to which an example gives a fraction, in a resource or data source of this name.
    pub fn fractional_fields(&self, terraform_name: &str) -> BTreeSet<String> {
        self.fractions.get(terraform_name).cloned().unwrap_or_default()
    }

    /// Runs last, when every name is settled. Descriptions so far are the export's own text.
    pub fn attach(&self, package: &mut Package, mapping: &Mapping, schema: &ProviderSchema) -> Report {
        attach::attach(self, package, mapping, schema).report()
    }
}

/// The Registry's pages and, under [`SITE_FOLDER`], the site, from what `tfgen` wrote.
pub fn generate(project: &Project) -> Result<Files> {
    let (package, mapping) = rayon::join(|| project.load_package(), || project.load_mapping());
    let (package, mapping) = (package?, mapping?);
    let installs = install::commands(project, &package)?;
    let mut files = registry::pages(&package, &installs, &Templates::load(project.root(), "registry")?)?;
    let site = site::pages(&package, &mapping, &installs, &Templates::load(project.root(), "site")?.escaping_html())?;
    files.extend(site.into_iter().map(|(path, content)| (format!("{SITE_FOLDER}/{path}"), content)));
    Ok(files)
}
