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

// Rendering makes many small allocations on every core at once.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// With the default of a second, what one stage has freed still counts towards the next one's peak.
const PURGE_DELAY_MILLISECONDS: std::ffi::c_long = 20;

fn main() -> std::process::ExitCode {
    // SAFETY: no other thread has started yet.
    unsafe { libmimalloc_sys::mi_option_set_default(libmimalloc_sys::mi_option_purge_delay, PURGE_DELAY_MILLISECONDS) };
    commands::main()
}
