//! Values for required inputs that no example gives. They come from config, so nothing is made up.

use model::{Package, Presence, Property, Shape, Side};

use super::{Action, Argument, Declaration, Expr, ExprKind, MAX_DEPTH, Options, Program, Repeat, Ty};
use crate::program::lookup::{Large, properties, type_of};

/// A program with one resource or data source, given only what it requires.
pub fn program(package: &Package, ty: Ty, large: Large) -> Program {
    let mut program = Program::default();
    let arguments = arguments(package, &mut program, &ty, "", 0, large);
    let id = program.declare("example", "member", ty.clone());
    let name = Expr::text("example");
    let declaration = Declaration { ty, name, repeat: Repeat::Once, arguments, options: Options::default() };
    program.push(id, Vec::new(), Action::Declare(Box::new(declaration)));
    program
}

pub fn is_required(property: &Property) -> bool {
    property.input == Presence::Required && property.default.is_none()
}

fn arguments(
    package: &Package,
    program: &mut Program,
    owner: &Ty,
    prefix: &str,
    depth: usize,
    large: Large,
) -> Vec<Argument> {
    // Terraform cannot require a type to hold itself, though a schema from elsewhere might.
    let required = properties(package, owner).iter().filter(|property| is_required(property) && depth < MAX_DEPTH / 4);
    required.map(|property| argument(package, program, property, prefix, depth, large)).collect()
}

/// `prefix` starts the names of the config values.
pub fn argument(
    package: &Package,
    program: &mut Program,
    property: &Property,
    prefix: &str,
    depth: usize,
    large: Large,
) -> Argument {
    let (name, ty) = (format!("{prefix} {}", property.name), type_of(package, &property.ty, Side::Input, large));
    let leaf = match (property.ty.token().map(|token| (token, &package.types[token].shape)), ty.leaf()) {
        (Some((token, Shape::Enum(_))), base) => Expr::new(ExprKind::Enum(token.clone(), 0), base.clone()),
        (Some(_), object) => {
            Expr::new(ExprKind::Args(arguments(package, program, object, &name, depth + 1, large)), object.clone())
        }
        (None, Ty::Any) => program.config(&name, Ty::String, None, Vec::new(), property.secret),
        (None, leaf) => program.config(&name, leaf.clone(), None, Vec::new(), property.secret && *leaf == Ty::String),
    };
    Argument { name: property.name.clone(), value: wrapped(leaf, &ty), comment: Vec::new() }
}

/// Each collection of the type gets one element.
fn wrapped(leaf: Expr, ty: &Ty) -> Expr {
    match ty.element() {
        None => leaf,
        Some(element) if ty.is_map() => {
            Expr::new(ExprKind::Map(vec![(Expr::text("example"), wrapped(leaf, element))]), ty.clone())
        }
        Some(element) => Expr::list(vec![wrapped(leaf, element)], element.clone()),
    }
}
