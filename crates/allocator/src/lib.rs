//! The `bridgegen` command's allocator. Rendering makes many small allocations on every core at once. It is a crate of
//! its own, so that it is optimized although the command's own code is not.

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// With the default of a second, what one stage has freed still counts towards the next one's peak.
const PURGE_DELAY_MILLISECONDS: std::ffi::c_long = 20;

/// Has freed memory go back to the system soon.
///
/// # Safety
/// No other thread may have started yet.
pub unsafe fn release_memory_early() {
    // SAFETY: as the caller promises.
    unsafe { libmimalloc_sys::mi_option_set_default(libmimalloc_sys::mi_option_purge_delay, PURGE_DELAY_MILLISECONDS) };
}
