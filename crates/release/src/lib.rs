//! From generated files to a published release: plugin tarballs, packed SDKs, hosts and registries. It is told where
//! the files are and which version they have, and knows neither git nor the commands.
//!
//! A release keeps no state of its own. Each run asks every server what it has, so running it again is the way to
//! resume. The order is what keeps users from a 404: plugins, then proof that Pulumi can download them, and only then
//! the SDKs that ask for them.

mod archive;
mod credentials;
mod download;
mod hosts;
pub mod manifest;
pub mod pack;
pub mod package;
pub mod publish;
mod registries;
mod release;
mod settings;
pub mod tarballs;
mod transfer;
pub mod verify;

pub use self::credentials::{Credentials, pipeline_secrets};
pub use self::registries::check_names;
pub use self::release::{Release, no_download_url};
pub use self::settings::setting;
