//! `bridgegen upgrade`.

use std::fs;
use std::path::{Path, PathBuf};

use base::{Context, Error, Result, text};
use formats::schema::PLUGINS_FOLDER;
use formats::{config, lock, schema};
use model::Package;
use serde_json::json;
use toml_edit::{DocumentMut, Value};
use upstream::Address;

use super::{build_sdks, tfgen};
use crate::project::{Project, plugin_folder, readme, sdks};
use crate::report::Report;
use crate::session::Session;
use crate::{files, version};

const EXAMPLES: &str = "Examples:
  bridgegen upgrade
  bridgegen upgrade 0.150.0
  bridgegen upgrade 0.150.0 --schema new-export.json";

/// Move to another upstream version, regenerate, and show what changed
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The upstream provider's version [default: the latest]
    #[arg(value_name = "VERSION")]
    upstream_version: Option<String>,
    /// The new version's export, which replaces the project's own
    #[arg(long, value_name = "FILE")]
    schema: Option<PathBuf>,
    /// The new version's binary, which takes the place of `binary` under [upstream]
    #[arg(long, value_name = "FILE")]
    provider_binary: Option<PathBuf>,
}

impl Arguments {
    pub fn run(self, session: &Session) -> Result<Report> {
        let project = session.project()?;
        let pin = pinning::wanted(project.request(project.load_lock()?.upstream.as_ref()))?;
        let source = pin.as_ref().map(|pin| pin.source.clone());
        let locked = project.load_lock()?.upstream.filter(|locked| Some(&locked.source) == source.as_ref());
        let (generated_from, configured) = (locked.and_then(|pin| pin.version), pin.and_then(|pin| pin.version));
        let upstream = &project.config.upstream;
        let is_from_file =
            [&self.schema, &self.provider_binary, &upstream.schema, &upstream.binary].iter().any(|file| file.is_some());
        let to = if is_from_file {
            self.version_of_file(&project, configured.as_deref(), session)?
        } else {
            Some(self.version_to_download(&project, source.as_deref(), configured.as_deref(), session)?)
        };
        let changed = is_from_file || to != configured || generated_from != configured;
        let (from, name) = (generated_from.or(configured), source.as_deref().unwrap_or("the provider"));
        let json = json!({
            "source": source, "from": from, "to": to, "changed": changed, "tfgen": null, "buildSdks": null, "diff": null,
        });
        let [from, new] =
            [(&from, "no version"), (&to, "the new file")].map(|(version, or)| version.as_deref().unwrap_or(or));
        if !changed {
            return Ok(Report::summary(format!("{name} is already at {new}."), json));
        }
        if !is_from_file {
            // The slow step, and the likeliest to fail, comes before anything is written.
            let mut upgraded = project.clone();
            upgraded.config.upstream.version.clone_from(&to);
            pinning::for_this_machine(upgraded.request(project.load_lock()?.upstream.as_ref()), &session.console)?;
        }

        let has_schema = project.plugin_file(schema::FILE_NAME).is_ok_and(|path| path.is_file());
        let before = has_schema.then(|| project.load_package()).transpose()?;
        let backup = Backup::take(&project, source.as_deref())?;
        let mut report = Report::summary(format!("Moved {name} from {from} to {new}.\n"), json);
        let done = self
            .take_in(&project, to.as_deref())
            .and_then(|tfgen| regenerate(tfgen, before.as_ref(), &mut report, session));
        if let Err(error) = done {
            backup.restore().context(format!("{error}\nand the project could not be put back"))?;
            session.console.note("the upgrade was undone");
            return Err(error);
        }
        Ok(report)
    }

    fn version_to_download(
        &self,
        project: &Project,
        source: Option<&str>,
        current: Option<&str>,
        session: &Session,
    ) -> Result<String> {
        let Some(source) = source.filter(|_| project.config.upstream.source.is_some()) else {
            return Err(Error::input("there is no upstream to upgrade").at(config::FILE_NAME).remedy(
                "give the new version's --schema or --provider-binary, or set `source` under [upstream], as in \
                 source = \"NAMESPACE/TYPE\"",
            ));
        };
        if let Some(named) = &self.upstream_version {
            return Ok(version::parse(named)?.to_string());
        }
        let latest = version::parse(&pinning::latest_version(&Address::parse(source)?, &session.console)?)?;
        // A mirror that lags behind must not cause a downgrade.
        Ok(current.map(version::parse).transpose()?.into_iter().fold(latest, Ord::max).to_string())
    }

    /// A file does not say which version it is. Fails where the schema and the bundled binary would part ways.
    fn version_of_file(&self, project: &Project, current: Option<&str>, session: &Session) -> Result<Option<String>> {
        let upstream = &project.config.upstream;
        let is_given = self.schema.is_some() || self.provider_binary.is_some() && upstream.schema.is_none();
        if !is_given && !(tfgen::Arguments { check: true, ..Default::default() }).run(session)?.failed {
            return Err(Error::input("the schema comes from a file of yours, which would stay at its old version")
                .at(config::FILE_NAME)
                .remedy(
                    "give the new one with --schema or --provider-binary, or put it in the old one's place first",
                ));
        }
        let bundles_a_download = upstream.binary.is_none() && upstream.version.is_some() && current.is_some();
        if self.upstream_version.is_none() && bundles_a_download {
            return Err(Error::input("the plugin would still bundle the old version")
                .at(project.config.place(&["upstream", "version"]))
                .remedy("name the version that the file is of, as in `bridgegen upgrade 1.2.0 --schema FILE`"));
        }
        self.upstream_version.as_deref().map(|named| Ok(version::parse(named)?.to_string())).transpose()
    }

    /// Puts the new version and files into the project. A file that the project does not name goes to `tfgen` by its flag.
    fn take_in(self, project: &Project, version: Option<&str>) -> Result<tfgen::Arguments> {
        let (upstream, mut tfgen) = (&project.config.upstream, tfgen::Arguments::default());
        version.map(|version| set(project, "version", version)).transpose()?;
        match (self.schema, &upstream.schema) {
            (Some(new), Some(own)) => {
                let json = if new == Path::new("-") { text::read_standard_input() } else { text::read(&new) }?;
                fs::write(project.path(own), json).on_file("write", own)?;
            }
            (new, _) => tfgen.schema = new,
        }
        match (self.provider_binary, &upstream.binary) {
            (Some(new), Some(_)) => set(project, "binary", &new.to_string_lossy())?,
            (new, _) => tfgen.provider_binary = new.filter(|_| upstream.schema.is_none()),
        }
        Ok(tfgen)
    }
}

/// The SDKs come last: they are written all at once or not at all, so they never need to be put back.
fn regenerate(tfgen: tfgen::Arguments, before: Option<&Package>, report: &mut Report, session: &Session) -> Result<()> {
    report.include("tfgen", tfgen.run(session)?);
    let project = session.project()?;
    let (after, language) = (project.load_package()?, sdks::generated(&project));
    if !language.is_empty() {
        report.include("buildSdks", build_sdks::Arguments { language, ..Default::default() }.run(session)?);
    }
    if let Some(before) = before {
        report.include("diff", super::diff::report(&diff::compare(before, &after), diff::Format::Text, None, None));
    }
    Ok(())
}

/// One key under `[upstream]`.
fn set(project: &Project, key: &str, value: &str) -> Result<()> {
    let path = project.path(config::FILE_NAME);
    let has_crlf = fs::read(&path).is_ok_and(|bytes| bytes.contains(&b'\r'));
    let edited = with_setting(&if path.exists() { text::read(&path)? } else { String::new() }, key, value)?;
    // In place, so that a link and the file's permissions survive.
    fs::write(&path, if has_crlf { edited.replace('\n', "\r\n") } else { edited }).on_file("write", &path)
}

/// Keeps comments and layout.
fn with_setting(toml: &str, key: &str, text: &str) -> Result<String> {
    let mut document: DocumentMut = toml.parse().context(config::FILE_NAME)?;
    let item = &mut document["upstream"][key];
    let mut value = Value::from(text);
    if let Some(old) = item.as_value() {
        value.decor_mut().clone_from(old.decor());
    }
    *item = value.into();
    Ok(document.to_string())
}

/// What the config and `tfgen`'s files held, or that they were absent.
struct Backup(Vec<(PathBuf, Option<Vec<u8>>)>);

impl Backup {
    fn take(project: &Project, source: Option<&str>) -> Result<Self> {
        let kind = source.and_then(|source| source.rsplit('/').next()).unwrap_or_default();
        let folder = project.path(plugin_folder(&project.name().unwrap_or_else(|_| kind.to_owned())));
        let generated =
            [schema::FILE_NAME, mapping::FILE_NAME, codegen::examples::FILE_NAME].map(|name| folder.join(name));
        let manifest = project.path(PLUGINS_FOLDER).join(files::MANIFEST_NAME);
        let paths = [config::FILE_NAME, lock::FILE_NAME, readme::FILE_NAME]
            .map(|name| project.path(name))
            .into_iter()
            .chain(generated)
            .chain([manifest])
            .chain(project.config.upstream.schema.iter().map(|export| project.path(export)));
        let read = |path: PathBuf| {
            Ok((path.clone(), path.exists().then(|| fs::read(&path)).transpose().on_file("read", &path)?))
        };
        paths.map(read).collect::<Result<_>>().map(Self)
    }

    fn restore(self) -> Result<()> {
        let changed = self.0.into_iter().filter(|(path, content)| fs::read(path).ok() != *content);
        changed.into_iter().try_for_each(|(path, content)| {
            content
                .map_or_else(|| fs::remove_file(&path), |content| fs::write(&path, content))
                .on_file("restore", &path)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::with_setting;

    #[test]
    fn only_the_version_changes_in_the_config() {
        for (before, after) in [
            ("[upstream]\n# Exact.\nversion = '1.0.0' # why\n", "[upstream]\n# Exact.\nversion = \"2.0.0\" # why\n"),
            ("[upstream]\nsource = 'a/b'\n\n[docs]\n", "[upstream]\nsource = 'a/b'\nversion = \"2.0.0\"\n\n[docs]\n"),
            ("upstream = { version = '1.0.0' }\n", "upstream = { version = \"2.0.0\" }\n"),
        ] {
            assert_eq!(with_setting(before, "version", "2.0.0").unwrap(), after);
        }
    }
}
