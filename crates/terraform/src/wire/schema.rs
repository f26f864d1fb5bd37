//! A provider's live schema. It stays encoded until asked for: a program uses a few of its resource
//! types, and there may be thousands.

use std::collections::BTreeMap;

use base::{Context, Error, Result};
use mapping::MemberKind;
use prost::Message;
use prost::bytes::Bytes;
use rayon::prelude::*;

use super::{Protocol, proto};
use crate::deeper;
use crate::schema::{
    Attribute, AttributeType, Block, Function, Members, NestedBlock, NestedType, Nesting, Parameter, ProviderSchema,
    Schema, Type,
};

pub struct Schemas {
    protocol: Protocol,
    reply: proto::SchemaReply,
}

impl Schemas {
    pub fn new(protocol: Protocol, mut reply: proto::SchemaReply) -> Result<Self> {
        match super::diagnostics(std::mem::take(&mut reply.diagnostics)).iter().find(|found| found.is_error) {
            Some(error) => Err(Error::provider(format!("the Terraform provider gave no schema: {}", error.text()))),
            None => Ok(Self { protocol, reply }),
        }
    }

    pub fn plans_destroy(&self) -> bool {
        self.reply.abilities.is_some_and(|abilities| abilities.plans_destroy)
    }

    pub fn moves_state(&self) -> bool {
        self.reply.abilities.is_some_and(|abilities| abilities.moves_state)
    }

    pub fn has_provider_meta(&self) -> bool {
        self.reply.provider_meta.is_some()
    }

    /// For every kind but a function. The provider's settings have no name.
    pub fn member(&self, kind: MemberKind, name: &str) -> Result<Schema> {
        if kind.is_settings() {
            return self.schema(&self.reply.provider);
        }
        let mut encoded = find(self.encoded(kind), kind.noun(), name)?.clone();
        if kind == MemberKind::Action {
            encoded = message::<proto::ActionSchema>(&encoded)?.schema;
        }
        self.schema(&encoded).map_err(|error| error.at(name))
    }

    fn encoded(&self, kind: MemberKind) -> &BTreeMap<String, Bytes> {
        match kind {
            MemberKind::Provider | MemberKind::Config | MemberKind::Resource => &self.reply.resources,
            MemberKind::DataSource => &self.reply.data_sources,
            MemberKind::Function => &self.reply.functions,
            MemberKind::Ephemeral => &self.reply.ephemeral_resources,
            MemberKind::Action => &self.reply.actions,
            MemberKind::List => &self.reply.list_resources,
        }
    }

    pub fn function(&self, name: &str) -> Result<Function> {
        let function: proto::Function = message(find(&self.reply.functions, "function", name)?)?;
        Ok(Function {
            summary: function.summary,
            description: function.description,
            deprecation_message: function.deprecation_message,
            parameters: function.parameters.into_iter().map(parameter).collect::<Result<_>>()?,
            variadic_parameter: function.variadic.map(parameter).transpose()?,
            return_type: ty(&function.returned.unwrap_or_default().type_json)?,
        })
    }

    /// Without the identities, which come by a call of their own.
    pub fn decode_all(&self) -> Result<ProviderSchema> {
        fn each<T: Send>(
            encoded: &BTreeMap<String, Bytes>,
            decode: impl Fn(&str) -> Result<T> + Sync,
        ) -> Result<BTreeMap<String, T>> {
            encoded.par_iter().map(|(name, _)| Ok((name.clone(), decode(name)?))).collect()
        }
        let of_kind = |kind| each(self.encoded(kind), |name| self.member(kind, name));
        Ok(ProviderSchema {
            provider: self.member(MemberKind::Provider, "")?,
            resources: of_kind(MemberKind::Resource)?,
            data_sources: of_kind(MemberKind::DataSource)?,
            functions: each(&self.reply.functions, |name| self.function(name))?,
            ephemeral_resources: of_kind(MemberKind::Ephemeral)?,
            actions: of_kind(MemberKind::Action)?,
            list_resources: of_kind(MemberKind::List)?,
            identities: BTreeMap::new(),
        })
    }

    fn schema(&self, bytes: &Bytes) -> Result<Schema> {
        let schema: proto::Schema = message(bytes)?;
        Ok(Schema { version: schema.version, block: self.block(&schema.block, 0)? })
    }

    fn block(&self, bytes: &Bytes, depth: usize) -> Result<Block> {
        let depth = deeper(depth)?;
        let block: proto::Block = message(bytes)?;
        let nested = |nested: proto::NestedBlock| {
            let block = NestedBlock {
                nesting: nesting(nested.nesting)?,
                block: self.block(&nested.block, depth)?,
                min_items: nested.min_items.try_into().unwrap_or_default(),
                max_items: nested.max_items.try_into().unwrap_or_default(),
            };
            Ok((nested.name, Box::new(block)))
        };
        Ok(Block {
            attributes: self.attributes(&block.attributes, depth)?,
            blocks: block.blocks.into_iter().map(nested).collect::<Result<_>>()?,
            description: block.description,
            deprecated: block.deprecated,
            deprecation_message: block.deprecation_message,
        })
    }

    fn attributes(&self, encoded: &[Bytes], depth: usize) -> Result<Members<Attribute>> {
        encoded.iter().map(|bytes| self.attribute(bytes, depth)).collect()
    }

    fn attribute(&self, bytes: &Bytes, depth: usize) -> Result<(String, Box<Attribute>)> {
        let shared: proto::Attribute = message(bytes)?;
        let proto::AttributeIn6 { nested, write_only, deprecation_message } = match self.protocol {
            Protocol::Six => message(bytes)?,
            Protocol::Five => {
                let proto::AttributeIn5 { write_only, deprecation_message } = message(bytes)?;
                proto::AttributeIn6 { nested: None, write_only, deprecation_message }
            }
        };
        let ty = match nested {
            None => AttributeType::Plain(ty(&shared.type_json)?),
            Some(nested) => AttributeType::Nested(NestedType {
                nesting: nesting(nested.nesting)?,
                attributes: self.attributes(&nested.attributes, deeper(depth)?)?,
            }),
        };
        let proto::Attribute { name, description, required, optional, computed, sensitive, deprecated, .. } = shared;
        let attribute = Attribute {
            ty,
            required,
            optional,
            computed,
            sensitive,
            write_only,
            description,
            deprecated,
            deprecation_message,
        };
        Ok((name, Box::new(attribute)))
    }
}

fn find<'a>(all: &'a BTreeMap<String, Bytes>, kind: &str, name: &str) -> Result<&'a Bytes> {
    all.get(name).ok_or_else(|| {
        Error::provider(format!("the Terraform provider has no {kind} `{name}`"))
            .remedy("use the version of the Terraform provider that this package was generated from")
    })
}

fn message<T: Message + Default>(bytes: &Bytes) -> Result<T> {
    T::decode(bytes.clone()).context("the Terraform provider's schema is damaged")
}

fn parameter(parameter: proto::Parameter) -> Result<Parameter> {
    let proto::Parameter { name, type_json, nullable, description } = parameter;
    Ok(Parameter { name, ty: ty(&type_json)?, is_nullable: nullable, description })
}

fn ty(json: &[u8]) -> Result<Type> {
    serde_json::from_slice(json).context("the Terraform provider's schema has an invalid type")
}

fn nesting(number: i32) -> Result<Nesting> {
    Ok(match proto::Nesting::try_from(number) {
        Ok(proto::Nesting::Single) => Nesting::Single,
        Ok(proto::Nesting::List) => Nesting::List,
        Ok(proto::Nesting::Set) => Nesting::Set,
        Ok(proto::Nesting::Map) => Nesting::Map,
        Ok(proto::Nesting::Group) => Nesting::Group,
        Ok(proto::Nesting::Unstated) | Err(_) => {
            return Err(Error::provider(format!(
                "the Terraform provider's schema has the unknown nesting mode {number}"
            )));
        }
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use testing::{damage, seeded};

    use super::*;

    fn attribute(tail: &impl Message) -> Bytes {
        let shared = proto::Attribute { name: "a".into(), type_json: r#""string""#.into(), ..Default::default() };
        [shared.encode_to_vec(), tail.encode_to_vec()].concat().into()
    }

    fn block_with(attribute: Bytes) -> Vec<u8> {
        proto::Block { attributes: vec![attribute], ..Default::default() }.encode_to_vec()
    }

    fn nest(block: Vec<u8>) -> Vec<u8> {
        let nested = proto::NestedBlock { name: "b".into(), block: block.into(), nesting: 2, ..Default::default() };
        proto::Block { blocks: vec![nested], ..Default::default() }.encode_to_vec()
    }

    fn nested_attribute() -> Bytes {
        let inner = attribute(&proto::AttributeIn6 { write_only: true, ..Default::default() });
        let nested = Some(proto::NestedType { attributes: vec![inner], nesting: 3 });
        attribute(&proto::AttributeIn6 { nested, ..Default::default() })
    }

    fn decode(protocol: Protocol, block: Vec<u8>) -> Result<Block> {
        Schemas::new(protocol, proto::SchemaReply::default())?.block(&block.into(), 0)
    }

    #[test]
    fn field_ten_is_write_only_in_five_and_the_nested_type_in_six() {
        let five = block_with(attribute(&proto::AttributeIn5 { write_only: true, ..Default::default() }));
        assert!(decode(Protocol::Five, five).unwrap().attributes["a"].write_only);

        let six = decode(Protocol::Six, block_with(nested_attribute())).unwrap();
        let AttributeType::Nested(nested) = &six.attributes["a"].ty else { panic!("not nested") };
        assert!(nested.nesting == Nesting::Set && nested.attributes["a"].write_only && !six.attributes["a"].write_only);
    }

    #[test]
    fn endless_nesting_is_refused() {
        let block = (0..5000).fold(Vec::new(), |block, _| nest(block));
        assert!(decode(Protocol::Five, block).unwrap_err().message.contains("limit of 100 levels"));
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn fuzz_damaged_schemas(damage in damage(), six: bool) {
            let bytes = damage.to(nest(block_with(nested_attribute())));
            if let Ok(block) = decode(if six { Protocol::Six } else { Protocol::Five }, bytes) {
                prop_assert!(matches!(block.implied_type(), Type::Object(_)));
            }
        }
    }
}
