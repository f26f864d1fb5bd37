//! An npm registry. npm does the reading too, so that whatever logs it in also logs us in.

use std::fs;
use std::path::Path;

use base::{Context, Error, Result, ToolFailure};
use codegen::Language;
use codegen::languages::nodejs::NPM;
use formats::config::publish;
use formats::config::publish::Access;
use semver::Version;
use serde_json::Value;
use tempfile::TempDir;
use url::Url;

use super::{Registry, as_folder};
use crate::archive::Archive;
use crate::credentials::NPM_TOKEN;
use crate::release::Release;
use crate::settings::web_address;

const REFUSED: &str = "check that NPM_TOKEN, or npm's own login, may publish this package, and run again";

pub struct Npm<'a> {
    release: &'a Release<'a>,
    registry: Url,
    access: Option<Access>,
    name: String,
    /// An empty npm project whose `.npmrc` points at the registry, on top of the user's own settings.
    folder: TempDir,
}

impl<'a> Npm<'a> {
    pub fn new(release: &'a Release, settings: &publish::Npm) -> Result<Self> {
        let registry = as_folder(&web_address(&settings.registry, "nodejs.registry")?);
        let name = release.sdk_name(Language::Nodejs);
        if name.starts_with("@pulumi/") && registry.host_str().is_some_and(|host| host.ends_with(".npmjs.org")) {
            return Err(Error::input(format!("{name} is in Pulumi's own scope on the public npm registry"))
                .remedy("set `package_name` under [nodejs] to a name of yours, and regenerate"));
        }
        let folder = tempfile::tempdir().context("cannot create a temporary folder")?;
        let mut npmrc = String::new();
        if release.credentials.get(NPM_TOKEN).is_some() {
            // The variable's name, which npm expands: the token itself is never written.
            let without_scheme = registry.as_str().trim_start_matches(registry.scheme()).trim_start_matches(':');
            npmrc = format!("{without_scheme}:_authToken=${{{NPM_TOKEN}}}\n");
        }
        for (file, text) in [("package.json", "{}"), (".npmrc", &npmrc)] {
            fs::write(folder.path().join(file), text).on_file("write", folder.path())?;
        }
        Ok(Self { release, registry, access: settings.access, name, folder })
    }

    /// `None` if the registry lacks the package or the version.
    fn read(&self, arguments: &[&str]) -> Result<Option<Value>> {
        match self.npm(&[arguments, &["--json"]].concat()) {
            Err(error) if error.cause_as().is_some_and(is_not_found) => Ok(None),
            answer => Ok(Some(serde_json::from_str(&answer?).unwrap_or_default())),
        }
    }

    fn npm(&self, arguments: &[&str]) -> Result<String> {
        let output = NPM.run(self.folder.path(), |npm| {
            npm.args(arguments).arg(format!("--registry={}", self.registry));
            // The user's registry for the scope would win over `--registry`.
            if let Some((scope, _)) = self.name.split_once('/') {
                npm.arg(format!("--{scope}:registry={}", self.registry));
            }
            // A cache of its own never answers from before the release.
            npm.args(["--cache=cache", "--logs-max=0", "--ignore-scripts", "--loglevel=error"]);
            npm.envs(self.release.credentials.get(NPM_TOKEN).map(|token| (NPM_TOKEN, token)))
        });
        output.map_err(|error| if error.remedy.is_some() { error } else { error.remedy(REFUSED) })
    }
}

impl Registry for Npm<'_> {
    fn language(&self) -> Language {
        Language::Nodejs
    }

    fn address(&self) -> &Url {
        &self.registry
    }

    fn published(&self) -> Result<Vec<Archive>> {
        let version = Version { build: semver::BuildMetadata::EMPTY, ..self.release.version.clone() };
        if self.read(&["pack", &format!("{}@{version}", self.name)])?.is_none() {
            return Ok(Vec::new());
        }
        // Not the name that npm reports, which some of its versions get wrong for a scoped package.
        let files =
            self.folder.path().read_dir().on_file("read", self.folder.path())?.flatten().map(|file| file.path());
        let tarballs = files.filter(|path| path.extension().is_some_and(|extension| extension == "tgz"));
        tarballs.map(|path| Archive::open(&path, Language::Nodejs)).collect()
    }

    fn push(&self, file: &Path) -> Result<()> {
        let latest = self.read(&["view", &self.name, "dist-tags.latest"])?;
        let latest = latest.and_then(|answer| answer.get(0).unwrap_or(&answer).as_str()?.parse().ok());
        let tag = format!("--tag={}", dist_tag(&self.release.version, latest.as_ref()));
        let file = file.to_string_lossy();
        let mut arguments = vec!["publish", &file, &tag];
        arguments.extend(self.access.map(|access| match access {
            Access::Public => "--access=public",
            Access::Restricted => "--access=restricted",
        }));
        self.npm(&arguments).map(drop)
    }
}

fn is_not_found(failure: &ToolFailure) -> bool {
    let answer: Value = serde_json::from_str(&failure.stdout).unwrap_or_default();
    matches!(answer["error"]["code"].as_str(), Some("E404" | "ETARGET"))
}

/// A plain `npm install` takes `latest`, which neither a pre-release nor a fix to an old line may become.
fn dist_tag(version: &Version, latest: Option<&Version>) -> String {
    if !version.pre.is_empty() {
        "next".to_owned()
    } else if latest.is_some_and(|latest| latest.pre.is_empty() && latest > version) {
        format!("release-{}.{}", version.major, version.minor)
    } else {
        "latest".to_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_highest_release_becomes_latest() {
        let tag = |version: &str, latest: &str| dist_tag(&version.parse().unwrap(), latest.parse().ok().as_ref());
        assert_eq!(tag("1.0.0", ""), "latest");
        assert_eq!(tag("1.1.0", "1.0.0"), "latest");
        assert_eq!(tag("2.0.0-rc.1", "1.1.0"), "next");
        assert_eq!(tag("1.1.1", "2.0.0"), "release-1.1");
        // A registry makes a package's first version its latest, even a pre-release.
        assert_eq!(tag("1.0.0", "2.0.0-rc.1"), "latest");
    }
}
