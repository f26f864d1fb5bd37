//! What the export says of a field. It tells upstream's faults from what the package leaves out.

use model::{MemberKind, Presence};
use terraform::schema::{Attribute, AttributeType, Block, NestedBlock, Nesting, Type};

use super::catalog::Catalog;
use crate::program::Ty;

#[derive(Clone, Copy)]
enum Node<'a> {
    Root(&'a Block),
    Block(&'a NestedBlock),
    Attribute(&'a Attribute),
    Field(&'a Type),
}

impl<'a> Node<'a> {
    fn child(self, name: &str) -> Option<Self> {
        match self {
            Self::Root(block) | Self::Block(NestedBlock { block, .. }) => {
                let attribute = block.attributes.get(name).map(|attribute| Self::Attribute(attribute));
                attribute.or_else(|| Some(Self::Block(block.blocks.get(name)?)))
            }
            Self::Attribute(attribute) => match &attribute.ty {
                AttributeType::Nested(nested) => Some(Self::Attribute(nested.attributes.get(name)?)),
                AttributeType::Plain(ty) => Self::Field(ty).child(name),
            },
            Self::Field(Type::List(element) | Type::Set(element) | Type::Map(element)) => {
                Self::Field(element).child(name)
            }
            Self::Field(Type::Object(fields)) => fields.get(name).map(Self::Field),
            Self::Field(_) => None,
        }
    }
}

/// A path is the keyword of a block, such as `resource` or `provider`, then the member's name, then names of fields.
impl Catalog<'_> {
    fn exported(&self, path: &[String]) -> Option<Node<'_>> {
        let [kind, member, fields @ ..] = path else { return None };
        let schema = match MemberKind::of_keyword(kind) {
            Some(kind) => self.schema?.of_kind(kind).get(member)?,
            None => &self.schema?.provider,
        };
        fields.iter().try_fold(Node::Root(&schema.block), |node, name| node.child(name))
    }

    pub fn exported_input(&self, path: &[String]) -> Option<Presence> {
        Some(match self.exported(path)? {
            Node::Attribute(attribute) if attribute.required => Presence::Required,
            Node::Attribute(attribute) if !attribute.optional => Presence::Absent,
            Node::Block(block) if block.min_items > 0 => Presence::Required,
            _ => Presence::Optional,
        })
    }

    /// Whether the export allows more than one value here.
    pub fn exported_many(&self, path: &[String]) -> bool {
        match self.exported(path) {
            Some(Node::Block(block)) => {
                block.max_items != 1 && !matches!(block.nesting, Nesting::Single | Nesting::Group)
            }
            _ => true,
        }
    }

    /// The Terraform name of the owner, and whether the export gives it this attribute.
    pub fn exported_output(&self, owner: &Ty, name: &str) -> (&str, bool) {
        let member = match owner {
            Ty::Resource(token) => {
                self.mapping.resources.get(token.as_str()).map(|it| (it.kind.keyword(), &it.terraform))
            }
            Ty::Invoke(token) | Ty::Result(token) => {
                self.mapping.data_sources.get(token.as_str()).map(|it| (it.kind.keyword(), &it.terraform))
            }
            _ => None,
        };
        let Some((kind, terraform)) = member else { return ("a nested object", false) };
        (
            terraform,
            self.schema.is_none() || self.exported(&[kind.to_owned(), terraform.clone(), name.to_owned()]).is_some(),
        )
    }
}
