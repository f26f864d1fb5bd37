//! What an example shows about the fields that it sets. It is gathered before the package model exists.

use hcl_edit::expr::{BinaryOperator, Expression, ObjectKey};
use hcl_edit::structure::{Body, Structure};

/// A value in an example that says something about its field.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Literal {
    Fraction,
    /// A whole number that needs more than 32 bits.
    Large,
    /// Any value for a data source's `id`.
    LookupId,
}

type Found<'f> = &'f mut dyn FnMut(&str, Literal);

/// Each comes with the Terraform name of a resource or data source, and a dotted path in it without indexes.
pub fn literals(hcl: &str) -> Vec<(String, String, Literal)> {
    let Ok((_, body)) = super::sources::parse(hcl) else { return Vec::new() };
    let mut found = Vec::new();
    for block in body.blocks().filter(|block| ["resource", "data", "ephemeral"].contains(&block.ident.as_str())) {
        let Some(member) = block.labels.first() else { continue };
        let mut note = |path: &str, literal| found.push((member.as_str().to_owned(), path.to_owned(), literal));
        if block.has_ident("data") && block.body.has_attribute("id") {
            note("id", Literal::LookupId);
        }
        in_body(&block.body, "", &mut note);
    }
    found.sort();
    found.dedup();
    found
}

fn in_body(body: &Body, path: &str, found: Found) {
    for structure in body {
        match structure {
            Structure::Attribute(attribute) => in_value(&attribute.value, &child(path, &attribute.key), found),
            Structure::Block(block) if block.has_ident("dynamic") => {
                let Some(name) = block.labels.first() else { continue };
                for content in block.body.get_blocks("content") {
                    in_body(&content.body, &child(path, name.as_str()), found);
                }
            }
            Structure::Block(block) => in_body(&block.body, &child(path, &block.ident), found),
        }
    }
}

fn in_value(value: &Expression, path: &str, found: Found) {
    match constant(value).filter(|number| number.is_finite()) {
        Some(number) if number.fract() != 0.0 => return found(path, Literal::Fraction),
        Some(number) if number > f64::from(i32::MAX) => return found(path, Literal::Large),
        _ => {}
    }
    match value {
        Expression::UnaryOp(operation) => in_value(&operation.expr, path, found),
        Expression::Parenthesis(inner) => in_value(inner.inner(), path, found),
        Expression::Conditional(choice) => {
            in_value(&choice.true_expr, path, found);
            in_value(&choice.false_expr, path, found);
        }
        Expression::Array(items) => items.iter().for_each(|item| in_value(item, path, found)),
        Expression::Object(entries) => {
            for (key, entry) in entries {
                let name = match key {
                    ObjectKey::Ident(name) => Some(name.as_str()),
                    ObjectKey::Expression(name) => name.as_str(),
                };
                // Without the schema an object cannot be told from a map, whose path has no key.
                in_value(entry.expr(), &name.map_or(path.to_owned(), |name| child(path, name)), found);
                if matches!(entry.expr(), Expression::Number(_)) {
                    in_value(entry.expr(), path, found);
                }
            }
        }
        _ => {}
    }
}

/// Sizes are often written as a product, and Terraform takes "0.5" for a number.
fn constant(value: &Expression) -> Option<f64> {
    match value {
        Expression::Number(number) => number.as_f64(),
        Expression::String(text) => text.parse().ok(),
        Expression::Parenthesis(inner) => constant(inner.inner()),
        Expression::BinaryOp(product) if *product.operator.value() == BinaryOperator::Mul => {
            Some(constant(&product.lhs_expr)? * constant(&product.rhs_expr)?)
        }
        _ => None,
    }
}

fn child(path: &str, name: &str) -> String {
    if path.is_empty() { name.to_owned() } else { format!("{path}.{name}") }
}
