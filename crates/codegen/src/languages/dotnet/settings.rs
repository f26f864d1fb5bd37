//! The table `[dotnet]`, and the same settings in the model and in `schema.json`.

use base::sparse;
use model::{Package, is_identifier};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::backend::settings::{COMPATIBILITY, Table, add, listed, or_default, set, without_runtime};
use crate::backend::{Misfit, PackageSettings, Promise};

/// With every default filled in.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Settings {
    /// `Pulumi` by default.
    pub root_namespace: String,
    /// On NuGet, where it is not the namespace.
    pub package_id: Option<String>,
    /// By package name or schema module, where not derived.
    pub namespaces: Table,
    pub dependencies: Table,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(rename = "Dotnet")]
pub struct Choices {
    /// The first part of the namespace. By default `Pulumi`.
    pub root_namespace: Option<String>,
    /// The NuGet package's name. By default, the namespace.
    pub package_id: Option<String>,
    /// The later parts, by package name or module.
    pub namespaces: Option<Table>,
    /// NuGet packages that overlay files need, with versions.
    pub dependencies: Option<Table>,
}

sparse! {
    pub struct Section {
        pub package_references: Table,
        pub namespaces: Table,
        pub compatibility: String,
        pub root_namespace: String,
        pub package_id: Option<String>,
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

    fn defaults(_package: &str, _repository: Option<&str>) -> Self {
        Self { root_namespace: "Pulumi".into(), package_id: None, namespaces: Table::new(), dependencies: Table::new() }
    }

    fn is_wanted(_configured: &Choices) -> bool {
        true
    }

    fn apply(&mut self, choices: &Choices) {
        set(&mut self.root_namespace, &choices.root_namespace);
        set(&mut self.package_id, &choices.package_id.clone().map(Some));
        add(&mut self.namespaces, &choices.namespaces);
        add(&mut self.dependencies, &choices.dependencies);
    }

    fn check(&self, _configured: &Choices) -> Result<(), Misfit> {
        let is_dotted = |text: &str| text.split('.').all(is_identifier);
        Misfit::check(&["dotnet", "root_namespace"], [&self.root_namespace], is_dotted, "a C# namespace")?;
        let is_word = |word: &str| !word.is_empty() && word.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'_');
        let is_id = |text: &str| text.split(['.', '-']).all(is_word);
        Misfit::check(&["dotnet", "package_id"], &self.package_id, is_id, "words joined by dots or hyphens")?;
        Misfit::check(&["dotnet", "namespaces"], self.namespaces.values(), is_dotted, "a C# namespace")
    }

    fn kept(&self) -> Choices {
        Choices {
            root_namespace: Some(self.root_namespace.clone()),
            package_id: self.package_id.clone(),
            namespaces: listed(&self.namespaces),
            dependencies: None,
        }
    }

    fn to_section(&self, _major: u64) -> Section {
        let Self { root_namespace, package_id, namespaces, dependencies } = self.clone();
        Section {
            package_references: dependencies,
            namespaces,
            compatibility: COMPATIBILITY.into(),
            root_namespace,
            package_id,
            respect_schema_version: true,
        }
    }

    fn with_section(self, section: Section) -> Self {
        Self {
            root_namespace: or_default(section.root_namespace, self.root_namespace),
            package_id: section.package_id,
            namespaces: section.namespaces,
            dependencies: without_runtime(section.package_references, "Pulumi"),
        }
    }

    fn promises(&self) -> Vec<Promise> {
        vec![
            Promise::Name(".NET root namespace", self.root_namespace.clone()),
            Promise::Name("NuGet package", self.package_id.clone().unwrap_or_else(|| "the namespace".into())),
            Promise::Name(".NET namespaces", format!("{:?}", self.namespaces)),
        ]
    }
}
