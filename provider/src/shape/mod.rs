//! The live schema and the mapping, joined into one tree that says how each value looks on both sides.

mod join;
mod names;

pub use join::Objects;
use mapping::{Field, Primitive};
use terraform::Value;

use crate::pulumi::{Properties, Property};

#[derive(Debug)]
pub enum Shape {
    /// `actual` is Terraform's type, and so never `Integer`; `shown` is the Pulumi schema's.
    Primitive {
        actual: Primitive,
        shown: Primitive,
    },
    Dynamic,
    /// Programs see a flat one as its only element.
    Sequence {
        element: Box<Shape>,
        is_set: bool,
        is_flat: bool,
    },
    Map(Box<Shape>),
    Object(Vec<Member>),
    /// Programs see it as an object.
    Tuple(Vec<Member>),
}

#[derive(Debug)]
pub struct Member {
    pub terraform: String,
    /// `None` if programs do not see it.
    pub field: Option<Field>,
    pub shape: Shape,
    pub form: Form,
    pub required: bool,
    /// Programs may set it.
    pub is_input: bool,
    pub computed: bool,
    pub is_secret: bool,
    pub write_only: bool,
    pub is_deprecated: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// Planned as a whole, whatever is inside.
    Attribute,
    /// An attribute whose objects have attributes of their own, each with its flags.
    Nested,
    /// Unlike an attribute, a collection of blocks is never null, and neither is a group.
    Block { min_items: usize, max_items: Option<usize>, is_group: bool },
}

impl Member {
    pub fn name(&self) -> Option<&str> {
        self.field.as_ref().map(|field| field.name.as_str())
    }

    pub fn is_auto_named(&self) -> bool {
        self.field.as_ref().is_some_and(|field| field.auto_name.is_some())
    }

    /// What Terraform sends when a configuration leaves this member out.
    pub fn unset(&self) -> Value {
        match (self.form, &self.shape) {
            (Form::Block { .. }, Shape::Sequence { .. }) => self.shape.sequence(Vec::new()),
            (Form::Block { .. }, Shape::Map(_)) => Value::Map([].into()),
            (Form::Block { is_group: true, .. }, shape) => shape.object(Self::unset),
            _ => Value::Null,
        }
    }
}

impl Shape {
    pub fn members(&self) -> &[Member] {
        match self {
            Self::Object(members) | Self::Tuple(members) => members,
            _ => &[],
        }
    }

    pub fn member(&self, terraform: &str) -> Option<&Member> {
        self.members().iter().find(|member| member.terraform == terraform)
    }

    pub fn member_named(&self, name: &str) -> Option<&Member> {
        self.members().iter().find(|member| member.name() == Some(name))
    }

    /// Each member with its part of `value`.
    pub fn parts<'a>(&'a self, value: &'a Value) -> impl Iterator<Item = (&'a Member, &'a Value)> {
        self.members().iter().enumerate().map(move |(index, member)| {
            (member, if matches!(self, Self::Tuple(_)) { value.item(index) } else { value.get(&member.terraform) })
        })
    }

    /// An object or tuple of this shape.
    pub fn object<'a>(&'a self, mut part: impl FnMut(&'a Member) -> Value) -> Value {
        match self {
            Self::Tuple(members) => Value::List(members.iter().map(part).collect()),
            _ => Value::Map(self.members().iter().map(|member| (member.terraform.clone(), part(member))).collect()),
        }
    }

    /// A list or set of this shape.
    pub fn sequence(&self, items: Vec<Value>) -> Value {
        if matches!(self, Self::Sequence { is_set: true, .. }) { Value::Set(items) } else { Value::List(items) }
    }

    /// Visits each member of the objects and blocks in `value`, innermost first. Plain attributes are not entered.
    pub fn each_member(&self, value: &mut Value, visit: &mut impl FnMut(&Member, &mut Value)) {
        match (self, value) {
            (Self::Sequence { element, .. }, Value::List(items) | Value::Set(items)) => {
                items.iter_mut().for_each(|item| element.each_member(item, visit));
            }
            (Self::Map(element), Value::Map(entries)) => {
                entries.values_mut().for_each(|value| element.each_member(value, visit));
            }
            (Self::Object(members), Value::Map(entries)) => {
                for member in members {
                    let Some(value) = entries.get_mut(&member.terraform) else { continue };
                    if member.form != Form::Attribute {
                        member.shape.each_member(value, visit);
                    }
                    visit(member, value);
                }
            }
            _ => {}
        }
    }

    /// Visits each object in a program's `values` with its members, outermost first.
    pub fn each_object(&self, values: &mut Property, visit: &mut impl FnMut(&[Member], &mut Properties)) {
        match (self, values) {
            (_, Property::Secret(inner)) => self.each_object(inner, visit),
            (Self::Sequence { element, .. }, Property::Array(items)) if !self.flattens_arrays() => {
                items.iter_mut().for_each(|item| element.each_object(item, visit));
            }
            (Self::Sequence { element, .. }, only) => element.each_object(only, visit),
            (Self::Map(element), Property::Object(entries)) => {
                entries.values_mut().for_each(|value| element.each_object(value, visit));
            }
            (Self::Object(members) | Self::Tuple(members), Property::Object(entries)) => {
                visit(members, entries);
                for member in members {
                    if let Some(value) = member.name().and_then(|name| entries.get_mut(name)) {
                        member.shape.each_object(value, visit);
                    }
                }
            }
            _ => {}
        }
    }

    /// Whether an array here is the one element. Elsewhere it is the elements, even if the sequence is
    /// flat, since stored values may be from before it was.
    pub fn flattens_arrays(&self) -> bool {
        matches!(self, Self::Sequence { element, is_flat: true, .. }
            if matches!(**element, Self::Sequence { .. } | Self::Dynamic))
    }
}
