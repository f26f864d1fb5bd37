// Rendering makes many small allocations on every core at once.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// With the default of a second, what one stage has freed still counts towards the next one's peak.
const PURGE_DELAY_MILLISECONDS: std::ffi::c_long = 20;

fn main() -> std::process::ExitCode {
    // SAFETY: no other thread has started yet.
    unsafe { libmimalloc_sys::mi_option_set_default(libmimalloc_sys::mi_option_purge_delay, PURGE_DELAY_MILLISECONDS) };
    bridgegen::cli_main()
}
