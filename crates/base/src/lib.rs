//! What every other crate needs: the error type, text files, other programs, and a voice towards the user.

mod console;
pub mod credentials;
mod error;
mod sparse;
pub mod suggest;
pub mod text;
mod tool;

use std::collections::BTreeMap;

pub use self::console::{Console, Screen, Spinner, count};
pub use self::error::{Context, Error, ErrorKind, Result};
pub use self::sparse::is_default;
pub use self::tool::{Tool, ToolFailure};

/// Generated contents by path. Paths are relative, and use `/`.
pub type Files = BTreeMap<String, Vec<u8>>;

/// Takes one generated file's path and contents, on any thread.
pub type Sink<'a> = &'a (dyn Fn(String, Vec<u8>) -> Result<()> + Sync);
