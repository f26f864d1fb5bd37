//! The `[nodejs]`, `[python]`, `[go]` and `[dotnet]` tables.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Nodejs {
    /// The npm package, such as `@acme/pulumi-random`. By default `@pulumi/NAME`.
    pub package_name: Option<String>,
    /// What overlay files need, with version ranges.
    pub dependencies: Option<BTreeMap<String, String>>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Python {
    /// The import package, which also names the distribution. By default `pulumi_NAME`.
    pub package_name: Option<String>,
    /// Subpackage names, by module.
    pub module_names: Option<BTreeMap<String, String>>,
    /// Leaves out the `...ArgsDict` types.
    pub classes_only: Option<bool>,
    /// What overlay files need, with version specifiers.
    pub dependencies: Option<BTreeMap<String, String>>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Go {
    /// The root package's import path, without `/vN`. By default `REPOSITORY/sdk/go/NAME`.
    pub import_base_path: Option<String>,
    pub root_package_name: Option<String>,
    /// Package names, by module.
    pub module_names: Option<BTreeMap<String, String>>,
    /// Whether each resource gets its `Array` and `Map` types. On by default.
    pub resource_containers: Option<bool>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Dotnet {
    /// The first part of the namespace and of the NuGet package's name. By default `Pulumi`.
    pub root_namespace: Option<String>,
    /// The later parts, by package name or module.
    pub namespaces: Option<BTreeMap<String, String>>,
    /// NuGet packages that overlay files need, with versions.
    pub dependencies: Option<BTreeMap<String, String>>,
}
