//! Keeps the credentials of a release from the programs that have no use for them.

use std::env;
use std::process::Command;

/// What the names of their variables start with: our own, and those that the forges and the registries' clients use.
const NAMES: [&str; 21] = [
    "BRIDGEGEN_PUBLISH_",
    "AWS_ACCESS_KEY_ID",
    "AWS_SECRET_ACCESS_KEY",
    "AWS_SESSION_TOKEN",
    "GITHUB_TOKEN",
    "GH_TOKEN",
    "GITLAB_TOKEN",
    "CI_JOB_TOKEN",
    "ACTIONS_ID_TOKEN_REQUEST_",
    "NPM_TOKEN",
    "NPM_ID_TOKEN",
    "NODE_AUTH_TOKEN",
    "SIGSTORE_ID_TOKEN",
    "TWINE_PASSWORD",
    "PYPI_ID_TOKEN",
    "NUGET_API_KEY",
    "NUGET_PASSWORD",
    "MAVEN_PASSWORD",
    "MAVEN_GPG_",
    "UPGRADE_TOKEN",
    "TF_TOKEN_",
];
/// A shorter value may be part of another by chance.
const SHORTEST_SECRET: usize = 12;

/// Takes out all but the `needed` ones, with every other variable that repeats one, as GitLab's clone address does.
pub fn withhold(command: &mut Command, needed: &[&str]) {
    let variables: Vec<_> =
        env::vars_os().map(|(name, value)| (name, value.to_string_lossy().trim().to_owned())).collect();
    let (kept, others): (Vec<_>, Vec<_>) = variables.iter().partition(|(name, _)| needed.iter().any(|own| name == own));
    let is_listed = |name: &std::ffi::OsStr| NAMES.iter().any(|start| name.to_string_lossy().starts_with(start));
    // A user's name is no secret, and may well be that of their home folder.
    let is_secret = |name: &std::ffi::OsStr, value: &String| {
        let is_given = kept.iter().any(|(_, own)| own == value);
        is_listed(name) && !name.to_string_lossy().ends_with("USERNAME") && value.len() >= SHORTEST_SECRET && !is_given
    };
    let secrets: Vec<&String> =
        others.iter().filter(|(name, value)| is_secret(name, value)).map(|(_, value)| value).collect();
    for (name, value) in others {
        if is_listed(name) || secrets.iter().any(|secret| value.contains(*secret)) {
            command.env_remove(name);
        }
    }
}
