//! The attributes and nested blocks of a body, checked against the package and the export.

use hcl_edit::Decorate;
use hcl_edit::structure::{Block, Body, Structure};
use model::{Presence, Shape, Side};

use super::catalog::Slot;
use super::comments::inner_comments;
use super::{Lowered, Lowerer, attribute, comment, contradiction, not_in_package, unsupported_construct, wrong_hcl};
use crate::program::{Argument, Builtin, Cause, Expr, ExprKind, Ty, lookup, required};

impl<'a> Lowerer<'a> {
    pub(super) fn arguments(&mut self, body: &Body, owner: &Ty, keywords: &[&str]) -> Lowered<Vec<Argument>> {
        let mut groups: Vec<(&str, Vec<&Structure>)> = Vec::new();
        for structure in body {
            let name = match structure {
                Structure::Attribute(attribute) => attribute.key.as_str(),
                Structure::Block(block) if block.has_ident("dynamic") && block.is_labeled() => block.labels[0].as_str(),
                Structure::Block(block) => block.ident.as_str(),
            };
            match groups.iter_mut().find(|(other, _)| *other == name) {
                _ if keywords.contains(&name) => {}
                Some((_, group)) => group.push(structure),
                None => groups.push((name, vec![structure])),
            }
        }
        let mut arguments = Vec::new();
        for (name, group) in groups {
            let is_top = self.path.len() == 2;
            let mut comment = match group[0] {
                Structure::Attribute(attribute) => {
                    [comment(attribute.decor()), comment(attribute.value.decor())].concat()
                }
                Structure::Block(block) => comment(block.decor()),
            };
            let mut argument = self.argument(owner, name, |this, ty, flatten| match group[..] {
                [Structure::Attribute(attribute)] => this.expression(&attribute.value, Some(ty)),
                _ => this.blocks(&group, ty, flatten),
            });
            if self.migration.is_some() {
                comment.extend(group[0].as_attribute().into_iter().flat_map(|it| inner_comments(&it.value)));
                if is_top {
                    argument = self.or_from_state(argument, owner, name, group[0], &mut comment);
                }
            }
            let argument = argument?;
            arguments.extend(argument.map(|argument| Argument { comment, ..argument }));
        }
        if self.migration.is_some() {
            return Ok(arguments);
        }
        if super::is_elided(body) {
            let package = self.catalog.package;
            for property in lookup::properties(package, owner).iter().filter(|property| required::is_required(property))
            {
                if arguments.iter().all(|argument| argument.name != property.name) {
                    arguments.push(required::argument(package, &mut self.program, property, "", 0, self.large));
                }
            }
        }
        self.check_required(owner, &arguments)?;
        Ok(arguments)
    }

    /// One input, unless it is null. `lower` is given the type that HCL sees, and whether programs
    /// see its only element instead.
    pub(super) fn argument(
        &mut self,
        owner: &Ty,
        name: &str,
        lower: impl FnOnce(&mut Self, &Ty, bool) -> Lowered,
    ) -> Lowered<Option<Argument>> {
        self.path.push(name.to_owned());
        let argument = self.input_slot(owner, name).and_then(|slot| {
            let ty = self.type_of(&slot.property.ty, Side::Input);
            let seen = if slot.flatten { Ty::list(ty.clone()) } else { ty.clone() };
            let mut value = self.nested(|this| lower(this, &seen, slot.flatten))?;
            if slot.flatten && (value.ty.is_sequence() || value.ty == Ty::Any) {
                value = self.only_element(value)?;
            }
            if value.is_null() {
                return Ok(None);
            }
            let value = self.as_input(value, &ty);
            let mut value = self.coerce(value, &ty)?;
            if slot.property.secret && self.migration.is_some() {
                value = self.out_of_the_code(value, &self.place());
            } else if slot.property.secret && self.path[0] == "provider" && value.as_text().is_some() {
                // An example must not teach people to put their credentials in the source.
                value = self.program.config(name, Ty::String, None, Vec::new(), true);
            }
            self.check_nulls(&value, slot.property.input == Presence::Optional)?;
            let value = self.enum_members(value, slot)?;
            Ok(Some(Argument { name: slot.property.name.clone(), value, comment: Vec::new() }))
        });
        self.path.pop();
        argument
    }

    fn input_slot(&self, owner: &Ty, name: &str) -> Lowered<Slot<'a>> {
        let slot = self.catalog.slot(owner, name).filter(|slot| slot.property.input != Presence::Absent);
        slot.ok_or_else(|| match self.catalog.exported_input(&self.path) {
            None => contradiction(format!("there is no {}", self.place())),
            Some(Presence::Absent) => contradiction(format!("{} is read-only", self.place())),
            Some(_) => not_in_package(format!("it has no input for {}", self.place())),
        })
    }

    pub(super) fn check_required(&mut self, owner: &Ty, arguments: &[Argument]) -> Lowered<()> {
        // Terraform has applied what is migrated, and a required value may have been null there too.
        if self.migration.is_some() {
            return Ok(());
        }
        let is_missing = |wire: &str| {
            let property = lookup::property(self.catalog.package, owner, wire);
            property.is_some_and(required::is_required) && !arguments.iter().any(|argument| argument.name == wire)
        };
        let mut fields = self.catalog.fields(owner).into_iter().flatten();
        let Some((name, _)) = fields.find(|(_, field)| is_missing(&field.name)) else { return Ok(()) };
        let path = [&self.path[..], std::slice::from_ref(name)].concat();
        let detail = format!("{}.{name} is required, and not set", self.place());
        Err(match self.catalog.exported_input(&path) {
            Some(Presence::Required) => contradiction(detail),
            _ => not_in_package(detail),
        })
    }

    pub(super) fn place(&self) -> String {
        self.path.get(1..).unwrap_or_default().join(".")
    }

    /// The element of a list of at most one, or null.
    pub(super) fn only_element(&mut self, list: Expr) -> Lowered {
        if self.program.is_dynamic
            && !matches!(list.kind, ExprKind::Null | ExprKind::List(_) | ExprKind::Conditional(..))
        {
            return Ok(self.one_at_run_time(list));
        }
        let list = if list.ty == Ty::Any { list.converted(Ty::list(Ty::Any)) } else { self.inlined(list) };
        let element = list.ty.element().cloned().unwrap_or(Ty::Any);
        match list.kind {
            ExprKind::Null => Ok(list),
            ExprKind::List(items) if items.len() > 1 => Err(self.too_many()),
            ExprKind::List(mut items) => Ok(items.pop().unwrap_or_else(Expr::null)),
            ExprKind::Conditional(condition, yes, no) => {
                Ok(Expr::conditional(*condition, self.only_element(*yes)?, self.only_element(*no)?, element))
            }
            _ => {
                let length = Expr::call(Builtin::Length, [list.clone()], Ty::Int);
                let has_one = Expr::binary(length, hcl_edit::expr::BinaryOperator::Greater, Expr::int(0), Ty::Bool);
                Ok(Expr::conditional(has_one, list.index(Expr::int(0)), Expr::null(), element))
            }
        }
    }

    fn too_many(&self) -> Cause {
        let detail = format!("{} takes one value, and is given several", self.place());
        if self.catalog.exported_many(&self.path) { not_in_package(detail) } else { contradiction(detail) }
    }

    fn blocks(&mut self, group: &[&Structure], ty: &Ty, flatten: bool) -> Lowered {
        let blocks: Option<Vec<&Block>> = group.iter().map(|structure| structure.as_block()).collect();
        let blocks = blocks.ok_or_else(|| wrong_hcl(format!("{} is set twice", self.place())))?;
        let element = ty.element().unwrap_or(ty);
        if !matches!(element, Ty::Args(_)) {
            return Err(contradiction(format!("{} is {ty}, not a block", self.place())));
        }
        if ty.is_map() {
            return self.labelled_blocks(&blocks, ty, element);
        }
        let is_single = flatten || !ty.is_sequence();
        let mut parts: Vec<Expr> = Vec::new();
        for block in blocks {
            let part = match block.has_ident("dynamic") && block.is_labeled() {
                true => self.dynamic(block, element, is_single)?,
                false => Expr::list(vec![self.object(&block.body, element)?], element.clone()),
            };
            match (parts.last_mut(), part.kind) {
                (Some(Expr { kind: ExprKind::List(items), .. }), ExprKind::List(more)) => items.extend(more),
                (_, kind) => parts.push(Expr { kind, ..part }),
            }
        }
        let mut parts: Vec<Expr> = parts.into_iter().map(|part| Expr::new(part.kind, part.ty)).collect();
        let all = if parts.len() == 1 {
            parts.remove(0)
        } else {
            Expr::call(Builtin::Concat, parts, Ty::list(element.clone()))
        };
        if ty.is_sequence() { Ok(all) } else { self.only_element(all) }
    }

    fn labelled_blocks(&mut self, blocks: &[&Block], ty: &Ty, element: &Ty) -> Lowered {
        let mut entries: Vec<(Expr, Expr)> = Vec::new();
        for block in blocks {
            let key = match &block.labels[..] {
                _ if block.has_ident("dynamic") => return Err(unsupported_construct("a dynamic block with labels")),
                [label] if entries.iter().all(|(key, _)| key.as_text() != Some(label.as_str())) => label.as_str(),
                _ => return Err(contradiction(format!("each {} needs a label of its own", self.place()))),
            };
            entries.push((Expr::text(key), self.object(&block.body, element)?));
        }
        Ok(Expr::new(ExprKind::Map(entries), ty.clone()))
    }

    fn object(&mut self, body: &Body, ty: &Ty) -> Lowered {
        Ok(Expr::new(ExprKind::Args(self.arguments(body, ty, &[])?), ty.clone()))
    }

    fn dynamic(&mut self, block: &Block, element: &Ty, is_single: bool) -> Lowered {
        let (Some(collection), Some(content)) = (attribute(block, "for_each"), block.body.get_blocks("content").next())
        else {
            return Err(wrong_hcl(format!("the dynamic block {} needs `for_each` and `content`", self.place())));
        };
        let iterator = attribute(block, "iterator").and_then(|name| name.as_variable());
        let iterator = iterator.map_or(block.labels[0].as_str(), |name| name.as_str());
        let over = self.expression(collection, self.guess(&Ty::list(Ty::String)))?;
        let blocks = self.comprehend(over, ["key", iterator], is_single, &mut |this, key, value| {
            this.bind(iterator, [("key", key), ("value", value)]);
            Ok(this.object(&content.body, element)?.into())
        })?;
        self.coerce(blocks, &Ty::list(element.clone()))
    }

    /// An input whose type is an enum takes only its members.
    fn enum_members(&self, value: Expr, slot: Slot) -> Lowered {
        let Some(token) = slot.property.ty.token().filter(|_| value.is_literal() || !self.program.is_dynamic) else {
            return Ok(value);
        };
        let Some(Shape::Enum(enumeration)) = self.catalog.package.types.get(token).map(|named| &named.shape) else {
            return Ok(value);
        };
        let is_it =
            |member: &serde_json::Value| member.as_str() == value.as_text() && member.as_f64() == value.as_number();
        match enumeration.values.iter().position(|member| is_it(&member.value)) {
            Some(at) => Ok(Expr::new(ExprKind::Enum(token.clone(), at), value.ty)),
            None => Err(not_in_package(format!("{} is an enum, and is not given one of its members", self.place()))),
        }
    }
}
