//! The file of a data source or of a provider function.

use base::Result;
use model::{Function, Presence, Property, Signature, Token};
use serde::Serialize;

use super::syntax;
use super::syntax::{Facts, FieldView, INDENT};
use super::writer::{Form, Header, Writer};
use crate::languages::python::names;
use crate::literal::quoted;
use crate::sdk::Job;

#[derive(Serialize)]
struct View {
    classes: Vec<String>,
    forms: Vec<FormView>,
    header: Header,
}

/// The plain function, or the one that takes and gives Outputs.
#[derive(Serialize)]
struct FormView {
    name: String,
    deprecation: Option<String>,
    parameters: Vec<String>,
    options: &'static str,
    returns: String,
    doc: String,
    warning: Option<String>,
    arguments: Vec<String>,
    invoker: &'static str,
    token: String,
    /// The class that the engine's answer becomes.
    answer: String,
    unwrapping: &'static str,
}

/// What one form gives: its annotation, and the class of the engine's answer.
struct Outcome {
    returns: String,
    answer: String,
}

/// The two functions, and for a data source the two classes of its result.
pub fn exports(token: &Token, function: &Function) -> Vec<String> {
    let all = names::function_exports(token, &names::function(token, &function.spellings));
    all.into_iter().take(if matches!(function.signature, Signature::Named { .. }) { 4 } else { 2 }).collect()
}

pub fn file<'a>(
    job: &'a Job<'a>,
    path: String,
    token: &'a Token,
    function: &'a Function,
    exports: &[String],
) -> Result<(String, Vec<u8>)> {
    let declared = function.properties().iter().map(names::property).chain(exports.iter().cloned());
    let mut writer = Writer::new(job, token.module(), 0, declared);
    let inputs: Vec<&Property> =
        function.properties().iter().filter(|property| property.input != Presence::Absent).collect();
    let mut classes = vec![arguments_class(&mut writer, &inputs)?];
    let [plain, output] = outcomes(&mut writer, function, exports, &mut classes)?;

    let keyword = |property: &Property| names::function_parameter(&names::property(property));
    let mut doc = syntax::described(&function.description, function.deprecation.as_deref());
    let parameter_docs: Vec<String> =
        inputs.iter().flat_map(|property| syntax::parameter_doc(&keyword(property), property)).collect();
    doc.extend((!doc.is_empty() && !parameter_docs.is_empty()).then(String::new).into_iter().chain(parameter_docs));
    let (is_positional, is_single) =
        (matches!(function.signature, Signature::Positional { .. }), job.returns_single_value(function));
    let forms =
        [(Form::Plain, plain), (Form::Either, output)].into_iter().zip(exports).map(|((form, outcome), name)| {
            let is_plain = form == Form::Plain;
            let parameters = inputs.iter().map(|&property| {
                let is_optional = !is_positional || property.input != Presence::Required;
                let annotation = writer.annotation(property, form, is_optional);
                format!("{}: {annotation}{}", keyword(property), if is_optional { " = None" } else { "" })
            });
            FormView {
                parameters: parameters.collect(),
                name: name.clone(),
                deprecation: writer.deprecation(function.deprecation.as_deref()),
                options: if is_plain {
                    "pulumi.InvokeOptions"
                } else {
                    "pulumi.InvokeOptions | pulumi.InvokeOutputOptions"
                },
                returns: if is_plain { outcome.returns } else { format!("pulumi.Output[{}]", outcome.returns) },
                doc: syntax::docstring(INDENT, &doc),
                warning: syntax::warning(&exports[0], function.deprecation.as_deref()),
                arguments: inputs
                    .iter()
                    .map(|property| format!("{}={}", names::property(property), keyword(property)))
                    .collect(),
                invoker: if is_plain { "invoke" } else { "invoke_output" },
                token: quoted(token.as_str()),
                answer: outcome.answer,
                unwrapping: match (is_single, is_plain) {
                    (false, _) => "",
                    (true, true) => ".result",
                    (true, false) => ".apply(lambda answer: answer.result)",
                },
            }
        });
    let view = View { classes, forms: forms.collect(), header: writer.header(&["pulumi"], true, exports) };
    job.file(path, "function", &view)
}

fn arguments_class<'a>(writer: &mut Writer<'a>, inputs: &[&'a Property]) -> Result<String> {
    let facts = Facts { optional: true, input: true, ..Facts::default() };
    let fields = inputs.iter().map(|&property| {
        let annotation = writer.annotation(property, Form::Class, true);
        FieldView {
            declaration: syntax::declaration(writer.job.package, property, &annotation, facts),
            doc: String::new(),
        }
    });
    let fields: Vec<FieldView> = fields.collect();
    writer.class("class _Arguments(_utilities.Arguments):", "", &fields)
}

/// For the plain form and for the other. Adds the classes that they name.
fn outcomes<'a>(
    writer: &mut Writer<'a>,
    function: &'a Function,
    exports: &[String],
    classes: &mut Vec<String>,
) -> Result<[Outcome; 2]> {
    match &function.signature {
        Signature::Named { properties } => {
            let (result, awaitable) = (&exports[2], &exports[3]);
            let fields = properties.iter().filter(|property| property.output != Presence::Absent);
            let fields: Vec<FieldView> = fields.map(|property| result_field(writer, property)).collect();
            let doc = syntax::docstring(INDENT, &[format!("What {} returns.", exports[0])]);
            classes.push(writer.class(&format!("@_utilities.output_type\nclass {result}:"), &doc, &fields)?);
            classes.push(writer.class(
                &format!("class {awaitable}({result}, _utilities.AwaitableResult[{result}]):"),
                "",
                &[],
            )?);
            Ok([awaitable, result].map(|class| Outcome { returns: class.clone(), answer: class.clone() }))
        }
        Signature::Positional { returns, .. } => {
            let returns = writer.ty(returns, Form::Result);
            let mut answer = returns.clone();
            if writer.job.returns_single_value(function) {
                let field = FieldView { declaration: format!("result: {returns}"), doc: String::new() };
                classes.push(writer.class("@_utilities.output_type\nclass _Answer:", "", &[field])?);
                answer = "_Answer".to_owned();
            }
            Ok([(); 2].map(|()| Outcome { returns: returns.clone(), answer: answer.clone() }))
        }
    }
}

/// Programs' tests build results from just the fields that they need, so the constructor requires none.
fn result_field<'a>(writer: &mut Writer<'a>, property: &'a Property) -> FieldView {
    let (name, facts) = (names::property(property), Facts { optional: true, ..Facts::default() });
    let annotation = writer.annotation(property, Form::Result, property.output != Presence::Required);
    let call = syntax::field_call(writer.job.package, property, &name, facts);
    let declaration = format!("{name}: {annotation} = {}", call.as_deref().unwrap_or("_utilities.field(default=None)"));
    FieldView { declaration, doc: syntax::field_doc(property) }
}
