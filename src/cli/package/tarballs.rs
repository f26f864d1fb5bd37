//! `bridgegen package`.

use std::path::PathBuf;

use indicatif::HumanBytes;
use serde::Serialize;
use serde_json::json;

use crate::cli::{Report, Session};
use crate::error::{Context, Result};
use crate::package::{self, Arch, Choices, DownloadUrl, Kind, Os, Plan, Platform};
use crate::{config, version};

const EXAMPLES: &str = "Examples:
  bridgegen package
  bridgegen package --all
  bridgegen package --os linux --arch amd64 --provider-binary ./terraform-provider-acme
  bridgegen package --all --provider-binary 'build/${OS}_${ARCH}/terraform-provider-acme'";

/// Write plugin tarballs and their checksums
#[derive(Default, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct PackageArguments {
    /// The plugin's operating system [default: this machine's]
    #[arg(long)]
    pub os: Option<Os>,
    /// The plugin's processor [default: this machine's]
    #[arg(long)]
    pub arch: Option<Arch>,
    /// Package every platform that upstream ships
    #[arg(long, conflicts_with_all = ["os", "arch"])]
    pub all: bool,
    /// Bundle this Terraform provider binary instead of a download
    #[arg(long, value_name = "FILE")]
    pub provider_binary: Option<PathBuf>,
    /// Leave the Terraform provider out; the plugin fetches it on first use
    #[arg(long, conflicts_with = "provider_binary")]
    pub thin: bool,
    /// Use this build of bridgegen's plugin runtime
    #[arg(long, value_name = "FILE")]
    pub runtime: Option<PathBuf>,
    /// Wrap a whole Pulumi plugin that was built elsewhere
    #[arg(long, value_name = "FILE", conflicts_with_all = ["provider_binary", "thin", "runtime"])]
    pub binary: Option<PathBuf>,
}

#[derive(Serialize)]
struct Tarball {
    platform: Platform,
    kind: Kind,
    path: String,
    bytes: u64,
    sha256: String,
    /// What Pulumi asks for first.
    url: Option<String>,
}

impl PackageArguments {
    pub fn run(self, session: &Session) -> Result<Report> {
        let (project, console) = (session.project()?, &session.console);
        let choices = Choices {
            platforms: super::platforms(self.os, self.arch, self.all)?,
            provider_binary: self.provider_binary,
            thin: self.thin,
            runtime: self.runtime,
            prebuilt: self.binary,
            is_local: false,
        };
        let plan = Plan::new(&project, &version::of_project(&project, console)?, &choices, console)?;
        let assets = package::write_all(&plan, &project.path(package::DIST), console)?;
        let mut tarballs = Vec::new();
        for (plugin, asset) in plan.plugins.iter().zip(assets) {
            tarballs.push(Tarball {
                platform: asset.platform,
                kind: plugin.kind,
                path: format!("{}/{}", package::DIST, asset.name),
                bytes: asset.path.metadata().on_file("read", &asset.path)?.len(),
                sha256: asset.sha256,
                url: plan.download_url.as_ref().map(|url| url.first_request(&plan.name, &plan.version, asset.platform)),
            });
        }
        if plan.download_url.is_none() {
            console.note(format!(
                "plugin_download_url is not set in {}, so Pulumi will not find this plugin by itself; \
                 `bridgegen install` puts it on this machine",
                config::FILE_NAME
            ));
        }

        let checksums = format!("{}/{}", package::DIST, package::checksums_name(&plan.name, &plan.version));
        let is_on_github = matches!(plan.download_url, Some(DownloadUrl::GitHub { .. }));
        let lines: String = tarballs.iter().map(|tarball| tarball.describe(is_on_github)).collect();
        let json = json!({
            "name": plan.name,
            "version": plan.version,
            "tarballs": tarballs,
            "skipped": plan.skipped,
            "checksums": checksums,
        });
        Ok(Report::summary(format!("{lines}Wrote {checksums}"), json))
    }
}

impl Tarball {
    fn describe(&self, is_on_github: bool) -> String {
        let kind = match self.kind {
            Kind::Bundled => "bundled",
            Kind::Thin => "thin",
            Kind::Prebuilt => "prebuilt",
        };
        let how = if is_on_github { "the asset of that name in " } else { "" };
        let request = self.url.as_ref().map(|url| format!("  Pulumi will ask for {how}{url}\n")).unwrap_or_default();
        format!("Wrote {} ({kind}, {})\n{request}", self.path, HumanBytes(self.bytes))
    }
}
