//! Gets the provider's schema: from an export, from a binary, or from the configured upstream.

use std::path::{Path, PathBuf};

use base::{Console, Error, Result, text};
use mapping::UpstreamPin;
use pinning::Request;
use terraform::Examiner;
use tfgen::Provided;

pub enum Origin {
    /// `-` is standard input.
    Export(PathBuf),
    Binary(PathBuf),
    Configured,
}

pub struct Loaded {
    pub provided: Provided,
    /// To keep in the lock file.
    pub pin: Option<UpstreamPin>,
    /// The binary that gave the schema, still running.
    pub examiner: Option<Examiner>,
}

/// The package's `name` picks among the providers of an export.
pub fn load(origin: Origin, name: Option<&str>, request: Request, console: &Console) -> Result<Loaded> {
    match (origin, &request.config.upstream.schema) {
        (Origin::Export(path), _) => from_export(&path, name, request),
        (Origin::Configured, Some(path)) => from_export(&request.root.join(path), name, request),
        (Origin::Binary(path), _) => {
            let pin = pinning::pin_without_download(request, None, None)?;
            from_binary(&path, pin, console)
        }
        (Origin::Configured, None) => match pinning::for_this_machine(request, console)? {
            Some((path, pin)) => from_binary(&path, Some(pin).filter(|pin| !pin.source.is_empty()), console),
            None => Err(Error::input("no provider to read").remedy(
                "pass --schema FILE or --provider-binary FILE, or set `source` under [upstream] in bridgegen.toml",
            )),
        },
    }
}

fn from_export(path: &Path, name: Option<&str>, request: Request) -> Result<Loaded> {
    let file = Some(path).filter(|path| *path != Path::new("-"));
    let names = [request.config.upstream.source.as_deref(), name, request.locked.map(|pin| pin.source.as_str())];
    let names: Vec<&str> = names.into_iter().flatten().collect();
    let json = file.map_or_else(text::read_standard_input, text::read);
    let chosen = json.and_then(|json| Provided::from_export(&json, &names));
    let (provided, address) =
        chosen.map_err(|error| error.at(file.unwrap_or(Path::new("standard input")).display()))?;
    Ok(Loaded { provided, pin: pinning::pin_without_download(request, file, Some(&address))?, examiner: None })
}

fn from_binary(path: &Path, pin: Option<UpstreamPin>, console: &Console) -> Result<Loaded> {
    let _progress = console.progress("Asking the provider for its schema");
    let file = path.file_name().and_then(|name| name.to_str()?.strip_prefix(upstream::EXECUTABLE_PREFIX));
    let (examiner, schema) = Examiner::start(path)?;
    let provided = Provided::new(schema, file.and_then(|name| name.split(['_', '.']).next()));
    Ok(Loaded { provided, pin, examiner: Some(examiner) })
}
