//! The words and the typing rules that programs must keep to.

use heck::ToSnakeCase;
use include_dir::{Dir, include_dir};

use crate::languages::python::names::Names;
use crate::naming::{camel_case, snake_case};
use crate::print::{Dialect, Dynamic, Vocabulary};
use crate::program::lookup::Large;
use crate::program::{Access, Ty, Typing};

const RESERVED: &str = "abs and args as assert async await base64 bool break cast class config continue def del dict elif else \
    enumerate except finally float for format from global hashlib if import in int is json lambda len list \
    math max min nonlocal not or pass pulumi raise range return reversed sorted str time try urllib while with yield";
/// Members of `Output` itself, which hide a property of the same name.
const OUTPUT_MEMBERS: [&str; 9] =
    ["all", "apply", "concat", "format", "future", "isKnown", "isSecret", "resources", "secret"];

static LIBRARY: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../../sdk/python/functions");

pub static DIALECT: Dialect = Dialect {
    naming: &Names,
    vocabulary: Vocabulary { reserved: RESERVED, spell: snake_case, outputs_are_variables: false },
    typing: Typing {
        large_integers: Large::AsIntegers,
        has_one_requiredness: true,
        // To a type checker, a property of an output is of any type.
        allows_null: |Access { value, base, is_optional, .. }| {
            *is_optional && (!value.is_eventual || matches!(base.ty, Ty::Resource(_)))
        },
        reaches_through_output: |name, _| !OUTPUT_MEMBERS.contains(&name),
        nests_outputs: true,
        binds_loop_variables_late: true,
    },
    root: |package| DIALECT.vocabulary.alias(camel_case(&package.name).to_snake_case()),
    dynamic: Some(Dynamic { library: &LIBRARY, extension: "py", awaits_in_components: true }),
    file: super::print,
};
