//! `bridgegen verify`.

use base::{Error, Result, count, text};
use codegen::Language;
use release::verify::Check;
use release::{Release, manifest, verify};
use serde_json::json;

use super::flags::Ingredients;
use super::releasing::{required_platforms, with_release};
use crate::git::Git;
use crate::project::{Project, sdks};
use crate::report::Report;
use crate::session::Session;

const EXAMPLES: &str = "Examples:
  bridgegen verify
  bridgegen verify --set-version 1.2.0";

/// Download a release as its users will, and check it
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    ingredients: Ingredients,
}

impl Arguments {
    pub fn run(self, session: &Session) -> Result<Report> {
        with_release(session, &self.ingredients, |project, git, release| check_all(project, git, release))
    }
}

fn check_all(project: &Project, git: Option<&Git>, release: &Release) -> Result<Report> {
    let languages = sdks::generated(project);
    let mut checks = verify::plugins(release, &required_platforms(project)?)?;
    checks.extend(sources(project, git, release, &languages));
    checks.extend(verify::sdks(release, &languages)?);

    let failures = checks.iter().filter(|check| !check.ok).count();
    let (name, version) = (&release.package.name, &release.version);
    let verdict = match failures {
        0 => format!("Every check passed for {name} {version}."),
        _ if git.and_then(|git| git.commit_of_tag(&git.release_tag(version))).is_none() => format!(
            "{} failed for {name} {version}, which has no tag. To verify another version, give --set-version.",
            count(failures, "check")
        ),
        _ => format!("{} failed for {name} {version}.", count(failures, "check")),
    };
    let json = json!({"name": name, "version": version, "checks": checks});
    Ok(Report::summary(verify::describe(&checks) + &verdict, json).failed_if(failures > 0))
}

/// Checks that the SDKs in the repository ask for this release.
pub fn sources(project: &Project, git: Option<&Git>, release: &Release, languages: &[Language]) -> Vec<Check> {
    let check = |&language: &Language| verify::check(release, language.name(), source(project, git, release, language));
    languages.iter().map(check).collect()
}

/// Gives the place that was read.
fn source(project: &Project, git: Option<&Git>, release: &Release, language: Language) -> Result<String> {
    let path = manifest::find(&project.root, language).unwrap_or_default();
    let (text, place) = match git.and_then(|git| Some((git, tag_to_read(git, release, language)?))) {
        Some((git, tag)) if git.commit_of_tag(&tag).is_none() => {
            let message =
                format!("{} installs the SDK from this tag, which is missing", language.backend().reference.title);
            let remedy = format!(
                "run `git fetch --tags`, or `git tag {tag} {}^{{}}` and push that tag",
                git.release_tag(&release.version)
            );
            return Err(Error::stale(message).at(tag).remedy(remedy));
        }
        Some((git, tag)) => (git.read(&format!("refs/tags/{tag}"), &path)?, format!("{} at {tag}", path.display())),
        None => (Some(text::read(&path)?), path.display().to_string()),
    };
    let remedy = "release with `bridgegen tag`, which regenerates the SDKs at the tag's version";
    release.check_manifest(text.as_deref(), language).map_err(|error| error.at(&place).remedy(remedy))?;
    Ok(place)
}

/// Users get some SDKs straight from a tag, and an older release is read at its own. `None` means the files on disk.
fn tag_to_read(git: &Git, release: &Release, language: Language) -> Option<String> {
    let tag = git.release_tag(&release.version);
    let tagged = git.commit_of_tag(&tag)?;
    if language.installs_from_git() {
        return Some(git.sdk_tag(&release.version));
    }
    (Some(tagged) != git.head()).then_some(tag)
}
