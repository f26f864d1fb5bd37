//! Reads a plugin tarball back, and refuses one that Pulumi could not install or run.

use std::io::Read;
use std::path::Component;

use base::{Context, Error, Result, text};
use flate2::read::MultiGzDecoder;
use formats::schema;
use mapping::UpstreamPin;
use semver::Version;
use serde::Deserialize;
use upstream::{Os, PinnedHashes, Platform, sha256};

use super::recipe::MadeFrom;
use super::stamp::Generated;
use super::{PluginKind, executable, plugin_name};

const DAMAGED: &str = "not a whole .tar.gz archive";

/// What a plugin tarball holds.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Contents {
    pub platform: Platform,
    pub kind: PluginKind,
    pub plugin_sha256: String,
    pub needs_system_libc: bool,
    /// Empty unless it is bundled.
    pub provider_sha256: String,
    /// This and the rest are absent from a prebuilt plugin.
    pub version: Option<String>,
    /// With this platform's hashes alone.
    pub upstream: Option<UpstreamPin>,
    /// Also absent from the tarballs of bridgegen's first release.
    pub made_from: Option<MadeFrom>,
    pub schema_sha256: Option<String>,
    pub mapping_sha256: Option<String>,
}

#[derive(Deserialize)]
struct Stamp {
    version: Option<String>,
    upstream: Option<UpstreamPin>,
    #[serde(rename = "madeFrom")]
    made_from: Option<MadeFrom>,
}

/// Reads the whole tarball of the package `name`.
pub fn inspect(tarball: impl Read, name: &str, platform: Platform) -> Result<Contents> {
    let plugin = plugin_name(name, platform);
    let mut contents = Contents {
        platform,
        kind: PluginKind::Thin,
        plugin_sha256: String::new(),
        needs_system_libc: false,
        provider_sha256: String::new(),
        made_from: None,
        version: None,
        upstream: None,
        schema_sha256: None,
        mapping_sha256: None,
    };
    let mut archive = tar::Archive::new(MultiGzDecoder::new(tarball));
    for entry in archive.entries().context(DAMAGED)? {
        let entry = entry.context(DAMAGED)?;
        let path = checked_path(&entry)?;
        let is_upstream = path
            .split_once('/')
            .is_some_and(|(folder, file)| folder == upstream::BUNDLE_FOLDER && upstream::is_executable_name(file));
        let inside = |error: Error| Error { message: format!("{path} in the tarball: {}", error.message), ..error };
        if path == plugin {
            (contents.plugin_sha256, contents.needs_system_libc) = read_executable(entry, platform).map_err(inside)?;
        } else if is_upstream && contents.kind != PluginKind::Bundled {
            (contents.provider_sha256, _) = read_executable(entry, platform).map_err(inside)?;
            contents.kind = PluginKind::Bundled;
        } else if path == schema::FILE_NAME {
            contents.schema_sha256 = Some(sha256(entry).context(DAMAGED)?);
        } else if path == mapping::FILE_NAME {
            let json = text::read_from(entry, 0).map_err(inside)?;
            let Stamp { version, upstream, made_from } = mapping::parse(&json).map_err(inside)?;
            (contents.version, contents.upstream, contents.made_from) = (version, upstream, made_from);
            contents.mapping_sha256 = sha256(json.as_bytes()).ok();
        }
    }
    // Only the end of the stream holds gzip's checksum.
    std::io::copy(&mut archive.into_inner(), &mut std::io::sink()).context(DAMAGED)?;
    match (!contents.plugin_sha256.is_empty(), &contents.mapping_sha256, &contents.schema_sha256) {
        (false, ..) => Err(Error::integrity(format!("the tarball has no {plugin} at its top"))),
        (_, Some(_), None) => Err(Error::integrity(format!("the tarball has no {}", schema::FILE_NAME))),
        (_, None, _) => Ok(Contents { kind: PluginKind::Prebuilt, ..contents }),
        _ => Ok(contents),
    }
}

impl Contents {
    /// Whether this bridgegen would now put the same schema, mapping and pin into the tarball.
    pub fn is_made_from(&self, generated: &Generated, version: &Version, pin: Option<&UpstreamPin>) -> bool {
        let pin = pin.map(|pin| pin.narrowed_to(self.platform));
        let hash = |json: String| sha256(json.as_bytes()).ok();
        let record = MadeFrom::now(self.made_from.as_ref().is_some_and(|record| record.pinned_release));
        self.schema_sha256 == hash(generated.schema(version))
            && self.mapping_sha256 == hash(generated.mapping(version, pin.as_ref(), &record))
    }
}

fn checked_path(entry: &tar::Entry<'_, impl Read>) -> Result<String> {
    let path = entry.path().context(DAMAGED)?;
    let kind = entry.header().entry_type();
    let stays_inside = path.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
    if !stays_inside || !(kind.is_file() || kind.is_dir() || kind.is_symlink()) {
        return Err(Error::integrity(format!(
            "Pulumi refuses the tarball's entry {path:?}, which is no plain file inside it"
        )));
    }
    Ok(path.to_string_lossy().trim_start_matches("./").to_owned())
}

/// Gives its hash, and whether it needs the system's libc.
fn read_executable(mut entry: tar::Entry<'_, impl Read>, platform: Platform) -> Result<(String, bool)> {
    if platform.os != Os::Windows && entry.header().mode().context(DAMAGED)? & 0o100 == 0 {
        return Err(Error::integrity("it is not marked as executable"));
    }
    let (size, mut head) = (entry.size(), Vec::new());
    (&mut entry).take(executable::HEAD_BYTES).read_to_end(&mut head).context(DAMAGED)?;
    let header =
        executable::check(&head[..], size, platform).map_err(|error| error.remedy("run `bridgegen package` again"))?;
    Ok((sha256(head.as_slice().chain(entry)).context(DAMAGED)?, header.needs_system_libc))
}
