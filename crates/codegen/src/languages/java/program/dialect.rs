//! The words and the typing rules that programs must keep to.

use model::ROOT_MODULE;

use crate::languages::java::names::{Names, java_package};
use crate::naming::camel_case;
use crate::print::{Dialect, Vocabulary};
use crate::program::lookup::Large;
use crate::program::{Ty, Typing};

const RESERVED: &str = "abstract args assert boolean break byte case catch char class com config const continue ctx default do \
    double else enum extends false final finally float for goto if implements import instanceof int interface java \
    long native new null package private protected public record return short static strictfp super switch \
    synchronized this throw throws transient true try var void volatile while yield";

pub static DIALECT: Dialect = Dialect {
    naming: &Names,
    vocabulary: Vocabulary { reserved: RESERVED, spell: camel_case, outputs_are_variables: false },
    typing: Typing {
        large_integers: Large::AsDoubles,
        has_one_requiredness: true,
        // What allows null is an `Optional`. Only a resource has one for a collection.
        allows_null: |access| {
            access.is_optional && (access.value.ty.element().is_none() || matches!(access.base.ty, Ty::Resource(_)))
        },
        reaches_through_output: |_, _| false,
        nests_outputs: true,
        binds_loop_variables_late: false,
    },
    // A variable of this name would hide the SDK's packages.
    root: |package| java_package(package, ROOT_MODULE).split('.').next().unwrap_or_default().to_owned(),
    dynamic: None,
    file: super::print,
};
