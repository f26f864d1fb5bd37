//! The one error type: what went wrong, where, and what to do about it.

use std::fmt::{self, Display};
use std::path::Path;
use std::sync::Arc;

/// The result of all that can fail in bridgegen.
pub type Result<T, E = Error> = std::result::Result<T, E>;

type Cause = dyn std::error::Error + Send + Sync;

/// A failure, ready to be shown. Code decides by its kind and its cause, and never by its words.
#[derive(Debug, Clone)]
pub struct Error {
    pub kind: ErrorKind,
    /// Complete without the cause, whose words it includes.
    pub message: String,
    /// A file, perhaps with a line and column or a path inside it.
    pub place: Option<String>,
    pub remedy: Option<String>,
    pub cause: Option<Arc<Cause>>,
}

/// Whose failure it is. `--json` shows it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ErrorKind {
    /// Something that the user gave cannot be used: a file, a flag, a variable or a value.
    Input,
    /// Generated files are missing or out of date.
    Stale,
    /// Something is there already, and must not be replaced: a tag, a published file, or someone else's file.
    Conflict,
    /// Bytes are damaged, or not those that a hash or a signature vouches for.
    Integrity,
    /// A server could not be reached, refused, or lacks what was asked for.
    Network,
    /// The operating system or another program failed, or is missing.
    System,
    /// The Terraform provider failed or refused.
    Provider,
}

impl Error {
    fn new(kind: ErrorKind, message: &dyn Display) -> Self {
        Self { kind, message: message.to_string(), place: None, remedy: None, cause: None }
    }

    /// See [`ErrorKind::Input`].
    pub fn input(message: impl Display) -> Self {
        Self::new(ErrorKind::Input, &message)
    }

    /// See [`ErrorKind::Stale`].
    pub fn stale(message: impl Display) -> Self {
        Self::new(ErrorKind::Stale, &message)
    }

    /// See [`ErrorKind::Conflict`].
    pub fn conflict(message: impl Display) -> Self {
        Self::new(ErrorKind::Conflict, &message)
    }

    /// See [`ErrorKind::Integrity`].
    pub fn integrity(message: impl Display) -> Self {
        Self::new(ErrorKind::Integrity, &message)
    }

    /// See [`ErrorKind::Network`].
    pub fn network(message: impl Display) -> Self {
        Self::new(ErrorKind::Network, &message)
    }

    /// See [`ErrorKind::System`].
    pub fn system(message: impl Display) -> Self {
        Self::new(ErrorKind::System, &message)
    }

    /// See [`ErrorKind::Provider`].
    pub fn provider(message: impl Display) -> Self {
        Self::new(ErrorKind::Provider, &message)
    }

    /// Says where the fault is, unless a more exact place is already known.
    #[must_use]
    pub fn at(mut self, place: impl Display) -> Self {
        self.place.get_or_insert_with(|| place.to_string());
        self
    }

    /// Says what to do, in place of any earlier advice.
    #[must_use]
    pub fn remedy(mut self, remedy: impl Display) -> Self {
        self.remedy = Some(remedy.to_string());
        self
    }

    /// For a caller that knows better whose failure it is.
    #[must_use]
    pub fn of_kind(self, kind: ErrorKind) -> Self {
        Self { kind, ..self }
    }

    /// Keeps the error behind this one.
    #[must_use]
    pub fn caused_by(self, cause: impl Into<Box<Cause>>) -> Self {
        Self { cause: Some(cause.into().into()), ..self }
    }

    /// The error behind this one, if it has this type.
    pub fn cause_as<T: std::error::Error + 'static>(&self) -> Option<&T> {
        self.cause.as_ref()?.downcast_ref()
    }

    fn explaining(what: &dyn Display, cause: Box<Cause>) -> Self {
        let kind = match cause.downcast_ref::<Self>() {
            Some(ours) => ours.kind,
            None if cause.is::<std::io::Error>() => ErrorKind::System,
            None => ErrorKind::Input,
        };
        Self::new(kind, &format_args!("{what}: {cause}")).caused_by(cause)
    }
}

impl PartialEq for Error {
    fn eq(&self, other: &Self) -> bool {
        (self.kind, &self.message, &self.place, &self.remedy)
            == (other.kind, &other.message, &other.place, &other.remedy)
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = &self.place {
            write!(f, "{place}: ")?;
        }
        f.write_str(&self.message)?;
        if let Some(remedy) = &self.remedy {
            write!(f, "\n  help: {remedy}")?;
        }
        Ok(())
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.cause.as_deref().map(|cause| cause as _)
    }
}

/// Turns another library's error into the cause of ours. An I/O error is the system's, and any other the input's.
pub trait Context<T> {
    /// Gives `<what>: <cause>`.
    fn context(self, what: impl Display) -> Result<T>;

    /// Gives `<path>: cannot <verb>: <cause>`, as the system's failure.
    fn on_file(self, verb: &str, path: &Path) -> Result<T>;

    /// As [`Self::context`], where the cause's type does not tell whose failure it is.
    fn context_as(self, kind: ErrorKind, what: impl Display) -> Result<T>;
}

impl<T, E: Into<Box<Cause>>> Context<T> for std::result::Result<T, E> {
    fn context(self, what: impl Display) -> Result<T> {
        self.map_err(|cause| Error::explaining(&what, cause.into()))
    }

    fn on_file(self, verb: &str, path: &Path) -> Result<T> {
        self.context_as(ErrorKind::System, format_args!("cannot {verb}")).map_err(|error| error.at(path.display()))
    }

    fn context_as(self, kind: ErrorKind, what: impl Display) -> Result<T> {
        self.context(what).map_err(|error| error.of_kind(kind))
    }
}

#[cfg(test)]
mod tests {
    use std::error::Error as _;
    use std::io;

    use super::*;

    #[test]
    fn another_librarys_error_is_kept_as_the_cause() {
        let error = Err::<(), _>(io::Error::from(io::ErrorKind::NotFound)).on_file("read", Path::new("a")).unwrap_err();
        assert_eq!((error.kind, error.place.as_deref()), (ErrorKind::System, Some("a")));
        assert_eq!(error.cause_as::<io::Error>().unwrap().kind(), io::ErrorKind::NotFound);
        assert!(error.source().is_some());
        assert_eq!("x".parse::<u8>().context("not a port").unwrap_err().kind, ErrorKind::Input);
    }

    #[test]
    fn an_error_of_ours_keeps_its_kind_when_it_is_explained() {
        let error = Err::<(), _>(Error::network("refused")).context("cannot upload").unwrap_err();
        assert_eq!((error.kind, error.message.as_str()), (ErrorKind::Network, "cannot upload: refused"));
    }
}
