//! An npm registry. npm does the reading too, so that whatever logs it in also logs us in.

use std::fs;
use std::io::{IsTerminal, stderr, stdin};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use base::{Context, Error, Result, ToolFailure};
use codegen::Language;
use codegen::languages::nodejs::NPM;
use formats::config::publish;
use formats::config::publish::Access;
use semver::Version;
use serde_json::Value;
use tempfile::TempDir;
use url::Url;

use super::{Holder, Registry, as_folder};
use crate::archive::Archive;
use crate::credentials::{GITHUB_IDENTITY, NODE_TOKEN, NPM_IDENTITY, NPM_TOKEN, SIGSTORE_IDENTITY};
use crate::release::Release;
use crate::settings::web_address;

const REFUSED: &str = "check that NPM_TOKEN, or npm's own login, may publish this package, and run again";

const TRUSTED_PUBLISHING: [(&str, Version); 2] = [("npm", Version::new(11, 5, 1)), ("node", Version::new(22, 14, 0))];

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
            Err(error) if matches!(code_of(&error).as_deref(), Some("E404" | "ETARGET")) => Ok(None),
            answer => Ok(Some(serde_json::from_str(&answer?).unwrap_or_default())),
        }
    }

    fn npm(&self, arguments: &[&str]) -> Result<String> {
        NPM.run(self.folder.path(), |npm| self.arrange(npm, arguments)).map_err(explain)
    }

    fn arrange<'c>(&self, npm: &'c mut Command, arguments: &[&str]) -> &'c mut Command {
        npm.args(arguments).arg(format!("--registry={}", self.registry));
        // The user's registry for the scope would win over `--registry`.
        if let Some((scope, _)) = self.name.split_once('/') {
            npm.arg(format!("--{scope}:registry={}", self.registry));
        }
        self.release.credentials.give(npm, &[NPM_TOKEN, NODE_TOKEN]);
        // A cache of its own never answers from before the release.
        npm.args(["--cache=cache", "--logs-max=0", "--ignore-scripts", "--loglevel=error"])
    }

    /// The account, unless the registry has no way to tell. Fails if it knows none, or refuses the token.
    fn account(&self) -> Result<Option<String>> {
        match self.npm(&["whoami", "--json"]) {
            Err(error) if matches!(code_of(&error).as_deref(), Some("ENEEDAUTH" | "E401")) => Err(error),
            answer => Ok(answer.ok().and_then(|name| serde_json::from_str(&name).ok())),
        }
    }

    fn check_trusted_publishing(&self) -> Result<()> {
        let versions: Value = serde_json::from_str(&self.npm(&["version", "--json"])?).unwrap_or_default();
        for (program, oldest) in TRUSTED_PUBLISHING {
            let found = versions[program].as_str().unwrap_or_default();
            if Version::parse(found).is_ok_and(|found| found < oldest) {
                return Err(Error::system(format!("trusted publishing needs {program} {oldest}, and this is {found}"))
                    .remedy("install a newer Node.js, or set NPM_TOKEN"));
            }
        }
        if matches!(self.holder()?, Holder::Nobody) {
            return Err(Error::input(format!(
                "{} does not exist yet, and npm trusts a pipeline only for one that does",
                self.name
            ))
            .remedy("set NPM_TOKEN for the first release, or make that one from your own machine"));
        }
        Ok(())
    }
}

impl Registry for Npm<'_> {
    fn language(&self) -> Language {
        Language::Nodejs
    }

    fn address(&self) -> &Url {
        &self.registry
    }

    fn check_client(&self) -> Result<()> {
        match self.account() {
            Err(_) if self.release.credentials.has_identity(NPM_IDENTITY) => self.check_trusted_publishing(),
            // A registry may take a token that it does not know for none at all.
            Err(error)
                if code_of(&error).as_deref() == Some("ENEEDAUTH")
                    && self.release.credentials.get(NPM_TOKEN).is_some() =>
            {
                Err(Error::input(format!("the registry does not accept {NPM_TOKEN}"))
                    .at(&self.registry)
                    .remedy(REFUSED))
            }
            Err(error) if code_of(&error).as_deref() == Some("ENEEDAUTH") => {
                Err(Error::input(format!("{NPM_TOKEN} is not set, and npm is not logged in"))
                    .at(&self.registry)
                    .remedy("set it, run `npm login`, or publish from a pipeline that the registry trusts"))
            }
            // A missing npm shows here too.
            answer => answer.and_then(|_| self.npm(&["--version"])).map(drop),
        }
    }

    fn holder(&self) -> Result<Holder> {
        let Some(answer) = self.read(&["view", &self.name])? else { return Ok(Holder::Nobody) };
        let newest = answer.get(0).unwrap_or(&answer);
        // Each is a name, or a name and an address.
        let maintainers = newest["maintainers"].as_array().into_iter().flatten();
        let mut names = maintainers.filter_map(|one| one.get("name").unwrap_or(one).as_str()?.split(' ').next());
        let is_ours = self.account().ok().flatten().is_some_and(|account| names.any(|name| name == account));
        Ok(if is_ours { Holder::Us } else { Holder::Unknown(Some(newest.to_string())) })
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

    fn push(&self, files: &[PathBuf]) -> Result<()> {
        let latest = self.read(&["view", &self.name, "dist-tags.latest"])?;
        let latest = latest.and_then(|answer| answer.get(0).unwrap_or(&answer).as_str()?.parse().ok());
        let tag = format!("--tag={}", dist_tag(&self.release.version, latest.as_ref()));
        let mut arguments = vec!["publish", &tag];
        arguments.extend(self.access.map(|access| match access {
            Access::Public => "--access=public",
            Access::Restricted => "--access=restricted",
        }));
        let credentials = &self.release.credentials;
        // npm asks for a one-time password only when it has the terminal to itself.
        let may_ask = self.release.otp.is_none() && stdin().is_terminal() && stderr().is_terminal();
        let published = NPM.run(self.folder.path(), |npm| {
            credentials.give(npm, &[GITHUB_IDENTITY[0], GITHUB_IDENTITY[1], NPM_IDENTITY, SIGSTORE_IDENTITY]);
            self.arrange(npm, &arguments)
                .args(files)
                .envs(self.release.otp.iter().map(|code| ("npm_config_otp", code)));
            if may_ask {
                npm.stdin(Stdio::inherit()).stdout(stderr()).stderr(Stdio::inherit())
            } else {
                npm.arg("--json")
            }
        });
        published.map(drop).map_err(explain)
    }
}

/// Of a command that was run with `--json`.
fn code_of(error: &Error) -> Option<String> {
    let answer: Value = serde_json::from_str(&error.cause_as::<ToolFailure>()?.stdout).ok()?;
    answer["error"]["code"].as_str().map(str::to_owned)
}

fn explain(error: Error) -> Error {
    match code_of(&error).as_deref() {
        Some("EOTP") => error.remedy("npm wants a one-time password: run again on a terminal, or give --otp CODE"),
        _ if error.remedy.is_some() => error,
        _ => error.remedy(REFUSED),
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
