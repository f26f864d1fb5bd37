//! What uploads and downloads share.

use std::fs::File;

use base::{Context, Result};

pub const RUN_AGAIN: &str = "the fault is the server's; run the command again, and it goes on where it stopped";

/// As Pulumi escapes a version or a file's name in an address.
pub fn escaped(text: &str) -> String {
    url::form_urlencoded::byte_serialize(text.as_bytes()).collect()
}

/// Has no name, so nothing is left of it however the run ends.
pub fn scratch_file() -> Result<File> {
    tempfile::tempfile().context("cannot create a temporary file")
}
