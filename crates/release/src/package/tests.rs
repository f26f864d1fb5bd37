use std::io::{Read, Write};

use proptest::prelude::*;
use testing::{damage, seeded};
use upstream::{Arch, Os};

use super::tarball::{Content, Entry};
use super::*;

const LINUX: Platform = Platform::ALL[0];

fn executable_for(platform: Platform) -> Vec<u8> {
    let is_arm = platform.arch == Arch::Arm64;
    let mut bytes = vec![0; 256];
    let mut put = |at: usize, part: &[u8]| bytes[at..at + part.len()].copy_from_slice(part);
    match platform.os {
        Os::Linux => {
            put(0, b"\x7fELF\x02\x01\x01");
            put(18, &[if is_arm { 183 } else { 62 }]);
        }
        Os::Darwin => put(0, &[0xcf, 0xfa, 0xed, 0xfe, if is_arm { 12 } else { 7 }, 0, 0, 1]),
        Os::Windows => {
            put(0, b"MZ");
            put(0x3c, if is_arm { b"\x40\0\0\0PE\0\0\x64\xaa" } else { b"\x40\0\0\0PE\0\0\x64\x86" });
        }
    }
    bytes
}

#[test]
fn an_executable_passes_for_its_own_platform_alone() {
    for made_for in Platform::ALL {
        for wanted in Platform::ALL {
            let outcome = executable::check(&executable_for(made_for)[..], 256, wanted);
            let expected = (made_for != wanted).then(|| format!("this executable is for {made_for}, not {wanted}"));
            assert_eq!(outcome.err().map(|error| error.message), expected);
        }
    }
    assert!(executable::check(&b"#!/bin/sh\n"[..], 10, LINUX).is_err());
}

#[test]
fn a_linux_header_shows_dynamic_linking_and_a_cut_file() {
    let mut bytes = executable_for(LINUX);
    // One segment, at 64: the interpreter's name, which ends at byte 200.
    (bytes[32], bytes[54], bytes[56], bytes[64], bytes[72], bytes[96]) = (64, 56, 1, 3, 180, 20);
    assert!(executable::check(&bytes[..], 200, LINUX).unwrap().needs_system_libc);
    assert_eq!(executable::check(&bytes[..], 199, LINUX).err().unwrap().message, "this executable is cut short");
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn fuzz_executable_headers(platform in prop::sample::select(&Platform::ALL[..]), damage in damage()) {
        // The rest of the stub is zeros that nothing reads.
        let header = damage.to(executable_for(platform)[..72].to_vec());
        let _ = executable::check(header.as_slice().chain(&[0xff; 128][..]), 200, platform);
    }
}

#[test]
fn blocks_deflated_apart_make_one_gzip_stream() {
    for size in [0, (2 << 20) + 17] {
        let plain = b"0123456789abcdefghijk".repeat(size / 21);
        let (mut packed, mut unpacked) = (Vec::new(), Vec::new());
        let mut gzip = gzip::Gzip::new(&mut packed).unwrap();
        gzip.write_all(&plain).and_then(|()| gzip.finish()).unwrap();
        flate2::read::GzDecoder::new(&packed[..]).read_to_end(&mut unpacked).unwrap();
        assert!(plain == unpacked);
    }
}

#[test]
fn inspection_finds_the_kind_and_refuses_a_broken_tarball() {
    let program = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&program, executable_for(LINUX)).unwrap();
    let file =
        |name: &str| Entry { name: name.into(), content: Content::File(program.path().into()), is_executable: true };
    let entries = [
        file("pulumi-resource-acme"),
        Entry::text("schema.json", "{}".into()),
        Entry::text("mapping.json", r#"{"format": 1, "version": "1.0.0"}"#.into()),
        file("upstream/terraform-provider-acme_v1"),
    ];
    let packed = |entries: &[Entry]| {
        let mut bytes = Vec::new();
        tarball::write(entries, &mut bytes).unwrap();
        bytes
    };
    for (count, kind) in [(1, PluginKind::Prebuilt), (3, PluginKind::Thin), (4, PluginKind::Bundled)] {
        assert_eq!(inspect(&packed(&entries[..count])[..], "acme", LINUX).unwrap().kind, kind);
    }
    let whole = packed(&entries);
    assert_eq!(inspect(&whole[..], "acme", LINUX).unwrap().version.as_deref(), Some("1.0.0"));
    assert!(inspect(&whole[..whole.len() - 4], "acme", LINUX).is_err());
    assert!(inspect(&whole[..], "other", LINUX).is_err());
    assert!(inspect(&whole[..], "acme", Platform::ALL[1]).is_err());
}

#[test]
fn the_first_request_is_the_one_that_pulumi_makes() {
    let version = "1.2.0+dirty".parse().unwrap();
    for (url, expected) in [
        ("github://api.github.com/acme", "https://api.github.com/repos/acme/pulumi-x/releases/tags/v1.2.0+dirty"),
        (
            "gitlab://git.example:8443/7",
            "https://git.example:8443/api/v4/projects/7/releases/v1.2.0+dirty/downloads/pulumi-resource-x-v1.2.0+dirty-linux-amd64.tar.gz",
        ),
        (
            "https://get.example/${NAME}/${VERSION}/${OS}_${ARCH}/",
            "https://get.example/x/1.2.0%2Bdirty/linux_amd64/pulumi-resource-x-v1.2.0%2Bdirty-linux-amd64.tar.gz",
        ),
    ] {
        assert_eq!(DownloadUrl::parse(url, "x").unwrap().first_request("x", &version, LINUX), expected);
    }
    assert!(DownloadUrl::parse("https://github.com/acme/pulumi-x/releases/download/v${VERSION}", "x").is_ok());
}

#[test]
fn an_address_that_cannot_work_is_refused_with_the_right_one() {
    for (url, remedy) in [
        ("https://github.com/acme/cloud/releases/", "github://api.github.com/acme/cloud"),
        ("https://github.com/acme/cloud.git", "github://api.github.com/acme/cloud"),
        ("github://github.com/acme", "github://api.github.com/acme/pulumi-x"),
        ("github://api.github.com/acme/cloud/releases", "github://api.github.com/acme/cloud"),
        ("https://github.com/acme/cloud/releases/download/${VERSION}", "v${VERSION}"),
        ("gitlab://git.example/acme/cloud", "gitlab://git.example/PROJECT_ID"),
        ("https://git.example/acme/cloud/-/releases", "gitlab://git.example/PROJECT_ID"),
        ("https://me:hunter2@get.example/", "remove the user"),
        ("https://get.example/?token=hunter2", "remove the part"),
        ("https://${OS}.get.example/", "write the host"),
        ("https://get.example/{{version}}", "${VERSION}"),
        ("https://get.example/plugin.tar.gz", "the folder"),
        ("s3://bucket/plugins", "https://HOST/FOLDER"),
        ("get.example/plugins", "https://HOST/FOLDER"),
    ] {
        let error = DownloadUrl::parse(url, "x").unwrap_err().to_string();
        assert!(error.split("help:").nth(1).unwrap().contains(remedy) && !error.contains("hunter2"), "{error}");
    }
}
