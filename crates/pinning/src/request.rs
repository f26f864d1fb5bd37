//! Which upstream release a project means, from its config, its lock file and Terraform's.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use base::{Console, Error, Result};
use formats::config;
use formats::config::Config;
use mapping::UpstreamPin;
use upstream::{Address, BINARY_VARIABLE, Fetcher, OPENTOFU_HOST, Os, PinnedHashes, Platform, check_version};

use crate::survey::Pinning;
use crate::terraform_lock;

/// What a project says about its upstream.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub config: &'a Config,
    /// Where the config's paths start.
    pub root: &'a Path,
    /// The pin in the lock file.
    pub locked: Option<&'a UpstreamPin>,
}

/// Where the binaries of a plugin are to come from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wish<'a> {
    Bundle,
    PinOnly,
    /// A path that may hold `${OS}` and `${ARCH}`.
    Given(&'a Path),
}

/// An upstream executable on this machine.
pub struct Binary {
    pub path: PathBuf,
    /// Its folder holds one release and nothing else.
    pub is_release: bool,
}

/// Each platform that upstream ships, with its binary unless the plugin is to be thin.
pub type Binaries = BTreeMap<Platform, Option<Binary>>;

/// For `tfgen`, when neither an export nor a binary is named: the configured upstream's binary for this
/// machine, and the pin to keep in the lock file. `None` if the project names no upstream.
pub fn for_this_machine(request: Request, console: &Console) -> Result<Option<(PathBuf, UpstreamPin)>> {
    let host = Platform::host()?;
    let pin = wanted(request)?;
    if let Some(fork) = &request.config.upstream.binary {
        return Ok(file_for(&request.root.join(fork), host, false).map(|path| (path, pin.unwrap_or_default())));
    }
    let Some(mut pin) = pin.filter(|_| request.config.upstream.source.is_some()) else { return Ok(None) };
    let fetcher = fetcher_for(request, &pin, console)?;
    let version = pin.version.clone().map_or_else(|| newest(&fetcher), Ok)?;
    pin.version = Some(version.clone());
    // All platforms are pinned at once and never later, so that `tfgen --check` agrees on every machine.
    let platforms = if pin.hashes.is_empty() { &Platform::ALL[..] } else { &[host] };
    let (pinning, mut extended) = (Pinning { fetcher: &fetcher, version: &version, console }, pin.clone());
    let leads = pinning.survey(&pin, platforms, |platform| platform == host)?;
    let executable = pinning.settle(&mut extended, leads)?.remove(&host).flatten();
    let executable = executable.ok_or_else(|| fetcher.not_found(&version, host))?;
    Ok(Some((executable, if pin.hashes.is_empty() { extended } else { pin })))
}

/// For `tfgen`, when it read an export (from the file `export`, unless from stdin) or was given a binary:
/// the pin to keep in the lock file, with no download. `address` is the export's name for the provider.
pub fn pin_without_download(
    request: Request,
    export: Option<&Path>,
    address: Option<&str>,
) -> Result<Option<UpstreamPin>> {
    let mut pin = wanted(request)?;
    if let Some(exported) = address.and_then(|address| Address::parse(address).ok())
        && request.config.upstream.source.is_none()
        && pin.as_ref().is_none_or(|pin| pin.source != exported.to_string())
    {
        pin = Some(unpinned(&exported, configured_version(request)?));
    }
    let Some(pin) = pin else { return Ok(None) };
    let folder = export.and_then(Path::parent).unwrap_or(request.root);
    let found = terraform_lock::pin_in(folder, &Address::parse(&pin.source)?)?;
    let Some(found) = found.filter(|_| address.is_some() && request.config.upstream.binary.is_none()) else {
        return Ok(Some(pin));
    };
    if let (Some(configured), Some(used)) = (configured_version(request)?, &found.version)
        && configured != *used
    {
        return Err(Error::input(format!(
            "upstream.version is {configured}, but .terraform.lock.hcl says that the export is of {used}"
        ))
        .at(request.config.place(&["upstream", "version"]))
        .remedy("make the two agree, and export the schema again"));
    }
    if !is_same_provider(request, &pin.source, &found.source) {
        return Ok(Some(pin));
    }
    let is_pinned = (&pin.source, &pin.version) == (&found.source, &found.version) && !pin.hashes.is_empty();
    let pin = if is_pinned { pin } else { found };
    // Only a saving: `package` reports whatever is wrong if it comes to need this package.
    let _ = cache_installed(folder, &pin);
    Ok(Some(pin))
}

/// Puts Terraform's own copy into the cache, if it has a pinned hash. `package` may not know where the export was.
pub fn cache_installed(folder: &Path, pin: &UpstreamPin) -> Result<()> {
    let (host, fetcher) = (Platform::host()?, Fetcher::from_environment(Address::parse(&pin.source)?)?);
    let version = pin.version.as_deref().unwrap_or_default();
    check_version(version)?;
    let offer = upstream::folder_offer(&fetcher.address, &terraform_lock::installed_providers(folder), version, host);
    let offer = offer.filter(|_| !pin.hashes_for(host).is_empty());
    offer.map(|offer| fetcher.install(&offer, pin.hashes_for(host), &|_, _| ())).transpose().map(drop)
}

/// For `package`: the pin to stamp, and the binaries. The pin may have gained hashes, for the lock file to keep.
pub fn for_platforms(
    request: Request,
    platforms: &[Platform],
    wish: Wish<'_>,
    console: &Console,
) -> Result<(Option<UpstreamPin>, Binaries)> {
    let mut pin = wanted(request)?;
    if let (Some(pin), Some(locked)) = (&pin, request.locked)
        && locked.version.is_some()
        && (&pin.source, &pin.version) != (&locked.source, &locked.version)
    {
        let message = format!("[upstream] has changed since the schema was generated from {}", describe(locked));
        return Err(Error::stale(message)
            .at(request.config.place(&["upstream"]))
            .remedy("run `bridgegen tfgen` first"));
    }
    let fork = request.config.upstream.binary.as_ref().map(|path| request.root.join(path));
    let binaries = match (wish, fork.as_deref()) {
        (Wish::Given(template), _) | (Wish::Bundle, Some(template)) => {
            let given = |&platform: &Platform| Some((platform, file_for(template, platform, platforms.len() > 1)?));
            let files = platforms.iter().filter_map(given);
            Some(files.map(|(platform, path)| (platform, Some(Binary { path, is_release: false }))).collect())
        }
        (_, Some(_)) => None,
        (_, None) => pin.as_mut().map(|pin| download(request, pin, platforms, wish, console)).transpose()?.flatten(),
    };
    let binaries = binaries.unwrap_or_else(|| {
        warn_thin(pin.as_ref().is_some_and(|pin| !pin.hashes.is_empty()), console);
        platforms.iter().map(|&platform| (platform, None)).collect()
    });
    Ok((pin, binaries))
}

/// `None` if there is nothing to download from.
fn download(
    request: Request,
    pin: &mut UpstreamPin,
    platforms: &[Platform],
    wish: Wish<'_>,
    console: &Console,
) -> Result<Option<Binaries>> {
    let Some(version) = pin.version.clone() else { return Ok(None) };
    let fetcher = fetcher_for(request, pin, console)?;
    let pinning = Pinning { fetcher: &fetcher, version: &version, console };
    let surveyed = pinning
        .survey(pin, platforms, |_| wish == Wish::Bundle)
        .and_then(|leads| if leads.is_empty() { Err(fetcher.not_found(&version, platforms[0])) } else { Ok(leads) });
    // A project that never named a source did not ask for a download, and must still package offline.
    let is_optional = request.config.upstream.source.is_none() || wish == Wish::PinOnly;
    let leads = match surveyed {
        Err(error) if is_optional => {
            console.warn(format!("cannot get {}: {error}", describe(pin)));
            return Ok(None);
        }
        surveyed => surveyed?,
    };
    let absent: Vec<Platform> =
        platforms.iter().copied().filter(|one| leads.iter().all(|(led, _)| led != one)).collect();
    // Few providers ship the last one.
    if fetcher.has_only_mirrors() && absent.iter().any(|platform| Some(platform) != Platform::ALL.last()) {
        console.warn(lacking(&fetcher, &absent));
    }
    let executables = pinning.settle(pin, leads)?.into_iter();
    Ok(Some(
        executables.map(|(platform, path)| (platform, path.map(|path| Binary { path, is_release: true }))).collect(),
    ))
}

/// The platforms that upstream ships, and the pin with a hash for each. Fails where a mirror lacks a whole operating
/// system, since a release would then leave its users out with nobody having chosen that.
pub fn shipped(request: Request, console: &Console) -> Result<(UpstreamPin, Vec<Platform>)> {
    let Some((mut pin, version)) = wanted(request)?.and_then(|pin| Some((pin.clone(), pin.version?))) else {
        return Ok((request.locked.cloned().unwrap_or_default(), Platform::ALL.into()));
    };
    let fetcher = fetcher_for(request, &pin, console)?;
    let pinning = Pinning { fetcher: &fetcher, version: &version, console };
    let leads = pinning.survey(&pin, &Platform::ALL, |_| false)?;
    let (present, absent): (Vec<_>, Vec<_>) =
        Platform::ALL.into_iter().partition(|one| leads.iter().any(|(led, _)| led == one));
    let lacks = |os: Os| present.iter().all(|platform| platform.os != os);
    if fetcher.has_only_mirrors() && absent.iter().any(|platform| lacks(platform.os)) {
        return Err(Error::input(lacking(&fetcher, &absent)).remedy(
            "fill the mirror, as with `tofu providers mirror -platform=OS_ARCH`, or allow `direct` in your Terraform CLI \
             config; to release for fewer platforms, list `platforms` under [publish]",
        ));
    }
    if !absent.is_empty() {
        console.note(format!("{}, so a release has no plugin there", lacking(&fetcher, &absent)));
    }
    pinning.settle(&mut pin, leads)?;
    Ok((pin, present))
}

fn lacking(fetcher: &Fetcher, platforms: &[Platform]) -> String {
    let names: Vec<String> = platforms.iter().map(Platform::to_string).collect();
    format!("{} has no build for {} in {}", fetcher.address, names.join(", "), fetcher.source_names())
}

fn warn_thin(is_pinned: bool, console: &Console) {
    let at_run_time =
        if is_pinned { "downloads one on first use".to_owned() } else { format!("needs {BINARY_VARIABLE} to run") };
    console.warn(format!(
        "no upstream binary is known, so the plugin is thin and {at_run_time}; to bundle one, pass \
         --provider-binary FILE, or set `source` and `version` under [upstream] in {}",
        config::FILE_NAME
    ));
}

/// What the config asks for, with whatever the lock file already knows about that.
pub fn wanted(request: Request) -> Result<Option<UpstreamPin>> {
    let locked = request.locked.filter(|locked| !locked.source.is_empty());
    let Some(source) = request.config.upstream.source.as_ref().or(locked.map(|locked| &locked.source)) else {
        return Ok(None);
    };
    let address = Address::parse(source).map_err(|error| error.at(request.config.place(&["upstream", "source"])))?;
    let keeps_host = |locked: &&UpstreamPin| is_same_provider(request, &address.to_string(), &locked.source);
    let version = configured_version(request)?;
    let mut pin = match request.locked.filter(keeps_host) {
        Some(locked) if version.is_none() || version == locked.version => locked.clone(),
        Some(locked) => unpinned(&Address::parse(&locked.source)?, version),
        None => unpinned(&resolve(source, version.as_deref())?, version),
    };
    if request.config.upstream.binary.is_some() {
        // They would have a thin plugin run the release instead of the fork.
        pin.hashes.clear();
    }
    Ok(Some(pin))
}

/// A source with no host comes from a mirror that has it under either public host, and else from OpenTofu's registry.
/// Terraform's own allows downloads only for use with Terraform.
pub fn resolve(source: &str, version: Option<&str>) -> Result<Address> {
    let as_terraform = Address::parse(source)?;
    if source.matches('/').count() > 1 {
        return Ok(as_terraform);
    }
    let as_opentofu = Address { host: OPENTOFU_HOST.into(), ..as_terraform.clone() };
    let is_mirrored =
        |address: &Address| Ok::<_, Error>(Fetcher::from_environment(address.clone())?.is_mirrored(version));
    Ok(if !is_mirrored(&as_opentofu)? && is_mirrored(&as_terraform)? { as_terraform } else { as_opentofu })
}

/// A configured source without a host may stand for either public registry.
fn is_same_provider(request: Request, one: &str, other: &str) -> bool {
    let has_no_host = request.config.upstream.source.as_ref().is_some_and(|source| source.matches('/').count() == 1);
    let are_alike = || Some(Address::parse(one).ok()?.is_like(&Address::parse(other).ok()?));
    one == other || (has_no_host && are_alike() == Some(true))
}

fn configured_version(request: Request) -> Result<Option<String>> {
    let version = request.config.upstream.version.as_deref().map(|version| version.trim().trim_start_matches('v'));
    version.map(check_version).transpose().map_err(|error| error.at(request.config.place(&["upstream", "version"])))?;
    Ok(version.map(str::to_owned))
}

fn unpinned(address: &Address, version: Option<String>) -> UpstreamPin {
    UpstreamPin { source: address.to_string(), version, hashes: BTreeMap::new() }
}

fn describe(pin: &UpstreamPin) -> String {
    format!("{} {}", pin.source, pin.version.as_deref().unwrap_or_default())
}

fn fetcher_for(request: Request, pin: &UpstreamPin, console: &Console) -> Result<Fetcher> {
    let mut fetcher = Fetcher::from_environment(Address::parse(&pin.source)?)?;
    fetcher.rechecks_cache = true;
    let export = request.config.upstream.schema.as_ref().map(|path| request.root.join(path));
    let _ = cache_installed(export.as_deref().and_then(Path::parent).unwrap_or(request.root), pin);
    if fetcher.has_dev_override() {
        console.note(
            "dev_overrides in your Terraform CLI config is ignored; `binary` under [upstream] names a local build",
        );
    }
    Ok(fetcher)
}

/// The highest release that the user's sources offer.
pub fn latest_version(address: &Address, console: &Console) -> Result<String> {
    let _progress = console.progress(format!("Looking for the latest {address}"));
    newest(&Fetcher::from_environment(address.clone())?)
}

/// A pre-release counts only where there is nothing else.
fn newest(fetcher: &Fetcher) -> Result<String> {
    let versions = fetcher.versions()?;
    let newest = versions.iter().rfind(|version| version.pre.is_empty()).or(versions.last());
    newest.map(ToString::to_string).ok_or_else(|| fetcher.unknown_provider())
}

/// Fills in `${OS}` and `${ARCH}`, and `.exe` where needed. `None` only if the template varies by
/// platform, its file is missing, and the platform `is_optional`.
pub fn file_for(template: &Path, platform: Platform, is_optional: bool) -> Option<PathBuf> {
    let Some(text) = template.to_str().filter(|text| text.contains("${")) else { return Some(template.to_owned()) };
    let plain = platform.expand(text);
    let found =
        [platform.executable_name(&plain), plain.clone()].map(PathBuf::from).into_iter().find(|path| path.is_file());
    found.or((!is_optional).then(|| plain.into()))
}
