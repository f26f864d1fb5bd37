//! The SDK languages, and what the model holds for each of them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, clap::ValueEnum, schemars::JsonSchema,
)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    #[value(alias = "typescript")]
    Nodejs,
    Python,
    Go,
    #[value(alias = "csharp")]
    Dotnet,
}

impl Language {
    pub const ALL: [Self; 4] = [Self::Nodejs, Self::Python, Self::Go, Self::Dotnet];

    /// Also the SDK's folder under `sdk/`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Nodejs => "nodejs",
            Self::Python => "python",
            Self::Go => "go",
            Self::Dotnet => "dotnet",
        }
    }
}

/// How each language spells one resource, function, type or property.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Spellings {
    /// Only the spellings that differ from what the language derives from the schema name.
    pub chosen: BTreeMap<Language, String>,
    /// Programs already use these spellings, chosen or derived, so a newcomer that clashes must yield.
    pub settled: bool,
}

impl Spellings {
    pub fn get(&self, language: Language) -> Option<&str> {
        self.chosen.get(&language).map(String::as_str)
    }
}

/// Package-wide settings, with every default already filled in.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct LanguageSettings {
    pub nodejs: NodejsSettings,
    pub python: PythonSettings,
    pub go: GoSettings,
    pub dotnet: DotnetSettings,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct NodejsSettings {
    /// Such as `@pulumi/random`.
    pub package_name: String,
    /// Beyond what the SDK itself needs; overlays may want some.
    pub dependencies: BTreeMap<String, String>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct PythonSettings {
    /// The import package, such as `pulumi_random`, which also names the distribution.
    pub package_name: String,
    /// By schema module, where not derived.
    pub module_names: BTreeMap<String, String>,
    /// Leaves out the `...ArgsDict` forms.
    pub classes_only: bool,
    pub dependencies: BTreeMap<String, String>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct GoSettings {
    /// Such as `github.com/acme/pulumi-random/sdk/go/random`. It never has the `/vN` after `sdk`,
    /// which follows from the version being built.
    pub import_base_path: String,
    pub root_package_name: Option<String>,
    /// By schema module, where not derived.
    pub module_names: BTreeMap<String, String>,
    /// Adds `ResArray` and `ResMap` for each resource.
    pub resource_containers: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct DotnetSettings {
    /// `Pulumi` by default.
    pub root_namespace: String,
    /// By package name or schema module, where not derived.
    pub namespaces: BTreeMap<String, String>,
    pub dependencies: BTreeMap<String, String>,
}

impl LanguageSettings {
    pub fn defaults(package: &str, repository: Option<&str>) -> Self {
        let fallback = format!("example.com/pulumi-{package}");
        let repository = repository.unwrap_or(&fallback);
        let repository = repository.split_once("://").map_or(repository, |(_, rest)| rest);
        let repository = repository.trim_end_matches('/').trim_end_matches(".git");
        Self {
            nodejs: NodejsSettings { package_name: format!("@pulumi/{package}"), ..Default::default() },
            python: PythonSettings {
                package_name: format!("pulumi_{}", package.replace('-', "_")),
                ..Default::default()
            },
            go: GoSettings {
                import_base_path: format!("{repository}/sdk/go/{}", package.replace('-', "")),
                resource_containers: true,
                ..Default::default()
            },
            dotnet: DotnetSettings { root_namespace: "Pulumi".into(), ..Default::default() },
        }
    }
}

impl GoSettings {
    pub fn without_major(import_path: &str) -> String {
        let Some((repository, rest)) = import_path.rsplit_once("/sdk/v") else { return import_path.to_owned() };
        match rest.split_once('/') {
            Some((major, package)) if major.parse::<u64>().is_ok() => format!("{repository}/sdk/{package}"),
            _ => import_path.to_owned(),
        }
    }
}
