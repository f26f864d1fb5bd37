//! Builds a shape by following the live schema and looking each part up in the mapping.

use std::collections::BTreeMap;

use mapping::{Field, Fields, MemberKind, Primitive};
use terraform::additions;
use terraform::schema::{Attribute, AttributeType, Block, NestedBlock, Nesting, Type};

use super::{Form, Member, Shape};

/// Nested objects by Pulumi token.
pub type Objects = BTreeMap<String, Fields>;

/// How the members of one object are named.
#[derive(Clone, Copy)]
enum Names<'a> {
    Listed(&'a Fields),
    /// The mapping has no object here, so the value keeps Terraform's keys.
    Unchanged,
}

struct Join<'a>(&'a Objects);

impl Shape {
    pub fn of_block(block: &Block, fields: &Fields, objects: &Objects) -> Self {
        Join(objects).block(block, Names::Listed(fields))
    }

    /// As [`Shape::of_block`], but an `id` that the mapping leaves out is an output under its own name.
    pub fn of_resource(block: &Block, fields: &Fields, objects: &Objects) -> Self {
        let mut shape = Self::of_block(block, fields, objects);
        if shape.member_named("id").is_none()
            && let Self::Object(members) = &mut shape
            && let Some(id) = members.iter_mut().find(|member| member.terraform == "id" && member.field.is_none())
        {
            id.field = Some(Field { name: "id".into(), ..Field::default() });
        }
        shape
    }

    /// As [`Shape::of_resource`], with the attributes that the package adds for this kind.
    pub fn of_member(kind: MemberKind, mut block: Block, fields: &Fields, objects: &Objects) -> Self {
        block.attributes.extend(additions::of_kind(kind).attributes.clone());
        Self::of_resource(&block, fields, objects)
    }

    pub fn of_type(ty: &Type, field: &Field, objects: &Objects) -> Self {
        Join(objects).ty(ty, field, field.flatten)
    }
}

impl Join<'_> {
    fn names(&self, field: &Field) -> Names<'_> {
        field.object.as_ref().and_then(|token| self.0.get(token)).map_or(Names::Unchanged, Names::Listed)
    }

    fn block(&self, block: &Block, names: Names<'_>) -> Shape {
        let attributes = block.attributes.iter().map(|(name, attribute)| self.attribute(name, attribute, names));
        let blocks = block.blocks.iter().map(|(name, nested)| self.nested_block(name, nested, names));
        Shape::Object(attributes.chain(blocks).collect())
    }

    fn attribute(&self, name: &str, attribute: &Attribute, names: Names<'_>) -> Member {
        let member = member(name, names, |field| match &attribute.ty {
            AttributeType::Plain(ty) => self.ty(ty, field, field.flatten),
            AttributeType::Nested(nested) => {
                let names = self.names(field);
                let members = nested.attributes.iter().map(|(name, inner)| self.attribute(name, inner, names));
                around(Shape::Object(members.collect()), nested.nesting, field)
            }
        });
        Member {
            form: if matches!(attribute.ty, AttributeType::Plain(_)) { Form::Attribute } else { Form::Nested },
            required: attribute.required,
            is_input: member.is_input && (attribute.required || attribute.optional),
            computed: attribute.computed,
            is_secret: member.is_secret || attribute.sensitive || attribute.write_only,
            write_only: attribute.write_only,
            is_deprecated: attribute.deprecated,
            ..member
        }
    }

    fn nested_block(&self, name: &str, nested: &NestedBlock, names: Names<'_>) -> Member {
        let shape = |field: &Field| around(self.block(&nested.block, self.names(field)), nested.nesting, field);
        let form = Form::Block {
            min_items: nested.min_items as usize,
            max_items: Some(nested.max_items as usize).filter(|most| *most > 0),
            is_group: nested.nesting == Nesting::Group,
        };
        Member {
            form,
            required: nested.min_items > 0,
            is_deprecated: nested.block.deprecated,
            ..member(name, names, shape)
        }
    }

    fn ty(&self, ty: &Type, field: &Field, is_flat: bool) -> Shape {
        let primitive = |actual| Shape::Primitive { actual, shown: field.primitive.unwrap_or(actual) };
        let inside = |element| Box::new(self.ty(element, field, false));
        let part = |name: &str, ty| member(name, self.names(field), |field| self.ty(ty, field, field.flatten));
        match ty {
            Type::String => primitive(Primitive::String),
            Type::Number => primitive(Primitive::Number),
            Type::Bool => primitive(Primitive::Boolean),
            Type::Dynamic => Shape::Dynamic,
            Type::List(element) => Shape::Sequence { element: inside(element), is_set: false, is_flat },
            Type::Set(element) => Shape::Sequence { element: inside(element), is_set: true, is_flat },
            Type::Map(element) => Shape::Map(inside(element)),
            Type::Object(fields) => Shape::Object(fields.iter().map(|(name, ty)| part(name, ty)).collect()),
            Type::Tuple(types) => {
                Shape::Tuple(types.iter().enumerate().map(|(index, ty)| part(&format!("t{index}"), ty)).collect())
            }
        }
    }
}

/// An optional attribute.
fn member(name: &str, names: Names<'_>, shape: impl FnOnce(&Field) -> Shape) -> Member {
    let field = match names {
        Names::Listed(fields) => fields.get(name).cloned(),
        Names::Unchanged => Some(Field { name: name.to_owned(), ..Field::default() }),
    };
    Member {
        terraform: name.to_owned(),
        shape: shape(field.as_ref().unwrap_or(&Field::default())),
        form: Form::Attribute,
        required: false,
        is_input: field.is_some(),
        computed: false,
        is_secret: field.as_ref().is_some_and(|field| field.secret),
        write_only: false,
        is_deprecated: false,
        field,
    }
}

fn around(object: Shape, nesting: Nesting, field: &Field) -> Shape {
    match nesting {
        Nesting::Single | Nesting::Group => object,
        Nesting::Map => Shape::Map(Box::new(object)),
        Nesting::List | Nesting::Set => {
            Shape::Sequence { element: Box::new(object), is_set: nesting == Nesting::Set, is_flat: field.flatten }
        }
    }
}
