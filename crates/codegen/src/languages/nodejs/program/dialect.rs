//! The words and the typing rules that programs must keep to.

use include_dir::{Dir, include_dir};

use crate::languages::nodejs::names::Names;
use crate::naming::camel_case;
use crate::print::{Dialect, Dynamic, Vocabulary};
use crate::program::Typing;
use crate::program::lookup::Large;

const RESERVED: &str = "arguments async await break case catch class config const continue crypto debugger default delete do else \
    enum eval export exports extends false finally for fs function if implements import in instanceof \
    interface let module new null os package path private protected public pulumi require return sequence static super \
    switch this throw trimPrefix trimSuffix true try typeof undefined var void while with yield";
/// Members of `Output` itself, which hide a property of the same name.
const OUTPUT_MEMBERS: [&str; 9] =
    ["allResources", "apply", "get", "isKnown", "isSecret", "promise", "resources", "then", "toString"];

static LIBRARY: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../../sdk/nodejs/functions");

pub static DIALECT: Dialect = Dialect {
    naming: &Names,
    vocabulary: Vocabulary { reserved: RESERVED, spell: camel_case, outputs_are_variables: true },
    typing: Typing {
        large_integers: Large::AsIntegers,
        has_one_requiredness: false,
        allows_null: |access| access.is_optional,
        reaches_through_output: |name, may_hold_null| !may_hold_null && !OUTPUT_MEMBERS.contains(&name),
        nests_outputs: true,
        binds_loop_variables_late: false,
    },
    root: |package| DIALECT.vocabulary.alias(camel_case(&package.name)),
    dynamic: Some(Dynamic { library: &LIBRARY, extension: "ts", awaits_in_components: false }),
    file: super::print,
};
