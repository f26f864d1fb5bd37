//! What the SDK generators share. Each turns a [`Job`] into files, by filling one small view for each template.

pub mod comment;
mod job;
pub mod units;

pub use self::job::{Job, NOTICE, PLUGIN_MANIFEST, json_file};
