//! Reads from an executable's header which platform it runs on.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::{Arch, Os, Platform};
use crate::error::{Context, Error, Result};

const HEAD_BYTES: u64 = 16 << 10;
const ELF_INTERPRETER: u64 = 3;

pub struct Header {
    /// A universal macOS binary has two.
    platforms: Vec<Platform>,
    /// It needs the dynamic loader and C library of the Linux that it was built on.
    pub needs_system_libc: bool,
    /// The file's least size, where the header tells.
    size: u64,
}

pub fn check_file(path: &Path, platform: Platform) -> Result<Header> {
    let file = File::open(path).on_file("read", path)?;
    let size = file.metadata().on_file("read", path)?.len();
    check(file, size, platform).map_err(|error| error.at(path.display()))
}

/// Refuses anything but a whole executable for `platform`.
pub fn check(source: impl Read, size: u64, platform: Platform) -> Result<Header> {
    let mut head = Vec::new();
    source.take(HEAD_BYTES).read_to_end(&mut head).context("cannot read")?;
    let bytes = Bytes(&head);
    let header = match head.as_slice() {
        [0x7f, b'E', b'L', b'F', 2, 1, _, 0 | 3, ..] => bytes.elf(),
        [0xcf, 0xfa, 0xed, 0xfe, ..] => bytes.little(4, 4).and_then(mach_platform).map(|one| Header::of(vec![one])),
        [0xca, 0xfe, 0xba, 0xbe, ..] => bytes.universal(),
        [b'M', b'Z', ..] => bytes.windows(),
        _ => None,
    };
    let remedy = format!("give an unpacked {platform} binary, or change --os and --arch");
    match header {
        None => Err(Error::new(format!("not an executable for {platform}")).remedy(remedy)),
        Some(header) if !header.platforms.contains(&platform) => {
            let found: Vec<String> = header.platforms.iter().map(Platform::to_string).collect();
            Err(Error::new(format!("this executable is for {}, not {platform}", found.join(" and "))).remedy(remedy))
        }
        Some(header) if size < header.size => {
            Err(Error::new("this executable is cut short").remedy("download or build it again"))
        }
        Some(header) => Ok(header),
    }
}

impl Header {
    fn of(platforms: Vec<Platform>) -> Self {
        Self { platforms, needs_system_libc: false, size: 0 }
    }
}

struct Bytes<'a>(&'a [u8]);

impl Bytes<'_> {
    fn elf(&self) -> Option<Header> {
        let arch = match self.little(18, 2)? {
            62 => Arch::Amd64,
            183 => Arch::Arm64,
            _ => return None,
        };
        let mut header = Header::of(vec![Platform { os: Os::Linux, arch }]);
        let (table, step, segments) = (self.little(32, 8)?, self.little(54, 2)?, self.little(56, 2)?);
        for start in
            (0..segments).map(|index| table.saturating_add(index * step)).take_while(|start| *start < HEAD_BYTES - 64)
        {
            header.needs_system_libc |= self.little(start, 4)? == ELF_INTERPRETER;
            let (offset, length) = (self.little(start + 8, 8)?, self.little(start + 32, 8)?);
            header.size = header.size.max(if length == 0 { 0 } else { offset.saturating_add(length) });
        }
        Some(header)
    }

    fn universal(&self) -> Option<Header> {
        let parts = self.big(4)?.min(8);
        let platforms: Vec<_> = (0..parts).filter_map(|index| mach_platform(self.big(8 + 20 * index)?)).collect();
        (!platforms.is_empty()).then(|| Header::of(platforms))
    }

    fn windows(&self) -> Option<Header> {
        let start = self.little(0x3c, 4)?;
        let arch = match (self.slice(start, 4)?, self.little(start + 4, 2)?) {
            (b"PE\0\0", 0x8664) => Arch::Amd64,
            (b"PE\0\0", 0xaa64) => Arch::Arm64,
            _ => return None,
        };
        Some(Header::of(vec![Platform { os: Os::Windows, arch }]))
    }

    fn slice(&self, start: u64, length: usize) -> Option<&[u8]> {
        self.0.get(usize::try_from(start).ok()?..)?.get(..length)
    }

    fn little(&self, start: u64, length: usize) -> Option<u64> {
        Some(self.slice(start, length)?.iter().rfold(0, |value, byte| value << 8 | u64::from(*byte)))
    }

    fn big(&self, start: u64) -> Option<u64> {
        Some(u32::from_be_bytes(self.slice(start, 4)?.try_into().ok()?).into())
    }
}

fn mach_platform(processor: u64) -> Option<Platform> {
    let arch = match processor {
        0x0100_0007 => Arch::Amd64,
        0x0100_000c => Arch::Arm64,
        _ => return None,
    };
    Some(Platform { os: Os::Darwin, arch })
}
