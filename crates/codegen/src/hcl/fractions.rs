//! Evidence that a number is not an integer. It is gathered before the package model exists.

use hcl_edit::expr::{Expression, ObjectKey};
use hcl_edit::structure::{Body, Structure};

/// Each is the Terraform name of a resource or data source, and a dotted path in it, without
/// indexes, to which the example gives a fraction.
pub fn fractional_paths(hcl: &str) -> Vec<(String, String)> {
    // Parsing is the cost, and most examples have no fraction at all.
    let may_have_one =
        hcl.as_bytes().windows(3).any(|w| w[0].is_ascii_digit() && w[1] == b'.' && w[2].is_ascii_digit());
    let Some(body) = may_have_one.then(|| hcl_edit::parser::parse_body(hcl).ok()).flatten() else { return Vec::new() };
    let mut found = Vec::new();
    for block in body.blocks().filter(|block| block.has_ident("resource") || block.has_ident("data")) {
        let Some(member) = block.labels.first() else { continue };
        in_body(&block.body, "", &mut |path| found.push((member.as_str().to_owned(), path.to_owned())));
    }
    found.sort();
    found.dedup();
    found
}

fn in_body(body: &Body, path: &str, found: &mut dyn FnMut(&str)) {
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

fn in_value(value: &Expression, path: &str, found: &mut dyn FnMut(&str)) {
    let is_fraction = |number: Option<f64>| number.is_some_and(|number| number.is_finite() && number.fract() != 0.0);
    match value {
        Expression::Number(number) if is_fraction(number.as_f64()) => found(path),
        // Terraform takes "0.5" for a number.
        Expression::String(text) if is_fraction(text.parse().ok()) => found(path),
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

fn child(path: &str, name: &str) -> String {
    if path.is_empty() { name.to_owned() } else { format!("{path}.{name}") }
}
