//! Where a pipeline gets bridgegen, which has no public download: an archive's address, or a git repository and a commit.

use std::path::Path;

use base::{Error, Result, text};
use url::Url;

use crate::git::Git;

/// The pipelines' install script, and its setting.
pub const SCRIPT: &str = ".ci/install-bridgegen.sh";
pub const VARIABLE: &str = "BRIDGEGEN_SOURCE";
/// Beside the program in a release archive, with that archive's own address.
const ARCHIVE_NOTE: &str = "SOURCE";

/// The source goes into a shell script that is committed. The value is not quoted, in case it holds a password.
pub fn check(source: &str) -> Result<()> {
    let is_plain = source.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-._~:/@#%+".contains(&byte));
    let has_password = Url::parse(source).is_ok_and(|url| url.password().is_some());
    let names_a_commit =
        source.rsplit_once('#').is_some_and(|(repository, commit)| !repository.is_empty() && !commit.is_empty());
    if is_plain && !has_password && (source.ends_with(".tar.gz") || names_a_commit) {
        return Ok(());
    }
    Err(Error::input("this is no source of bridgegen")
        .at(format!("--bridgegen-source or {VARIABLE}"))
        .remedy("write https://HOST/PATH/ARCHIVE.tar.gz or https://HOST/PATH.git#TAG, with no password"))
}

/// The default in an install script. `None` if the maintainer has rewritten that line.
pub fn in_script(script: &str) -> Option<&str> {
    let lead = format!("{VARIABLE}=${{{VARIABLE}:-\"");
    script.lines().find_map(|line| line.trim_end().strip_prefix(&lead)?.strip_suffix("\"}"))
}

/// Where this very program came from, if a pipeline could get it there too.
pub fn of_this_program() -> Option<String> {
    let program = std::env::current_exe().and_then(std::fs::canonicalize).ok()?;
    let from_archive = text::read(&program.with_file_name(ARCHIVE_NOTE)).ok().map(|note| note.trim().to_owned());
    let by_cargo = || from_cargos_record(&text::read(&program.parent()?.parent()?.join(".crates.toml")).ok()?);
    from_archive.or_else(by_cargo).filter(|source| check(source).is_ok())
}

/// `cargo install` lists each package as `"NAME VERSION (KIND+ADDRESS)"`.
fn from_cargos_record(record: &str) -> Option<String> {
    let line = record.lines().find(|line| line.starts_with("\"bridgegen "))?;
    let (kind, address) = line.split_once(" (")?.1.split_once(")\"")?.0.split_once('+')?;
    let url = Url::parse(address).ok()?;
    match (kind, url.to_file_path()) {
        ("git" | "path", Ok(folder)) => of_checkout(&folder, url.fragment()),
        ("git", Err(())) => Some(format!("{}#{}", without_login(address.split(['?', '#']).next()?), url.fragment()?)),
        _ => None,
    }
}

fn of_checkout(folder: &Path, commit: Option<&str>) -> Option<String> {
    let git = Git::open(folder).ok()??;
    let origin = git.origin().filter(|origin| !origin.starts_with(['/', '.']) && !origin.starts_with("file:"))?;
    Some(format!(
        "{}#{}",
        without_login(&origin),
        commit.map(str::to_owned).or(git.head().map(|head| head.to_string()))?
    ))
}

fn without_login(address: &str) -> String {
    if address.starts_with("http") { upstream::http::redacted(address) } else { address.to_owned() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cargos_record_gives_the_repository_and_the_commit_but_no_login() {
        let record = "[v1]\n\"bridgegen 0.1.0 (git+https://me:pw@g.test/b.git?tag=v1#0a1b)\" = [\"bridgegen\"]";
        assert_eq!(from_cargos_record(record).unwrap(), "https://g.test/b.git#0a1b");
    }

    #[test]
    fn a_source_stays_text_in_the_script() {
        assert!(check("git@g.test:a/b.git#v1").is_ok() && check("https://g.test/b.tar.gz").is_ok());
        for bad in ["", "https://g.test/b.git", "https://g.test/$(id).tar.gz", "https://me:pw@g.test/b.tar.gz"] {
            assert!(check(bad).is_err(), "{bad}");
        }
    }
}
