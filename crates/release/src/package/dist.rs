//! Writes tarballs into `dist/`. None gets its name until all of them are whole.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use base::{Console, Context, Result};
use rayon::prelude::*;
use tempfile::NamedTempFile;
use upstream::sha256_of_file;

use super::{Asset, Plan, asset_name, checksums, checksums_name, tarball};

const PARTIAL_PREFIX: &str = ".partial-";

/// Returns the plan's tarballs, in its order. The checksums also cover those of earlier runs for this version.
pub fn write_all(plan: &Plan, folder: &Path, console: &Console) -> Result<Vec<Asset>> {
    fs::create_dir_all(folder).on_file("create", folder)?;
    remove_abandoned(folder);
    let staged = plan.plugins.par_iter().map(|plugin| {
        let name = asset_name(&plan.name, &plan.version, plugin.platform);
        let _progress = console.progress(format!("Packing {name}"));
        let (mut partial, path) = (partial_file(folder)?, folder.join(name));
        tarball::write(&plugin.entries, partial.as_file_mut()).map_err(|error| error.at(path.display()))?;
        Ok((partial, path))
    });
    for (partial, path) in staged.collect::<Result<Vec<_>>>()? {
        publish(partial, &path)?;
    }

    let mut assets = checksums::on_disk(folder, &plan.name, &plan.version)?;
    let path = folder.join(checksums_name(&plan.name, &plan.version));
    let mut partial = partial_file(folder)?;
    partial.write_all(checksums::text_of(&assets).as_bytes()).on_file("write", &path)?;
    publish(partial, &path)?;
    assets.retain(|asset| plan.plugins.iter().any(|plugin| plugin.platform == asset.platform));
    Ok(assets)
}

/// It is locked while its run lives, which tells it from the leftovers of a killed one.
fn partial_file(folder: &Path) -> Result<NamedTempFile> {
    let file = tempfile::Builder::new()
        .prefix(PARTIAL_PREFIX)
        .make_in(folder, |path| upstream::create_file(path, false))
        .on_file("write", folder)?;
    let _ = file.as_file().lock();
    Ok(file)
}

fn remove_abandoned(folder: &Path) {
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let is_abandoned = || File::open(entry.path()).is_ok_and(|file| file.try_lock().is_ok());
        if entry.file_name().to_string_lossy().starts_with(PARTIAL_PREFIX) && is_abandoned() {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Leaves a file that already has these bytes untouched.
fn publish(partial: NamedTempFile, path: &Path) -> Result<()> {
    // Windows lets nobody else read a locked file.
    #[cfg(windows)]
    let _ = partial.as_file().unlock();
    if path.is_file() && sha256_of_file(path)? == sha256_of_file(partial.path())? {
        return Ok(());
    }
    partial.persist(path).map(drop).on_file("write", path)
}
