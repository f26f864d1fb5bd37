//! The two files of a resource, the provider or a function.

use base::{Files, Result};
use model::{Function, Presence, Property, Resource, Signature, Type};
use serde::Serialize;
use serde_json::json;

use super::index::{MemberFile, Subject};
use super::syntax::{FieldView, Form, Writer, root_of};
use super::{FOLDER, syntax};
use crate::languages::nodejs::names;
use crate::literal::{quoted, quoted_list};
use crate::naming::upper_first;
use crate::scalars::underlying;
use crate::sdk::{Job, NOTICE, comment};

/// What utilities.js is told about a member. Each string is finished JavaScript.
#[derive(Serialize)]
struct Definition {
    token: String,
    fields: Vec<String>,
    extras: Vec<String>,
}

pub fn files(job: &Job, member: &MemberFile) -> Result<Files> {
    match member.subject {
        Subject::Resource(resource) => resource_files(job, member, resource, false),
        Subject::Provider => resource_files(job, member, &job.package.provider, true),
        Subject::Function(function) => function_files(job, member, function),
    }
}

fn resource_files(job: &Job, member: &MemberFile, resource: &Resource, is_provider: bool) -> Result<Files> {
    let (name, properties, module) = (&member.name, &resource.properties, member.token.module());
    let base = if is_provider { "ProviderResource" } else { "CustomResource" };
    let fields = properties.iter().map(|property| syntax::field_entry(job.package, property, is_provider));
    let aliases = resource.aliases.iter().map(|alias| alias.as_str());
    let aliases = (!resource.aliases.is_empty()).then(|| format!("aliases: {}", quoted_list(aliases)));
    let code = json!({
        "notice": NOTICE,
        "root": root_of(module),
        "name": name,
        "base": base,
        "is_provider": is_provider,
        "is_respelled": properties.iter().any(|property| names::property(property) != property.name),
        "pulumi_type": if is_provider { quoted(&job.package.name) } else { "definition.token".to_owned() },
        "definition": definition(member, fields.collect(), resource.deprecation.as_deref(), aliases),
    });

    let mut writer = Writer::new(job, module);
    // The engine keeps a provider's other settings as JSON text.
    let is_member = |property: &&Property| {
        property.output != Presence::Absent && (!is_provider || *underlying(job.package, &property.ty) == Type::String)
    };
    let outputs: Vec<FieldView> =
        properties.iter().filter(is_member).map(|property| output(&mut writer, property)).collect();
    let args = inputs(&mut writer, properties, Form::Input);
    let mut interfaces =
        vec![writer.interface(&format!("{name}Args"), &format!("/** The inputs of {name}. */\n"), &args)?];
    if !is_provider {
        let state: Vec<FieldView> =
            properties.iter().map(|property| writer.field(property, Form::Input, Presence::Optional)).collect();
        let doc = format!("/** What `{name}.get` may be told about the resource. */\n");
        interfaces.push(writer.interface(&format!("{name}State"), &doc, &state)?);
    }
    let declarations = json!({
        "notice": NOTICE,
        "imports": writer.imports(true),
        "doc": syntax::doc("", &resource.description, resource.deprecation.as_deref()),
        "name": name,
        "base": base,
        "is_provider": is_provider,
        "options": if is_provider { "ResourceOptions" } else { "CustomResourceOptions" },
        "needs_args": needs_args(properties),
        "outputs": outputs,
        "interfaces": interfaces,
    });
    both_files(job, member, "resource", &code, &declarations)
}

fn output(writer: &mut Writer, property: &Property) -> FieldView {
    let ty = writer.ty(&property.ty, Form::Output);
    let or_undefined = if property.output == Presence::Required { "" } else { " | undefined" };
    let declaration = format!("readonly {}: pulumi.Output<{ty}{or_undefined}>", names::property(property));
    FieldView { doc: syntax::member_doc(property), declaration }
}

/// How a function is called. Each list of parameters ends in a comma, since `opts` follows.
#[derive(Default)]
struct Call {
    untyped_parameters: String,
    plain_parameters: String,
    output_parameters: String,
    /// The object that is sent.
    args: String,
    result: String,
    interfaces: Vec<String>,
}

fn function_files(job: &Job, member: &MemberFile, function: &Function) -> Result<Files> {
    let module = member.token.module();
    let mut writer = Writer::new(job, module);
    let call = match &function.signature {
        Signature::Named { properties } => named_call(&mut writer, &member.name, properties)?,
        Signature::Positional { parameters, returns } => positional_call(&mut writer, parameters, returns),
    };
    let arguments = function.properties().iter().filter(|property| property.input != Presence::Absent);
    let fields = arguments.map(|property| syntax::field_entry(job.package, property, false)).collect();
    let single = job.returns_single_value(function).then(|| "single: true".to_owned());
    let code = json!({
        "notice": NOTICE,
        "root": root_of(module),
        "name": member.name,
        "parameters": call.untyped_parameters + "opts",
        "args": call.args,
        "definition": definition(member, fields, function.deprecation.as_deref(), single),
    });
    let declarations = json!({
        "notice": NOTICE,
        "imports": writer.imports(true),
        "doc": syntax::doc("", &function.description, function.deprecation.as_deref()),
        "name": member.name,
        "plain_parameters": call.plain_parameters,
        "output_parameters": call.output_parameters,
        "result": call.result,
        "interfaces": call.interfaces,
    });
    both_files(job, member, "function", &code, &declarations)
}

fn named_call(writer: &mut Writer, name: &str, properties: &[Property]) -> Result<Call> {
    let stem = upper_first(name);
    let mut call = Call { args: "{}".to_owned(), result: format!("{stem}Result"), ..Call::default() };
    if properties.iter().any(|property| property.input != Presence::Absent) {
        let mark = if needs_args(properties) { "" } else { "?" };
        call.untyped_parameters = "args, ".to_owned();
        call.plain_parameters = format!("args{mark}: {stem}Args, ");
        call.output_parameters = format!("args{mark}: {stem}OutputArgs, ");
        call.args = "args".to_owned();
        for (suffix, form) in [("", Form::Plain), ("Output", Form::Input)] {
            let (doc, fields) =
                (format!("/** The arguments of {name}{suffix}. */\n"), inputs(writer, properties, form));
            call.interfaces.push(writer.interface(&format!("{stem}{suffix}Args"), &doc, &fields)?);
        }
    }
    let results = properties.iter().filter(|property| property.output != Presence::Absent).map(|property| {
        let field = writer.field(property, Form::Output, property.output);
        FieldView { declaration: format!("readonly {}", field.declaration), ..field }
    });
    let results: Vec<FieldView> = results.collect();
    call.interfaces.push(writer.interface(&call.result, &format!("/** What {name} returns. */\n"), &results)?);
    Ok(call)
}

fn positional_call(writer: &mut Writer, parameters: &[Property], returns: &Type) -> Call {
    let mut call = Call { result: writer.ty(returns, Form::Output), ..Call::default() };
    let mut entries = Vec::new();
    for (parameter, name) in parameters.iter().zip(names::parameters(parameters)) {
        call.untyped_parameters += &format!("{name}, ");
        call.plain_parameters += &(writer.declaration(&name, parameter, Form::Plain, parameter.input) + ", ");
        call.output_parameters += &(writer.declaration(&name, parameter, Form::Input, parameter.input) + ", ");
        entries.push(if name == parameter.name { name } else { format!("{}: {name}", parameter.name) });
    }
    Call { args: format!("{{ {} }}", entries.join(", ")), ..call }
}

fn inputs(writer: &mut Writer, properties: &[Property], form: Form) -> Vec<FieldView> {
    let inputs = properties.iter().filter(|property| property.input != Presence::Absent);
    inputs.map(|property| writer.field(property, form, property.input)).collect()
}

fn needs_args(properties: &[Property]) -> bool {
    properties.iter().any(|property| property.input == Presence::Required)
}

fn definition(
    member: &MemberFile,
    fields: Vec<String>,
    deprecation: Option<&str>,
    extra: Option<String>,
) -> Definition {
    let warning = deprecation.map(|message| format!("{} is deprecated: {}", member.name, comment::one_line(message)));
    let warning = warning.map(|warning| format!("deprecation: {}", quoted(&warning)));
    Definition { token: quoted(member.token.as_str()), fields, extras: extra.into_iter().chain(warning).collect() }
}

fn both_files(
    job: &Job,
    member: &MemberFile,
    kind: &str,
    code: &impl Serialize,
    declarations: &impl Serialize,
) -> Result<Files> {
    Ok(Files::from([
        job.file(format!("{FOLDER}/{}.js", member.path), &format!("{kind}.js"), code)?,
        job.file(format!("{FOLDER}/{}.d.ts", member.path), &format!("{kind}.d.ts"), declarations)?,
    ]))
}
