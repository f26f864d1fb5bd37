//! Credentials, which come from the environment alone and are blanked in whatever we print.

use std::collections::BTreeMap;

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
pub const TWINE_LOGIN: Login = Login { user: "TWINE_USERNAME", password: "TWINE_PASSWORD" };
pub const NUGET_KEY: &str = "NUGET_API_KEY";
pub const NUGET_LOGIN: Login = Login { user: "NUGET_USERNAME", password: "NUGET_PASSWORD" };

const TOKENS: [&str; 9] =
    [HTTP_TOKEN, S3_KEY, S3_SECRET, S3_SESSION, GITHUB_TOKEN, GITLAB_TOKEN, GITLAB_JOB_TOKEN, NPM_TOKEN, NUGET_KEY];
const LOGINS: [Login; 3] = [HTTP_LOGIN, TWINE_LOGIN, NUGET_LOGIN];

/// The names of the two variables behind HTTP basic authentication.
#[derive(Clone, Copy)]
pub struct Login {
    pub user: &'static str,
    pub password: &'static str,
}

/// Every variable that a release may read.
fn names() -> impl Iterator<Item = &'static str> {
    TOKENS.into_iter().chain(LOGINS.into_iter().flat_map(|login| [login.user, login.password]))
}

/// The variables that a pipeline hands on from its secrets. GitLab sets its job's token by itself.
pub fn pipeline_secrets() -> Vec<&'static str> {
    names().filter(|name| *name != GITLAB_JOB_TOKEN).collect()
}

/// Has no `Debug`, so that it cannot be printed by accident.
pub struct Credentials(BTreeMap<&'static str, String>);

impl Credentials {
    pub(crate) fn from_environment() -> Self {
        Self::from_lookup(|name| std::env::var(name).ok())
    }

    /// A pipeline gives a secret that was never set as an empty text, and a pasted one may end in a newline.
    fn from_lookup(lookup: impl Fn(&str) -> Option<String>) -> Self {
        let values = names().filter_map(|name| Some((name, lookup(name)?.trim().to_owned())));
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

    /// Servers and other programs may repeat what they were sent, and we quote them in errors.
    pub fn blank(&self, text: &str) -> String {
        let names = TOKENS.into_iter().chain(LOGINS.map(|login| login.password));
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
