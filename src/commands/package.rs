//! `bridgegen package`.

use base::{Console, Context, Result};
use formats::config;
use indicatif::HumanBytes;
use pinning::Wish;
use release::package;
use release::package::runtime::Runtimes;
use release::package::{Choices, Contents, DownloadUrl, Plan, PluginKind, ProviderSource};
use semver::Version;
use serde::Serialize;
use serde_json::json;
use upstream::{Arch, Os, Platform};

use super::flags;
use crate::plugin_sources;
use crate::project::Project;
use crate::report::Report;
use crate::session::Session;

const EXAMPLES: &str = "Examples:
  bridgegen package
  bridgegen package --all
  bridgegen package --os linux --arch amd64 --provider-binary ./terraform-provider-acme
  bridgegen package --all --provider-binary 'build/${OS}_${ARCH}/terraform-provider-acme'";

/// Write plugin tarballs and their checksums
#[derive(Default, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The plugin's operating system [default: this machine's]
    #[arg(long, value_parser = flags::os())]
    pub os: Option<Os>,
    /// The plugin's processor [default: this machine's]
    #[arg(long, value_parser = flags::arch())]
    pub arch: Option<Arch>,
    /// Package every platform that upstream ships, or those listed under [publish]
    #[arg(long, conflicts_with_all = ["os", "arch"])]
    pub all: bool,
    #[command(flatten)]
    pub ingredients: flags::Ingredients,
}

#[derive(Serialize)]
struct Tarball {
    platform: Platform,
    kind: PluginKind,
    path: String,
    bytes: u64,
    sha256: String,
    /// What Pulumi asks for first.
    url: Option<String>,
}

impl Arguments {
    pub fn run(self, session: &Session) -> Result<Report> {
        let (project, console) = (session.project()?, &session.console);
        let plan = self.plan(&project, &project.version(console)?, false, console)?;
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

    /// May download the upstream provider, and pin its hashes in the lock file. A plugin that `is_local` will not
    /// leave this machine.
    pub fn plan(&self, project: &Project, version: &Version, is_local: bool, console: &Console) -> Result<Plan> {
        let platforms = flags::platforms(self.os, self.arch, self.all, &project.config)?;
        let recipe = self.ingredients.recipe(&project.config, &project.root);
        let address = project.config.plugin_download_url.as_deref();
        let plan = Plan::new(&project.name()?, version, address)?;
        let wish = match &recipe.provider {
            ProviderSource::Prebuilt(template) => return plan.with_prebuilt(template, &platforms, console),
            ProviderSource::Own(template) => Wish::Given(template),
            ProviderSource::Thin => Wish::PinOnly,
            ProviderSource::Release => Wish::Bundle,
        };
        let (generated, lock) = (project.load_generated()?, project.load_lock()?);
        let plan = plan.addressed_as(&generated, address)?;
        let (pin, binaries) =
            pinning::for_platforms(project.request(lock.upstream.as_ref()), &platforms, wish, console)?;
        let runtimes = Runtimes { given: recipe.runtime.as_deref(), sources: &plugin_sources::embedded() };
        let choices =
            Choices { platforms: &platforms, generated: &generated, pin: pin.as_ref(), binaries, runtimes, is_local };
        let plan = plan.with_bridged(&choices, console)?;
        project.keep_pin(lock, pin.as_ref())?;
        Ok(plan)
    }
}

/// Whether packaging now would put the same schema, mapping and pin into a tarball.
pub fn is_current(project: &Project, version: &Version, contents: &Contents) -> Result<bool> {
    if contents.kind == PluginKind::Prebuilt {
        return Ok(true);
    }
    Ok(contents.is_made_from(&project.load_generated()?, version, project.load_lock()?.upstream.as_ref()))
}

impl Tarball {
    fn describe(&self, is_on_github: bool) -> String {
        let kind = match self.kind {
            PluginKind::Bundled => "bundled",
            PluginKind::Thin => "thin",
            PluginKind::Prebuilt => "prebuilt",
        };
        let how = if is_on_github { "the asset of that name in " } else { "" };
        let request = self.url.as_ref().map(|url| format!("  Pulumi will ask for {how}{url}\n")).unwrap_or_default();
        format!("Wrote {} ({kind}, {})\n{request}", self.path, HumanBytes(self.bytes))
    }
}
