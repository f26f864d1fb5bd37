//! Descriptions and examples from the provider's own Markdown.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::path::PathBuf;

use crate::cli::Report;
use crate::console::Console;
use crate::error::Result;
use crate::mapping::Mapping;
use crate::model::{Language, Package};
use crate::project::Project;
use crate::terraform::schema::ProviderSchema;

/// `tfgen`'s flags for documentation.
#[derive(Debug, Default, clap::Args)]
pub struct Options {
    /// Take descriptions and examples from the provider's Markdown in DIR
    #[arg(long, value_name = "DIR")]
    pub docs: Option<PathBuf>,
}

pub struct UpstreamDocs;

impl UpstreamDocs {
    /// `prefix` is the provider's Terraform name, and `version` its pinned release if one is known.
    pub fn load(_: &Project, _: &Options, _prefix: &str, _version: Option<&str>, _: &Console) -> Result<Self> {
        Ok(Self)
    }

    /// The dotted Terraform paths to which an example gives a fraction, in a resource or data source of this name.
    pub fn fractional_fields(&self, _terraform_name: &str) -> BTreeSet<String> {
        BTreeSet::new()
    }

    /// Runs last, when every name is settled. Descriptions so far are the export's own text.
    pub fn attach(&self, _package: &mut Package, _mapping: &Mapping, _schema: &ProviderSchema) -> Report {
        Report::default()
    }
}

/// A description of the schema as one SDK shows it: its own examples and spellings only. Still Markdown.
pub fn for_language(description: &str, _language: Language) -> Cow<'_, str> {
    description.into()
}
