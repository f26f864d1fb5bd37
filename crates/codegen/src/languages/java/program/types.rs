//! Java's types, and the classes that a program imports.

use model::Token;

use super::builtins::{LIST, MAP, OUTPUT};
use super::{Java, call};
use crate::languages::java::names::{self, Form, quoted};
use crate::naming::{camel_case, upper_first};
use crate::print::phrase::Need;
use crate::print::{Printed, cannot_say, module_of};
use crate::program::Ty;

/// The classes that programs name without asking, which no import may hide.
const VISIBLE: &str = "App ArrayList Base64 Boolean ChronoUnit Collection Collections Collectors Context Double Duration \
    Either Exception Files Function GsonBuilder HexFormat IOException IllegalStateException Instant IntStream Integer List \
    Map Math MessageDigest Object Objects Output Path Pattern Pulumi Resource SafeVarargs SerializedName StandardCharsets Stream String \
    SuppressWarnings System TreeMap TypeShape URLEncoder UncheckedIOException";

impl Java<'_> {
    /// The class's short name, or its full one if that is taken.
    pub(super) fn import(&mut self, class: &str) -> String {
        let short = class.rsplit('.').next().unwrap_or_default();
        let is_taken = VISIBLE.split(' ').any(|it| it == short) || self.records.iter().any(|(_, it, _)| it == short);
        let is_ours = !is_taken && self.classes.entry(short.to_owned()).or_insert_with(|| class.to_owned()) == class;
        if is_ours { short } else { class }.to_owned()
    }

    pub(super) fn spell(&mut self, ty: &Ty) -> Printed<String> {
        Ok(match ty {
            Ty::String => "String".to_owned(),
            Ty::Bool => "Boolean".to_owned(),
            Ty::Int => "Integer".to_owned(),
            Ty::Number => "Double".to_owned(),
            Ty::Bytes => "byte[]".to_owned(),
            Ty::Any | Ty::Nothing => "Object".to_owned(),
            Ty::List(element) | Ty::Set(element) => {
                self.cx.need(LIST);
                format!("List<{}>", self.spell(element)?)
            }
            Ty::Map(element) => {
                self.cx.need(MAP);
                format!("Map<String, {}>", self.spell(element)?)
            }
            Ty::Record(fields) => self.record(ty, fields)?,
            Ty::Args(token) => self.class(token, self.form),
            Ty::Object(token) => self.class(token, Form::Output),
            Ty::Component(_) => return Err(cannot_say(ty)),
            Ty::Resource(token) => self.member_class(token, &names::resource(self.cx.package(token), token)),
            Ty::Result(token) => {
                self.member_class(token, &names::result_class(self.cx.package(token), &self.cx.sdk.outline, token))
            }
            Ty::Invoke(token) => {
                self.cx.need(OUTPUT);
                format!("Output<{}>", self.spell(&Ty::Result(token.clone()))?)
            }
        })
    }

    pub(super) fn class(&mut self, token: &Token, form: Form) -> String {
        self.import(&names::type_class(self.cx.package(token), token, form))
    }

    fn member_class(&mut self, token: &Token, class: &str) -> String {
        self.import(&format!("{}.{class}", names::java_package(self.cx.package(token), module_of(token))))
    }

    /// What tells the config reader a type.
    pub(super) fn shape(&mut self, ty: &Ty) -> Printed<String> {
        self.cx.need(Need::Import("com.pulumi.core.TypeShape"));
        let whole = self.spell(ty)?;
        Ok(match ty.element() {
            None => format!("TypeShape.of({whole}.class)"),
            Some(element) if element.element().is_none() => {
                let start = if ty.is_map() { "map(String.class, " } else { "list(" };
                format!("TypeShape.{start}{}.class)", self.spell(element)?)
            }
            Some(element) => {
                let start = if ty.is_map() { "Map.class).addParameter(String.class)" } else { "List.class)" };
                format!("TypeShape.<{whole}>builder({start}.addParameter({}).build()", self.shape(element)?)
            }
        })
    }

    /// What an absent value reads as.
    pub(super) fn absent(&mut self, ty: &Ty) -> &'static str {
        match ty {
            Ty::List(_) | Ty::Set(_) => {
                self.cx.need(LIST);
                "List.of()"
            }
            Ty::Map(_) => {
                self.cx.need(MAP);
                "Map.of()"
            }
            _ => "null",
        }
    }

    fn record(&mut self, ty: &Ty, fields: &[(String, Ty)]) -> Printed<String> {
        if let Some((_, name, _)) = self.records.iter().find(|(other, ..)| other == ty) {
            return Ok(name.clone());
        }
        let mut components = Vec::new();
        for (key, field) in fields {
            let name = record_field(fields, key);
            // Config is parsed by these names.
            let label = if name == *key { String::new() } else { format!("@SerializedName({}) ", quoted(key)) };
            if !label.is_empty() {
                self.cx.need(Need::Import("com.google.gson.annotations.SerializedName"));
            }
            components.push(format!("{label}{} {name}", self.spell(field)?));
        }
        let mut name = upper_first(&self.cx.names.fresh(&format!("{} entry", self.cx.subject), "type"));
        while self.classes.contains_key(&name) {
            name += "Record";
        }
        self.records.push((ty.clone(), name.clone(), call(&format!("record {name}"), &components) + " {}"));
        Ok(name)
    }
}

/// A name that neither another field nor every record has.
pub fn record_field(fields: &[(String, Ty)], name: &str) -> String {
    let spell = |name: &str| names::method(&camel_case(name));
    let earlier = fields.iter().take_while(|(other, _)| other != name).filter(|(other, _)| spell(other) == spell(name));
    spell(name) + &"_".repeat(earlier.count())
}
