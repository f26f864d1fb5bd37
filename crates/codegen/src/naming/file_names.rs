//! Names for the files of one folder that are safe on any file system.

use sha2::{Digest, Sha256};

use super::scope::Scope;

/// Where a project keeps its SDKs, each in a folder named after its language.
pub const SDK_FOLDER: &str = "sdk";
/// Counted from the project's root, which leaves Windows 110 characters for the way there.
pub const MAX_PATH: usize = 150;
const DIGEST_LENGTH: usize = 8;
/// For the `_` and the number that settle a clash.
const SUFFIX_ROOM: usize = 4;

pub struct FileNames {
    scope: Scope,
    room: usize,
}

impl FileNames {
    /// `folder` is relative to `sdk/`. `extension` is the longest in use, such as `.d.ts`, and `reserved`
    /// holds the stems of the folder's fixed files and the names of its subfolders.
    pub fn new<S: AsRef<str>>(folder: &str, extension: &str, reserved: impl IntoIterator<Item = S>) -> Self {
        let used = format!("{SDK_FOLDER}/{folder}/{extension}").len() + SUFFIX_ROOM;
        Self { scope: Scope::ignoring_case(reserved), room: MAX_PATH.saturating_sub(used).max(2 * DIGEST_LENGTH) }
    }

    /// A stem that no other has, even if case is ignored: `wanted`, shortened and with `_` added as needed.
    pub fn claim(&mut self, wanted: &str) -> String {
        self.scope.claim_like(&not_a_device(shortened(wanted, self.room)))
    }
}

/// At most `room` characters: a longer name keeps its start, and ends in a digest of the whole.
pub fn shortened(name: &str, room: usize) -> String {
    if name.len() <= room {
        return name.to_owned();
    }
    let start: String = name.chars().take(room.saturating_sub(DIGEST_LENGTH)).collect();
    start + &hex::encode(Sha256::digest(name))[..DIGEST_LENGTH]
}

/// Adds `_` to a name that Windows keeps for a device, whatever the extension. Folders need this too.
pub fn not_a_device(name: String) -> String {
    match name.to_ascii_lowercase().as_bytes() {
        b"con" | b"prn" | b"aux" | b"nul" | [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9'] => {
            name + "_"
        }
        _ => name,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stems_are_distinct_short_and_no_devices() {
        let mut names = FileNames::new("nodejs", ".ts", ["index"]);
        let stems = ["Index", "aB", "ab", "AB", "aux", "COM1"].map(|wanted| names.claim(wanted));
        assert_eq!(stems, ["Index_", "aB", "ab_", "AB_2", "aux_", "COM1_"]);
        let [first, second] = ["a", "b"].map(|end| names.claim(&format!("{}{end}", "x".repeat(300))));
        assert_ne!(first, second);
        assert!(format!("sdk/nodejs/{first}.ts").len() <= MAX_PATH);
    }
}
