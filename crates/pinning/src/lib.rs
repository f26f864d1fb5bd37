//! Which upstream release a project means, and the *pin* that fixes it: the hashes that a registry's signature or a
//! mirror vouches for. It takes the config and the lock file's pin, and gives the new pin and the binaries. It writes
//! only to the user's cache.

mod request;
mod signature;
mod survey;
mod terraform_lock;

pub use self::request::{
    Binaries, Binary, Request, Wish, cache_installed, file_for, for_platforms, for_this_machine, latest_version,
    pin_without_download, resolve, shipped, wanted,
};
pub use self::terraform_lock::pins_in;
