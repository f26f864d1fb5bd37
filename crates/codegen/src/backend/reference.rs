//! How the reference documentation shows a language.

use model::{Package, Token};

/// A language in the Registry's pages and on the site.
pub struct Reference {
    /// Such as `C#`.
    pub title: &'static str,
    /// What the site's style sheet calls it. It is short because every name on the site has it.
    pub site_code: &'static str,
    pub types: TypeNames,
    /// How a program reads a resource's ID.
    pub id: &'static str,
    /// The command that adds the package to a program, given its major version.
    pub install: fn(&Package, u64) -> String,
    /// What programs write before a member's module and name, if anything.
    pub qualifier: fn(&Package, &Token) -> Option<String>,
}

/// The types as a reader of the language knows them.
pub struct TypeNames {
    pub string: &'static str,
    pub boolean: &'static str,
    pub integer: &'static str,
    pub large_integer: &'static str,
    pub number: &'static str,
    pub any: &'static str,
    /// What stands before and after the element's type.
    pub array: [&'static str; 2],
    pub map: [&'static str; 2],
    /// What follows an object type's name where a program writes one.
    pub input: &'static str,
    /// Likewise for a list and a map of them, if those have types of their own.
    pub input_collections: Option<[&'static str; 2]>,
}
