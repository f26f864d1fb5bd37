//! The file of a resource or of the provider.

use base::Result;
use model::{Presence, Property, Resource, Token, Type};
use serde::Serialize;

use super::syntax;
use super::syntax::{Facts, FieldView, INDENT};
use super::writer::{Form, Header, Writer};
use crate::languages::python::names;
use crate::literal::{quoted, quoted_list};
use crate::scalars::underlying;
use crate::sdk::Job;

const CONSTRUCTOR_DOC: [&str; 2] = [
    ":param resource_name: The unique name of the resource.",
    ":param opts: Options that control this resource's behaviour.",
];

#[derive(Serialize)]
struct View<'a> {
    name: &'a str,
    args_name: &'a str,
    base: &'static str,
    is_provider: bool,
    needs_args: bool,
    /// The arguments of `_utilities.resource`.
    definition: String,
    pulumi_type: String,
    method_token: String,
    doc: String,
    deprecation: Option<String>,
    warning: Option<String>,
    args_class: String,
    state_class: Option<String>,
    outputs: Vec<FieldView>,
    parameters: Vec<String>,
    constructor_doc: String,
    state_parameters: Vec<String>,
    state_arguments: Vec<String>,
    words: Words,
    header: Header,
}

/// How this file reaches the names that its template needs.
#[derive(Serialize)]
struct Words {
    str: String,
    any: String,
    any_map: Option<String>,
    overload: String,
    staticmethod: String,
}

/// `exports` are the class and its arguments.
pub fn file<'a>(
    job: &'a Job<'a>,
    path: String,
    token: &'a Token,
    resource: &'a Resource,
    exports: &[String],
) -> Result<(String, Vec<u8>)> {
    let (name, args_name, properties) = (&exports[0], &exports[1], &resource.properties);
    let is_provider = std::ptr::eq(resource, &job.package.provider);
    let declared = properties.iter().map(names::property).chain(exports.iter().cloned());
    let mut writer = Writer::new(job, token.module(), 0, declared);
    let inputs: Vec<&Property> = properties.iter().filter(|property| property.input != Presence::Absent).collect();
    let state: Vec<&Property> = properties.iter().filter(|_| !is_provider).collect();
    let keyword = |property: &Property| names::resource_parameter(&names::property(property));
    let mut parameters = |properties: &[&'a Property]| -> Vec<String> {
        let parameter =
            |&property| format!("{}: {} = None", keyword(property), writer.annotation(property, Form::Either, true));
        properties.iter().map(parameter).collect()
    };
    let (parameters, state_parameters) = (parameters(&inputs), parameters(&state));

    let mut definition = vec![quoted(token.as_str()), args_name.clone()];
    definition.extend((!is_provider).then(|| format!("_{name}State")));
    let aliases = resource.aliases.iter().map(Token::as_str);
    definition.extend((!resource.aliases.is_empty()).then(|| format!("aliases={}", quoted_list(aliases))));
    let parameter_docs = inputs.iter().flat_map(|property| syntax::parameter_doc(&keyword(property), property));
    let constructor_doc: Vec<String> = CONSTRUCTOR_DOC.map(str::to_owned).into_iter().chain(parameter_docs).collect();
    let mut doc = syntax::described(&resource.description, resource.deprecation.as_deref());
    doc.extend(doc.is_empty().then(|| format!("The resource `{token}`.")));

    let view = View {
        name,
        args_name,
        base: if is_provider { "ProviderResource" } else { "CustomResource" },
        is_provider,
        needs_args: inputs.iter().any(|property| property.input == Presence::Required),
        definition: definition.join(", "),
        pulumi_type: quoted(if is_provider { &job.package.name } else { token.as_str() }),
        method_token: quoted(&format!("{token}/terraformConfig")),
        doc: syntax::docstring(INDENT, &doc),
        deprecation: writer.deprecation(resource.deprecation.as_deref()),
        warning: syntax::warning(name, resource.deprecation.as_deref()),
        args_class: args_class(&mut writer, exports, &inputs, is_provider)?,
        state_class: (!is_provider).then(|| state_class(&mut writer, name, properties)).transpose()?,
        outputs: outputs(&mut writer, properties, is_provider),
        parameters,
        constructor_doc: syntax::docstring(&INDENT.repeat(2), &constructor_doc),
        state_parameters,
        state_arguments: state
            .iter()
            .map(|property| format!("{}={}", names::property(property), keyword(property)))
            .collect(),
        words: Words {
            str: writer.word("str"),
            any: writer.word("Any"),
            any_map: is_provider
                .then(|| format!("{}[{}, {}]", writer.word("Mapping"), writer.word("str"), writer.word("Any"))),
            overload: writer.word("overload"),
            staticmethod: writer.word("staticmethod"),
        },
        header: writer.header(&["pulumi"], true, exports),
    };
    job.file(path, "resource", &view)
}

fn args_class<'a>(
    writer: &mut Writer<'a>,
    exports: &[String],
    inputs: &[&'a Property],
    is_provider: bool,
) -> Result<String> {
    let fields = inputs.iter().map(|&property| {
        let facts =
            Facts { optional: property.input != Presence::Required, secrecy: true, input: true, text: is_provider };
        let annotation = writer.annotation(property, Form::Class, facts.optional);
        let declaration = syntax::declaration(writer.job.package, property, &annotation, facts);
        FieldView { declaration, doc: syntax::field_doc(property) }
    });
    let fields: Vec<FieldView> = fields.collect();
    let doc = syntax::docstring(INDENT, &[format!("The inputs of {}.", exports[0])]);
    writer.class(&format!("@_utilities.input_type\nclass {}:", exports[1]), &doc, &fields)
}

fn state_class<'a>(writer: &mut Writer<'a>, name: &str, properties: &'a [Property]) -> Result<String> {
    let facts = Facts { optional: true, secrecy: true, ..Facts::default() };
    let fields = properties.iter().map(|property| {
        let annotation = writer.annotation(property, Form::Class, true);
        FieldView {
            declaration: syntax::declaration(writer.job.package, property, &annotation, facts),
            doc: String::new(),
        }
    });
    let fields: Vec<FieldView> = fields.collect();
    writer.class(&format!("class _{name}State(_utilities.Arguments):"), "", &fields)
}

fn outputs<'a>(writer: &mut Writer<'a>, properties: &'a [Property], is_provider: bool) -> Vec<FieldView> {
    let package = writer.job.package;
    // The engine keeps a provider's other settings as JSON text.
    let is_member = |property: &&Property| {
        property.output != Presence::Absent && (!is_provider || *underlying(package, &property.ty) == Type::String)
    };
    let fields = properties.iter().filter(is_member).map(|property| {
        let annotation = writer.annotation(property, Form::Output, property.output != Presence::Required);
        let facts = Facts { secrecy: true, ..Facts::default() };
        let declaration = syntax::declaration(package, property, &format!("pulumi.Output[{annotation}]"), facts);
        FieldView { declaration, doc: syntax::field_doc(property) }
    });
    fields.collect()
}
