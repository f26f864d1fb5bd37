//! Where a language's types differ in what they allow of nulls and outputs.

use model::{Package, Presence};

use super::{Expr, ExprKind, Program, Ty, lookup};

/// One language's rules.
pub struct Typing {
    pub large_integers: lookup::Large,
    /// A nested object requires the same properties as an input and as an output: those that the schema states.
    pub has_one_requiredness: bool,
    /// Whether reading a property gives a type that allows null.
    pub allows_null: fn(&Access) -> bool,
    /// Whether an output gives the property of this name with no `apply`, given whether the output may hold null.
    /// The name is empty for an index.
    pub reaches_through_output: fn(&str, bool) -> bool,
    /// Outputs may stand in a collection inside of an input's collection.
    pub nests_outputs: bool,
    /// A lambda sees the last value of a loop's variable, and not that of its own turn.
    pub binds_loop_variables_late: bool,
}

/// The reading of one of the package's properties.
pub struct Access<'a> {
    pub value: &'a Expr,
    pub base: &'a Expr,
    pub is_optional: bool,
    pub is_base_nullable: bool,
}

impl Typing {
    /// Whether the type of this value, or of what this output holds, allows null.
    pub fn is_nullable(&self, package: &Package, program: &Program, value: &Expr) -> bool {
        let (base, name) = match &value.kind {
            _ if program.is_dynamic => return false,
            ExprKind::Name(id) => return program.symbol(*id).is_nullable,
            ExprKind::Field(base, name) => (base, name),
            _ => return false,
        };
        let Some(property) = lookup::property(package, &base.ty, name) else { return false };
        let is_optional = match &base.ty {
            Ty::Object(token) if self.has_one_requiredness => {
                package.object(token).is_some_and(|object| !object.requires(property))
            }
            _ => property.output != Presence::Required,
        };
        (self.allows_null)(&Access {
            value,
            base,
            is_optional,
            is_base_nullable: self.is_nullable(package, program, base),
        })
    }

    pub fn is_optional_input(&self, package: &Package, owner: &Ty, name: &str) -> bool {
        lookup::property(package, owner, name).is_some_and(|property| match owner {
            Ty::Args(token) if self.has_one_requiredness => {
                package.object(token).is_some_and(|object| !object.requires(property))
            }
            _ => property.input != Presence::Required,
        })
    }
}
