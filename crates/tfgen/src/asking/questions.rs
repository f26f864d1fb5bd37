//! The fields that a provider can be asked about, and the configurations that ask.

use std::collections::BTreeMap;

use terraform::schema::{Attribute, AttributeType, Block, Members, NestedBlock, Nesting, Type};
use terraform::{Step, Value};

use crate::{fold, special, tree};

/// The one key of every map that we send.
const MAP_KEY: &str = "somekey0";
/// A list that needs more blocks than this is not filled.
const MOST_COPIES: u64 = 8;
/// Beyond this many questions, it pays to find the blocks that are copies of others.
const MANY: usize = 1000;

/// A number or a string that a configuration can set.
#[derive(Debug)]
pub struct Question<'a> {
    /// From the member down, with no indexes.
    pub names: Vec<&'a str>,
    pub is_number: bool,
    /// SDKv2 checks neither the kind nor the value of a map's elements.
    pub is_in_map: bool,
}

/// A field, and the value that is tried in it.
pub type Trial<'q> = (&'q Question<'q>, Value);

impl Question<'_> {
    /// As the lock file spells it.
    pub fn path(&self) -> String {
        self.names.iter().fold(String::new(), |parent, name| tree::path(&parent, name))
    }

    /// Whether a diagnostic's path leads to this field, or to something that holds it.
    pub fn is_under(&self, path: &[Step]) -> bool {
        let names = path.iter().filter_map(|step| match step {
            Step::Key(name) if name != MAP_KEY => Some(name),
            _ => None,
        });
        names.zip(&self.names).all(|(theirs, ours)| theirs == ours)
    }
}

/// Neighbours stay together, so that a part of the list needs few blocks.
pub fn of_member(block: &Block) -> Vec<Question<'_>> {
    let mut found = Vec::new();
    in_block(block, &mut Vec::new(), &mut found);
    found.retain(|question| !is_sdks_own(question.names[0], block) && (question.is_number || !question.is_in_map));
    if found.len() > MANY {
        leave_out_copies(block, &mut found);
    }
    found
}

/// By default a copy has the type of its original, so no answer about it would be used.
fn leave_out_copies(member: &Block, questions: &mut Vec<Question>) {
    let fields = tree::of_block(member);
    let copies = fold::copies(&fields);
    questions.retain(|question| !(1..question.names.len()).any(|depth| copies.contains(&question.names[..depth])));
}

/// SDKv2 adds these two to a schema, and refuses `id` in a configuration.
fn is_sdks_own(name: &str, member: &Block) -> bool {
    let is_added_id = |id: &Attribute| id.computed && id.ty == AttributeType::Plain(Type::String);
    name == "timeouts" || name == special::ID && member.attributes.get(name).is_some_and(|id| is_added_id(id))
}

fn is_settable(attribute: &Attribute) -> bool {
    attribute.required || attribute.optional
}

fn in_block<'a>(block: &'a Block, names: &mut Vec<&'a str>, found: &mut Vec<Question<'a>>) {
    in_attributes(&block.attributes, names, found);
    for (name, nested) in &block.blocks {
        names.push(name);
        in_block(&nested.block, names, found);
        names.pop();
    }
}

fn in_attributes<'a>(attributes: &'a Members<Attribute>, names: &mut Vec<&'a str>, found: &mut Vec<Question<'a>>) {
    for (name, attribute) in attributes.iter().filter(|(_, attribute)| is_settable(attribute)) {
        names.push(name);
        match &attribute.ty {
            AttributeType::Plain(ty) => in_type(ty, false, names, found),
            AttributeType::Nested(nested) => in_attributes(&nested.attributes, names, found),
        }
        names.pop();
    }
}

fn in_type<'a>(ty: &'a Type, is_in_map: bool, names: &mut Vec<&'a str>, found: &mut Vec<Question<'a>>) {
    match ty {
        Type::Number | Type::String => {
            found.push(Question { names: names.clone(), is_number: *ty == Type::Number, is_in_map })
        }
        Type::List(element) | Type::Set(element) => in_type(element, is_in_map, names, found),
        Type::Map(element) => in_type(element, true, names, found),
        Type::Object(fields) => {
            for (name, ty) in fields {
                names.push(name);
                in_type(ty, false, names, found);
                names.pop();
            }
        }
        Type::Bool | Type::Dynamic | Type::Tuple(_) => {}
    }
}

/// Sets these fields and no others. At the top the others are unknown, which meets every rule on what goes together.
/// Below it they are null, since SDKv2 does not look into a block that holds an unknown.
pub fn config(member: &Block, trials: &[Trial]) -> Value {
    let mut config = Filler { trials: trials.iter().collect(), depth: 0 }.block(member);
    let attributes = member.attributes.iter().filter(|(_, attribute)| is_settable(attribute));
    for name in attributes.map(|(name, _)| name).chain(member.blocks.keys()) {
        if !is_sdks_own(name, member) && trials.iter().all(|(question, _)| question.names[0] != name) {
            config.set(name, Value::Unknown);
        }
    }
    config
}

/// The trials that lie in one part of a configuration.
struct Filler<'t> {
    trials: Vec<&'t Trial<'t>>,
    depth: usize,
}

impl Filler<'_> {
    fn inside(&self, name: &str) -> Self {
        let trials = self.trials.iter().filter(|(question, _)| question.names.get(self.depth) == Some(&name));
        Self { trials: trials.copied().collect(), depth: self.depth + 1 }
    }

    fn block(&self, block: &Block) -> Value {
        let mut entries = self.attributes(&block.attributes);
        entries.extend(block.blocks.iter().map(|(name, nested)| (name.clone(), self.inside(name).blocks(nested))));
        Value::Map(entries)
    }

    fn blocks(&self, nested: &NestedBlock) -> Value {
        let copies = match nested.nesting {
            Nesting::Group => 1,
            _ if self.trials.is_empty() => 0,
            Nesting::List => nested.min_items.clamp(1, MOST_COPIES),
            _ => 1,
        };
        nest(nested.nesting, (0..copies).map(|_| self.block(&nested.block)).collect())
    }

    fn attributes(&self, attributes: &Members<Attribute>) -> BTreeMap<String, Value> {
        let value = |inner: Self, attribute: &Attribute| match &attribute.ty {
            _ if inner.trials.is_empty() => Value::Null,
            AttributeType::Plain(ty) => inner.plain(ty),
            AttributeType::Nested(nested) => {
                nest(nested.nesting, vec![Value::Map(inner.attributes(&nested.attributes))])
            }
        };
        attributes.iter().map(|(name, attribute)| (name.clone(), value(self.inside(name), attribute))).collect()
    }

    fn plain(&self, ty: &Type) -> Value {
        let Some((_, value)) = self.trials.first() else { return Value::Null };
        match ty {
            Type::List(element) => nest(Nesting::List, vec![self.plain(element)]),
            Type::Set(element) => nest(Nesting::Set, vec![self.plain(element)]),
            Type::Map(element) => nest(Nesting::Map, vec![self.plain(element)]),
            Type::Object(fields) => {
                Value::Map(fields.iter().map(|(name, ty)| (name.clone(), self.inside(name).plain(ty))).collect())
            }
            _ => value.clone(),
        }
    }
}

fn nest(nesting: Nesting, mut elements: Vec<Value>) -> Value {
    match nesting {
        Nesting::Single | Nesting::Group => elements.pop().unwrap_or_default(),
        Nesting::List => Value::List(elements),
        Nesting::Set => Value::Set(elements),
        Nesting::Map => Value::Map(elements.into_iter().map(|element| (MAP_KEY.to_owned(), element)).collect()),
    }
}
