//! One version as each language's package manager spells it.

use semver::Version;

use super::describe::HASH_LENGTH;
use crate::error::{Error, Result};

/// The PEP 440 form. It has no commit hash, because PyPI refuses local versions.
pub fn python(version: &Version) -> Result<String> {
    let mut text = format!("{}.{}.{}", version.major, version.minor, version.patch);
    let mut build = version.build.split(['.', '-']).filter(|part| !part.is_empty()).peekable();
    if !version.pre.is_empty() {
        text += &python_prerelease(&version.pre).ok_or_else(|| {
            Error::new(format!("Python has no spelling for the pre-release {:?} of {version}", version.pre.as_str()))
                .remedy("use alpha, beta, rc or dev and a number, as in 1.2.0-rc.1")
        })?;
        build.next_if(|part| is_commit_hash(part));
    }
    let local = build.collect::<Vec<_>>().join(".").to_lowercase();
    Ok(if local.is_empty() { text } else { format!("{text}+{local}") })
}

pub fn javascript(version: &Version) -> String {
    format!("v{version}")
}

pub fn dotnet(version: &Version) -> String {
    version.to_string()
}

fn python_prerelease(pre: &str) -> Option<String> {
    let (label, rest) = pre.split_at(pre.find(|letter: char| !letter.is_ascii_alphabetic()).unwrap_or(pre.len()));
    let label = match label.to_lowercase().as_str() {
        "alpha" | "a" => "a",
        "beta" | "b" => "b",
        "rc" | "c" | "pre" | "preview" => "rc",
        "dev" => "dev",
        _ => return None,
    };
    let number: u64 = match rest.trim_start_matches(['.', '-']).split('.').next()? {
        "" => 0,
        digits => digits.parse().ok()?,
    };
    Some(format!("{label}{number}"))
}

fn is_commit_hash(part: &str) -> bool {
    // Seven digits are git's own abbreviation.
    part.len() >= HASH_LENGTH - 1 && part.bytes().all(|letter| letter.is_ascii_hexdigit())
}
