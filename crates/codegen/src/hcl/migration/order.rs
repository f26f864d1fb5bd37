//! What a module declares, in an order in which everything follows what it refers to.

use std::collections::{BTreeMap, BTreeSet};

use hcl_edit::Decorate;
use hcl_edit::expr::Expression;
use hcl_edit::structure::Block;
use hcl_edit::visit::Visit;

use super::configuration::{BUILT_IN, ENVIRONMENT, Module, VALUES};
use crate::hcl::catalog::invoked_kind;
use crate::hcl::options::{names, provider_reference};
use crate::hcl::{Referent, attribute, comment};

pub struct Declarations<'a> {
    pub order: Vec<String>,
    pub sources: BTreeMap<String, Referent<'a>>,
    /// The comments of blocks that become no statement, by the address that follows them.
    pub stray_comments: BTreeMap<String, Vec<String>>,
    /// The blocks that Pulumi has nothing for.
    pub left_out: Vec<&'a Block>,
}

pub fn declarations(module: &Module) -> Declarations<'_> {
    let (mut found, mut left_out, mut stray_comments, mut stray) =
        (Vec::new(), Vec::new(), BTreeMap::new(), Vec::new());
    for block in module.body.blocks() {
        let labels: Vec<&str> = block.labels.iter().map(|label| label.as_str()).collect();
        let before = found.len();
        match (block.ident.as_str(), &labels[..]) {
            ("resource" | "data" | "ephemeral", [_, _])
                if module.provider(&provider_reference(block)[0]) == BUILT_IN =>
            {
                left_out.push(block)
            }
            ("resource", [kind, name]) => found.push((format!("{kind}.{name}"), Referent::Member(block))),
            (keyword @ ("data" | "ephemeral"), [kind, name]) => {
                found.push((format!("{keyword}.{kind}.{name}"), Referent::Member(block)))
            }
            ("module", [name]) => found.push((format!("module.{name}"), Referent::Call(block))),
            ("variable", [name]) => found.push((format!("var.{name}"), Referent::Variable(block))),
            ("output", [name]) => found.push((format!("output.{name}"), Referent::Output(block))),
            ("provider", [name]) if !block.body.is_empty() => {
                let alias = attribute(block, "alias").and_then(Expression::as_str).map(|alias| format!(".{alias}"));
                found.push((format!("provider.{name}{}", alias.unwrap_or_default()), Referent::Provider(block)));
            }
            ("locals", []) => {
                stray.extend(comment(block.decor()));
                found.extend(
                    block
                        .body
                        .attributes()
                        .map(|local| (format!("local.{}", local.key.as_str()), Referent::Local(local))),
                );
            }
            ("terraform" | "provider", _) => stray.extend(comment(block.decor())),
            // The state is already as they say, or else the preview shows it.
            ("moved" | "import" | VALUES | ENVIRONMENT, _) => {}
            _ => left_out.push(block),
        }
        if let Some((next, _)) = found.get(before).filter(|_| !stray.is_empty()) {
            stray_comments.insert(next.clone(), std::mem::take(&mut stray));
        }
    }
    let written: Vec<String> = found.iter().map(|(address, _)| address.clone()).collect();
    let sources = BTreeMap::from_iter(found);
    Declarations { order: referred_first(written, &sources), sources, stray_comments, left_out }
}

/// With no recursion, since a chain of references may be as long as the module.
fn referred_first(written: Vec<String>, sources: &BTreeMap<String, Referent>) -> Vec<String> {
    let (variables, others): (Vec<String>, Vec<String>) =
        written.into_iter().partition(|address| address.starts_with("var."));
    let mut waiting: Vec<(String, bool)> =
        variables.into_iter().chain(others).rev().map(|address| (address, false)).collect();
    let (mut order, mut seen) = (Vec::new(), BTreeSet::new());
    while let Some((address, is_ready)) = waiting.pop() {
        if is_ready {
            order.push(address);
        } else if let Some(referent) = sources.get(&address).filter(|_| seen.insert(address.clone())) {
            waiting.push((address, true));
            waiting.extend(references(referent).into_iter().rev().map(|address| (address, false)));
        }
    }
    order
}

fn references(referent: &Referent) -> Vec<String> {
    struct Collector(Vec<String>);
    impl Visit for Collector {
        fn visit_expr(&mut self, expr: &Expression) {
            if expr.as_traversal().is_some() {
                let names = names(expr);
                let length = if names.first().is_some_and(|first| invoked_kind(first).is_some()) { 3 } else { 2 };
                self.0.extend(names.get(..length).map(|address| address.join(".")));
            }
            hcl_edit::visit::visit_expr(self, expr);
        }
    }
    let mut collector = Collector(Vec::new());
    match referent {
        Referent::Local(local) => collector.visit_expr(&local.value),
        Referent::Member(block) | Referent::Call(block) | Referent::Provider(block) | Referent::Output(block) => {
            collector.visit_body(&block.body)
        }
        Referent::Variable(_) | Referent::Foreign => {}
    }
    collector.0
}
