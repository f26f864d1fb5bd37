//! Credentials, which come from the environment alone and are blanked in whatever we print.

use std::collections::BTreeMap;
use std::process::Command;

use base::{Error, Result};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use crate::transfer::escaped;

pub const HTTP_TOKEN: &str = "BRIDGEGEN_PUBLISH_TOKEN";
pub const HTTP_LOGIN: Login = Login { user: "BRIDGEGEN_PUBLISH_USERNAME", password: "BRIDGEGEN_PUBLISH_PASSWORD" };
pub const S3_KEY: &str = "AWS_ACCESS_KEY_ID";
pub const S3_SECRET: &str = "AWS_SECRET_ACCESS_KEY";
pub const S3_SESSION: &str = "AWS_SESSION_TOKEN";
pub const GITHUB_TOKEN: &str = "GITHUB_TOKEN";
pub const GITLAB_TOKEN: &str = "GITLAB_TOKEN";
pub const GITLAB_JOB_TOKEN: &str = "CI_JOB_TOKEN";
pub const NPM_TOKEN: &str = "NPM_TOKEN";
/// What the `.npmrc` of GitHub's `setup-node` refers to.
pub const NODE_TOKEN: &str = "NODE_AUTH_TOKEN";
pub const TWINE_LOGIN: Login = Login { user: "TWINE_USERNAME", password: "TWINE_PASSWORD" };
pub const NUGET_KEY: &str = "NUGET_API_KEY";
pub const NUGET_LOGIN: Login = Login { user: "NUGET_USERNAME", password: "NUGET_PASSWORD" };
pub const MAVEN_LOGIN: Login = Login { user: "MAVEN_USERNAME", password: "MAVEN_PASSWORD" };
/// As Maven's own signing plugin names them.
pub const MAVEN_KEY: &str = "MAVEN_GPG_KEY";
pub const MAVEN_PASSPHRASE: &str = "MAVEN_GPG_PASSPHRASE";

/// With these, a GitHub job asks for the token of trusted publishing. A GitLab job is given one for each registry.
pub const GITHUB_IDENTITY: [&str; 2] = ["ACTIONS_ID_TOKEN_REQUEST_URL", "ACTIONS_ID_TOKEN_REQUEST_TOKEN"];
pub const NPM_IDENTITY: &str = "NPM_ID_TOKEN";
/// npm signs the provenance of a trusted release with it.
pub const SIGSTORE_IDENTITY: &str = "SIGSTORE_ID_TOKEN";
pub const PYPI_IDENTITY: &str = "PYPI_ID_TOKEN";

/// Those that a maintainer stores.
const STORED_TOKENS: [&str; 10] = [
    HTTP_TOKEN,
    S3_KEY,
    S3_SECRET,
    S3_SESSION,
    GITHUB_TOKEN,
    GITLAB_TOKEN,
    NPM_TOKEN,
    NUGET_KEY,
    MAVEN_KEY,
    MAVEN_PASSPHRASE,
];
/// Those that a pipeline sets by itself.
const JOB_TOKENS: [&str; 7] = [
    NODE_TOKEN,
    GITLAB_JOB_TOKEN,
    GITHUB_IDENTITY[0],
    GITHUB_IDENTITY[1],
    NPM_IDENTITY,
    SIGSTORE_IDENTITY,
    PYPI_IDENTITY,
];
const LOGINS: [Login; 4] = [HTTP_LOGIN, TWINE_LOGIN, NUGET_LOGIN, MAVEN_LOGIN];

/// The names of the two variables behind HTTP basic authentication.
#[derive(Clone, Copy)]
pub struct Login {
    pub user: &'static str,
    pub password: &'static str,
}

/// The variables that a pipeline hands on from its secrets.
pub fn pipeline_secrets() -> Vec<&'static str> {
    STORED_TOKENS.into_iter().chain(LOGINS.into_iter().flat_map(|login| [login.user, login.password])).collect()
}

/// Has no `Debug`, so that it cannot be printed by accident.
pub struct Credentials(BTreeMap<&'static str, String>);

impl Credentials {
    pub(crate) fn from_environment() -> Self {
        Self::from_lookup(|name| std::env::var(name).ok())
    }

    /// A pipeline gives a secret that was never set as an empty text, and a pasted one may end in a newline.
    fn from_lookup(lookup: impl Fn(&str) -> Option<String>) -> Self {
        let values = pipeline_secrets()
            .into_iter()
            .chain(JOB_TOKENS)
            .filter_map(|name| Some((name, lookup(name)?.trim().to_owned())));
        Self(values.filter(|(_, value)| !value.is_empty()).collect())
    }

    pub(crate) fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    pub(crate) fn login(&self, login: Login) -> Option<(&str, &str)> {
        Some((self.get(login.user)?, self.get(login.password)?))
    }

    pub(crate) fn require(&self, name: &str, purpose: &str) -> Result<&str> {
        self.get(name).ok_or_else(|| Error::input(format!("{name} is not set")).remedy(format!("set it to {purpose}")))
    }

    /// Whether a pipeline can prove who it is to a registry. `on_gitlab` is that registry's own variable there.
    pub(crate) fn has_identity(&self, on_gitlab: &str) -> bool {
        self.get(GITHUB_IDENTITY[1]).or(self.get(on_gitlab)).is_some()
    }

    /// Gives a client these, and unsets those that are empty, since an empty one would stop trusted publishing.
    pub(crate) fn give(&self, client: &mut Command, names: &[&str]) {
        for name in names {
            client.env_remove(name).envs(self.get(name).map(|value| (name, value)));
        }
    }

    /// Servers and other programs may repeat what they were sent, and we quote them in errors.
    pub fn blank(&self, text: &str) -> String {
        let names = STORED_TOKENS.into_iter().chain(JOB_TOKENS).chain(LOGINS.map(|login| login.password));
        let plain = names.filter_map(|name| self.get(name)).flat_map(|secret| [secret.to_owned(), escaped(secret)]);
        let logins = LOGINS.into_iter().filter_map(|login| self.login(login));
        let basic = logins.map(|(user, password)| STANDARD.encode(format!("{user}:{password}")));
        let mut secrets: Vec<String> = plain.chain(basic).collect();
        // One secret may contain another.
        secrets.sort_by_key(|secret| std::cmp::Reverse(secret.len()));
        secrets.iter().fold(text.to_owned(), |text, secret| text.replace(secret, "***"))
    }

    /// The cause is dropped, since its words cannot be blanked.
    pub fn blank_error(&self, error: Error) -> Error {
        let blank = |text: String| self.blank(&text);
        let Error { kind, message, place, remedy, cause: _ } = error;
        Error { kind, message: blank(message), place: place.map(blank), remedy: remedy.map(blank), cause: None }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn credentials(pairs: &[(&str, &str)]) -> Credentials {
        Credentials::from_lookup(|name| pairs.iter().find(|pair| pair.0 == name).map(|pair| pair.1.to_owned()))
    }

    #[test]
    fn a_secret_is_blanked_in_every_form_that_we_send() {
        let credentials = credentials(&[(HTTP_LOGIN.user, "ci"), (HTTP_LOGIN.password, "a/b+c\n"), (NPM_TOKEN, "a/b")]);
        assert_eq!(credentials.blank("ci sent a/b+c, a%2Fb%2Bc and Y2k6YS9iK2M="), "ci sent ***, *** and ***");
    }

    #[test]
    fn an_empty_secret_is_no_secret() {
        let credentials = credentials(&[(GITHUB_TOKEN, " ")]);
        assert_eq!(credentials.require(GITHUB_TOKEN, "a token").unwrap_err().message, "GITHUB_TOKEN is not set");
        assert_eq!(credentials.blank("a b"), "a b");
    }
}
