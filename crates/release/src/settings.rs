//! The keys of `[publish]`, as errors name them.

use base::{Error, Result};
use formats::config;
use url::Url;

/// Names a key of `[publish]` as the place of an error.
pub fn setting(key: &str) -> String {
    format!("{}: publish.{key}", config::FILE_NAME)
}

/// The value is never quoted, in case it holds a credential.
pub fn web_address(text: &str, key: &str) -> Result<Url> {
    let url = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    let checked = match url {
        None => Err(Error::input("is not a web address").remedy("write it in full, starting with https://")),
        Some(url) if !url.username().is_empty() || url.password().is_some() || url.query().is_some() => {
            Err(Error::input("has a login or a query in it").remedy("give credentials through the environment"))
        }
        Some(url) => Ok(url),
    };
    checked.map_err(|error| error.at(setting(key)))
}
