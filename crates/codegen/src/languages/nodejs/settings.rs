//! The table `[nodejs]`, and the same settings in the model and in `schema.json`.

use base::sparse;
use model::Package;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::backend::settings::{COMPATIBILITY, Table, add, is_plain_path, or_default, set, without_runtime};
use crate::backend::{Misfit, PackageSettings, Promise};

/// With every default filled in.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Settings {
    /// Such as `@pulumi/random`.
    pub package_name: String,
    /// Beyond what the SDK itself needs; overlays may want some.
    pub dependencies: Table,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(rename = "Nodejs")]
pub struct Choices {
    /// The npm package, such as `@acme/pulumi-random`. By default `@pulumi/NAME`.
    pub package_name: Option<String>,
    /// What overlay files need, with version ranges.
    pub dependencies: Option<Table>,
}

sparse! {
    pub struct Section {
        pub package_name: String,
        pub dependencies: Table,
        pub compatibility: String,
        pub disable_union_output_types: bool,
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

    fn defaults(package: &str, _repository: Option<&str>) -> Self {
        Self { package_name: format!("@pulumi/{package}"), dependencies: Table::new() }
    }

    fn is_wanted(_configured: &Choices) -> bool {
        true
    }

    fn apply(&mut self, choices: &Choices) {
        set(&mut self.package_name, &choices.package_name);
        add(&mut self.dependencies, &choices.dependencies);
    }

    fn check(&self, _configured: &Choices) -> Result<(), Misfit> {
        let is_npm = |text: &str| {
            is_plain_path(text.trim_start_matches('@'))
                && text.matches('/').count() == usize::from(text.starts_with('@'))
        };
        Misfit::check(
            &["nodejs", "package_name"],
            [&self.package_name],
            is_npm,
            "an npm name such as @acme/pulumi-thing",
        )
    }

    fn kept(&self) -> Choices {
        Choices { package_name: Some(self.package_name.clone()), dependencies: None }
    }

    fn to_section(&self, _major: u64) -> Section {
        let Self { package_name, dependencies } = self.clone();
        Section {
            package_name,
            dependencies,
            compatibility: COMPATIBILITY.into(),
            disable_union_output_types: true,
            respect_schema_version: true,
        }
    }

    fn with_section(self, section: Section) -> Self {
        Self {
            package_name: or_default(section.package_name, self.package_name),
            dependencies: without_runtime(section.dependencies, "@pulumi/pulumi"),
        }
    }

    fn promises(&self) -> Vec<Promise> {
        vec![Promise::Name("npm name", self.package_name.clone())]
    }
}
