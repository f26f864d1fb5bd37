//! Reads the text files that people hand us, however their editor or shell saved them.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::{Context, Error, Result};

/// The largest text input, about seven times the AWS provider's export.
pub const MAX_BYTES: u64 = 128 << 20;

/// As [`read_from`], with the file as the place of any error.
pub fn read(path: &Path) -> Result<String> {
    let file = File::open(path).on_file("read", path)?;
    let size = file.metadata().on_file("read", path)?.len();
    read_from(file, size).map_err(|error| error.at(path.display()))
}

/// As [`read_from`].
pub fn read_standard_input() -> Result<String> {
    // Room that is never written costs nothing, whereas growing by doubling would ask for three times the limit.
    read_from(std::io::stdin().lock(), MAX_BYTES)
}

/// Follows a UTF-8 or UTF-16 byte order mark, and turns CRLF into LF. `size` may be 0 if unknown.
pub fn read_from(source: impl Read, size: u64) -> Result<String> {
    let too_large = || {
        Error::input(format!("larger than the limit of {} MiB", MAX_BYTES >> 20))
            .remedy("check that this is the right file; an export should hold one provider and no indentation")
    };
    if size > MAX_BYTES {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(size as usize + 1);
    source.take(MAX_BYTES + 1).read_to_end(&mut bytes).context("cannot read")?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(too_large());
    }
    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    if malformed {
        let line = text.split('\u{fffd}').next().unwrap_or_default().matches('\n').count() + 1;
        return Err(Error::input(format!("line {line} is not valid text"))
            .remedy("save the file as UTF-8, or as UTF-16 with a byte order mark"));
    }
    Ok(text.replace("\r\n", "\n"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn powershell_text_equals_clean_text() {
        let utf16: Vec<u8> = "\u{feff}зона\r\nb".encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(read_from(&utf16[..], 0).unwrap(), "зона\nb");
        assert_eq!(read_from("\u{feff}зона\r\nb".as_bytes(), 0).unwrap(), "зона\nb");
    }

    #[test]
    fn another_encoding_is_refused_with_its_line() {
        let error = read_from(&b"a\n\xe7\xee\xed\xe0"[..], 0).unwrap_err();
        assert_eq!(error.message, "line 2 is not valid text");
    }
}
