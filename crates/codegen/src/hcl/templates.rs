//! Strings with interpolations and directives, quoted or in heredocs.

use hcl_edit::Span;
use hcl_edit::template::{Directive, Element, HeredocTemplate, Template};

use super::expressions::normalized;
use super::loops::Item;
use super::{Lowered, Lowerer, whitespace};
use crate::program::{Builtin, Expr, Ty};

impl Lowerer<'_> {
    pub(super) fn quoted_template(&mut self, template: &Template, hint: Option<&Ty>) -> Lowered {
        // `"${x}"` is `x`, whatever its type.
        if let Some(Element::Interpolation(only)) = template.as_single_element() {
            return self.expression(&only.expr, hint);
        }
        let mut template = template.clone();
        whitespace::trim(&mut template, false);
        self.text(&template)
    }

    pub(super) fn heredoc(&mut self, heredoc: &HeredocTemplate) -> Lowered {
        // The parser has already dedented it in its own way, so it is read again as it was written.
        let written =
            heredoc.template.span().and_then(|span| self.source.get(span)).filter(|_| heredoc.indent().is_some());
        let Some((written, mut template)) =
            written.and_then(|text| Some((text, hcl_edit::parser::parse_template(text).ok()?)))
        else {
            let mut template = heredoc.template.clone();
            whitespace::trim(&mut template, false);
            return self.text(&template);
        };
        whitespace::trim(&mut template, true);
        let outer = std::mem::replace(&mut self.source, written);
        let text = self.text(&template);
        self.source = outer;
        text
    }

    fn text(&mut self, template: &Template) -> Lowered {
        let parts = template.iter().map(|element| match element {
            Element::Literal(text) => Ok(normalized(text)),
            Element::Interpolation(interpolation) => {
                let value = self.expression(&interpolation.expr, Some(&Ty::String))?;
                // Every language writes an integer into text as Terraform does.
                if value.ty == Ty::Int && self.program.is_dynamic { Ok(value) } else { self.coerce(value, &Ty::String) }
            }
            Element::Directive(directive) => self.nested(|this| this.directive(directive)),
        });
        parts.collect::<Lowered<Vec<_>>>().map(Expr::template)
    }

    fn directive(&mut self, directive: &Directive) -> Lowered {
        match directive {
            Directive::If(choice) => {
                let condition = self.typed(&choice.if_expr.cond_expr, &Ty::Bool)?;
                let no =
                    choice.else_expr.as_ref().map_or(Ok(Expr::text("")), |otherwise| self.text(&otherwise.template))?;
                Ok(Expr::conditional(condition, self.text(&choice.if_expr.template)?, no, Ty::String))
            }
            Directive::For(each) => {
                let each = &each.for_expr;
                let names = (each.key_var.as_ref().map(|key| key.as_str()), each.value_var.as_str());
                let pieces =
                    self.for_loop(&each.collection_expr, names, &mut |this| this.text(&each.template).map(Item::from))?;
                let pieces = self.coerce(pieces, &Ty::list(Ty::String))?;
                Ok(Expr::call(Builtin::Join, [pieces, Expr::text("")], Ty::String))
            }
        }
    }
}
