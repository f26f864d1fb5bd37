//! The plugin: serves Pulumi's provider protocol by driving an unmodified Terraform provider.
//!
//! `service` is the protobuf edge, `lifecycle` makes the calls to a [`terraform::Provider`], and `engine` talks back.
//! The rest is pure: a `shape` joins the
//! live schema with the mapping, and `convert`, `state`, `plan`, `diff`, `replacement` and `secrecy` work on
//! values under it.

pub mod adoption;
mod catalog;
mod convert;
mod diff;
mod engine;
mod identity;
mod launch;
mod lifecycle;
mod plan;
mod pulumi;
mod replacement;
mod secrecy;
mod serve;
mod service;
mod shape;
mod state;
#[cfg(test)]
mod testing;
mod words;

use std::io::Write;
use std::net::{Ipv4Addr, TcpListener};
use std::process::ExitCode;

use base::{Context, Error, Result};

use self::launch::Launch;

/// Room for the deepest value that the limits allow, on every platform. Only what is used takes memory.
const STACK_SIZE: usize = 16 << 20;

/// Runs the plugin.
pub fn main() -> ExitCode {
    // `package` looks for this text in the executable, to learn which mappings it reads.
    std::hint::black_box(mapping::RUNTIME_MARK);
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

    let launch = Launch::of_process(port)?;
    let thread = std::thread::Builder::new().stack_size(STACK_SIZE).spawn(move || serve::serve(listener, launch));
    thread.context("cannot start a thread")?.join().unwrap_or_else(|_| Err(Error::system("the plugin crashed")))
}
