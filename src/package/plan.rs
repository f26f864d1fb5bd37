//! Works out which files go into each platform's plugin, before anything is written.

use std::path::{Path, PathBuf};

use semver::Version;

use super::stamp::Generated;
use super::tarball::Entry;
use super::{DownloadUrl, Kind, Platform, executable, plugin_name, runtime};
use crate::console::Console;
use crate::error::{Error, Result};
use crate::project::Project;
use crate::upstream::{self, BUNDLE_FOLDER, Binary, Wish};
use crate::{config, mapping, schema};

const LICENCE_PREFIXES: [&str; 4] = ["LICENSE", "LICENCE", "COPYING", "NOTICE"];

/// Each path may hold `${OS}` and `${ARCH}`.
#[derive(Debug, Default)]
pub struct Choices {
    pub platforms: Vec<Platform>,
    pub provider_binary: Option<PathBuf>,
    pub thin: bool,
    pub runtime: Option<PathBuf>,
    pub prebuilt: Option<PathBuf>,
    /// The plugin will not leave this machine.
    pub is_local: bool,
}

pub struct Plan {
    pub name: String,
    pub version: Version,
    pub download_url: Option<DownloadUrl>,
    pub plugins: Vec<Plugin>,
    /// Platforms that upstream does not ship.
    pub skipped: Vec<Platform>,
}

pub struct Plugin {
    pub platform: Platform,
    pub kind: Kind,
    pub entries: Vec<Entry>,
}

impl Plan {
    /// May download the upstream provider, and pin its hashes in the lock file.
    pub fn new(project: &Project, version: &Version, choices: &Choices, console: &Console) -> Result<Self> {
        let (name, version) = (project.name()?, version.clone());
        let mut plan = Self { name, version, download_url: None, plugins: Vec::new(), skipped: Vec::new() };
        let configured_url = project.config.plugin_download_url.as_deref();
        plan.set_download_url(configured_url)?;
        if let Some(template) = &choices.prebuilt {
            plan.add_prebuilt(template, &choices.platforms, console)?;
        } else {
            let generated = Generated::read(project)?;
            if configured_url.is_some_and(|url| Some(url) != generated.download_url.as_deref()) {
                let message = format!("plugin_download_url in {} differs from the schema's", config::FILE_NAME);
                return Err(Error::new(message).remedy("run `bridgegen tfgen` and `bridgegen build-sdks` first"));
            }
            plan.set_download_url(generated.download_url.as_deref())?;
            plan.add_bridged(project, &generated, choices, console)?;
        }
        if plan.plugins.is_empty() {
            return Err(Error::new(format!("there is no binary for {}", names(&plan.skipped)))
                .remedy("choose another --os and --arch, or give a build of your own with --provider-binary"));
        }
        if !plan.skipped.is_empty() {
            console.note(format!("skipping {}, for which there is no upstream binary", names(&plan.skipped)));
        }
        Ok(plan)
    }

    fn set_download_url(&mut self, url: Option<&str>) -> Result<()> {
        self.download_url = url.map(|url| DownloadUrl::parse(url, &self.name)).transpose()?;
        Ok(())
    }

    fn add_prebuilt(&mut self, template: &Path, platforms: &[Platform], console: &Console) -> Result<()> {
        for &platform in platforms {
            let Some(path) = upstream::file_for(template, platform, platforms.len() > 1) else {
                self.skipped.push(platform);
                continue;
            };
            if executable::check_file(&path, platform)?.needs_system_libc {
                console.note(format!("{} needs the C library of the system that it runs on", path.display()));
            }
            let entries = vec![Entry::file(plugin_name(&self.name, platform), path, true)];
            self.plugins.push(Plugin { platform, kind: Kind::Prebuilt, entries });
        }
        Ok(())
    }

    fn add_bridged(
        &mut self,
        project: &Project,
        generated: &Generated,
        choices: &Choices,
        console: &Console,
    ) -> Result<()> {
        let wish = match &choices.provider_binary {
            Some(template) => Wish::Given(template),
            None if choices.thin => Wish::PinOnly,
            None => Wish::Bundle,
        };
        let (pin, binaries) = upstream::for_platforms(project, &choices.platforms, wish, console)?;
        self.skipped = choices.platforms.iter().copied().filter(|platform| !binaries.contains_key(platform)).collect();
        let mut bundles = Vec::new();
        for (&platform, binary) in &binaries {
            bundles.push(binary.as_ref().map(|binary| self.bundle(binary, platform, choices, console)).transpose()?);
        }
        let platforms: Vec<Platform> = binaries.into_keys().collect();
        let runtimes = runtime::find_all(&platforms, choices, console)?;

        for ((platform, runtime), bundle) in platforms.into_iter().zip(runtimes).zip(bundles) {
            let pin = pin.as_ref().map(|pin| pin.narrowed_to(platform));
            let mut entries = vec![
                Entry::file(plugin_name(&self.name, platform), runtime, true),
                Entry::text(schema::FILE_NAME, generated.schema(&self.version)),
                Entry::text(mapping::FILE_NAME, generated.mapping(&self.version, pin.as_ref())),
            ];
            let kind = if bundle.is_some() { Kind::Bundled } else { Kind::Thin };
            entries.extend(bundle.into_iter().flatten());
            self.plugins.push(Plugin { platform, kind, entries });
        }
        Ok(())
    }

    /// A whole release goes in as it is; a binary on its own takes along the licence beside it.
    fn bundle(&self, binary: &Binary, platform: Platform, choices: &Choices, console: &Console) -> Result<Vec<Entry>> {
        executable::check_file(&binary.path, platform)?;
        let folder = binary.path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let own_name = binary.path.file_name().unwrap_or_default().to_string_lossy();
        let is_licence = |name: &String| LICENCE_PREFIXES.iter().any(|prefix| name.to_uppercase().starts_with(prefix));
        let mut others = if binary.is_release {
            upstream::files_under(folder)?
        } else {
            let files = folder.read_dir().into_iter().flatten().flatten().filter(|file| file.path().is_file());
            files.filter_map(|file| file.file_name().into_string().ok()).filter(is_licence).collect()
        };
        others.retain(|name| *name != own_name);
        others.sort();
        if !choices.is_local && !others.iter().any(is_licence) {
            console.note(format!(
                "no licence file lies beside {}, so none is bundled; most licences ask for one",
                binary.path.display()
            ));
        }
        let fallback = format!("{}{}", upstream::EXECUTABLE_PREFIX, self.name);
        let name =
            platform.executable_name(if upstream::is_executable_name(&own_name) { &own_name } else { &fallback });
        let mut entries = vec![Entry::file(format!("{BUNDLE_FOLDER}/{name}"), binary.path.clone(), true)];
        for name in others {
            let is_helper = executable::check_file(&folder.join(&name), platform).is_ok();
            entries.push(Entry::file(format!("{BUNDLE_FOLDER}/{name}"), folder.join(name), is_helper));
        }
        Ok(entries)
    }
}

pub fn names(platforms: &[Platform]) -> String {
    platforms.iter().map(Platform::to_string).collect::<Vec<_>>().join(", ")
}
