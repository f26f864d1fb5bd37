use std::fs;
use std::io::{Cursor, Write};

use tempfile::TempDir;

use super::*;
use crate::cli_config::{CliConfig, InstallSource};

const LINUX: Platform = Platform::ALL[0];
const PROGRAM: (&str, &str) = ("terraform-provider-cloud_v1.0.0", "program");

fn config(hcl: &str) -> CliConfig {
    let mut config = CliConfig::default();
    config.add(hcl).unwrap();
    config
}

fn address(text: &str) -> Address {
    Address::parse(text).unwrap()
}

/// A fetcher whose only source is a folder with one zip archive.
fn mirrored(files: &[(&str, &str)]) -> (TempDir, Fetcher) {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(content.as_bytes()).unwrap();
    }
    let root = TempDir::new().unwrap();
    let folder = root.path().join("example.com/acme/cloud");
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("terraform-provider-cloud_1.0.0_linux_amd64.zip"), archive.finish().unwrap().into_inner())
        .unwrap();
    let config = config(&format!("provider_installation {{\n filesystem_mirror {{ path = {:?} }}\n}}", root.path()));
    let fetcher = Fetcher::new(address("example.com/acme/cloud"), config, root.path().join("cache"));
    (root, fetcher)
}

fn install(fetcher: &Fetcher, pinned: &[String]) -> Result<cache::Entry> {
    fetcher.install(&fetcher.offer("1.0.0", LINUX)?.unwrap(), pinned, &|_, _| ())
}

#[test]
fn the_cli_config_chooses_the_sources() {
    let config = config(
        r#"
        credentials "Example.com" { token = "t" }
        provider_installation {
          dev_overrides {
            "acme/cloud" = "/home/me/{bin}"
          }
          network_mirror {
            url = "https://mirror.example/providers"
            include = ["registry.terraform.io/*/*"]
          }
          direct { exclude = ["registry.terraform.io/*/*"] }
        }"#,
    );
    let mirror = InstallSource::NetworkMirror("https://mirror.example/providers/".parse().unwrap());
    assert_eq!(config.sources(&address("acme/cloud")), [mirror]);
    assert_eq!(config.sources(&address("example.com/acme/cloud")), [InstallSource::Registry]);
    assert_eq!(config.token("example.com"), Some("t"));
    assert!(config.has_dev_override(&address("acme/cloud")));
}

#[test]
fn an_unlisted_registry_is_never_asked() {
    assert_eq!(config("provider_installation {}").sources(&address("acme/cloud")), []);
    assert_eq!(config("").sources(&address("acme/cloud")), [InstallSource::Registry]);
}

#[test]
fn a_faulty_cli_config_is_refused_without_showing_its_token() {
    let error = CliConfig::default().add("credentials \"a\" {\n token = \"hunter2\n}").unwrap_err();
    assert!(error.message.starts_with("line 2 ") && !error.message.contains("hunter2"), "{error}");
    let plain_http = "provider_installation {\n network_mirror { url = \"http://mirror.example\" }\n}";
    assert!(CliConfig::default().add(plain_http).is_err());
}

#[test]
fn only_a_pinned_package_enters_the_cache() {
    let (root, fetcher) = mirrored(&[PROGRAM]);
    for wrong in ["zh:00", "h1:AA=="] {
        assert!(install(&fetcher, &[wrong.into()]).err().unwrap().message.contains("the pinned hash is"));
    }
    assert_eq!(
        files_under(&root.path().join("cache")).unwrap(),
        ["providers/v1/example.com/acme/cloud/1.0.0/linux_amd64/lock"]
    );
    for hash in install(&fetcher, &[]).unwrap().hashes {
        assert!(fetcher.cached("1.0.0", LINUX, &[hash]).is_some());
    }
}

#[test]
fn a_damaged_cache_entry_is_replaced() {
    let (_root, mut fetcher) = mirrored(&[PROGRAM]);
    fetcher.rechecks_cache = true;
    let entry = install(&fetcher, &[]).unwrap();
    fs::write(&entry.executable, "damaged").unwrap();
    assert_eq!(fs::read_to_string(install(&fetcher, &entry.hashes).unwrap().executable).unwrap(), PROGRAM.1);
}

#[test]
fn no_zip_entry_leaves_its_folder() {
    for name in ["../outside", "a/../../outside", "..\\outside", "C:outside"] {
        let (_root, fetcher) = mirrored(&[PROGRAM, (name, "")]);
        assert!(install(&fetcher, &[]).err().unwrap().message.contains("could escape its folder"), "{name}");
    }
}

#[test]
fn a_missing_version_or_platform_is_told_apart() {
    let (_root, fetcher) = mirrored(&[PROGRAM]);
    assert_eq!(fetcher.not_found("2.0.0", LINUX).remedy.as_deref(), Some("the newest there are 1.0.0"));
    assert!(fetcher.not_found("1.0.0", Platform::ALL[3]).message.contains("no build for darwin-arm64"));
    assert!(fetcher.offer("../1.0.0", LINUX).is_err());
}

#[test]
fn terraform_s_own_hashes_cover_other_platforms_only_if_they_are_zip_hashes() {
    let pin = |hash: &str| UpstreamPin { hashes: [("any".into(), vec![hash.into()])].into(), ..Default::default() };
    assert!(pin("zh:00").covers(LINUX) && !pin("h1:AA==").covers(LINUX));
    assert_eq!(pin("zh:00").narrowed_to(LINUX).hashes["linux_amd64"], ["zh:00"]);
}
