//! The plugin: serves Pulumi's provider protocol by driving an unmodified Terraform provider.
//!
//! `pulumi` is the protobuf edge and `lifecycle` makes the calls. The rest is pure: a `shape` joins the
//! live schema with the mapping, and `convert`, `state`, `plan`, `diff`, `replacement` and `secrecy` work on
//! values under it.

mod catalog;
mod convert;
mod diff;
mod lifecycle;
mod plan;
mod pulumi;
mod replacement;
mod secrecy;
mod serve;
mod shape;
mod state;
#[cfg(test)]
mod testing;
mod words;

use std::io::Write;
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::process::ExitCode;

use crate::error::{Context, Error, Result};
use crate::terraform::Level;

/// Room for the deepest value that the limits allow, on every platform. Only what is used takes memory.
const STACK_SIZE: usize = 16 << 20;

/// All that the plugin takes from its command line and environment.
struct Launch {
    /// Holds the mapping, the schema and perhaps the upstream binary.
    folder: PathBuf,
    /// Absent when a person starts the plugin and has the engine attach to it.
    engine: Option<String>,
    /// Where this process listens.
    port: u16,
    log_level: Option<Level>,
    log_file: Option<PathBuf>,
}

/// Runs the plugin.
pub fn main() -> ExitCode {
    // `package` looks for this text in the executable, to learn which mappings it reads.
    std::hint::black_box(crate::upstream::RUNTIME_MARK);
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run() -> Result<()> {
    // The engine waits for this line, so it comes before any other work.
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).context("cannot listen on the loopback interface")?;
    let port = listener.local_addr().context("cannot listen on the loopback interface")?.port();
    writeln!(std::io::stdout(), "{port}").context("cannot print the port")?;

    let arguments: Vec<String> = std::env::args_os().map(|word| word.to_string_lossy().into_owned()).collect();
    let launch = Launch {
        folder: own_folder()?,
        engine: engine_address(&arguments),
        port,
        log_level: std::env::var("TF_LOG").ok().and_then(|setting| Level::from_setting(&setting)),
        log_file: std::env::var_os("TF_LOG_PATH").filter(|path| !path.is_empty()).map(PathBuf::from),
    };
    let thread = std::thread::Builder::new().stack_size(STACK_SIZE).spawn(move || serve::serve(listener, launch));
    thread.context("cannot start a thread")?.join().unwrap_or_else(|_| Err(Error::new("the plugin crashed")))
}

/// Beside the name that we were started by, which may be a link to a shared runtime; else beside the file itself.
fn own_folder() -> Result<PathBuf> {
    let started_as = std::env::args_os().next().map(PathBuf::from).filter(|path| path.components().count() > 1);
    let mut path = match started_as.filter(|path| path.with_file_name(crate::mapping::FILE_NAME).is_file()) {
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
