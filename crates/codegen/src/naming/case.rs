//! Names in the cases that languages want.

use heck::{ToLowerCamelCase, ToSnakeCase};
use model::is_identifier;

/// `vpcNetwork` gives `VpcNetwork`; nothing but the first letter changes.
pub fn upper_first(name: &str) -> String {
    let mut name = name.to_owned();
    if let Some(first) = name.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    name
}

/// `my-cloud` gives `MyCloud`.
pub fn joined_words(name: &str) -> String {
    if name.contains('-') { name.split('-').map(upper_first).collect() } else { upper_first(name) }
}

/// `VpcNetwork` gives `vpcNetwork`; nothing but the first letter changes.
pub fn lower_first(name: &str) -> String {
    let mut name = name.to_owned();
    if let Some(first) = name.get_mut(..1) {
        first.make_ascii_lowercase();
    }
    name
}

/// A token's name or module may hold `-` or start with a digit, and an identifier may not.
pub fn identifier(name: &str) -> String {
    if is_identifier(name) {
        return name.to_owned();
    }
    let name = name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
    if name.starts_with(|first: char| !first.is_ascii_digit()) { name } else { format!("_{name}") }
}

/// Any text as the name of a variable, such as `diskSize`.
pub fn camel_case(text: &str) -> String {
    words(text).to_lower_camel_case()
}

/// Any text as the name of a variable, such as `disk_size`.
pub fn snake_case(text: &str) -> String {
    words(text).to_snake_case()
}

/// ASCII words that start with a letter.
fn words(name: &str) -> String {
    let words = name.replace(|letter: char| !letter.is_ascii_alphanumeric(), " ");
    if words.trim_start().starts_with(|first: char| first.is_ascii_alphabetic()) {
        words
    } else {
        format!("the {words}")
    }
}
