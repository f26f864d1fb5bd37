//! A package for each provider: made at the version that Terraform locked, or taken from a bridgegen project.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use base::{Console, Context, Error, Result};
use codegen::Target;
use codegen::migration::{Bridged, PACKAGES, provider_key};
use formats::lock::Lock;
use formats::schema::download_url;
use formats::{config, lock, schema};
use mapping::UpstreamPin;
use migrate::Plugin;
use release::package::install;
use semver::{Prerelease, Version};

use super::destination::Destination;
use super::origin::Origin;
use crate::commands::{package, tfgen};
use crate::project::{Project, plugin_folder, sdks};
use crate::session::Session;

/// It keeps a plugin that is made here apart from any published one of the same name and number.
const PRERELEASE: &str = "dev.0";

pub struct Wanted {
    /// `namespace/type`.
    key: String,
    source: PackageSource,
}

enum PackageSource {
    Locked(UpstreamPin),
    Given(Box<Project>),
}

/// The three lists are in the same order.
#[derive(Default)]
pub struct Installed {
    pub packages: Vec<Bridged>,
    pub plugins: Vec<Plugin>,
    pub folders: Vec<PathBuf>,
}

/// Fails before anything is written, if a provider is neither locked nor given.
pub fn choose(keys: &[String], origin: &Origin, given: &[PathBuf], session: &Session) -> Result<Vec<Wanted>> {
    let mut wanted = Vec::new();
    for folder in given {
        let project = Project::open(folder.clone(), session.version_override.clone())?;
        let name = project.name().map_err(|error| error.at(folder.display()))?;
        let source = project
            .config
            .upstream
            .source
            .clone()
            .or(project.load_lock()?.upstream.map(|pin| pin.source))
            .filter(|it| !it.is_empty());
        let is_it = |key: &&String| {
            source.as_ref().map_or_else(|| key.ends_with(&format!("/{name}")), |source| provider_key(source) == **key)
        };
        let key = keys.iter().find(is_it).ok_or_else(|| {
            let error = Error::input(format!(
                "this package is of none of the configuration's providers, which are {}",
                keys.join(", ")
            ));
            error
                .at(folder.display())
                .remedy("set `source` under [upstream] in its bridgegen.toml, or leave out this --package")
        })?;
        wanted.push(Wanted { key: key.clone(), source: PackageSource::Given(Box::new(project)) });
    }
    let pins = pinning::pins_in(&origin.path)?;
    for key in keys.iter().filter(|key| wanted.iter().all(|it| it.key != **key)).collect::<Vec<_>>() {
        let locked =
            pins.iter().map(|(_, pin)| pin).find(|pin| provider_key(&pin.source) == *key && pin.version.is_some());
        let pin = locked.ok_or_else(|| {
            let error = Error::input(format!(
                "the configuration or the state uses the provider {key}, which is not locked here"
            ));
            error
                .at(origin.path.join(".terraform.lock.hcl").display())
                .remedy("run `terraform init`, or give --package a bridgegen project for it")
        })?;
        // Only a saving, and a way to do without a registry.
        let _ = pinning::cache_installed(&origin.path, pin);
        wanted.push(Wanted { key: key.clone(), source: PackageSource::Locked(pin.clone()) });
    }
    Ok(wanted)
}

/// Puts each plugin into Pulumi's cache, and each SDK into the new project.
pub fn install(wanted: Vec<Wanted>, destination: &Destination, target: Target, console: &Console) -> Result<Installed> {
    let (mut installed, mut names) = (Installed::default(), BTreeSet::new());
    for Wanted { key, source } in wanted {
        let project = match source {
            PackageSource::Given(project) => *project,
            PackageSource::Locked(pin) => {
                let kind = key.rsplit('/').next().unwrap_or_default();
                let name = if names.contains(kind) { key.replace('/', "-") } else { kind.to_owned() };
                bridge(&name.replace('_', "-"), pin, &destination.path, console)?
            }
        };
        let (name, version) = (project.name()?, project.version(console)?);
        names.insert(name.clone());
        let inside = Project::open(destination.path.join(PACKAGES).join(&name), None)?;
        if inside.root != project.root {
            let schema = project.plugin_file(schema::FILE_NAME)?;
            write(
                &inside.path(plugin_folder(&name)).join(schema::FILE_NAME),
                &fs::read(&schema).on_file("read", &schema)?,
            )?;
        }
        sdks::write(&inside, target.sdk().as_slice(), &version)?;
        installed
            .folders
            .push(install::from_plan(&package::Arguments::default().plan(&project, &version, true, console)?)?);

        let (package, mapping) = (sdks::settled_package(&project, target.sdk().as_slice())?, project.load_mapping()?);
        let download_url =
            package.metadata.plugin_download_url.as_ref().map(|url| download_url::filled(url, &name, &version));
        installed.plugins.push(Plugin { name, version: version.to_string(), download_url });
        let real_path = project.folder().canonicalize().on_file("find", project.folder())?;
        let variadic = project.load_examples()?.variadic_functions;
        installed.packages.push(Bridged {
            key,
            package,
            mapping,
            version,
            variadic,
            project: destination.way_to(&real_path),
        });
    }
    Ok(installed)
}

/// A bridgegen project inside the new one, with Terraform's own pin.
fn bridge(name: &str, pin: UpstreamPin, destination: &Path, console: &Console) -> Result<Project> {
    let (root, upstream) = (destination.join(PACKAGES).join(name), pin.version.clone().unwrap_or_default());
    let exact = crate::version::parse(&upstream)?;
    let version = Version {
        pre: Prerelease::new(PRERELEASE).context("not a pre-release")?,
        ..Version::new(exact.major, exact.minor, exact.patch)
    };
    console.note(format!("bridging {} {upstream}", pin.source));
    let earlier = Project::open(root.clone(), None)?.load_lock()?.upstream;
    if earlier.is_none_or(|earlier| (earlier.source, earlier.version) != (pin.source.clone(), pin.version.clone())) {
        // Terraform makes up no names.
        let settings = format!(
            "name = \"{name}\"\nauto_naming = false\n\n[upstream]\nsource = \"{}\"\nversion = \"{upstream}\"\n",
            pin.source
        );
        write(&root.join(config::FILE_NAME), settings.as_bytes())?;
        let mut pinned = Lock::default();
        pinned.upstream = Some(pin);
        write(&root.join(lock::FILE_NAME), pinned.to_toml().as_bytes())?;
    }
    let project = Project::open(root, Some(version.to_string()))?;
    tfgen::Arguments::default().run_in(project.clone(), console)?;
    Ok(project)
}

fn write(path: &Path, contents: &[u8]) -> Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, contents)).on_file("write", path)
}
