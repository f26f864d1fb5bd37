//! Nested types, in one file of inputs and one of outputs for each owner, and a module's enums.

use base::Result;
use model::{NamedType, Object, Property, Shape, Token};
use serde::Serialize;

use super::syntax;
use super::syntax::{Facts, FieldView, INDENT, JSON_WORDS};
use super::writer::{Form, Header, Writer};
use crate::languages::python::names;
use crate::languages::python::settings::Settings;
use crate::literal;
use crate::naming::scope::Scope;
use crate::sdk::Job;

/// An output class is a dict, whose own attributes of these names its fields hide.
const DICT_ATTRIBUTES: [&str; 11] =
    ["clear", "copy", "fromkeys", "get", "items", "keys", "pop", "popitem", "setdefault", "update", "values"];

/// One class of an object type.
pub struct Class<'a> {
    pub name: String,
    form: Form,
    named: &'a NamedType,
    object: &'a Object,
}

#[derive(Serialize)]
struct View {
    classes: Vec<String>,
    header: Header,
}

/// The input classes of these types, and their output classes.
pub fn classes<'a>(job: &Job, types: &[(&'a Token, &'a NamedType)]) -> [Vec<Class<'a>>; 2] {
    let (mut inputs, mut outputs) = (Vec::new(), Vec::new());
    for &(token, named) in types {
        let Shape::Object(object) = &named.shape else { continue };
        let (stem, reach) = (names::class(token, &named.spellings), job.outline.reach(token));
        let class = |suffix: &str, form| Class { name: format!("{stem}{suffix}"), form, named, object };
        if names::is_input(reach) {
            inputs.push(class("Args", Form::Class));
            inputs.extend((!Settings::of(job.package).classes_only).then(|| class("ArgsDict", Form::Either)));
        }
        outputs.extend(names::is_output(reach).then(|| class("", Form::Output)));
        outputs.extend(reach.function_output.then(|| class("Result", Form::Result)));
    }
    [inputs, outputs]
}

pub fn file<'a>(job: &'a Job<'a>, path: String, module: &'a str, classes: &[Class<'a>]) -> Result<(String, Vec<u8>)> {
    let exports: Vec<String> = classes.iter().map(|class| class.name.clone()).collect();
    let fields = classes.iter().filter(|class| class.form != Form::Either).flat_map(|class| &class.object.properties);
    let mut writer = Writer::new(job, module, 1, fields.map(names::property).chain(exports.iter().cloned()));
    let texts = classes.iter().map(|class| object_class(&mut writer, class)).collect::<Result<_>>()?;
    let modules: &[&str] = if classes.iter().any(|class| class.form == Form::Class) { &["pulumi"] } else { &[] };
    job.file(path, "types", &View { classes: texts, header: writer.header(modules, true, &exports) })
}

fn object_class<'a>(writer: &mut Writer<'a>, class: &Class<'a>) -> Result<String> {
    let heading = match class.form {
        Form::Class => format!("@_utilities.input_type\nclass {}:", class.name),
        Form::Either | Form::Plain => format!("class {}({}):", class.name, writer.word("TypedDict")),
        Form::Output | Form::Result => format!("@_utilities.output_type\nclass {}(_utilities.OutputDict):", class.name),
    };
    let fields = class.object.properties.iter().map(|property| {
        let is_optional = !class.object.requires(property);
        FieldView {
            declaration: declaration(writer, property, class.form, is_optional),
            doc: syntax::field_doc(property),
        }
    });
    let fields: Vec<FieldView> = fields.collect();
    writer.class(&heading, &syntax::docstring(INDENT, &syntax::described(&class.named.description, None)), &fields)
}

fn declaration<'a>(writer: &mut Writer<'a>, property: &'a Property, form: Form, optional: bool) -> String {
    let annotation = writer.annotation(property, form, optional);
    if form == Form::Either {
        let annotation = if optional { format!("{}[{annotation}]", writer.word("NotRequired")) } else { annotation };
        return format!("{}: {annotation}", names::property(property));
    }
    let facts = Facts { optional, input: form == Form::Class, ..Facts::default() };
    let declaration = syntax::declaration(writer.job.package, property, &annotation, facts);
    let hides_attribute =
        form != Form::Class && declaration.split(':').next().is_some_and(|name| DICT_ATTRIBUTES.contains(&name));
    if hides_attribute { declaration + "  # type: ignore[assignment, unused-ignore]" } else { declaration }
}

/// `enums` and `exports` run in step.
pub fn enums_file<'a>(
    job: &'a Job<'a>,
    path: String,
    module: &'a str,
    enums: &[&'a NamedType],
    exports: &[String],
) -> Result<(String, Vec<u8>)> {
    let mut writer = Writer::new(job, module, 0, exports.iter().cloned());
    let mut classes = Vec::new();
    for (named, name) in enums.iter().zip(exports) {
        let Shape::Enum(enumeration) = &named.shape else { continue };
        let mut scope = Scope::default();
        let members = enumeration.values.iter().map(|value| {
            let wanted = names::enum_member(&value.name);
            let member = scope.claim_like(&wanted);
            let doc = syntax::docstring(INDENT, &syntax::described(&value.description, None));
            FieldView { declaration: format!("{member} = {}", literal::value(&value.value, JSON_WORDS)), doc }
        });
        let heading = format!("class {name}({}, _enum.Enum):", writer.ty(&enumeration.base, Form::Output));
        let doc = syntax::docstring(INDENT, &syntax::described(&named.description, None));
        classes.push(writer.class(&heading, &doc, &members.collect::<Vec<_>>())?);
    }
    job.file(path, "types", &View { classes, header: writer.header(&["enum as _enum"], false, exports) })
}
