//! From a Terraform schema to the package model, the mapping and the lock. Every name is decided here.
//!
//! Members get their tokens, each becomes a draft with its properties, the drafts' objects get type
//! names, and each language settles its own clashes. Before all that, an [`Inquiry`] can add the answers of a
//! provider to the lock. Nothing here touches the outside by itself.

mod asking;
mod assemble;
mod auto_naming;
mod baseline;
mod descriptions;
mod draft;
mod enums;
mod export;
mod findings;
mod fold;
mod members;
mod modules;
mod names;
mod notes;
mod numbers;
mod property_names;
mod record;
mod settings;
mod signs;
mod slot;
mod source;
mod special;
mod summary;
mod tokens;
mod tree;
mod type_names;

use base::{Error, Result};
use formats::config::Config;
use formats::lock::Lock;
use formats::schema;
use mapping::Mapping;
use model::{Hints, Package, Token};
use rayon::prelude::*;
use terraform::schema::ProviderSchema;

pub use self::asking::Inquiry;
pub use self::baseline::{Baseline, METADATA_FILE};
pub use self::findings::Findings;
pub use self::source::Provided;
pub use self::summary::Summary;

/// All that the result depends on.
pub struct Inputs<'a> {
    pub schema: &'a ProviderSchema,
    /// What the Terraform names start with, before a `_`.
    pub prefix: &'a str,
    pub package: &'a str,
    pub config: &'a Config,
    pub lock: &'a Lock,
    pub hints: &'a Hints,
    /// Whether stacks may hold this token.
    pub was_released: &'a (dyn Fn(&Token) -> bool + Sync),
}

/// The three things that `tfgen` writes, and what it has to tell.
pub struct Generated {
    pub package: Package,
    pub mapping: Mapping,
    pub lock: Lock,
    pub findings: Findings,
    descriptions: Vec<descriptions::Description>,
}

/// The same inputs always give the same result.
pub fn generate(inputs: &Inputs<'_>) -> Result<Generated> {
    let mut findings = Findings::default();
    let mut members = members::of_schema(inputs.schema, inputs.config)?;
    members::select(&mut members, inputs.config, &mut findings)?;
    let enums = enums::Enums::new(inputs)?;
    let placed = tokens::place(&members, inputs, &mut findings)?;
    let drafted: Vec<_> =
        placed.into_par_iter().with_max_len(1).map(|placed| draft::Draft::new(placed, inputs, &enums)).collect();
    let mut drafts = Vec::with_capacity(drafted.len());
    for result in drafted {
        let (draft, found) = result?;
        drafts.push(draft);
        findings.absorb(found);
    }
    type_names::assign(&mut drafts, &enums, inputs, &mut findings)?;
    // All that can still be wrong is a spelling.
    let mut package = schema::validated(assemble::package(&drafts, &enums, inputs)?).map_err(|error| {
        Error::input(error.message).at(formats::config::FILE_NAME).remedy("use letters, digits and `_` in `spellings`")
    })?;
    let (mut respellings, mapping) =
        rayon::join(|| codegen::settle_names(&mut package), || assemble::mapping(&drafts, &enums, inputs));
    // Go's `Lookup` is Pulumi's custom for most data sources, and must not hide the news in a summary.
    respellings.sort_by_key(|change| change.spelling.starts_with("Lookup"));
    for change in respellings {
        findings.rename(format!("{} in {}", change.subject, change.language), change.spelling, change.reason);
    }
    let descriptions = descriptions::chosen(&drafts);
    let lock = record::lock(drafts, &package, inputs, &findings);
    findings.known.extend(inputs.lock.left_out.iter().cloned());
    Ok(Generated { package, mapping, lock, findings, descriptions })
}

impl Generated {
    /// Puts in the config's own descriptions and our notes, which come after upstream's docs.
    pub fn override_descriptions(&mut self) {
        self.descriptions.drain(..).for_each(|description| description.apply(&mut self.package));
        self.package.resources.iter_mut().for_each(|(token, resource)| notes::add_identity(token, resource));
    }
}
