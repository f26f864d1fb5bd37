//! A server's last answer.

use base::{Error, Result};
use serde::de::DeserializeOwned;
use ureq::http::{HeaderMap, StatusCode};
use url::Url;

use super::redacted;

/// A server's answer, of any status.
pub struct Response {
    pub status: u16,
    /// After any redirects.
    pub url: Url,
    pub body: Vec<u8>,
    pub(super) headers: HeaderMap,
}

impl Response {
    /// By a name in any case.
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name)?.to_str().ok()
    }

    /// Whether the status is one of the 200s.
    pub fn is_success(&self) -> bool {
        (200..300).contains(&self.status)
    }

    /// Whether the same request may do later. A server that does not implement one never will.
    pub fn is_passing_fault(&self) -> bool {
        matches!(self.status, 408 | 429 | 500..) && !matches!(self.status, 501 | 505)
    }

    /// Turns any other status than 2xx into an error. The body stays out of it: servers echo credentials.
    pub fn success(self) -> Result<Self> {
        if self.is_success() {
            return Ok(self);
        }
        let reason = StatusCode::from_u16(self.status).ok().and_then(|status| status.canonical_reason());
        let answer = format!("the server answered {} {}", self.status, reason.unwrap_or_default());
        Err(self.error(answer.trim_end()).remedy(match self.status {
            401 | 403 => "check the credentials for this server, and what they are allowed to do",
            _ if self.is_passing_fault() => "the fault is the server's; run the command again later",
            _ => "check the address",
        }))
    }

    /// Parses the body.
    pub fn json<T: DeserializeOwned>(&self) -> Result<T> {
        serde_json::from_slice(&self.body).map_err(|cause| {
            self.error(&format!("the answer is not the JSON that was expected: {cause}"))
                .remedy("check the address, and that no proxy or login page answers in its place")
        })
    }

    fn error(&self, message: &str) -> Error {
        Error::network(message).at(redacted(self.url.as_str()))
    }
}
