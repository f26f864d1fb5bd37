//! Strings with interpolations and directives, quoted or in heredocs.

use hcl_edit::template::{Directive, Element, Strip, Template};

use super::loops::Item;
use super::{Lowered, Lowerer};
use crate::examples::program::{Builtin, Expr, Ty};

impl Lowerer<'_> {
    pub(super) fn template(&mut self, template: &Template, hint: Option<&Ty>) -> Lowered {
        match template.as_single_element() {
            // `"${x}"` is `x`, whatever its type.
            Some(Element::Interpolation(only)) => self.expression(&only.expr, hint),
            _ => self.text(template, false, false),
        }
    }

    /// The flags say whether a `~` just outside of the template strips the whitespace at that end.
    fn text(&mut self, template: &Template, strips_start: bool, strips_end: bool) -> Lowered {
        let elements: Vec<&Element> = template.iter().collect();
        let mut parts = Vec::new();
        for (at, element) in elements.iter().enumerate() {
            parts.push(match element {
                Element::Literal(text) => {
                    let mut text = text.as_str();
                    // Terraform reads a literal line by line, so a `~` reaches one line and no further.
                    if at.checked_sub(1).map_or(strips_start, |before| outer_strips(elements[before]).1) {
                        let line = text.split_inclusive('\n').next().unwrap_or_default();
                        text = &text[line.len() - line.trim_start().len()..];
                    }
                    if elements.get(at + 1).map_or(strips_end, |after| outer_strips(after).0) {
                        let line = text.split_inclusive('\n').next_back().unwrap_or_default();
                        text = &text[..text.len() - (line.len() - line.trim_end().len())];
                    }
                    Expr::text(text)
                }
                Element::Interpolation(interpolation) => self.typed(&interpolation.expr, &Ty::String)?,
                Element::Directive(directive) => self.nested(|this| this.directive(directive))?,
            });
        }
        Ok(Expr::template(parts))
    }

    fn directive(&mut self, directive: &Directive) -> Lowered {
        match directive {
            Directive::If(choice) => {
                let (start, end) = (&choice.if_expr, choice.endif_expr.strip);
                let condition = self.typed(&start.cond_expr, &Ty::Bool)?;
                let next = choice.else_expr.as_ref().map_or(end, |otherwise| otherwise.strip);
                let yes = self.between(start.strip, &start.template, next)?;
                let no = match &choice.else_expr {
                    Some(otherwise) => self.between(otherwise.strip, &otherwise.template, end)?,
                    None => Expr::text(""),
                };
                Ok(Expr::conditional(condition, yes, no, Ty::String))
            }
            Directive::For(each) => {
                let (start, end) = (&each.for_expr, each.endfor_expr.strip);
                let names = (start.key_var.as_ref().map(|key| key.as_str()), start.value_var.as_str());
                let pieces = self.for_loop(&start.collection_expr, names, &mut |this| {
                    this.between(start.strip, &start.template, end).map(Item::from)
                })?;
                let pieces = self.coerce(pieces, &Ty::list(Ty::String))?;
                Ok(Expr::call(Builtin::Join, [pieces, Expr::text("")], Ty::String))
            }
        }
    }

    fn between(&mut self, before: Strip, template: &Template, after: Strip) -> Lowered {
        self.text(template, before.strip_end(), after.strip_start())
    }
}

/// Whether an element strips the whitespace before it, and after it.
fn outer_strips(element: &Element) -> (bool, bool) {
    let (first, last) = match element {
        Element::Literal(_) => return (false, false),
        Element::Interpolation(interpolation) => (interpolation.strip, interpolation.strip),
        Element::Directive(directive) => match &**directive {
            Directive::If(choice) => (choice.if_expr.strip, choice.endif_expr.strip),
            Directive::For(each) => (each.for_expr.strip, each.endfor_expr.strip),
        },
    };
    (first.strip_start(), last.strip_end())
}
