//! `bridgegen diff`.

use std::path::Path;

use base::{Error, Result, text};
use clap::builder::{PossibleValue, TypedValueParser};
use diff::{Bump, Changes, Format};
use formats::schema;
use model::Package;
use semver::Version;
use serde_json::json;

use super::flags;
use crate::git::Git;
use crate::project::published::find_schema;
use crate::project::{Project, plugin_folder};
use crate::report::Report;
use crate::session::Session;

const EXAMPLES: &str = "Examples:
  bridgegen diff --check
  bridgegen diff v1.4.0
  bridgegen diff origin/main --format markdown
  bridgegen diff old/schema.json new/schema.json";

/// Show the changes between two schemas, and the version bump that they need
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A schema.json, its folder, or a git revision; by default the last full release
    old: Option<String>,
    /// Likewise; by default the schema in the working folder
    new: Option<String>,
    #[arg(long, value_parser = format(), default_value = "text")]
    format: Format,
    /// Fail if the new version does not allow the changes
    #[arg(long)]
    check: bool,
    /// The version of OLD; by default the one in its file, else the last tag before it
    #[arg(long, value_name = "VERSION", value_parser = |text: &str| Version::parse(text.trim_start_matches('v')))]
    old_version: Option<Version>,
}

/// A schema, and its version if it has one of its own.
struct Side {
    package: Package,
    version: Option<Version>,
}

impl Arguments {
    pub fn run(self, session: &Session) -> Result<Report> {
        let project = session.project()?;
        let Some(given) = self.old.map_or_else(|| last_full_release(&project), |given| Ok(Some(given)))? else {
            session.console.note("there is no release to compare with yet");
            return Ok(report(&Changes::default(), self.format, None, None));
        };
        let old = load(&given, &project)?;
        let new = match &self.new {
            Some(new) => load(new, &project)?,
            None => Side { package: project.load_package()?, version: None },
        };
        let changes = diff::compare(&old.package, &new.package);
        let old_version = self.old_version.or(old.version).or_else(|| last_release(&given, &project));
        let new_version = match new.version.filter(|_| project.version_override.is_none()) {
            None if project.version_override.is_some() => Some(project.version(&session.console)?),
            None if self.check => {
                Some(project.version(&session.console)?).max(project.config.publish.next_version.clone())
            }
            stated => stated,
        };
        let mut report = report(&changes, self.format, old_version.as_ref(), new_version.as_ref());
        report.failed = self.check
            && match old_version.zip(new_version) {
                Some((old, new)) => !changes.are_allowed(&old, &new),
                None if is_unreleased(&given, &project) => false,
                None => {
                    session.console.warn(format!(
                        "the version of {given} is unknown, so no breaking change passes; --old-version gives it"
                    ));
                    changes.bump(None) == Bump::Major
                }
            };
        if report.failed && self.new.is_none() {
            session.console.note("if the changes are meant, announce that version as `next_version` under [publish]");
        }
        Ok(report)
    }
}

fn format() -> impl TypedValueParser<Value = Format> {
    flags::one_of([
        (Format::Text, "text".into()),
        (Format::Markdown, PossibleValue::new("markdown").help("For a pull request")),
    ])
}

/// The changes, and whether they may go from the `old` version to the `new` one.
pub fn report(changes: &Changes, format: Format, old: Option<&Version>, new: Option<&Version>) -> Report {
    let mut report = Report::answer(changes.render(format, old, new), changes);
    let verdict = [
        ("bump", json!(changes.bump(old))),
        ("oldVersion", json!(old)),
        ("newVersion", json!(new)),
        ("nextVersion", json!(old.map(|old| changes.next_version(old)))),
        ("allowed", json!(old.zip(new).map(|(old, new)| changes.are_allowed(old, new)))),
    ];
    report.json.extend(verdict.map(|(key, value)| (key.to_owned(), value)));
    report
}

fn load(given: &str, project: &Project) -> Result<Side> {
    #[derive(serde::Deserialize)]
    struct Stamp {
        version: String,
    }
    let parse = |text: &str| Version::parse(text.trim_start_matches('v')).ok();
    let (json, tagged) = match find_schema(Path::new(given)) {
        Some(file) => (text::read(&file)?, None),
        None => {
            let neither = |error: Error| {
                Error::input(format!("`{given}` is no schema file, and {}", error.message))
                    .remedy("give a schema.json or a revision; a shallow clone needs `git fetch --unshallow --tags`")
            };
            let git = Git::require(project.folder()).map_err(neither)?;
            let path = format!("{}/{}", plugin_folder(&project.name()?), schema::FILE_NAME);
            let json = git.read(given, &path).map_err(neither)?;
            let absent = || {
                Error::input(format!("that revision has no {path}"))
                    .at(given)
                    .remedy("give one from after `tfgen`'s output was committed")
            };
            (json.ok_or_else(absent)?, git.version_at(given))
        }
    };
    let package = schema::read_published(&json).map_err(|error| error.at(given))?;
    let stamped = serde_json::from_str::<Stamp>(&json).ok().and_then(|stamp| parse(&stamp.version));
    Ok(Side { package, version: tagged.or(stamped) })
}

fn last_full_release(project: &Project) -> Result<Option<String>> {
    let git = Git::require(project.folder()).map_err(|error| error.remedy("name the schema to compare with"))?;
    match git.release_before(&Version::new(u64::MAX, 0, 0)) {
        None if git.is_shallow() => {
            Err(Error::input("this shallow clone has no release in reach").remedy("run `git fetch --unshallow --tags`"))
        }
        found => Ok(found.map(|tag| tag.name)),
    }
}

/// For a revision, the last release that it contains; for a file, the last one before the working folder.
fn last_release(given: &str, project: &Project) -> Option<Version> {
    let revision = if find_schema(Path::new(given)).is_some() { "HEAD" } else { given };
    Git::require(project.folder()).ok()?.last_version_in(revision)
}

/// A revision with a whole history and no version tag has promised nothing.
fn is_unreleased(given: &str, project: &Project) -> bool {
    find_schema(Path::new(given)).is_none() && Git::require(project.folder()).is_ok_and(|git| !git.is_shallow())
}
