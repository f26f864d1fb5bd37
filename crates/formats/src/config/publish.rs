//! The `[publish]` table. It holds no credential: those come from the environment.

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::Deserialize;

/// Where a release goes. An SDK is published only if its registry is named here.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Publish {
    /// Where the plugin tarballs are uploaded: `github://`, `gitlab://`, `s3://BUCKET/PREFIX`, an HTTP
    /// address that takes PUT, or a folder. By default, the place that `plugin_download_url` names.
    pub plugins: Option<String>,
    /// The address of S3-compatible storage other than Amazon's.
    pub s3_endpoint: Option<String>,
    /// The region that S3 requests are signed for. By default `us-east-1`.
    pub s3_region: Option<String>,
    /// The platforms of a release, such as `linux-amd64`. By default, all that upstream ships.
    pub platforms: Option<Vec<String>>,
    /// Leaves the Terraform provider out of the plugins, which fetch it on first use.
    pub thin: bool,
    /// A whole Pulumi plugin that is built elsewhere, to release in place of bridgegen's. It may hold `${OS}` and `${ARCH}`.
    pub binary: Option<PathBuf>,
    /// The version that the next release will have at least. It announces breaking changes to `diff --check`.
    #[schemars(with = "Option<String>")]
    pub next_version: Option<semver::Version>,
    /// The SDKs' names are yours on their registries, though what is there came from elsewhere, as after a takeover.
    pub owns_names: bool,
    pub nodejs: Option<Npm>,
    pub python: Option<Pypi>,
    pub dotnet: Option<Nuget>,
    pub java: Option<Maven>,
}

/// Where the Node SDK goes.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Npm {
    /// The npm registry's address.
    pub registry: String,
    /// Who may install a scoped package. By default, as npm decides.
    pub access: Option<Access>,
}

/// Who may install an npm package.
#[derive(Debug, Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Access {
    Public,
    Restricted,
}

/// Where the Python SDK goes.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Pypi {
    /// The address that twine uploads to.
    pub registry: String,
    /// The index that pip installs from. By default, `simple/` under the registry.
    pub index: Option<String>,
}

/// Where the .NET SDK goes.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Nuget {
    /// The feed's service index, which usually ends in `/index.json`.
    pub registry: String,
}

/// Where the Java SDK goes.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Maven {
    /// Maven Central's portal, or a repository that takes PUT, such as Nexus or Artifactory.
    pub registry: String,
    /// The repository that users download from. By default Central's for its portal, and otherwise the registry.
    pub index: Option<String>,
    /// Whether the registry has the API of Central's portal. By default, only Central's own address does.
    pub portal: Option<bool>,
}
