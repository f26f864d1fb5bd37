//! Works out which files go into each platform's plugin, before anything is written.

use std::path::Path;

use base::{Console, Error, Result};
use formats::{config, schema};
use mapping::UpstreamPin;
use pinning::{Binaries, Binary};
use semver::Version;
use upstream::{BUNDLE_FOLDER, PinnedHashes, Platform};

use super::recipe::MadeFrom;
use super::runtime::Runtimes;
use super::stamp::Generated;
use super::tarball::Entry;
use super::{DownloadUrl, PluginKind, executable, names, plugin_name};

const LICENCE_PREFIXES: [&str; 4] = ["LICENSE", "LICENCE", "COPYING", "NOTICE"];

/// What goes into each plugin that bridgegen's runtime drives.
pub struct Choices<'a> {
    pub platforms: &'a [Platform],
    pub generated: &'a Generated,
    pub pin: Option<&'a UpstreamPin>,
    /// For each of the platforms that upstream ships.
    pub binaries: Binaries,
    pub runtimes: Runtimes<'a>,
    /// The plugin will not leave this machine.
    pub is_local: bool,
}

/// The plugins of one version. Making it reads files, and neither writes nor downloads any.
pub struct Plan {
    pub name: String,
    pub version: Version,
    pub download_url: Option<DownloadUrl>,
    pub plugins: Vec<Plugin>,
    /// Platforms that upstream does not ship.
    pub skipped: Vec<Platform>,
}

/// The files of one platform's plugin.
pub struct Plugin {
    pub platform: Platform,
    pub kind: PluginKind,
    pub(super) entries: Vec<Entry>,
}

impl Plan {
    /// Has no plugin yet. Fails if Pulumi could not download from the `configured` address.
    pub fn new(name: &str, version: &Version, configured: Option<&str>) -> Result<Self> {
        let download_url = configured.map(|url| DownloadUrl::parse(url, name)).transpose()?;
        Ok(Self {
            name: name.to_owned(),
            version: version.clone(),
            download_url,
            plugins: Vec::new(),
            skipped: Vec::new(),
        })
    }

    /// Takes the download address from the schema, which must agree with one that is `configured`.
    pub fn addressed_as(mut self, generated: &Generated, configured: Option<&str>) -> Result<Self> {
        let stated = generated.download_url.as_deref();
        if configured.is_some_and(|url| Some(url) != stated) {
            let message = format!("plugin_download_url in {} differs from the schema's", config::FILE_NAME);
            return Err(Error::stale(message).remedy("run `bridgegen tfgen` and `bridgegen build-sdks` first"));
        }
        self.download_url = stated.map(|url| DownloadUrl::parse(url, &self.name)).transpose()?;
        Ok(self)
    }

    fn completed(self, console: &Console) -> Result<Self> {
        if self.plugins.is_empty() {
            return Err(Error::input(format!("there is no binary for {}", names(&self.skipped)))
                .remedy("choose another --os and --arch, or give a build of your own with --provider-binary"));
        }
        if !self.skipped.is_empty() {
            console.note(format!("skipping {}, for which there is no upstream binary", names(&self.skipped)));
        }
        Ok(self)
    }

    /// Wraps plugins that were built elsewhere. Their path may hold `${OS}` and `${ARCH}`.
    pub fn with_prebuilt(mut self, template: &Path, platforms: &[Platform], console: &Console) -> Result<Self> {
        for &platform in platforms {
            let Some(path) = pinning::file_for(template, platform, platforms.len() > 1) else {
                self.skipped.push(platform);
                continue;
            };
            if executable::check_file(&path, platform)?.needs_system_libc {
                console.note(format!("{} needs the C library of the system that it runs on", path.display()));
            }
            let entries = vec![Entry::file(plugin_name(&self.name, platform), path, true)];
            self.plugins.push(Plugin { platform, kind: PluginKind::Prebuilt, entries });
        }
        self.completed(console)
    }

    /// Adds a plugin with bridgegen's runtime for each platform that upstream ships.
    pub fn with_bridged(mut self, choices: &Choices, console: &Console) -> Result<Self> {
        let Choices { generated, pin, binaries, .. } = choices;
        self.skipped = choices.platforms.iter().copied().filter(|platform| !binaries.contains_key(platform)).collect();
        let mut bundles = Vec::new();
        for (&platform, binary) in binaries {
            bundles.push(binary.as_ref().map(|binary| self.bundle(binary, platform, choices, console)).transpose()?);
        }
        let platforms: Vec<Platform> = binaries.keys().copied().collect();
        let runtimes = choices.runtimes.find_all(&platforms, choices.is_local, console)?;

        for ((platform, runtime), bundle) in platforms.into_iter().zip(runtimes).zip(bundles) {
            let pin = pin.map(|pin| pin.narrowed_to(platform));
            let record = MadeFrom::now(binaries[&platform].as_ref().is_some_and(|binary| binary.is_release));
            let mut entries = vec![
                Entry::file(plugin_name(&self.name, platform), runtime, true),
                Entry::text(schema::FILE_NAME, generated.schema(&self.version)),
                Entry::text(mapping::FILE_NAME, generated.mapping(&self.version, pin.as_ref(), &record)),
            ];
            let kind = if bundle.is_some() { PluginKind::Bundled } else { PluginKind::Thin };
            entries.extend(bundle.into_iter().flatten());
            self.plugins.push(Plugin { platform, kind, entries });
        }
        self.completed(console)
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
