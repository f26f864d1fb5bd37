//! The words and the typing rules that programs must keep to.

use crate::languages::dotnet::names::Names;
use crate::naming::camel_case;
use crate::print::{Dialect, Vocabulary};
use crate::program::Typing;
use crate::program::lookup::Large;

const RESERVED: &str = "abstract args as async await base bool break byte case catch char checked class config const continue \
    decimal default delegate do double else entry enum event explicit extern false finally fixed float for \
    foreach goto if implicit in int interface internal is lock long namespace new null object operator out \
    override params private protected public readonly ref return sbyte sealed short sizeof stackalloc static \
    string struct switch this throw true try typeof uint ulong unchecked unsafe ushort using values var \
    virtual void volatile while";

pub static DIALECT: Dialect = Dialect {
    naming: &Names,
    vocabulary: Vocabulary { reserved: RESERVED, spell: camel_case, outputs_are_variables: false },
    typing: Typing {
        large_integers: Large::AsDoubles,
        has_one_requiredness: true,
        // An absent list is an empty struct.
        allows_null: |access| access.is_optional && !access.value.ty.is_sequence(),
        reaches_through_output: |_, _| false,
        nests_outputs: false,
        binds_loop_variables_late: false,
    },
    root: super::root,
    dynamic: None,
    file: super::print,
};
