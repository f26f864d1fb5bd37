//! A version as Python's package managers spell it.

use base::{Error, Result};
use semver::Version;

/// The PEP 440 form. It has no commit hash, because PyPI refuses local versions.
pub fn pep_440(version: &Version) -> Result<String> {
    let mut text = format!("{}.{}.{}", version.major, version.minor, version.patch);
    let mut build = version.build.split(['.', '-']).filter(|part| !part.is_empty()).peekable();
    if !version.pre.is_empty() {
        text += &prerelease(&version.pre).ok_or_else(|| {
            Error::input(format!("Python has no spelling for the pre-release {:?} of {version}", version.pre.as_str()))
                .remedy("use alpha, beta, rc or dev and a number, as in 1.2.0-rc.1")
        })?;
        build.next_if(|part| is_commit_hash(part));
    }
    let local = build.collect::<Vec<_>>().join(".").to_lowercase();
    Ok(if local.is_empty() { text } else { format!("{text}+{local}") })
}

fn prerelease(pre: &str) -> Option<String> {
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
    part.len() >= 7 && part.bytes().all(|letter| letter.is_ascii_hexdigit())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn python_versions_follow_pep_440() {
        for (version, expected) in [
            ("1.2.3+YC-1", "1.2.3+yc.1"),
            ("0.0.1-alpha.0+dev", "0.0.1a0+dev"),
            ("1.3.0-alpha.17+3d1ceb67.dirty", "1.3.0a17+dirty"),
            ("1.0.0-beta", "1.0.0b0"),
            ("1.0.0-rc2", "1.0.0rc2"),
            ("1.0.0-preview.3", "1.0.0rc3"),
        ] {
            assert_eq!(pep_440(&Version::parse(version).unwrap()).unwrap(), expected);
        }
        for version in ["1.0.0-nightly.1", "1.0.0-1", "1.0.0-alpha.x"] {
            assert!(pep_440(&Version::parse(version).unwrap()).is_err(), "{version}");
        }
    }
}
