//! The type under which a block's values are encoded.

use crate::schema::{Attribute, AttributeType, Block, Nesting, Type};

impl Block {
    /// The type of the values that fit it.
    pub fn implied_type(&self) -> Type {
        let attributes = self.attributes.iter().map(|(name, attribute)| (name.clone(), attribute.implied_type()));
        let blocks = self.blocks.iter().map(|(name, nested)| {
            let element = nested.block.implied_type();
            // The elements may then differ in type, which only a tuple or an object allows.
            let is_open = matches!(nested.nesting, Nesting::List | Nesting::Map) && element.has_dynamic();
            (name.clone(), if is_open { Type::Dynamic } else { nested.nesting.around(element) })
        });
        Type::Object(attributes.chain(blocks).collect())
    }
}

impl Attribute {
    fn implied_type(&self) -> Type {
        match &self.ty {
            AttributeType::Plain(ty) => ty.clone(),
            AttributeType::Nested(nested) => {
                let fields = nested.attributes.iter().map(|(name, field)| (name.clone(), field.implied_type()));
                nested.nesting.around(Type::Object(fields.collect()))
            }
        }
    }
}

impl Nesting {
    fn around(self, object: Type) -> Type {
        match self {
            Self::Single | Self::Group => object,
            Self::List => Type::List(Box::new(object)),
            Self::Set => Type::Set(Box::new(object)),
            Self::Map => Type::Map(Box::new(object)),
        }
    }
}

impl Type {
    fn has_dynamic(&self) -> bool {
        match self {
            Self::String | Self::Number | Self::Bool => false,
            Self::Dynamic => true,
            Self::List(element) | Self::Set(element) | Self::Map(element) => element.has_dynamic(),
            Self::Object(fields) => fields.values().any(Self::has_dynamic),
            Self::Tuple(elements) => elements.iter().any(Self::has_dynamic),
        }
    }
}
