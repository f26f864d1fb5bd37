//! Gets the provider's schema: from an export, from a binary, or from the configured upstream.

use std::path::{Path, PathBuf};

use base::{Console, Error, Result, text};
use mapping::UpstreamPin;
use pinning::Request;
use tfgen::Provided;

pub enum Origin {
    /// `-` is standard input.
    Export(PathBuf),
    Binary(PathBuf),
    Configured,
}

/// The schema, and the pin to keep in the lock file. The package's `name` picks among the providers of an export.
pub fn load(
    origin: Origin,
    name: Option<&str>,
    request: Request,
    console: &Console,
) -> Result<(Provided, Option<UpstreamPin>)> {
    match (origin, &request.config.upstream.schema) {
        (Origin::Export(path), _) => from_export(&path, name, request),
        (Origin::Configured, Some(path)) => from_export(&request.root.join(path), name, request),
        (Origin::Binary(path), _) => {
            let pin = pinning::pin_without_download(request, None, None)?;
            Ok((from_binary(&path, console)?, pin))
        }
        (Origin::Configured, None) => match pinning::for_this_machine(request, console)? {
            Some((path, pin)) => Ok((from_binary(&path, console)?, Some(pin).filter(|pin| !pin.source.is_empty()))),
            None => Err(Error::input("no provider to read").remedy(
                "pass --schema FILE or --provider-binary FILE, or set `source` under [upstream] in bridgegen.toml",
            )),
        },
    }
}

fn from_export(path: &Path, name: Option<&str>, request: Request) -> Result<(Provided, Option<UpstreamPin>)> {
    let file = Some(path).filter(|path| *path != Path::new("-"));
    let names = [request.config.upstream.source.as_deref(), name, request.locked.map(|pin| pin.source.as_str())];
    let names: Vec<&str> = names.into_iter().flatten().collect();
    let json = file.map_or_else(text::read_standard_input, text::read);
    let chosen = json.and_then(|json| Provided::from_export(&json, &names));
    let (provided, address) =
        chosen.map_err(|error| error.at(file.unwrap_or(Path::new("standard input")).display()))?;
    Ok((provided, pinning::pin_without_download(request, file, Some(&address))?))
}

fn from_binary(path: &Path, console: &Console) -> Result<Provided> {
    let _progress = console.progress("Asking the provider for its schema");
    let file = path.file_name().and_then(|name| name.to_str()?.strip_prefix(upstream::EXECUTABLE_PREFIX));
    Ok(Provided::new(terraform::read_schema(path)?, file.and_then(|name| name.split(['_', '.']).next())))
}
