//! The one error type: what went wrong, where, and what to do about it.

use std::fmt::{self, Display};
use std::path::Path;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error {
    pub message: String,
    /// A file, perhaps with a line and column or a path inside it.
    pub place: Option<String>,
    pub remedy: Option<String>,
}

impl Error {
    pub fn new(message: impl Display) -> Self {
        Self { message: message.to_string(), place: None, remedy: None }
    }

    /// Says where the fault is, unless a more exact place is already known.
    #[must_use]
    pub fn at(mut self, place: impl Display) -> Self {
        self.place.get_or_insert_with(|| place.to_string());
        self
    }

    #[must_use]
    pub fn remedy(mut self, remedy: impl Display) -> Self {
        self.remedy = Some(remedy.to_string());
        self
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

impl std::error::Error for Error {}

/// Turns another library's error into ours.
pub trait Context<T> {
    /// Gives `<what>: <cause>`.
    fn context(self, what: impl Display) -> Result<T>;

    /// Gives `<path>: cannot <verb>: <cause>`.
    fn on_file(self, verb: &str, path: &Path) -> Result<T>;
}

impl<T, E: Display> Context<T> for std::result::Result<T, E> {
    fn context(self, what: impl Display) -> Result<T> {
        self.map_err(|cause| Error::new(format!("{what}: {cause}")))
    }

    fn on_file(self, verb: &str, path: &Path) -> Result<T> {
        self.map_err(|cause| Error::new(format!("cannot {verb}: {cause}")).at(path.display()))
    }
}
