//! Java's types. A generated class can have any name, such as `String` or `Output`, so all are written in full.

use std::fmt::{self, Display};

use model::{Package, Property, Type};

use crate::languages::java::names::{self, Form};
use crate::outline::accepted;
use crate::scalars::enum_base;

pub const OBJECT: &str = "java.lang.Object";
pub const STRING: &str = "java.lang.String";
pub const DOUBLE: &str = "java.lang.Double";
pub const LIST: &str = "java.util.List";
pub const MAP: &str = "java.util.Map";
pub const OPTIONAL: &str = "java.util.Optional";
pub const EITHER: &str = "com.pulumi.core.Either";
pub const OUTPUT: &str = "com.pulumi.core.Output";

#[derive(Clone)]
pub struct JavaType {
    pub class: String,
    pub parameters: Vec<JavaType>,
}

impl JavaType {
    pub fn named(class: impl Into<String>) -> Self {
        Self { class: class.into(), parameters: Vec::new() }
    }

    /// A resolved value, whose objects are of this form.
    pub fn of(package: &Package, ty: &Type, form: Form) -> Self {
        match ty {
            Type::String => Self::named(STRING),
            Type::Boolean => Self::named("java.lang.Boolean"),
            Type::Integer => Self::named("java.lang.Integer"),
            // The runtime has no `Long`, and cuts off what an `Integer` cannot hold.
            Type::LargeInteger | Type::Number => Self::named(DOUBLE),
            Type::Any => Self::named(OBJECT),
            Type::Array(element) => Self::of(package, element, form).inside(LIST),
            Type::Map(element) => Self::of(package, element, form).by_name(),
            Type::Named(token) => match enum_base(package, ty) {
                // Settings are read by a JSON parser that knows nothing of our enums.
                Some(base) if form == Form::Config => Self::of(package, base, form),
                _ => Self::named(names::type_class(package, token, form)),
            },
        }
    }

    /// What a program sets.
    pub fn of_input(package: &Package, property: &Property, form: Form) -> Self {
        let mut members: Vec<Self> = accepted(property).map(|ty| Self::of(package, ty, form)).collect();
        match members.len() {
            1 => members.remove(0),
            2 => Self { class: EITHER.to_owned(), parameters: members },
            _ => Self::named(OBJECT),
        }
    }

    #[must_use]
    pub fn inside(self, class: &str) -> Self {
        Self { class: class.to_owned(), parameters: vec![self] }
    }

    /// A map of it.
    #[must_use]
    pub fn by_name(self) -> Self {
        Self { class: MAP.to_owned(), parameters: vec![Self::named(STRING), self] }
    }

    /// The expression that tells the runtime this type, which generics would erase.
    pub fn shape(&self) -> String {
        if self.parameters.is_empty() {
            return format!("com.pulumi.core.TypeShape.of({}.class)", self.class);
        }
        let parameters: String = self.parameters.iter().map(|it| format!(".addParameter({})", it.shape())).collect();
        format!("com.pulumi.core.TypeShape.<{self}>builder({}.class){parameters}.build()", self.class)
    }

    /// The same for an annotation: the classes, and a tree of their positions.
    pub fn references(&self) -> (String, String) {
        let mut classes = Vec::new();
        let tree = self.tree(&mut classes);
        let tree = if self.parameters.is_empty() { format!("[{tree}]") } else { tree };
        (classes.iter().map(|class| format!("{class}.class")).collect::<Vec<_>>().join(", "), tree)
    }

    fn tree<'a>(&'a self, classes: &mut Vec<&'a str>) -> String {
        let position = classes.iter().position(|class| *class == self.class).unwrap_or_else(|| {
            classes.push(&self.class);
            classes.len() - 1
        });
        let parameters: String = self.parameters.iter().map(|it| format!(",{}", it.tree(classes))).collect();
        if parameters.is_empty() { position.to_string() } else { format!("[{position}{parameters}]") }
    }
}

impl Display for JavaType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.class)?;
        for (index, parameter) in self.parameters.iter().enumerate() {
            write!(f, "{}{parameter}", if index == 0 { "<" } else { ", " })?;
        }
        f.write_str(if self.parameters.is_empty() { "" } else { ">" })
    }
}
