//! Keeps secrets out of the open: `marks` follows them by their place, `copies` by their text, and `masker` takes
//! them out of messages.

mod copies;
mod escapes;
mod marks;
mod masker;
#[cfg(test)]
mod tests;
mod texts;

pub use copies::Secrecy;
pub use marks::{chosen_marks, copy_marks, mark_sensitive};
pub use masker::{Masker, mask_arguments};
pub use texts::Texts;
