//! What the name and the description of a field give away. These are rules about words, and know no provider.

pub mod credentials;
pub mod names;
pub mod numbers;

use regex::Regex;

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("a constant pattern")
}
