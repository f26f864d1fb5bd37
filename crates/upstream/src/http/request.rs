//! A request that can be sent more than once.

use std::path::Path;

use base64::Engine;

/// A request that has not been sent.
pub struct Request<'a> {
    pub(super) method: String,
    pub(super) url: String,
    pub(super) headers: Vec<(String, String)>,
    /// Sent only to the origin of `url`, and never shown.
    pub(super) secret_headers: Vec<(String, String)>,
    pub(super) body: Body<'a>,
    pub(super) may_repeat: bool,
}

pub(super) enum Body<'a> {
    Empty,
    Text(String),
    File(&'a Path),
}

impl<'a> Request<'a> {
    /// With no headers and no body.
    pub fn new(method: &str, url: &str) -> Self {
        let (method, url) = (method.to_owned(), url.to_owned());
        Self { method, url, headers: Vec::new(), secret_headers: Vec::new(), body: Body::Empty, may_repeat: true }
    }

    /// A GET.
    pub fn get(url: &str) -> Self {
        Self::new("GET", url)
    }

    /// Adds a header that holds no credential.
    #[must_use]
    pub fn header(mut self, name: &str, value: &str) -> Self {
        self.headers.push((name.to_owned(), value.to_owned()));
        self
    }

    /// Adds a header that no other server gets after a redirect.
    #[must_use]
    pub fn secret_header(mut self, name: &str, value: &str) -> Self {
        self.secret_headers.push((name.to_owned(), value.trim().to_owned()));
        self
    }

    /// Logs in with a token.
    #[must_use]
    pub fn bearer(self, token: &str) -> Self {
        self.secret_header("Authorization", &format!("Bearer {}", token.trim()))
    }

    /// Logs in with a password.
    #[must_use]
    pub fn basic(self, user: &str, password: &str) -> Self {
        let encoded = base64::engine::general_purpose::STANDARD.encode(format!("{user}:{password}"));
        self.secret_header("Authorization", &format!("Basic {encoded}"))
    }

    /// Sends this body.
    #[must_use]
    pub fn json(self, body: &serde_json::Value) -> Self {
        Self { body: Body::Text(body.to_string()), ..self }.header("Content-Type", "application/json")
    }

    /// Sends this file as the body.
    #[must_use]
    pub fn file(self, path: &'a Path) -> Self {
        Self { body: Body::File(path), ..self }
    }

    /// For a request that would do its work twice if it were repeated.
    #[must_use]
    pub fn once(self) -> Self {
        Self { may_repeat: false, ..self }
    }
}
