//! The table `[python]`, and the same settings in the model and in `schema.json`.

use base::sparse;
use model::{Package, is_identifier};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::backend::settings::{COMPATIBILITY, Table, add, listed, or_default, set, without_runtime};
use crate::backend::{Misfit, PackageSettings, Promise};

const CLASSES_ONLY: &str = "classes";

/// With every default filled in.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Settings {
    /// The import package, such as `pulumi_random`, which also names the distribution.
    pub package_name: String,
    /// By schema module, where not derived.
    pub module_names: Table,
    /// Leaves out the `...ArgsDict` forms.
    pub classes_only: bool,
    pub dependencies: Table,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(rename = "Python")]
pub struct Choices {
    /// The import package, which also names the distribution. By default `pulumi_NAME`.
    pub package_name: Option<String>,
    /// Subpackage names, by module.
    pub module_names: Option<Table>,
    /// Leaves out the `...ArgsDict` types.
    pub classes_only: Option<bool>,
    /// What overlay files need, with version specifiers.
    pub dependencies: Option<Table>,
}

sparse! {
    pub struct Section {
        pub package_name: String,
        pub requires: Table,
        pub module_name_overrides: Table,
        pub compatibility: String,
        pub input_types: String,
        pub respect_schema_version: bool,
        pub pyproject: PyprojectSpec,
    }

    pub struct PyprojectSpec {
        pub enabled: bool,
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

    fn defaults(package: &str, _repository: Option<&str>) -> Self {
        Self {
            package_name: format!("pulumi_{}", package.replace('-', "_")),
            module_names: Table::new(),
            classes_only: false,
            dependencies: Table::new(),
        }
    }

    fn is_wanted(_configured: &Choices) -> bool {
        true
    }

    fn apply(&mut self, choices: &Choices) {
        set(&mut self.package_name, &choices.package_name.as_ref().map(|name| name.replace('-', "_")));
        add(&mut self.module_names, &choices.module_names);
        set(&mut self.classes_only, &choices.classes_only);
        add(&mut self.dependencies, &choices.dependencies);
    }

    fn check(&self, _configured: &Choices) -> Result<(), Misfit> {
        let wanted = "a Python name such as acme_pulumi_thing";
        Misfit::check(&["python", "package_name"], [&self.package_name], is_identifier, wanted)?;
        Misfit::check(&["python", "module_names"], self.module_names.values(), is_identifier, "a Python name")
    }

    fn kept(&self) -> Choices {
        Choices {
            package_name: Some(self.package_name.clone()),
            module_names: listed(&self.module_names),
            classes_only: self.classes_only.then_some(true),
            dependencies: None,
        }
    }

    fn to_section(&self, _major: u64) -> Section {
        Section {
            package_name: self.package_name.clone(),
            requires: self.dependencies.clone(),
            module_name_overrides: self.module_names.clone(),
            compatibility: COMPATIBILITY.into(),
            input_types: if self.classes_only { CLASSES_ONLY } else { "classes-and-dicts" }.into(),
            respect_schema_version: true,
            pyproject: PyprojectSpec { enabled: true },
        }
    }

    fn with_section(self, section: Section) -> Self {
        Self {
            package_name: or_default(section.package_name, self.package_name),
            module_names: section.module_name_overrides,
            classes_only: section.input_types == CLASSES_ONLY,
            dependencies: without_runtime(section.requires, "pulumi"),
        }
    }

    fn promises(&self) -> Vec<Promise> {
        vec![
            Promise::Name("Python name", self.package_name.clone()),
            Promise::Name("Python module names", format!("{:?}", self.module_names)),
            Promise::Extra("Python's ArgsDict types", !self.classes_only),
        ]
    }
}
