//! A program's inputs as the configuration that Terraform would send, with the checks that it would make.

use std::collections::BTreeSet;

use base::{Error, Result};
use mapping::Primitive;
use terraform::{Number, Step, Value};

use super::{GENERATED, Problem, write_only};
use crate::pulumi::Property;
use crate::shape::{Form, Member, Shape};

#[derive(Default)]
pub struct Converted {
    /// Sets are in the program's order.
    pub config: Value,
    /// Values of the wrong type. The configuration lacks them, and must not be used.
    pub mistyped: Vec<Problem>,
    /// Required inputs that are unset.
    pub missing: Vec<Problem>,
    /// Unknown or read-only keys, and wrong numbers of blocks.
    pub surplus: Vec<Problem>,
    path: Vec<Step>,
}

pub fn to_config(inputs: &Property, shape: &Shape) -> Converted {
    let mut converted = Converted::default();
    converted.config = converted.value(inputs, shape);
    converted
}

impl Converted {
    pub fn problems(&self) -> Vec<Problem> {
        [&self.mistyped[..], &self.missing, &self.surplus].concat()
    }

    /// For inputs that were checked before, perhaps by another plugin, which may have added keys of its own.
    pub fn usable(self) -> Result<Value> {
        self.mistyped.first().map_or(Ok(self.config), |problem| Err(Error::input(problem)))
    }

    fn problem(&self, reason: impl Into<String>) -> Problem {
        Problem { path: self.path.clone(), reason: reason.into() }
    }

    fn within<T>(&mut self, step: Step, convert: impl FnOnce(&mut Self) -> T) -> T {
        self.path.push(step);
        let result = convert(self);
        self.path.pop();
        result
    }

    fn value(&mut self, input: &Property, shape: &Shape) -> Value {
        let input = input.plain();
        match (input, shape) {
            (Property::Null, _) => Value::Null,
            (Property::Unknown, _) => Value::Unknown,
            _ if input.is_asset() => self.wrong_type("a plain value, such as a file's path or text", input),
            (_, Shape::Primitive { actual, .. }) => {
                primitive(input, *actual).unwrap_or_else(|| self.wrong_type(expected(*actual), input))
            }
            (_, Shape::Dynamic) => {
                let value = self.literal(input);
                Value::dynamic(value.literal_type(), value)
            }
            (Property::Array(items), Shape::Sequence { element, is_set, .. }) if !shape.flattens_arrays() => {
                let mut items = self.items(items, |this, item| this.value(item, element));
                if *is_set {
                    let mut seen = BTreeSet::new();
                    items.retain(|item| item.has_unknowns() || seen.insert(item.canonical()));
                }
                shape.sequence(items)
            }
            (_, Shape::Sequence { element, is_flat: true, .. }) => shape.sequence(vec![self.value(input, element)]),
            // Stored inputs may be from a release that flattened it.
            (Property::Object(_), Shape::Sequence { element, .. }) => {
                self.surplus.push(self.problem("expected an array, got an object"));
                shape.sequence(vec![self.value(input, element)])
            }
            (_, Shape::Sequence { .. }) => self.wrong_type("an array", input),
            (Property::Object(_), Shape::Map(element)) => self.map(input, |this, value| this.value(value, element)),
            (Property::Object(_), _) => self.object(input, shape),
            _ => self.wrong_type("an object", input),
        }
    }

    /// A value of open type, whose keys stay as they are.
    fn literal(&mut self, input: &Property) -> Value {
        let own_type = |actual| Shape::Primitive { actual, shown: actual };
        match input.plain() {
            Property::Array(items) => Value::List(self.items(items, Self::literal)),
            Property::Object(_) if !input.is_asset() => self.map(input, Self::literal),
            Property::Bool(flag) => Value::Bool(*flag),
            Property::Number(_) => self.value(input, &own_type(Primitive::Number)),
            _ => self.value(input, &own_type(Primitive::String)),
        }
    }

    fn items(&mut self, items: &[Property], convert: impl Fn(&mut Self, &Property) -> Value) -> Vec<Value> {
        let item = |(index, item)| self.within(Step::Index(index), |this| convert(this, item));
        items.iter().enumerate().map(item).collect()
    }

    fn map(&mut self, input: &Property, convert: impl Fn(&mut Self, &Property) -> Value) -> Value {
        let entries = input.entries().filter(|(key, value)| *key != GENERATED || !matches!(value, Property::Array(_)));
        let entry = |(key, value): (&String, _)| {
            (Value::normal_text(key), self.within(Step::Key(key.clone()), |this| convert(this, value)))
        };
        Value::Map(entries.map(entry).collect())
    }

    fn object(&mut self, input: &Property, shape: &Shape) -> Value {
        for (key, _) in input.public_entries().filter(|(_, value)| !value.is_null()) {
            let reason = match (shape.member_named(key), shape.member(key).and_then(Member::name)) {
                (Some(member), _) if member.is_input => continue,
                (Some(_), _) => "the provider computes this property, so it cannot be set".to_owned(),
                (None, Some(name)) => format!("there is no such property; did you mean `{name}`?"),
                (None, None) => "there is no such property".to_owned(),
            };
            let problem = self.within(Step::Key(key.clone()), |this| this.problem(reason));
            self.surplus.push(problem);
        }
        shape.object(|member| match member.name().filter(|_| member.is_input) {
            Some(name) => self.within(Step::Key(name.to_owned()), |this| this.member(input.get(name), member)),
            None => member.unset(),
        })
    }

    fn member(&mut self, input: &Property, member: &Member) -> Value {
        if write_only::is_placeholder(input) {
            return member.unset();
        }
        if input.is_null() {
            if member.required {
                self.missing.push(self.problem("this property is required"));
            }
            return member.unset();
        }
        let value = self.value(input, &member.shape);
        if let Form::Block { min_items, max_items, .. } = member.form {
            if value
                .items()
                .iter()
                .chain(value.keys().filter(|_| matches!(member.shape, Shape::Map(_))).map(|key| value.get(key)))
                .any(Value::is_null)
            {
                self.mistyped.push(self.problem("an element is null"));
            }
            // Unknown elements of a set may yet turn out to be equal.
            let may_shrink = matches!(value, Value::Set(_)) && value.has_unknowns();
            if let Value::List(items) | Value::Set(items) = &value {
                let count = items.len();
                if count < min_items {
                    self.surplus.push(self.problem(format!("has {count} elements, and needs at least {min_items}")));
                }
                if let Some(most) = max_items.filter(|most| count > *most && !may_shrink) {
                    self.surplus.push(self.problem(format!("has {count} elements, and takes at most {most}")));
                }
            }
        }
        value
    }

    fn wrong_type(&mut self, expected: &str, input: &Property) -> Value {
        let found = match input {
            Property::Bool(_) => "a boolean",
            Property::Number(number) if !number.is_finite() => "an infinity or a NaN",
            Property::Number(_) => "a number",
            Property::String(_) => "a string",
            Property::Array(_) => "an array",
            _ if input.is_asset() => "an asset or an archive",
            _ => "an object",
        };
        self.mistyped.push(self.problem(format!("expected {expected}, got {found}")));
        Value::Null
    }
}

fn expected(actual: Primitive) -> &'static str {
    match actual {
        Primitive::String => "a string",
        Primitive::Boolean => "a boolean",
        Primitive::Integer | Primitive::Number => "a number",
    }
}

/// Converts as Terraform does. A string is also the only way for a program to give a number above 2^53.
pub(super) fn primitive(input: &Property, actual: Primitive) -> Option<Value> {
    Some(match (input, actual) {
        (Property::String(text), Primitive::String) => Value::string(text),
        (Property::String(text), Primitive::Boolean) => match text.as_str() {
            "true" | "1" => Value::Bool(true),
            "false" | "0" => Value::Bool(false),
            _ => return None,
        },
        (Property::String(text), _) => Value::Number(Number::parse(text)?),
        (Property::Bool(flag), Primitive::Boolean) => Value::Bool(*flag),
        (Property::Bool(flag), Primitive::String) => Value::String(flag.to_string()),
        (Property::Number(number), Primitive::String) => Value::String(Number::meant_by(*number)?.to_string()),
        (Property::Number(number), Primitive::Integer | Primitive::Number) => Value::Number(Number::meant_by(*number)?),
        _ => return None,
    })
}
