//! `bridgegen publish`. Everything is built and checked before the first upload.

mod plugins;
mod provenance;

use base::{Error, Result, count};
use codegen::Language;
use release::publish::{Action, Publisher, Step};
use release::{Release, setting, verify};
use serde_json::json;

use super::releasing::{required_platforms, with_release};
use super::verify::sources;
use super::{flags, freshness};
use crate::git::Git;
use crate::project::{Project, released, sdks};
use crate::report::Report;
use crate::session::Session;

const EXAMPLES: &str = "Examples:
  bridgegen publish --dry-run
  bridgegen publish

Credentials come from the environment:
  GitHub   GITHUB_TOKEN
  GitLab   GITLAB_TOKEN, else CI_JOB_TOKEN
  S3       AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY, AWS_SESSION_TOKEN
  HTTP     BRIDGEGEN_PUBLISH_TOKEN, or BRIDGEGEN_PUBLISH_USERNAME and BRIDGEGEN_PUBLISH_PASSWORD
  npm      NPM_TOKEN
  Python   TWINE_USERNAME, TWINE_PASSWORD
  NuGet    NUGET_API_KEY, NUGET_USERNAME, NUGET_PASSWORD
  Maven    MAVEN_USERNAME, MAVEN_PASSWORD; to sign, MAVEN_GPG_KEY and MAVEN_GPG_PASSPHRASE";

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
    /// A one-time password for npm, which otherwise asks for one on the terminal
    #[arg(long, value_name = "CODE")]
    otp: Option<String>,
    #[command(flatten)]
    ingredients: flags::Ingredients,
}

impl Arguments {
    pub fn run(self, session: &Session) -> Result<Report> {
        with_release(session, &self.ingredients, |project, git, release| {
            release.otp.clone_from(&self.otp);
            self.publish(project, git, release, session)
        })
    }

    fn publish(&self, project: &Project, git: Option<&Git>, release: &Release, session: &Session) -> Result<Report> {
        let console = &session.console;
        provenance::require_committed(project, git, &release.version)?;
        let mut publisher = Publisher::new(release, &flags::chosen(Language::ALL, &self.language))?;
        let (generated, published) = (sdks::generated(project), publisher.languages());
        require_sdks(project, release, session, &generated, &published)?;
        verify::require(&sources(project, git, release, &generated), "an SDK does not ask for this release")?;
        let unpushed = git.and_then(|git| provenance::require_pushed(git, &release.version, console).err());
        for error in publisher.missing_means().into_iter().chain(unpushed) {
            if !self.dry_run {
                return Err(error);
            }
            console.warn(release.credentials.blank_error(error));
        }

        publisher.check_holders(|version| {
            let package = released::package_at(project, git?, &git?.release_tag(version)).ok()??;
            package.metadata.plugin_download_url
        })?;
        publisher.ask_host()?;
        let plan = publisher.plan_plugins(plugins::all(project, release, &self.ingredients, session)?)?;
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
