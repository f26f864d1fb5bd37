//! The words and the typing rules that programs must keep to.

use crate::languages::go::names::Names;
use crate::languages::go::paths::package_name;
use crate::naming::camel_case;
use crate::print::{Dialect, Vocabulary};
use crate::program::lookup::Large;
use crate::program::{Access, Ty, Typing};

const RESERVED: &str = "any append args base64 bool break byte case cfg chan config const continue ctx default defer deref digest \
    distinct else err error fallthrough false float64 fmt for func go goto hasKey hash hex if import init int \
    interface json len lookup main map maps math max md5 merge min must new nil os package path pulumi range \
    return reversed select sequence sha1 sha256 sha512 slices strconv string strings struct substring switch time true type \
    url utf8 var";

pub static DIALECT: Dialect = Dialect {
    naming: &Names,
    vocabulary: Vocabulary { reserved: RESERVED, spell: camel_case, outputs_are_variables: false },
    typing: Typing {
        large_integers: Large::AsIntegers,
        has_one_requiredness: true,
        allows_null,
        reaches_through_output: |_, _| true,
        nests_outputs: true,
        binds_loop_variables_late: false,
    },
    root: |package| DIALECT.vocabulary.alias(package_name(package, model::ROOT_MODULE)),
    dynamic: None,
    file: super::print,
};

/// Only primitives and objects have pointers, and the accessors of a pointer output give pointers too.
fn allows_null(Access { value, base, is_optional, is_base_nullable }: &Access) -> bool {
    let inherits = base.is_eventual && *is_base_nullable;
    (*is_optional || inherits) && (value.ty.is_primitive() || matches!(value.ty, Ty::Object(_)))
}
