//! One form for attributes, blocks, the fields of object types, and function parameters.

use std::borrow::Cow;

use terraform::schema::{Attribute, AttributeType, Block, Function, Members, Nesting, Type};

use crate::signs::numbers::NumberSigns;

/// The field that stands for a provider function's result.
pub const RETURN: &str = "return";

#[derive(Debug)]
pub struct SchemaField<'a> {
    pub terraform: Cow<'a, str>,
    /// The collections around the leaf, outermost first.
    pub layers: Vec<Layer>,
    pub leaf: Leaf<'a>,
    pub is_block: bool,
    pub at_most_one: bool,
    pub flags: Flags,
    /// The field of an object type, whose flags the export does not give.
    pub flags_are_guessed: bool,
    /// What its name and description show, if it is a number.
    pub signs: NumberSigns,
    pub description: &'a str,
    pub deprecation: Option<&'a str>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Layer {
    /// Or a set, which Pulumi does not tell apart.
    List,
    Map,
}

#[derive(Debug)]
pub enum Leaf<'a> {
    String,
    Bool,
    Number,
    Dynamic,
    /// Sorted by name.
    Object(Vec<SchemaField<'a>>),
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Flags {
    pub required: bool,
    pub optional: bool,
    pub computed: bool,
    pub sensitive: bool,
    pub write_only: bool,
}

impl Flags {
    pub fn is_input(self) -> bool {
        self.required || self.optional
    }
}

impl<'a> SchemaField<'a> {
    pub fn children(&self) -> &[Self] {
        match &self.leaf {
            Leaf::Object(fields) => fields,
            _ => &[],
        }
    }

    pub fn is_object(&self) -> bool {
        matches!(self.leaf, Leaf::Object(_))
    }

    pub fn is_list(&self) -> bool {
        self.layers.first() == Some(&Layer::List)
    }

    fn new(
        terraform: Cow<'a, str>,
        flags: Flags,
        description: &'a str,
        (layers, leaf): (Vec<Layer>, Leaf<'a>),
    ) -> Self {
        let signs = if matches!(leaf, Leaf::Number) {
            NumberSigns::of(&terraform, description)
        } else {
            NumberSigns::default()
        };
        let (is_block, at_most_one, flags_are_guessed, deprecation) = (false, false, false, None);
        Self {
            terraform,
            layers,
            leaf,
            is_block,
            at_most_one,
            flags,
            flags_are_guessed,
            signs,
            description,
            deprecation,
        }
    }
}

/// The dotted path by which overrides and the lock file know a field.
pub fn path(parent: &str, name: &str) -> String {
    let name = if name.contains(['.', '\\']) {
        name.replace('\\', "\\\\").replace('.', "\\.").into()
    } else {
        Cow::from(name)
    };
    let name = if name.is_empty() { "\\0" } else { &name };
    if parent.is_empty() { name.to_owned() } else { format!("{parent}.{name}") }
}

pub fn find<'f, 'a>(fields: &'f [SchemaField<'a>], name: &str) -> Option<&'f SchemaField<'a>> {
    fields.binary_search_by(|field| field.terraform.as_ref().cmp(name)).ok().map(|index| &fields[index])
}

pub fn of_block(block: &Block) -> Vec<SchemaField<'_>> {
    let blocks = block.blocks.iter().map(|(name, nested)| {
        let flags = Flags { required: nested.min_items > 0, optional: nested.min_items == 0, ..Flags::default() };
        let shape = (layers(nested.nesting), Leaf::Object(of_block(&nested.block)));
        SchemaField {
            is_block: true,
            at_most_one: nested.max_items == 1,
            deprecation: deprecation(nested.block.deprecated, &nested.block.deprecation_message),
            ..SchemaField::new(name.into(), flags, &nested.block.description, shape)
        }
    });
    let mut fields: Vec<SchemaField<'_>> = of_attributes(&block.attributes).chain(blocks).collect();
    fields.sort_by(|a, b| a.terraform.cmp(&b.terraform));
    fields
}

/// The parameters in order, then the result.
pub fn of_function(function: &Function) -> Vec<SchemaField<'_>> {
    let fixed = &function.parameters;
    let first_optional = fixed.iter().rposition(|parameter| !parameter.is_nullable).map_or(0, |last| last + 1);
    let mut fields: Vec<SchemaField<'_>> = Vec::new();
    for (index, parameter) in fixed.iter().chain(&function.variadic_parameter).enumerate() {
        let mut name = Cow::from(&parameter.name);
        while name.is_empty() || name == RETURN || fields.iter().any(|field| field.terraform == name) {
            name = format!("{}{}", if name.is_empty() { "arg" } else { &name }, index + 1).into();
        }
        let flags = Flags { required: index < first_optional, optional: index >= first_optional, ..Flags::default() };
        let mut field = SchemaField::new(name, flags, &parameter.description, shape(&parameter.ty, flags));
        if index == fixed.len() {
            field.layers.insert(0, Layer::List);
        }
        fields.push(field);
    }
    let flags = Flags { computed: true, ..Flags::default() };
    fields.push(SchemaField::new(RETURN.into(), flags, "", shape(&function.return_type, flags)));
    fields
}

/// Gives a data source what its export loses and the resource of the same name still shows.
pub fn borrow_facts(fields: &mut [SchemaField<'_>], resource: &[SchemaField<'_>]) {
    for field in fields {
        let Some(same) = find(resource, &field.terraform) else { continue };
        field.flags.sensitive |= field.flags_are_guessed && same.flags.sensitive;
        field.signs = field.signs.and(same.signs);
        if let Leaf::Object(children) = &mut field.leaf {
            borrow_facts(children, same.children());
        }
    }
}

pub fn deprecation(deprecated: bool, message: &str) -> Option<&str> {
    if message.is_empty() { deprecated.then_some("Deprecated") } else { Some(message) }
}

fn of_attributes(attributes: &Members<Attribute>) -> impl Iterator<Item = SchemaField<'_>> {
    attributes.iter().map(|(name, attribute)| of_attribute(name, attribute))
}

fn of_attribute<'a>(name: &'a str, attribute: &'a Attribute) -> SchemaField<'a> {
    let Attribute { required, optional, computed, sensitive, write_only, .. } = *attribute;
    let flags = Flags { required, optional: optional || !(required || computed), computed, sensitive, write_only };
    let shape = match &attribute.ty {
        AttributeType::Plain(ty) => shape(ty, flags),
        AttributeType::Nested(nested) => {
            (layers(nested.nesting), Leaf::Object(of_attributes(&nested.attributes).collect()))
        }
    };
    SchemaField {
        deprecation: deprecation(attribute.deprecated, &attribute.deprecation_message),
        ..SchemaField::new(name.into(), flags, &attribute.description, shape)
    }
}

fn layers(nesting: Nesting) -> Vec<Layer> {
    match nesting {
        Nesting::Single | Nesting::Group => Vec::new(),
        Nesting::List | Nesting::Set => vec![Layer::List],
        Nesting::Map => vec![Layer::Map],
    }
}

fn shape<'a>(mut ty: &'a Type, parent: Flags) -> (Vec<Layer>, Leaf<'a>) {
    let flags = Flags { optional: parent.is_input(), computed: !parent.is_input(), ..Flags::default() };
    let field = |name: Cow<'a, str>, ty: &'a Type| SchemaField {
        flags_are_guessed: true,
        ..SchemaField::new(name, flags, "", shape(ty, flags))
    };
    let mut layers = Vec::new();
    loop {
        let leaf = match ty {
            Type::List(element) | Type::Set(element) | Type::Map(element) => {
                layers.push(if matches!(ty, Type::Map(_)) { Layer::Map } else { Layer::List });
                ty = element;
                continue;
            }
            Type::String => Leaf::String,
            Type::Bool => Leaf::Bool,
            Type::Number => Leaf::Number,
            Type::Dynamic => Leaf::Dynamic,
            Type::Object(fields) => Leaf::Object(fields.iter().map(|(name, ty)| field(name.into(), ty)).collect()),
            Type::Tuple(elements) => {
                let mut fields: Vec<_> =
                    elements.iter().enumerate().map(|(index, ty)| field(format!("t{index}").into(), ty)).collect();
                fields.sort_by(|a, b| a.terraform.cmp(&b.terraform));
                Leaf::Object(fields)
            }
        };
        return (layers, leaf);
    }
}
