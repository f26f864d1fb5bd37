//! An npm registry. npm does the reading too, so that whatever logs it in also logs us in.

use std::fs;
use std::path::Path;

use semver::Version;
use tempfile::TempDir;
use url::Url;

use super::{Registry, as_folder};
use crate::config::publish::{self, Access};
use crate::error::{Context, Error, Result};
use crate::model::Language;
use crate::release::archive::Archive;
use crate::release::credentials::NPM_TOKEN;
use crate::release::tool::Tool;
use crate::release::{Release, web_address};

const REFUSED: &str = "check that NPM_TOKEN, or npm's own login, may publish this package, and run again";

pub struct Npm<'a> {
    release: &'a Release<'a>,
    registry: Url,
    access: Option<Access>,
    name: &'a str,
    /// An empty npm project whose `.npmrc` points at the registry, on top of the user's own settings.
    folder: TempDir,
}

impl<'a> Npm<'a> {
    pub fn new(release: &'a Release, settings: &publish::Npm) -> Result<Self> {
        let registry = as_folder(&web_address(&settings.registry, "nodejs.registry")?);
        let name = &*release.package.languages.nodejs.package_name;
        if name.starts_with("@pulumi/") && registry.host_str().is_some_and(|host| host.ends_with(".npmjs.org")) {
            return Err(Error::new(format!("{name} is in Pulumi's own scope on the public npm registry"))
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
    fn read(&self, arguments: &[&str]) -> Result<Option<String>> {
        match self.npm(arguments) {
            Err(error) if ["code E404", "code ETARGET"].iter().any(|code| error.message.contains(code)) => Ok(None),
            answer => answer.map(Some),
        }
    }

    fn npm(&self, arguments: &[&str]) -> Result<String> {
        let output = Tool::Npm.run(self.folder.path(), |npm| {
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
        let Some(output) = self.read(&["pack", &format!("{}@{version}", self.name)])? else { return Ok(Vec::new()) };
        let file = self.folder.path().join(output.lines().last().unwrap_or_default());
        Ok(vec![Archive::open(&file, Language::Nodejs)?])
    }

    fn push(&self, file: &Path) -> Result<()> {
        let latest = self.read(&["view", self.name, "dist-tags.latest"])?.and_then(|text| text.trim().parse().ok());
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
