//! Gets the provider's schema: from an export, from a binary, or from the configured upstream.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::export;
use crate::console::Console;
use crate::error::{Error, Result};
use crate::lock::Lock;
use crate::mapping::UpstreamPin;
use crate::project::Project;
use crate::terraform::{self, schema::ProviderSchema};
use crate::{text, upstream};

pub struct Source {
    pub schema: ProviderSchema,
    /// The provider's own name, such as `google-beta`.
    pub provider: String,
    /// What its Terraform names start with, such as `google`.
    pub prefix: String,
    pub pin: Option<UpstreamPin>,
}

pub enum Origin {
    /// `-` is standard input.
    Export(PathBuf),
    Binary(PathBuf),
    Configured,
}

/// `name` is the package name, if one is known; it also picks among the providers of an export.
pub fn load(origin: Origin, name: Option<&str>, project: &Project, lock: &Lock, console: &Console) -> Result<Source> {
    let configured = &project.config.upstream;
    let locked = lock.upstream.as_ref();
    match (origin, &configured.schema) {
        (Origin::Configured, Some(export)) => load(Origin::Export(project.path(export)), name, project, lock, console),
        (Origin::Export(path), _) => {
            let file = Some(path.as_path()).filter(|path| *path != Path::new("-"));
            let names: Vec<&str> = [configured.source.as_deref(), name, locked.map(|pin| pin.source.as_str())]
                .into_iter()
                .flatten()
                .collect();
            let json = file.map_or_else(text::read_standard_input, text::read);
            let chosen = json.and_then(|json| export::choose(export::parse(&json)?, &names));
            let (address, schema) =
                chosen.map_err(|error| error.at(file.unwrap_or(Path::new("standard input")).display()))?;
            let pin = upstream::pin_without_download(project, file, Some(&address), locked)?;
            Ok(Source::new(schema, address.rsplit('/').next(), pin))
        }
        (Origin::Binary(path), _) => {
            from_binary(&path, upstream::pin_without_download(project, None, None, locked)?, console)
        }
        (Origin::Configured, None) => match upstream::for_this_machine(project, console)? {
            Some((path, pin)) => from_binary(&path, Some(pin).filter(|pin| !pin.source.is_empty()), console),
            None => Err(Error::new("no provider to read").remedy(
                "pass --schema FILE or --provider-binary FILE, or set `source` under [upstream] in bridgegen.toml",
            )),
        },
    }
}

fn from_binary(path: &Path, pin: Option<UpstreamPin>, console: &Console) -> Result<Source> {
    let _progress = console.progress("Asking the provider for its schema");
    let file = path.file_name().and_then(|name| name.to_str()?.strip_prefix("terraform-provider-"));
    let named = file.and_then(|name| name.split(['_', '.']).next()).map(str::to_owned);
    Ok(Source::new(terraform::read_schema(path)?, named.as_deref(), pin))
}

impl Source {
    fn new(schema: ProviderSchema, provider: Option<&str>, pin: Option<UpstreamPin>) -> Self {
        let prefix = prefix(&schema, provider.unwrap_or_default());
        Self { provider: provider.unwrap_or(&prefix).to_owned(), schema, prefix, pin }
    }

    /// The provider's name, made fit for a package.
    pub fn package_name(&self) -> String {
        let lower = self.provider.to_ascii_lowercase();
        let words: Vec<&str> =
            lower.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let name = words.join("-");
        let fallback = format!("terraform-{name:.50}").trim_end_matches('-').to_owned();
        if crate::config::check_package_name(&name).is_ok() { name } else { fallback }
    }
}

/// The provider's own name if its members start with that, else the word that most of them start with.
fn prefix(schema: &ProviderSchema, provider: &str) -> String {
    let names = || schema.resources.keys().chain(schema.data_sources.keys());
    let starts_some = |prefix: &String| {
        names().any(|name| name.strip_prefix(prefix.as_str()).is_some_and(|rest| rest.starts_with('_')))
    };
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    names().filter_map(|name| name.split('_').next()).for_each(|word| *counts.entry(word).or_default() += 1);
    let commonest = counts.into_iter().max_by_key(|(_, count)| *count).map_or(provider, |(word, _)| word);
    [provider.to_owned(), provider.replace('-', "_")]
        .into_iter()
        .find(starts_some)
        .unwrap_or_else(|| commonest.to_owned())
}
