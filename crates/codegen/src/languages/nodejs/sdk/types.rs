//! `types/input`, `types/output` and `types/enums`, with a further file for each module.

use base::{Files, Result};
use model::{Enum, NamedType, Object, ROOT_MODULE, Shape, Token};
use rayon::prelude::*;
use serde::Serialize;
use serde_json::json;

use super::index::Child;
use super::syntax::{FieldView, Form, JSON_WORDS, Place, Writer};
use super::{FOLDER, syntax};
use crate::languages::nodejs::names;
use crate::literal;
use crate::sdk::{Job, NOTICE};

type Types<'a> = Vec<(&'a Token, &'a NamedType)>;

#[derive(Serialize)]
struct DeclarationsView<'a> {
    notice: &'static str,
    imports: Vec<String>,
    modules: &'a [Child],
    declarations: Vec<String>,
}

#[derive(Serialize)]
struct EnumView {
    doc: String,
    name: String,
    values: Vec<EnumValueView>,
}

#[derive(Serialize)]
struct EnumValueView {
    doc: String,
    name: String,
    value: String,
}

pub fn files(job: &Job, place: Place) -> Result<Files> {
    let belongs = |(token, named): &(&Token, &NamedType)| match (&named.shape, place) {
        (Shape::Enum(_), _) => place == Place::Enums,
        (Shape::Object(_), Place::Input) => names::is_input(job.outline.reach(token)),
        (Shape::Object(_), Place::Output) => names::is_output(job.outline.reach(token)),
        (Shape::Object(_), Place::Enums) => false,
    };
    let modules =
        job.outline.modules.iter().map(|(&name, module)| (name, module.all_types().filter(belongs).collect()));
    let modules: Vec<(&str, Types)> =
        modules.filter(|(name, types): &(_, Types)| *name == ROOT_MODULE || !types.is_empty()).collect();
    let children = modules.iter().filter(|(name, _)| *name != ROOT_MODULE).map(|(name, _)| Child {
        name: if place == Place::Enums { names::module(name) } else { names::namespace(name) },
        path: format!("./{}/{}", place.name(), names::module(name)),
    });
    let children: Vec<Child> = children.collect();
    let files = modules
        .par_iter()
        .map(|(name, types)| module_files(job, place, name, types, if *name == ROOT_MODULE { &children } else { &[] }));
    Ok(files.collect::<Result<Vec<Files>>>()?.into_iter().flatten().collect())
}

fn module_files(job: &Job, place: Place, module: &str, types: &Types, children: &[Child]) -> Result<Files> {
    let mut writer = Writer::declaring(job, module, place);
    // One template call for each type, since one file may hold tens of thousands.
    let declared = types.par_iter().map(|(token, named)| {
        let mut writer = writer.clone();
        let text = match &named.shape {
            Shape::Enum(enumeration) => job.templates.render("enum", &enum_view(token, named, enumeration))?,
            Shape::Object(object) => interfaces(job, &mut writer, place, (token, named), object)?,
        };
        Ok((text, writer.imported))
    });
    let (declarations, imported): (Vec<String>, Vec<_>) = declared.collect::<Result<Vec<_>>>()?.into_iter().unzip();
    writer.imported.extend(imported.into_iter().flatten());
    let imports = writer.imports(place == Place::Input && !types.is_empty());
    let path = format!("{FOLDER}/{}", place.path(module));
    let view = DeclarationsView { notice: NOTICE, imports, modules: children, declarations };
    let enums = types.iter().filter_map(|(token, named)| match &named.shape {
        Shape::Enum(enumeration) => Some(enum_view(token, named, enumeration)),
        Shape::Object(_) => None,
    });
    let code = json!({"notice": NOTICE, "modules": children, "enums": enums.collect::<Vec<_>>()});
    Ok(Files::from([
        job.file(format!("{path}.d.ts"), "types.d.ts", &view)?,
        job.file(format!("{path}.js"), "types.js", &code)?,
    ]))
}

fn interfaces(
    job: &Job,
    writer: &mut Writer,
    place: Place,
    (token, named): (&Token, &NamedType),
    object: &Object,
) -> Result<String> {
    let forms: &[(&str, Form)] = match place {
        Place::Input if job.outline.reach(token).function_input => &[("", Form::Plain), ("Args", Form::Input)],
        Place::Input => &[("", Form::Input)],
        Place::Output | Place::Enums => &[("", Form::Output)],
    };
    let (name, doc) = (names::class(token, &named.spellings), syntax::doc("", &named.description, None));
    let interfaces = forms.iter().map(|&(suffix, form)| {
        let fields = object.properties.iter().map(|property| {
            writer.field(property, form, if form == Form::Output { property.output } else { property.input })
        });
        let fields: Vec<FieldView> = fields.collect();
        writer.interface(&format!("{name}{suffix}"), &doc, &fields)
    });
    Ok(interfaces.collect::<Result<Vec<_>>>()?.join("\n"))
}

fn enum_view(token: &Token, named: &NamedType, enumeration: &Enum) -> EnumView {
    let values = enumeration.values.iter().map(|value| EnumValueView {
        doc: syntax::doc("    ", &value.description, None),
        name: value.name.clone(),
        value: literal::value(&value.value, JSON_WORDS),
    });
    EnumView {
        doc: syntax::doc("", &named.description, None),
        name: names::class(token, &named.spellings),
        values: values.collect(),
    }
}
