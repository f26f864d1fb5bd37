//! The `bridgegen` command: flags, the project on disk, git and reports. It chains the libraries in `crates/`, which
//! take data and give data.

mod commands;
mod files;
mod git;
mod plugin_sources;
mod project;
mod report;
mod session;
mod terminal;
mod version;

fn main() -> std::process::ExitCode {
    // SAFETY: no other thread has started yet.
    unsafe { allocator::release_memory_early() };
    commands::main()
}
