//! The table `[go]`, and the same settings in the model and in `schema.json`.

use base::sparse;
use model::{Package, is_identifier};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::backend::settings::{Table, add, is_plain_path, listed, or_default, set};
use crate::backend::{Misfit, PackageSettings, Promise};

/// In the import path of a project that names no repository.
pub const PLACEHOLDER_HOST: &str = "example.com";

/// With every default filled in.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Settings {
    /// Such as `github.com/acme/pulumi-random/sdk/go/random`. It never has the `/vN` after `sdk`,
    /// which follows from the version being built.
    pub import_base_path: String,
    pub root_package_name: Option<String>,
    /// By schema module, where not derived.
    pub module_names: Table,
    /// Adds `ResArray` and `ResMap` for each resource.
    pub resource_containers: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(rename = "Go")]
pub struct Choices {
    /// The root package's import path, without `/vN`. By default `REPOSITORY/sdk/go/NAME`.
    pub import_base_path: Option<String>,
    pub root_package_name: Option<String>,
    /// Package names, by module.
    pub module_names: Option<Table>,
    /// Whether each resource gets its `Array` and `Map` types. On by default.
    pub resource_containers: Option<bool>,
}

sparse! {
    pub struct Section {
        pub import_base_path: String,
        pub root_package_name: Option<String>,
        pub module_to_package: Table,
        pub generate_resource_container_types: bool,
        pub generate_extra_input_types: bool,
        pub respect_schema_version: bool,
    }
}

impl Settings {
    pub(super) fn of(package: &Package) -> &Self {
        package.languages.of()
    }
}

impl PackageSettings for Settings {
    type Choices = Choices;
    type Section = Section;

    fn defaults(package: &str, repository: Option<&str>) -> Self {
        let fallback = format!("{PLACEHOLDER_HOST}/pulumi-{package}");
        let repository = repository.unwrap_or(&fallback);
        let repository = repository.split_once("://").map_or(repository, |(_, rest)| rest);
        let repository = repository.trim_end_matches('/').trim_end_matches(".git");
        Self {
            import_base_path: format!("{repository}/sdk/go/{}", package.replace('-', "")),
            root_package_name: None,
            module_names: Table::new(),
            resource_containers: true,
        }
    }

    fn is_wanted(_configured: &Choices) -> bool {
        true
    }

    fn apply(&mut self, choices: &Choices) {
        set(&mut self.import_base_path, &choices.import_base_path.as_deref().map(without_major));
        set(&mut self.root_package_name, &choices.root_package_name.clone().map(Some));
        add(&mut self.module_names, &choices.module_names);
        set(&mut self.resource_containers, &choices.resource_containers);
    }

    fn check(&self, configured: &Choices) -> Result<(), Misfit> {
        let keys: &[&str] =
            if configured.import_base_path.is_some() { &["go", "import_base_path"] } else { &["repository"] };
        let wanted = "a Go import path with no port; `import_base_path` under [go] sets it";
        Misfit::check(keys, [&self.import_base_path], is_plain_path, wanted)?;
        Misfit::check(&["go", "root_package_name"], &self.root_package_name, is_identifier, "a Go name")?;
        Misfit::check(&["go", "module_names"], self.module_names.values(), is_identifier, "a Go name")
    }

    fn kept(&self) -> Choices {
        Choices {
            import_base_path: Some(self.import_base_path.clone()),
            root_package_name: self.root_package_name.clone(),
            module_names: listed(&self.module_names),
            resource_containers: Some(self.resource_containers),
        }
    }

    fn to_section(&self, major: u64) -> Section {
        Section {
            import_base_path: with_major(&self.import_base_path, major),
            root_package_name: self.root_package_name.clone(),
            module_to_package: self.module_names.clone(),
            generate_resource_container_types: self.resource_containers,
            generate_extra_input_types: true,
            respect_schema_version: true,
        }
    }

    fn with_section(self, section: Section) -> Self {
        Self {
            import_base_path: or_default(without_major(&section.import_base_path), self.import_base_path),
            root_package_name: section.root_package_name,
            module_names: section.module_to_package,
            resource_containers: section.generate_resource_container_types,
        }
    }

    fn promises(&self) -> Vec<Promise> {
        vec![
            Promise::Name("Go import path", self.import_base_path.clone()),
            Promise::Name("Go root package", self.root_package_name.clone().unwrap_or_else(|| "the default".into())),
            Promise::Name("Go package names", format!("{:?}", self.module_names)),
            Promise::Extra("Go's resource arrays and maps", self.resource_containers),
        ]
    }
}

/// As programs import it.
pub(super) fn with_major(import_path: &str, major: u64) -> String {
    match import_path.rsplit_once("/sdk/") {
        Some((repository, rest)) if major > 1 => format!("{repository}/sdk/v{major}/{rest}"),
        _ => import_path.to_owned(),
    }
}

fn without_major(import_path: &str) -> String {
    let Some((repository, rest)) = import_path.rsplit_once("/sdk/v") else { return import_path.to_owned() };
    match rest.split_once('/') {
        Some((major, package)) if major.parse::<u64>().is_ok() => format!("{repository}/sdk/{package}"),
        _ => import_path.to_owned(),
    }
}
