//! `bridgegen publish`. Everything is built and checked before the first upload.

use base::{Error, Result, count};
use codegen::Language;
use pinning::Wish;
use release::package::{Asset, built};
use release::publish::{Action, Publisher, Step};
use release::{Release, setting, tarballs, verify};
use serde_json::json;
use upstream::Platform;

use super::verify::{required_platforms, sources, with_release};
use super::{flags, freshness, package};
use crate::git::Git;
use crate::project::{Project, sdks};
use crate::report::Report;
use crate::session::Session;
use crate::version;

const EXAMPLES: &str = "Examples:
  bridgegen publish --dry-run
  bridgegen publish

Credentials come from the environment:
  GitHub   GITHUB_TOKEN
  GitLab   GITLAB_TOKEN, else CI_JOB_TOKEN
  S3       AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY, AWS_SESSION_TOKEN
  HTTP     BRIDGEGEN_TOKEN, or BRIDGEGEN_USERNAME and BRIDGEGEN_PASSWORD
  npm      NPM_TOKEN
  Python   TWINE_USERNAME, TWINE_PASSWORD
  NuGet    NUGET_API_KEY, NUGET_USERNAME, NUGET_PASSWORD";

/// Upload the plugins, verify them, then publish the SDKs. Run it again to resume
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Build and check everything and show the plan, but upload nothing
    #[arg(long)]
    dry_run: bool,
    /// Publish only these SDKs, separated by commas
    #[arg(long, value_delimiter = ',', value_parser = flags::language())]
    language: Vec<Language>,
}

impl Arguments {
    pub fn run(self, session: &Session) -> Result<Report> {
        with_release(session, |project, git, release| self.publish(project, git, release, session))
    }

    fn publish(&self, project: &Project, git: Option<&Git>, release: &Release, session: &Session) -> Result<Report> {
        let console = &session.console;
        require_releasable_version(project, git, release)?;
        let mut publisher = Publisher::new(release, &flags::chosen(Language::ALL, &self.language))?;
        let (generated, published) = (sdks::generated(project), publisher.languages());
        require_sdks(project, release, session, &generated, &published)?;
        verify::require(&sources(project, git, release, &generated), "an SDK does not ask for this release")?;
        for error in publisher.missing_means() {
            if !self.dry_run {
                return Err(error);
            }
            console.warn(release.credentials.blank_error(error));
        }

        publisher.ask_host()?;
        let plan = publisher.plan_plugins(all_tarballs(project, release, session)?)?;
        let packed = release::pack::all(&project.root, &published, console)?;
        let plan = publisher.plan_sdks(plan, &packed)?;
        for language in flags::chosen(generated, &self.language) {
            if !language.installs_from_git() && !published.contains(&language) {
                let name = language.name();
                console.warn(format!("the {name} SDK is not published: set `registry` under [publish.{name}]"));
            }
        }

        let checks =
            if self.dry_run { Vec::new() } else { publisher.carry_out(&plan, &required_platforms(project)?)? };
        Ok(report(release, &plan.plugins, &checks, &plan.sdks, self.dry_run))
    }
}

fn require_releasable_version(project: &Project, git: Option<&Git>, release: &Release) -> Result<()> {
    let (version, is_from_git) = (&release.version, project.version_override.is_none());
    let hides_staged_changes = is_from_git && git.is_some_and(Git::has_staged_changes);
    if version::is_dirty(version) || hides_staged_changes {
        return Err(Error::input(format!("version {version} is dirty: it has uncommitted changes"))
            .remedy("commit or stash them, and release with `bridgegen tag vX.Y.Z`"));
    }
    if is_from_git && git.and_then(Git::head).is_none() {
        return Err(Error::input("there is no git commit to take a version from")
            .remedy("commit the project and run `bridgegen tag vX.Y.Z`, or give --set-version"));
    }
    Ok(())
}

fn require_sdks(
    project: &Project,
    release: &Release,
    session: &Session,
    languages: &[Language],
    published: &[Language],
) -> Result<()> {
    let version = &release.version;
    if let Some(absent) = published.iter().find(|one| !languages.contains(one)) {
        let error = Error::stale("this SDK has not been generated").at(setting(absent.name()));
        return Err(error.remedy("run `bridgegen build-sdks`, or remove the table"));
    }
    if let Some(carried) = sdks::version_on_disk(project, languages)?.filter(|carried| carried != version) {
        return Err(Error::stale(format!("the SDKs are stale: they ask for plugin {carried}, and this is {version}"))
            .remedy("release with `bridgegen tag vX.Y.Z`; for a snapshot of this commit, run `bridgegen build-sdks`"));
    }
    freshness::require_fresh_schema(project, session)?;
    freshness::require_fresh_sdks(project, languages, version)
}

/// Builds the tarballs that `dist/` lacks, and checks all of them.
fn all_tarballs(project: &Project, release: &Release, session: &Session) -> Result<Vec<Asset>> {
    let in_dist = || built(&project.root, &release.package.name, &release.version);
    let present = in_dist()?;
    present.iter().try_for_each(|asset| check_tarball(project, release, asset))?;
    let mut missing = platforms_to_release(project, &present, session)?;
    missing.retain(|platform| present.iter().all(|asset| asset.platform != *platform));
    if missing.is_empty() {
        return Ok(present);
    }
    missing.iter().try_for_each(|platform| build_tarball(*platform, session))?;
    let all = in_dist()?;
    let mut new = all.iter().filter(|asset| missing.contains(&asset.platform));
    new.try_for_each(|asset| check_tarball(project, release, asset))?;
    Ok(all)
}

/// The lock file may know only the platforms that were packaged so far, so upstream is asked about the rest.
fn platforms_to_release(project: &Project, present: &[Asset], session: &Session) -> Result<Vec<Platform>> {
    let lock = project.load_lock()?;
    let pin = lock.upstream.clone().unwrap_or_default();
    let is_known = |platform: Platform| {
        pin.hashes.contains_key(&platform.terraform_name()) || present.iter().any(|asset| asset.platform == platform)
    };
    if project.config.publish.platforms.is_some() || pin.hashes.is_empty() || Platform::ALL.into_iter().all(is_known) {
        return tarballs::platforms(&project.config.publish, &pin);
    }
    let (pin, shipped) =
        pinning::for_platforms(project.request(Some(&pin)), &Platform::ALL, Wish::PinOnly, &session.console)?;
    project.keep_pin(lock, pin.as_ref())?;
    for platform in Platform::ALL.iter().filter(|platform| !shipped.contains_key(platform)) {
        session.console.note(format!("upstream has no {platform} binary, so this release has none"));
    }
    Ok(shipped.into_keys().collect())
}

fn build_tarball(platform: Platform, session: &Session) -> Result<()> {
    session.console.note(format!("packaging the plugin for {platform}"));
    let arguments = package::Arguments { os: Some(platform.os), arch: Some(platform.arch), ..Default::default() };
    arguments.run(session).map(drop).map_err(|error| {
        let first = error.remedy.clone().unwrap_or_else(|| "run `bridgegen package` for it".into());
        error.remedy(format!("{first}; or release without {platform}, by listing `platforms` under [publish]"))
    })
}

fn check_tarball(project: &Project, release: &Release, asset: &Asset) -> Result<()> {
    if package::is_current(project, &release.version, &tarballs::check_built(release, asset)?)? {
        return Ok(());
    }
    Err(Error::stale("was packaged before the schema or the upstream pin last changed")
        .at(asset.path.display())
        .remedy("run `bridgegen package --all`, or remove dist/"))
}

fn report(release: &Release, plugins: &[Step], checks: &[verify::Check], sdks: &[Step], dry_run: bool) -> Report {
    let verb = |step: &Step| match step.action {
        Action::Skip => "present",
        Action::Upload if dry_run => "upload",
        Action::Upload => "uploaded",
    };
    let mut text: String = plugins.iter().map(|step| format!("{:<9}{}\n", verb(step), step.place)).collect();
    text.push_str(&if dry_run { format!("verify   {}\n", release.server) } else { verify::describe(checks) });
    text.extend(sdks.iter().map(|step| format!("{:<9}{} at {}\n", verb(step), step.file, step.place)));
    let new = count(plugins.iter().chain(sdks).filter(|step| step.action == Action::Upload).count(), "file");
    let (name, version) = (&release.package.name, &release.version);
    let kind = if version.pre.is_empty() { "" } else { " as a pre-release" };
    text.push_str(&if dry_run {
        format!("Would publish {name} {version}{kind}: {new} to upload. Nothing was uploaded.")
    } else {
        format!("Published {name} {version}{kind}: {new} uploaded.")
    });
    let json = json!({
        "name": name,
        "version": version,
        "prerelease": !version.pre.is_empty(),
        "dryRun": dry_run,
        "plugins": plugins,
        "checks": checks,
        "sdks": sdks,
    });
    Report::summary(text, json)
}
