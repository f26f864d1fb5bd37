//! Parses an example, and finds what it declares.

use std::collections::BTreeMap;

use hcl_edit::expr::Expression;
use hcl_edit::parser::parse_body;
use hcl_edit::structure::{Attribute, Body, Structure};

use super::catalog::Catalog;
use super::comments::is_ellipsis;
use super::{Lowered, Referent, attribute, unsupported_construct, wrong_hcl};
use crate::program::Cause;

/// Also gives the text that was parsed.
pub fn parse(hcl: &str) -> Lowered<(String, Body)> {
    let parse = |text: String| parse_body(&text).map(|body| (text, body));
    // Authors write a line of dots where they leave something out.
    let commented = || hcl.lines().flat_map(|line| [if is_ellipsis(line) { "# ..." } else { line }, "\n"]).collect();
    parse(hcl.to_owned()).or_else(|_| parse(commented())).map_err(|error| match error.message() {
        limit if limit.contains(" depth") => Cause::too_large(),
        message => Cause::invalid("not HCL", format!("line {}: {message}", error.location().line())),
    })
}

/// The addresses in the order written, and what each names.
pub fn index<'a>(catalog: &Catalog, body: &'a Body) -> Lowered<(Vec<String>, BTreeMap<String, Referent<'a>>)> {
    let (mut found, mut unsupported, mut stray) = (Vec::new(), None, None);
    for structure in body {
        let block = match structure {
            Structure::Block(block) => block,
            Structure::Attribute(attribute) => {
                stray.get_or_insert(attribute.key.as_str());
                continue;
            }
        };
        let labels: Vec<&str> = block.labels.iter().map(|label| label.as_str()).collect();
        let member = |ty: &str| if catalog.owns_member(ty) { Referent::Member(block) } else { Referent::Foreign };
        match (block.ident.as_str(), &labels[..]) {
            ("resource", [ty, name]) => found.push((format!("{ty}.{name}"), member(ty))),
            (keyword @ ("data" | "ephemeral"), [ty, name]) => {
                found.push((format!("{keyword}.{ty}.{name}"), member(ty)))
            }
            ("module", [name]) => found.push((format!("module.{name}"), Referent::Foreign)),
            ("variable", [name]) => found.push((format!("var.{name}"), Referent::Variable(block))),
            ("output", [name]) => found.push((format!("output.{name}"), Referent::Output(block))),
            ("locals", []) => {
                let local = |local: &'a Attribute| (format!("local.{}", local.key.as_str()), Referent::Local(local));
                found.extend(block.body.attributes().map(local));
            }
            ("provider", [name]) if !block.body.is_empty() => {
                let alias = attribute(block, "alias").and_then(Expression::as_str);
                let address = format!("provider.{name}{}", alias.map(|alias| format!(".{alias}")).unwrap_or_default());
                found.push((
                    address,
                    if catalog.is_provider(name) { Referent::Provider(block) } else { Referent::Foreign },
                ));
            }
            ("terraform" | "provider" | "moved", _) => {}
            ("action" | "list" | "import" | "removed" | "check", _) => {
                unsupported.get_or_insert(block.ident.as_str());
            }
            (other, _) => {
                stray.get_or_insert(other);
            }
        }
    }
    let is_ours =
        |source: &Referent| matches!(source, Referent::Member(_) | Referent::Provider(_) | Referent::Output(_));
    let declares = found.iter().any(|(_, source)| is_ours(source));
    match (stray, unsupported) {
        (Some(name), _) if declares => return Err(wrong_hcl(format!("`{name}` cannot stand at the top level"))),
        (Some(name), _) => {
            return Err(Cause::invalid("declares nothing", format!("a fragment that starts at `{name}`")));
        }
        (_, Some(kind)) => return Err(unsupported_construct(format!("`{kind}` blocks"))),
        _ if found.is_empty() => return Err(Cause::invalid("declares nothing", "it has no block")),
        _ if !declares => return Err(Cause::invalid("declares nothing", "nothing in it belongs to this provider")),
        _ => {}
    }
    let order = found.iter().map(|(address, _)| address.clone()).collect();
    let mut sources = BTreeMap::new();
    for (address, source) in found {
        if sources.insert(address.clone(), source).is_some() {
            return Err(wrong_hcl(format!("{address} is declared twice")));
        }
    }
    Ok((order, sources))
}
