//! One C# file in the making, and how it spells types.
//!
//! A generated class can have any name, such as `Config` or `Alias`, so the runtime's types are written from
//! `global::`. Generic ones need not be: only a type with as many parameters could hide them.

use base::Result;
use model::{Presence, Property, ROOT_MODULE, Token, Type};
use serde::Serialize;

use crate::languages::dotnet::names;
use crate::languages::dotnet::names::Form;
use crate::outline::accepted;
use crate::scalars::{enum_base, relaxed_enum};
use crate::sdk::{Job, NOTICE};

pub struct CsharpFile<'a> {
    pub job: &'a Job<'a>,
    module: &'a str,
    /// The support class, from `global::`.
    pub utilities: String,
    sections: Vec<Section>,
}

#[derive(Serialize)]
struct Section {
    namespace: String,
    classes: Vec<String>,
}

#[derive(Serialize)]
struct FileView<'a> {
    notice: &'a str,
    sections: &'a [Section],
}

impl<'a> CsharpFile<'a> {
    pub fn new(job: &'a Job, module: &'a str) -> Self {
        let utilities = format!("global::{}.Utilities", names::namespace(job.package, ROOT_MODULE));
        Self { job, module, utilities, sections: Vec::new() }
    }

    /// Adds a class to the module's namespace, or to its `Inputs` or `Outputs`.
    pub fn add(&mut self, container: Option<&str>, template: &str, view: &impl Serialize) -> Result<()> {
        let mut namespace = names::namespace(self.job.package, self.module);
        namespace.extend(container.into_iter().flat_map(|container| [".", container]));
        self.add_to(namespace, template, view)
    }

    pub fn add_to(&mut self, namespace: String, template: &str, view: &impl Serialize) -> Result<()> {
        let class = self.job.templates.render(template, view)?;
        match self.sections.iter_mut().find(|section| section.namespace == namespace) {
            Some(section) => section.classes.push(class),
            None => self.sections.push(Section { namespace, classes: vec![class] }),
        }
        Ok(())
    }

    pub fn finish(self) -> Result<Vec<u8>> {
        self.job
            .templates
            .render("file", &FileView { notice: NOTICE, sections: &self.sections })
            .map(String::into_bytes)
    }

    /// A resolved value, whose objects are of this form.
    pub fn value(&self, ty: &Type, form: Form) -> String {
        match ty {
            Type::String => "string".to_owned(),
            Type::Boolean => "bool".to_owned(),
            Type::Integer => "int".to_owned(),
            Type::LargeInteger | Type::Number => "double".to_owned(),
            Type::Any => "object".to_owned(),
            Type::Array(element) => format!("ImmutableArray<{}>", self.value(element, form)),
            Type::Map(element) => format!("ImmutableDictionary<string, {}>", self.value(element, form)),
            Type::Named(token) => match enum_base(self.job.package, ty) {
                // Settings are read by a JSON parser that knows nothing of our enums.
                Some(base) if form == Form::Config => self.value(base, form),
                Some(_) => self.global(token, &names::named_type(self.job.package, token)),
                None => self.class(token, form),
            },
        }
    }

    /// What a program sets, before any `?`.
    pub fn input(&self, property: &Property, form: Form) -> String {
        let is_plain = form == Form::Plain;
        let union = self.union_members(property, form);
        match (&union[..], &property.ty) {
            ([first, second], _) => format!("{}Union<{first}, {second}>", if is_plain { "" } else { "Input" }),
            ([_, _, ..], _) => "object".to_owned(),
            (_, Type::Array(element)) if is_plain => format!("List<{}>", self.value(element, form)),
            (_, Type::Map(element)) if is_plain => format!("Dictionary<string, {}>", self.value(element, form)),
            (_, ty) if is_plain => self.value(ty, form),
            (_, Type::Array(element)) => format!("InputList<{}>", self.value(element, form)),
            (_, Type::Map(element)) => format!("InputMap<{}>", self.value(element, form)),
            (_, ty) => format!("Input<{}>", self.value(ty, form)),
        }
    }

    /// What a program reads. An absent array is a default `ImmutableArray`, and never null.
    pub fn output(&self, ty: &Type, presence: Presence, form: Form) -> String {
        let is_nullable = presence != Presence::Required && !matches!(ty, Type::Array(_));
        self.value(ty, form) + if is_nullable { "?" } else { "" }
    }

    /// A field of a nested type comes back as any of the types that it accepts.
    pub fn nested_output(&self, property: &Property, presence: Presence, form: Form) -> String {
        let mark = if presence == Presence::Required { "" } else { "?" };
        match (relaxed_enum(self.job.package, property), &self.union_members(property, form)[..]) {
            (Some(base), _) => self.output(base, presence, form),
            (None, [first, second]) if form == Form::Output => format!("Union<{first}, {second}>{mark}"),
            (None, [_, _, ..]) => format!("object{mark}"),
            (None, _) => self.output(&property.ty, presence, form),
        }
    }

    /// Empty for a property that is no union.
    fn union_members(&self, property: &Property, form: Form) -> Vec<String> {
        accepted(property).filter(|_| !property.alternatives.is_empty()).map(|ty| self.value(ty, form)).collect()
    }

    fn class(&self, token: &Token, form: Form) -> String {
        let class = names::class_name(self.job.package, self.job.outline.reach(token), token, form);
        let relative = [form.container(), ".", &class].concat();
        if form == Form::Config || token.module() == self.module { relative } else { self.global(token, &relative) }
    }

    fn global(&self, token: &Token, relative: &str) -> String {
        format!("global::{}.{relative}", names::namespace(self.job.package, token.module()))
    }
}
