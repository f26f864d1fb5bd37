//! `bridgegen upgrade`.

use std::fs;
use std::path::PathBuf;

use base::{Context, Error, Result, text};
use codegen::Language;
use formats::schema::PLUGINS_FOLDER;
use formats::{config, lock, schema};
use model::Package;
use serde_json::json;
use toml_edit::{DocumentMut, Value};
use upstream::Address;

use super::{build_sdks, tfgen};
use crate::project::{Project, plugin_folder};
use crate::report::Report;
use crate::session::Session;
use crate::{files, version};

/// Move to another upstream version, regenerate, and show what changed
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  bridgegen upgrade\n  bridgegen upgrade 0.150.0")]
pub struct Arguments {
    /// The upstream provider's version [default: the latest]
    #[arg(value_name = "VERSION")]
    upstream_version: Option<String>,
}

impl Arguments {
    pub fn run(self, session: &Session) -> Result<Report> {
        let project = session.project()?;
        let (address, from) = current_release(&project)?;
        let current = from.as_deref().map(version::parse).transpose()?;
        let to = match &self.upstream_version {
            Some(named) => version::parse(named)?,
            // A mirror that lags behind must not cause a downgrade.
            None => current
                .clone()
                .into_iter()
                .fold(version::parse(&pinning::latest_version(&address, &session.console)?)?, Ord::max),
        };
        let generated_from =
            project.load_lock()?.upstream.filter(|pin| pin.source == address.to_string()).and_then(|pin| pin.version);
        let changed = current.as_ref() != Some(&to) || generated_from != from;
        let from = generated_from.or(from);
        let json = json!({
            "source": address.to_string(), "from": from, "to": to, "changed": changed,
            "tfgen": null, "buildSdks": null, "diff": null,
        });
        if !changed {
            return Ok(Report::summary(format!("{address} is already at {to}."), json));
        }

        // The slow step, and the likeliest to fail, comes before anything is written.
        let mut upgraded = project.clone();
        upgraded.config.upstream.version = Some(to.to_string());
        pinning::for_this_machine(upgraded.request(project.load_lock()?.upstream.as_ref()), &session.console)?;

        let before = project
            .plugin_file(schema::FILE_NAME)
            .is_ok_and(|path| path.is_file())
            .then(|| project.load_package())
            .transpose()?;
        let backup = Backup::take(&project, &address)?;
        let mut report = Report::summary(
            format!("Moved {address} from {} to {to}.\n", from.as_deref().unwrap_or("no version")),
            json,
        );
        if let Err(error) =
            set_version(&project, &to.to_string()).and_then(|()| regenerate(before.as_ref(), &mut report, session))
        {
            backup.restore().context(format!("{error}\nand the project could not be put back"))?;
            session.console.note("the upgrade was undone");
            return Err(error);
        }
        Ok(report)
    }
}

fn current_release(project: &Project) -> Result<(Address, Option<String>)> {
    let configured = &project.config.upstream;
    let refuse = |message: &str, remedy: &str| Err(Error::input(message).at(config::FILE_NAME).remedy(remedy));
    if configured.schema.is_some() || configured.binary.is_some() {
        return refuse(
            "the schema comes from a file of yours, which would stay at its old version",
            "remove `schema` and `binary` under [upstream] so that bridgegen downloads the provider; or replace \
             the file, set `version`, and run `bridgegen build` and `bridgegen diff HEAD`",
        );
    }
    match pinning::wanted(project.request(project.load_lock()?.upstream.as_ref()))?
        .filter(|_| configured.source.is_some())
    {
        Some(pin) => Ok((Address::parse(&pin.source)?, pin.version)),
        None => refuse(
            "there is no upstream to upgrade",
            "set `source` under [upstream], as in source = \"NAMESPACE/TYPE\"",
        ),
    }
}

/// The SDKs come last: they are written all at once or not at all, so they never need to be put back.
fn regenerate(before: Option<&Package>, report: &mut Report, session: &Session) -> Result<()> {
    report.include("tfgen", tfgen::Arguments::default().run(session)?);
    let project = session.project()?;
    let after = project.load_package()?;
    let is_on_disk = |language: &Language| project.path(language.folder()).is_dir();
    let language = Language::ALL.into_iter().filter(is_on_disk).collect();
    report.include("buildSdks", build_sdks::Arguments { language, ..Default::default() }.run(session)?);
    if let Some(before) = before {
        report.include("diff", super::diff::report(&diff::compare(before, &after), diff::Format::Text, None, None));
    }
    Ok(())
}

fn set_version(project: &Project, version: &str) -> Result<()> {
    let path = project.path(config::FILE_NAME);
    let has_crlf = fs::read(&path).on_file("read", &path)?.contains(&b'\r');
    let edited = with_version(&text::read(&path)?, version)?;
    // In place, so that a link and the file's permissions survive.
    fs::write(&path, if has_crlf { edited.replace('\n', "\r\n") } else { edited }).on_file("write", &path)
}

/// Keeps comments and layout.
fn with_version(toml: &str, version: &str) -> Result<String> {
    let mut document: DocumentMut = toml.parse().context(config::FILE_NAME)?;
    let item = &mut document["upstream"]["version"];
    let mut value = Value::from(version);
    if let Some(old) = item.as_value() {
        value.decor_mut().clone_from(old.decor());
    }
    *item = value.into();
    Ok(document.to_string())
}

/// What the config and `tfgen`'s files held, or that they were absent.
struct Backup(Vec<(PathBuf, Option<Vec<u8>>)>);

impl Backup {
    fn take(project: &Project, address: &Address) -> Result<Self> {
        let folder = project.path(plugin_folder(&project.name().unwrap_or_else(|_| address.kind.clone())));
        let generated =
            [schema::FILE_NAME, mapping::FILE_NAME, codegen::examples::FILE_NAME].map(|name| folder.join(name));
        let manifest = project.path(PLUGINS_FOLDER).join(files::MANIFEST_NAME);
        let paths = [config::FILE_NAME, lock::FILE_NAME]
            .map(|name| project.path(name))
            .into_iter()
            .chain(generated)
            .chain([manifest]);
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
    use super::with_version;

    #[test]
    fn only_the_version_changes_in_the_config() {
        for (before, after) in [
            ("[upstream]\n# Exact.\nversion = '1.0.0' # why\n", "[upstream]\n# Exact.\nversion = \"2.0.0\" # why\n"),
            ("[upstream]\nsource = 'a/b'\n\n[docs]\n", "[upstream]\nsource = 'a/b'\nversion = \"2.0.0\"\n\n[docs]\n"),
            ("upstream = { version = '1.0.0' }\n", "upstream = { version = \"2.0.0\" }\n"),
        ] {
            assert_eq!(with_version(before, "2.0.0").unwrap(), after);
        }
    }
}
