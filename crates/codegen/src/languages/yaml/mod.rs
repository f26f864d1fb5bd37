//! Pulumi YAML, which has programs and no SDK: it uses the schema's own names.

mod program;

use model::{LanguageId, Package};

pub use self::program::{print, print_with_placeholders};
use crate::backend::{Reference, TypeNames};

pub const ID: LanguageId = LanguageId { sdk: "yaml", code: "yaml" };

pub static REFERENCE: Reference = Reference {
    title: "YAML",
    site_code: "yaml",
    types: TypeNames {
        string: "String",
        boolean: "Boolean",
        integer: "Integer",
        large_integer: "Integer",
        number: "Number",
        any: "Any",
        array: ["List<", ">"],
        map: ["Map<", ">"],
        input: "",
        input_collections: None,
    },
    id: "id",
    install,
    qualifier: |_, _| None,
};

fn install(package: &Package, _major: u64) -> String {
    let server = package.metadata.plugin_download_url.as_ref().map(|url| format!(" --server '{url}'"));
    format!("pulumi plugin install resource {} VERSION{}", package.name, server.unwrap_or_default())
}
