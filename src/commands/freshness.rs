//! Makes sure that what is released is what the config and upstream give today.

use base::{Console, Error, Result};
use codegen::Language;
use semver::Version;

use super::tfgen;
use crate::project::{Project, sdks};
use crate::session::Session;

pub fn require_fresh_schema(project: &Project, session: &Session) -> Result<()> {
    if !can_regenerate(project, &session.console)? {
        // The one setting whose staleness is sure to end in a 404.
        let configured = &project.config.plugin_download_url;
        if configured.is_some() && *configured != project.load_package()?.metadata.plugin_download_url {
            let error = Error::stale("the schema is stale: it has another `plugin_download_url`");
            return Err(error.remedy("run `bridgegen tfgen --schema FILE` and `bridgegen build-sdks`, and commit"));
        }
        return Ok(());
    }
    let report = tfgen::Arguments { check: true, ..Default::default() }.run(session)?;
    if report.failed {
        let error = Error::stale(format!("the schema is stale:\n{}", report.text.trim_end()));
        return Err(error.remedy(
            "run `bridgegen tfgen` and `bridgegen build-sdks`, and commit; what you give tfgen by a flag, \
            such as --docs, must be in bridgegen.toml for this check to see it",
        ));
    }
    Ok(())
}

/// An export or a binary that `tfgen` got by a flag is not known here.
fn can_regenerate(project: &Project, console: &Console) -> Result<bool> {
    let configured = &project.config.upstream;
    if configured.schema.is_some() || configured.binary.is_some() {
        return Ok(true);
    }
    if configured.source.is_none() {
        console.note("[upstream] names no source, schema or binary, so the schema is taken as it is");
        return Ok(false);
    }
    let locked = project.load_lock()?.upstream;
    let was_downloaded = locked.as_ref().is_some_and(|pin| !pin.hashes.is_empty());
    if !was_downloaded && let Err(error) = pinning::for_this_machine(project.request(locked.as_ref()), console) {
        console.warn(format!(
            "the schema is taken as it is, since upstream cannot be downloaded ({}); \
            to have it checked, set `schema` under [upstream] to your export",
            error.message
        ));
        return Ok(false);
    }
    Ok(true)
}

pub fn require_fresh_sdks(project: &Project, languages: &[Language], version: &Version) -> Result<()> {
    let outcome = sdks::check(project, languages, version)?;
    if outcome.changed() {
        let error = Error::stale(format!("the SDKs are stale:\n{}", outcome.describe(true, "bridgegen build-sdks")));
        return Err(error.remedy("regenerate them, and commit"));
    }
    Ok(())
}
