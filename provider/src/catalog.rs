//! The mapping, parsed one member at a time: a program uses a few of what may be thousands.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::Path;

use base::{Context, Error, Result, text};
use mapping::{DataSource, Field, Fields, Function, MemberKind, Resource, UpstreamPin};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use crate::shape::Objects;

type Unparsed = BTreeMap<String, Box<RawValue>>;

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Catalog {
    pub name: String,
    pub upstream: Option<UpstreamPin>,
    pub config: Fields,
    resources: Unparsed,
    data_sources: Unparsed,
    functions: Unparsed,
    objects: Unparsed,
}

/// The package's version, without keeping the rest in memory.
pub fn version(folder: &Path) -> Result<Option<String>> {
    #[derive(Deserialize)]
    struct Stamp {
        version: Option<String>,
    }
    read(folder).map(|Stamp { version }| version)
}

fn read<T: DeserializeOwned>(folder: &Path) -> Result<T> {
    let path = folder.join(mapping::FILE_NAME);
    let mapping = text::read(&path).and_then(|json| mapping::parse(&json));
    mapping.map_err(|error| error.at(path.display()).remedy("install the plugin again, from its whole tarball"))
}

fn entry<T: DeserializeOwned>(all: &Unparsed, token: &str) -> Result<Option<T>> {
    let parsed = all.get(token).map(|json| serde_json::from_str(json.get())).transpose();
    parsed.context(format_args!("the mapping of {token} is damaged"))
}

impl Catalog {
    pub fn read(folder: &Path) -> Result<Self> {
        read(folder)
    }

    /// Stored state may carry a token that the resource no longer has.
    pub fn resource(&self, token: &str) -> Result<Resource> {
        if let Some(resource) = entry(&self.resources, token)? {
            return Ok(resource);
        }
        for current in self.resources.keys() {
            let resource = entry::<Resource>(&self.resources, current)?;
            if let Some(resource) = resource.filter(|resource| resource.aliases.iter().any(|alias| alias == token)) {
                return Ok(resource);
            }
        }
        Err(self.lacks("resource type", token))
    }

    /// Every resource type that is no action. This parses them all, so it is for rare cases.
    pub fn resources(&self) -> impl Iterator<Item = Resource> {
        let all = self.resources.values().filter_map(|json| serde_json::from_str::<Resource>(json.get()).ok());
        all.filter(|resource| resource.kind == MemberKind::Resource)
    }

    /// Terraform's name for the provider.
    pub fn provider_name(&self) -> String {
        let pinned =
            self.upstream.as_ref().and_then(|pin| pin.source.rsplit('/').next()).filter(|name| !name.is_empty());
        let prefix = || Some(self.resources().next()?.terraform.split('_').next()?.to_owned());
        pinned.map(str::to_owned).or_else(prefix).unwrap_or_else(|| self.name.clone())
    }

    /// Of the resources, the data sources and the functions.
    pub fn tokens(&self) -> [impl Iterator<Item = &String>; 3] {
        [&self.resources, &self.data_sources, &self.functions].map(Unparsed::keys)
    }

    pub fn data_source(&self, token: &str) -> Result<DataSource> {
        entry(&self.data_sources, token)?.ok_or_else(|| self.lacks("function", token))
    }

    pub fn function(&self, token: &str) -> Result<Option<Function>> {
        entry(&self.functions, token)
    }

    /// Every nested object that these fields lead to.
    pub fn objects<'a>(&self, fields: impl IntoIterator<Item = &'a Field>) -> Result<Objects> {
        let mut found = Objects::new();
        let mut wanted: Vec<String> = fields.into_iter().filter_map(|field| field.object.clone()).collect();
        while let Some(token) = wanted.pop() {
            if let Entry::Vacant(place) = found.entry(token) {
                let token = place.key();
                let fields: Fields = entry(&self.objects, token)?.ok_or_else(|| self.lacks("type", token))?;
                wanted.extend(fields.values().filter_map(|field| field.object.clone()));
                place.insert(fields);
            }
        }
        Ok(found)
    }

    fn lacks(&self, kind: &str, token: &str) -> Error {
        Error::input(format!("this version of the {} plugin has no {kind} {token}", self.name))
            .remedy("use the plugin version that the program's SDK was released with")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MAPPING: &str = r#"{"format": 1, "name": "acme",
        "resources": {"acme:index/new:New": {"terraform": "acme_thing", "aliases": ["acme:index/old:Old"],
            "fields": {"not": {"name": "not", "object": "Rule"}}}},
        "objects": {"Rule": {"not": {"name": "not", "object": "Rule"}}, "Unused": "never parsed"}}"#;

    #[test]
    fn a_former_token_finds_its_resource_and_recursive_objects_end() {
        let catalog: Catalog = mapping::parse(MAPPING).unwrap();
        let resource = catalog.resource("acme:index/old:Old").unwrap();
        assert_eq!(resource.terraform, "acme_thing");
        assert_eq!(Vec::from_iter(catalog.objects(resource.fields.values()).unwrap().keys()), ["Rule"]);
        assert!(catalog.resource("acme:index/other:Other").unwrap_err().message.contains("has no resource type"));
    }
}
