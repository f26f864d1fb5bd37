//! From an empty folder to a published release.

pub mod pack;
