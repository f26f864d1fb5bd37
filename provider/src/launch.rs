//! How the plugin was started.

use std::path::PathBuf;

use base::{Context, Result};
use terraform::{Level, Running};

/// All that the plugin takes from its command line and environment.
#[derive(Default)]
pub struct Launch {
    /// Holds the mapping, the schema and perhaps the upstream binary.
    pub folder: PathBuf,
    /// Absent when a person starts the plugin and has the engine attach to it.
    pub engine: Option<String>,
    /// Where this process listens.
    pub port: u16,
    pub log_level: Option<Level>,
    pub log_file: Option<PathBuf>,
    /// The providers that are already running, under a debugger.
    pub running: Option<String>,
}

impl Launch {
    pub fn of_process(port: u16) -> Result<Self> {
        let arguments: Vec<String> = std::env::args_os().map(|word| word.to_string_lossy().into_owned()).collect();
        Ok(Self {
            folder: own_folder()?,
            engine: engine_address(&arguments),
            port,
            log_level: std::env::var("TF_LOG").ok().and_then(|setting| Level::from_setting(&setting)),
            log_file: std::env::var_os("TF_LOG_PATH").filter(|path| !path.is_empty()).map(PathBuf::from),
            running: std::env::var(Running::VARIABLE).ok().filter(|value| !value.is_empty()),
        })
    }
}

/// Beside the name that we were started by, which may be a link to a shared runtime; else beside the file itself.
fn own_folder() -> Result<PathBuf> {
    let started_as = std::env::args_os().next().map(PathBuf::from).filter(|path| path.components().count() > 1);
    let mut path = match started_as.filter(|path| path.with_file_name(mapping::FILE_NAME).is_file()) {
        Some(path) => path,
        None => std::env::current_exe().and_then(std::fs::canonicalize).context("cannot find the plugin's folder")?,
    };
    path.pop();
    Ok(path)
}

/// The last argument, after any logging and tracing options.
fn engine_address(arguments: &[String]) -> Option<String> {
    let [.., before, last] = arguments else { return None };
    (last.contains(':') && !last.starts_with('-') && !before.ends_with("-tracing")).then(|| last.clone())
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_engines_address_is_the_last_argument() {
        let address = |line: &str| super::engine_address(&Vec::from_iter(line.split(' ').map(str::to_owned)));
        assert_eq!(address("plugin -v=9 --tracing tcp://127.0.0.1:1 127.0.0.1:2").as_deref(), Some("127.0.0.1:2"));
        assert_eq!(address("plugin --tracing tcp://127.0.0.1:1"), None);
        assert_eq!(address("plugin"), None);
    }
}
