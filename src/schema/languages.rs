//! The schema's `language` sections.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::spec::{ItemLanguage, ItemLanguages, sparse};
use crate::model::{DotnetSettings, GoSettings, Language, LanguageSettings, NodejsSettings, PythonSettings, Spellings};

/// Gives SDKs from Pulumi's own generators the class names that ours have.
const COMPATIBILITY: &str = "tfbridge20";
const CLASSES_ONLY: &str = "classes";

sparse! {
    pub struct LanguagesSpec {
        pub csharp: CsharpSpec,
        pub go: GoSpec,
        pub nodejs: NodejsSpec,
        pub python: PythonSpec,
    }

    pub struct CsharpSpec {
        pub package_references: BTreeMap<String, String>,
        pub namespaces: BTreeMap<String, String>,
        pub compatibility: String,
        pub root_namespace: String,
        pub respect_schema_version: bool,
    }

    pub struct GoSpec {
        pub import_base_path: String,
        pub root_package_name: Option<String>,
        pub module_to_package: BTreeMap<String, String>,
        pub generate_resource_container_types: bool,
        pub generate_extra_input_types: bool,
        pub respect_schema_version: bool,
    }

    pub struct NodejsSpec {
        pub package_name: String,
        pub dependencies: BTreeMap<String, String>,
        pub compatibility: String,
        pub disable_union_output_types: bool,
        pub respect_schema_version: bool,
    }

    pub struct PythonSpec {
        pub package_name: String,
        pub requires: BTreeMap<String, String>,
        pub module_name_overrides: BTreeMap<String, String>,
        pub compatibility: String,
        pub input_types: String,
        pub respect_schema_version: bool,
        pub pyproject: PyprojectSpec,
    }

    pub struct PyprojectSpec {
        pub enabled: bool,
    }
}

pub fn write_settings(settings: &LanguageSettings) -> LanguagesSpec {
    let LanguageSettings { nodejs, python, go, dotnet } = settings.clone();
    LanguagesSpec {
        csharp: CsharpSpec {
            package_references: dotnet.dependencies,
            namespaces: dotnet.namespaces,
            compatibility: COMPATIBILITY.into(),
            root_namespace: dotnet.root_namespace,
            respect_schema_version: true,
        },
        go: GoSpec {
            import_base_path: go.import_base_path,
            root_package_name: go.root_package_name,
            module_to_package: go.module_names,
            generate_resource_container_types: go.resource_containers,
            generate_extra_input_types: true,
            respect_schema_version: true,
        },
        nodejs: NodejsSpec {
            package_name: nodejs.package_name,
            dependencies: nodejs.dependencies,
            compatibility: COMPATIBILITY.into(),
            disable_union_output_types: true,
            respect_schema_version: true,
        },
        python: PythonSpec {
            package_name: python.package_name,
            requires: python.dependencies,
            module_name_overrides: python.module_names,
            compatibility: COMPATIBILITY.into(),
            input_types: if python.classes_only { CLASSES_ONLY } else { "classes-and-dicts" }.into(),
            respect_schema_version: true,
            pyproject: PyprojectSpec { enabled: true },
        },
    }
}

pub fn read_settings(spec: LanguagesSpec, package: &str, repository: Option<&str>) -> LanguageSettings {
    let LanguagesSpec { csharp, go, nodejs, mut python } = spec;
    let defaults = LanguageSettings::defaults(package, repository);
    let or = |given: String, default: String| if given.is_empty() { default } else { given };
    // Each SDK names the Pulumi runtime that it needs by itself.
    let without = |mut dependencies: BTreeMap<String, String>, runtime: &str| {
        dependencies.remove(runtime);
        dependencies
    };
    python.requires = without(python.requires, "pulumi");
    LanguageSettings {
        nodejs: NodejsSettings {
            package_name: or(nodejs.package_name, defaults.nodejs.package_name),
            dependencies: without(nodejs.dependencies, "@pulumi/pulumi"),
        },
        python: PythonSettings {
            package_name: or(python.package_name, defaults.python.package_name),
            module_names: python.module_name_overrides,
            classes_only: python.input_types == CLASSES_ONLY,
            dependencies: python.requires,
        },
        go: GoSettings {
            import_base_path: or(GoSettings::without_major(&go.import_base_path), defaults.go.import_base_path),
            root_package_name: go.root_package_name,
            module_names: go.module_to_package,
            resource_containers: go.generate_resource_container_types,
        },
        dotnet: DotnetSettings {
            root_namespace: or(csharp.root_namespace, defaults.dotnet.root_namespace),
            namespaces: csharp.namespaces,
            dependencies: without(csharp.package_references, "Pulumi"),
        },
    }
}

fn key(language: Language) -> &'static str {
    if language == Language::Dotnet { "csharp" } else { language.name() }
}

pub fn write_spellings(spellings: &Spellings) -> ItemLanguages {
    let entry = |name: &String| ItemLanguage { name: Some(name.clone()), ..ItemLanguage::default() };
    spellings.chosen.iter().map(|(language, name)| (key(*language).to_owned(), entry(name))).collect()
}

pub fn read_spellings(spec: &ItemLanguages) -> Spellings {
    let chosen = |language: Language| Some((language, spec.get(key(language))?.name.clone()?));
    Spellings { chosen: Language::ALL.into_iter().filter_map(chosen).collect(), settled: false }
}
