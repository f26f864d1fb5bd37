//! What the state holds, for whatever cannot be converted.

use std::collections::{BTreeMap, BTreeSet};

use hcl_edit::Span;
use hcl_edit::structure::{Block, Structure};
use model::{Side, Token};
use serde_json::Value;

use super::{Address, Layout, NoteKind, StackSetting};
use crate::hcl::catalog::Slot;
use crate::hcl::{Lowered, Lowerer, attribute, unsupported_construct};
use crate::program::{Argument, Cause, Expr, ExprKind, Repeat, Ty, lookup};

/// A secret that is shorter is likely a common word too.
const SHORTEST_SECRET: usize = 6;

/// A value of the state.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Held {
    pub value: Value,
    pub is_secret: bool,
}

/// The state, as the lowering asks for it.
pub struct Records<'a> {
    layout: &'a Layout<'a>,
    /// By the module's folder and the block's address.
    blocks: BTreeMap<(&'a str, String), Instances>,
    outputs: BTreeMap<String, Held>,
    secrets: BTreeSet<String>,
}

#[derive(Default)]
struct Instances {
    /// By the logical name of the module's instance.
    keys: BTreeMap<String, BTreeSet<String>>,
    /// By logical name, and then by the input's wire name.
    inputs: BTreeMap<String, BTreeMap<String, Held>>,
}

impl<'a> Records<'a> {
    /// With the root's outputs, by their Terraform names.
    pub fn new(layout: &'a Layout<'a>, outputs: BTreeMap<String, Held>) -> Self {
        Self { layout, blocks: BTreeMap::new(), outputs, secrets: BTreeSet::new() }
    }

    /// `inputs` have Pulumi's names.
    pub fn add(&mut self, address: &Address, inputs: BTreeMap<String, Held>) {
        let calls = address.modules.iter().map(|step| (format!("module.{}", step.name), step));
        for (depth, (block, step)) in calls.chain([(address.block(), &address.step)]).enumerate() {
            let Some(module) = self.layout.module(&address.modules[..depth]) else { return };
            let instances = self.blocks.entry((&module.folder, block)).or_default();
            instances
                .keys
                .entry(self.layout.joined(address.modules[..depth].iter()))
                .or_default()
                .extend(step.key.clone());
            if depth == address.modules.len() {
                instances.inputs.insert(self.layout.name(address), inputs);
                return;
            }
        }
    }

    /// Text that is to be kept out of the code and of plain config, wherever else it turns up.
    pub fn add_secrets(&mut self, texts: impl IntoIterator<Item = String>) {
        self.secrets
            .extend(texts.into_iter().map(|text| text.trim().to_owned()).filter(|text| text.len() >= SHORTEST_SECRET));
    }

    pub(super) fn is_secret(&self, text: &str) -> bool {
        self.secrets.contains(text.trim())
    }

    pub(crate) fn shows_secret(&self, text: &str) -> bool {
        text.contains("PRIVATE KEY") || self.secrets.iter().any(|secret| text.contains(secret))
    }

    pub(super) fn holds_secret(&self, value: &Value) -> bool {
        match value {
            Value::String(text) => self.shows_secret(text),
            Value::Array(items) => items.iter().any(|item| self.holds_secret(item)),
            Value::Object(members) => members.values().any(|member| self.holds_secret(member)),
            _ => false,
        }
    }
}

impl<'a> Lowerer<'a> {
    /// An argument of a resource that could not be converted gets its value from the state. A provider's is left out.
    pub(in crate::hcl) fn or_from_state(
        &mut self,
        lowered: Lowered<Option<Argument>>,
        owner: &Ty,
        name: &str,
        written: &Structure,
        comment: &mut Vec<String>,
    ) -> Lowered<Option<Argument>> {
        let printable =
            lowered.and_then(|argument| argument.map(|it| Ok(it.with(self.printable(it.value.clone())?))).transpose());
        let cause = match printable {
            Err(cause) if matches!(owner, Ty::Resource(_)) => cause,
            other => return other,
        };
        let (address, slot) = (self.migrating().address.clone(), self.catalog.slot(owner, name));
        let (Some(slot), false) = (slot, address.starts_with("provider.")) else {
            self.note(NoteKind::LeftOut, written, format!("`{name}` of {address} ({cause})"));
            return Ok(None);
        };
        // The state never had it, and a null in its place could clear a password.
        if self.may_set_write_only(slot, &mut BTreeSet::new()) {
            return Err(cause);
        }
        let wire = &slot.property.name;
        let inputs = self.instances().into_iter().flat_map(|instances| &instances.inputs);
        let held = inputs
            .map(|(instance, inputs)| (instance.clone(), inputs.get(wire).cloned().unwrap_or_default()))
            .collect();
        comment.push(self.mark(written, &format!("`{name}` of {address}"), &cause));
        let (ty, instance) = (self.type_of(&slot.property.ty, Side::Input), self.migrating().instance.clone());
        let value = self.held_by(&instance, held, &ty, &format!("{address} {name}"))?;
        Ok(Some(Argument { name: wire.clone(), value, comment: Vec::new() }))
    }

    /// Whether it is write-only, or has such a part that the module names anywhere.
    fn may_set_write_only(&self, slot: Slot<'a>, seen: &mut BTreeSet<&'a Token>) -> bool {
        let Some(token) = slot.property.ty.token().filter(|token| !slot.property.write_only && seen.insert(token))
        else {
            return slot.property.write_only;
        };
        let owner = Ty::Args(token.clone());
        let names = self.catalog.fields(&owner).into_iter().flat_map(|fields| fields.keys());
        let named = names.filter(|name| self.migrating().module.text.contains(name.as_str()));
        named.filter_map(|name| self.catalog.slot(&owner, name)).any(|part| self.may_set_write_only(part, seen))
    }

    /// The instances that the state holds, where `count` or `for_each` cannot be known in time.
    pub(in crate::hcl) fn repeat_or_from_state(
        &mut self,
        block: &Block,
        comment: &mut Vec<String>,
    ) -> Lowered<(Repeat, Option<Expr>)> {
        let cause = match self.repeat(block) {
            Err(cause) if self.migration.is_some() => cause,
            other => return other,
        };
        let Some(written) = ["count", "for_each"].into_iter().find_map(|name| block.body.get_attribute(name)) else {
            return Err(cause);
        };
        let what = format!("`{}` of {}", written.key.as_str(), self.migrating().address);
        comment.push(self.mark(written, &what, &cause));
        let is_counted = written.has_key("count");
        let as_value =
            |keys: &BTreeSet<String>| if is_counted { keys.len().into() } else { keys.iter().cloned().collect() };
        let keys = self.instances().into_iter().flat_map(|instances| &instances.keys);
        let mut held: BTreeMap<String, Value> = keys.map(|(module, keys)| (module.clone(), as_value(keys))).collect();
        let (ty, none) = (if is_counted { Ty::Int } else { Ty::Set(Box::new(Ty::String)) }, as_value(&BTreeSet::new()));
        let own = match self.migrating().own_name {
            None => self.literal(&held.remove("").unwrap_or(none), &ty)?,
            Some(own_name) => {
                let table = self.literal(&held.into_iter().collect(), &Ty::map(ty.clone()))?;
                Expr::library("lookup", [table, self.program.refer(own_name), self.literal(&none, &ty)?], ty.clone())
            }
        };
        if is_counted {
            return Ok(self.counted(own));
        }
        let collection = attribute(block, "for_each").and_then(|it| self.typed(it, &Ty::Any).ok());
        let (repeat, key) = self.for_each(own.with_type(ty))?;
        let key = key.unwrap_or_else(Expr::null);
        match collection {
            Some(set) if set.ty.is_sequence() => {}
            Some(map) if self.program.is_dynamic => {
                let map = if map.ty.is_map() { map } else { Expr::library("instances", [map], Ty::map(Ty::Any)) };
                self.bind("each", [("key", key.clone()), ("value", map.index(key.clone()))]);
            }
            _ => self.bind("each", [("key", key.clone())]),
        }
        Ok((repeat, Some(key)))
    }

    /// For an output of the root.
    pub(super) fn output_from_state(&mut self, block: &Block, cause: &Cause, comment: &mut Vec<String>) -> Lowered {
        let name = block.labels[0].as_str();
        let held = self.migrating().round.job.records.outputs.get(name).ok_or_else(|| cause.clone())?;
        comment.push(self.mark(block, &format!("output.{name}"), cause));
        self.held_by(&Expr::null(), BTreeMap::from([(String::new(), held.clone())]), &Ty::Any, name)
    }

    fn instances(&self) -> Option<&'a Instances> {
        let state = self.migrating();
        state.round.job.records.blocks.get(&(state.module.folder.as_str(), state.address.clone()))
    }

    /// Lists the place, and gives the comment for it.
    fn mark(&self, item: &dyn Span, what: &str, cause: &Cause) -> String {
        self.note(NoteKind::FromState, item, format!("{what} ({cause})"));
        let line = format!("FROM STATE: {} was not converted ({cause}).", self.migrating().module.place(item));
        line.replace(char::is_control, " ")
    }

    /// One value if all instances agree, and otherwise a table by their names. A secret is read from the stack's config.
    fn held_by(&mut self, instance: &Expr, held: BTreeMap<String, Held>, ty: &Ty, subject: &str) -> Lowered {
        let records = self.migrating().round.job.records;
        let is_secret = held.values().any(|it| it.is_secret || records.holds_secret(&it.value));
        let first = held.values().next().map(|it| it.value.clone()).unwrap_or_default();
        let is_table = held.values().any(|it| it.value != first);
        let (value, whole) = match is_table {
            true => (held.into_iter().map(|(name, it)| (name, it.value)).collect(), Ty::map(ty.clone())),
            false => (first, ty.clone()),
        };
        let all = match value {
            Value::String(text) if is_secret => {
                self.stack_setting(subject, Ty::String, StackSetting { text, is_secret })
            }
            value if is_secret && !value.is_null() && !self.program.is_dynamic => {
                return Err(unsupported_construct("a secret from the state that is not one string"));
            }
            value if is_secret && !value.is_null() => {
                let ty = if is_table { Ty::map(Ty::Any) } else { Ty::Any };
                self.stack_setting(subject, ty, StackSetting { text: value.to_string(), is_secret })
            }
            value => self.literal(&value, &whole)?,
        };
        Ok(if is_table { all.index(instance.clone()) } else { all })
    }

    /// Objects of the package have Pulumi's names.
    fn literal(&mut self, value: &Value, ty: &Ty) -> Lowered {
        let element = ty.element().unwrap_or(&Ty::Any);
        self.nested(|this| {
            Ok(match value {
                Value::Null => Expr::null(),
                Value::Bool(flag) => Expr::bool(*flag),
                Value::Number(number) if ty.is_number() => {
                    Expr::number(number.as_f64().unwrap_or_default()).with_type(ty.clone())
                }
                Value::Number(number) => Expr::number(number.as_f64().unwrap_or_default()),
                Value::String(text) => Expr::text(text),
                Value::Array(items) => Expr::list(
                    items.iter().map(|item| this.literal(item, element)).collect::<Lowered<_>>()?,
                    element.clone(),
                ),
                Value::Object(members) if matches!(ty, Ty::Args(_)) => {
                    let mut arguments = Vec::new();
                    for property in lookup::properties(this.catalog.package, ty) {
                        let Some(member) = members.get(&property.name).filter(|member| !member.is_null()) else {
                            continue;
                        };
                        let value = this.literal(member, &this.type_of(&property.ty, Side::Input))?;
                        arguments.push(Argument { name: property.name.clone(), value, comment: Vec::new() });
                    }
                    Expr::new(ExprKind::Args(arguments), ty.clone())
                }
                Value::Object(members) => {
                    let entries =
                        members.iter().map(|(key, member)| Ok((Expr::text(key), this.literal(member, element)?)));
                    Expr::new(ExprKind::Map(entries.collect::<Lowered<_>>()?), Ty::map(element.clone()))
                }
            })
        })
    }
}
