//! Reads a plugin tarball back, and refuses one that Pulumi could not install or run.

use std::io::Read;
use std::path::Component;

use flate2::read::MultiGzDecoder;
use semver::Version;
use serde::Deserialize;

use super::stamp::Generated;
use super::{Kind, Os, Platform, executable, plugin_name};
use crate::error::{Context, Error, Result};
use crate::mapping::{self, UpstreamPin};
use crate::project::Project;
use crate::upstream::{self, sha256};
use crate::{schema, text};

const DAMAGED: &str = "not a whole .tar.gz archive";

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Contents {
    pub platform: Platform,
    pub kind: Kind,
    /// This and the rest are absent from a prebuilt plugin.
    pub version: Option<String>,
    /// With this platform's hashes alone.
    pub upstream: Option<UpstreamPin>,
    pub schema_sha256: Option<String>,
    pub mapping_sha256: Option<String>,
}

#[derive(Deserialize)]
struct Stamp {
    version: Option<String>,
    upstream: Option<UpstreamPin>,
}

pub fn inspect(tarball: impl Read, name: &str, platform: Platform) -> Result<Contents> {
    let plugin = plugin_name(name, platform);
    let mut contents = Contents {
        platform,
        kind: Kind::Thin,
        version: None,
        upstream: None,
        schema_sha256: None,
        mapping_sha256: None,
    };
    let mut has_plugin = false;
    let mut archive = tar::Archive::new(MultiGzDecoder::new(tarball));
    for entry in archive.entries().context(DAMAGED)? {
        let entry = entry.context(DAMAGED)?;
        let path = checked_path(&entry)?;
        let is_upstream = path
            .split_once('/')
            .is_some_and(|(folder, file)| folder == upstream::BUNDLE_FOLDER && upstream::is_executable_name(file));
        let inside = |error: Error| Error { message: format!("{path} in the tarball: {}", error.message), ..error };
        if path == plugin || (is_upstream && contents.kind != Kind::Bundled) {
            check_executable(entry, platform).map_err(inside)?;
            has_plugin |= !is_upstream;
            contents.kind = if is_upstream { Kind::Bundled } else { contents.kind };
        } else if path == schema::FILE_NAME {
            contents.schema_sha256 = Some(sha256(entry).context(DAMAGED)?);
        } else if path == mapping::FILE_NAME {
            let json = text::read_from(entry, 0).map_err(inside)?;
            let Stamp { version, upstream } = mapping::parse(&json).map_err(inside)?;
            (contents.version, contents.upstream) = (version, upstream);
            contents.mapping_sha256 = sha256(json.as_bytes()).ok();
        }
    }
    // Only the end of the stream holds gzip's checksum.
    std::io::copy(&mut archive.into_inner(), &mut std::io::sink()).context(DAMAGED)?;
    match (has_plugin, &contents.mapping_sha256, &contents.schema_sha256) {
        (false, ..) => Err(Error::new(format!("the tarball has no {plugin} at its top"))),
        (_, Some(_), None) => Err(Error::new(format!("the tarball has no {}", schema::FILE_NAME))),
        (_, None, _) => Ok(Contents { kind: Kind::Prebuilt, ..contents }),
        _ => Ok(contents),
    }
}

/// Whether packaging now would put the same schema, mapping and pin into the tarball.
pub fn is_current(project: &Project, version: &Version, contents: &Contents) -> Result<bool> {
    if contents.kind == Kind::Prebuilt {
        return Ok(true);
    }
    let generated = Generated::read(project)?;
    let pin = project.load_lock()?.upstream.map(|pin| pin.narrowed_to(contents.platform));
    let hash = |json: String| sha256(json.as_bytes()).ok();
    Ok(contents.schema_sha256 == hash(generated.schema(version))
        && contents.mapping_sha256 == hash(generated.mapping(version, pin.as_ref())))
}

fn checked_path(entry: &tar::Entry<'_, impl Read>) -> Result<String> {
    let path = entry.path().context(DAMAGED)?;
    let kind = entry.header().entry_type();
    let stays_inside = path.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
    if !stays_inside || !(kind.is_file() || kind.is_dir() || kind.is_symlink()) {
        return Err(Error::new(format!(
            "Pulumi refuses the tarball's entry {path:?}, which is no plain file inside it"
        )));
    }
    Ok(path.to_string_lossy().trim_start_matches("./").to_owned())
}

fn check_executable(entry: tar::Entry<'_, impl Read>, platform: Platform) -> Result<()> {
    if platform.os != Os::Windows && entry.header().mode().context(DAMAGED)? & 0o100 == 0 {
        return Err(Error::new("it is not marked as executable"));
    }
    let size = entry.size();
    executable::check(entry, size, platform).map(drop).map_err(|error| error.remedy("run `bridgegen package` again"))
}
