//! Reads from an executable's header which platform it runs on.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use base::{Context, Error, Result};
use object::read::elf::{FileHeader, ProgramHeader};
use object::read::macho::{FatArch, MachHeader, MachOFatFile32};
use object::{Endianness, LittleEndian, ReadRef, U32, elf, macho, pe};
use upstream::{Arch, Os, Platform};

pub const HEAD_BYTES: u64 = 16 << 10;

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
    let header = [linux, macos, universal, windows].iter().find_map(|read| read(&head));
    let remedy = format!("give an unpacked {platform} binary, or change --os and --arch");
    match header {
        None => Err(Error::input(format!("not an executable for {platform}")).remedy(remedy)),
        Some(header) if !header.platforms.contains(&platform) => {
            let found: Vec<String> = header.platforms.iter().map(Platform::to_string).collect();
            Err(Error::input(format!("this executable is for {}, not {platform}", found.join(" and "))).remedy(remedy))
        }
        Some(header) if size < header.size => {
            Err(Error::integrity("this executable is cut short").remedy("download or build it again"))
        }
        Some(header) => Ok(header),
    }
}

impl Header {
    fn of(platforms: Vec<Platform>) -> Self {
        Self { platforms, needs_system_libc: false, size: 0 }
    }
}

fn linux(head: &[u8]) -> Option<Header> {
    let file = elf::FileHeader64::<Endianness>::parse(head).ok()?;
    let endian = file.endian().ok()?;
    let arch = match (file.e_ident.os_abi, file.e_machine(endian)) {
        (elf::ELFOSABI_NONE | elf::ELFOSABI_LINUX, elf::EM_X86_64) => Arch::Amd64,
        (elf::ELFOSABI_NONE | elf::ELFOSABI_LINUX, elf::EM_AARCH64) => Arch::Arm64,
        _ => return None,
    };
    // The table of segments may lie past the head, or past the end of a file that was cut.
    let table_bytes = u64::from(file.e_phnum(endian)) * u64::from(file.e_phentsize(endian));
    let segments = file.program_headers(endian, head).unwrap_or_default();
    let ranges = segments.iter().map(|segment| segment.file_range(endian)).chain([(file.e_phoff(endian), table_bytes)]);
    let ends = ranges.filter(|(_, length)| *length > 0).map(|(offset, length)| offset.saturating_add(length));
    Some(Header {
        platforms: vec![Platform { os: Os::Linux, arch }],
        needs_system_libc: segments.iter().any(|segment| segment.p_type(endian) == elf::PT_INTERP),
        size: ends.max().unwrap_or_default(),
    })
}

fn macos(head: &[u8]) -> Option<Header> {
    let file = macho::MachHeader64::<Endianness>::parse(head, 0).ok()?;
    Some(Header::of(vec![mach_platform(file.cputype(file.endian().ok()?))?]))
}

fn universal(head: &[u8]) -> Option<Header> {
    let parts = MachOFatFile32::parse(head).ok()?.arches();
    let platforms: Vec<Platform> = parts.iter().filter_map(|part| mach_platform(part.cputype())).collect();
    (!platforms.is_empty()).then(|| Header::of(platforms))
}

fn windows(head: &[u8]) -> Option<Header> {
    let mut offset = pe::ImageDosHeader::parse(head).ok()?.nt_headers_offset().into();
    let signature = ReadRef::read::<U32<LittleEndian>>(head, &mut offset).ok()?.get(LittleEndian);
    let machine = head.read_at::<pe::ImageFileHeader>(offset).ok()?.machine.get(LittleEndian);
    let arch = match (signature, machine) {
        (pe::IMAGE_NT_SIGNATURE, pe::IMAGE_FILE_MACHINE_AMD64) => Arch::Amd64,
        (pe::IMAGE_NT_SIGNATURE, pe::IMAGE_FILE_MACHINE_ARM64) => Arch::Arm64,
        _ => return None,
    };
    Some(Header::of(vec![Platform { os: Os::Windows, arch }]))
}

fn mach_platform(processor: u32) -> Option<Platform> {
    let arch = match processor {
        macho::CPU_TYPE_X86_64 => Arch::Amd64,
        macho::CPU_TYPE_ARM64 => Arch::Arm64,
        _ => return None,
    };
    Some(Platform { os: Os::Darwin, arch })
}
