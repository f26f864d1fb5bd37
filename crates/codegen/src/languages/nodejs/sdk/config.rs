//! `config/vars`, the provider's settings as the stack has them.

use base::{Files, Result};
use model::CONFIG_MODULE;
use serde_json::json;

use super::syntax::{FieldView, Form, Writer};
use super::{FOLDER, syntax};
use crate::languages::nodejs::names;
use crate::sdk::{Job, NOTICE};

pub fn files(job: &Job) -> Result<Files> {
    let config = &job.package.config;
    let mut writer = Writer::new(job, CONFIG_MODULE);
    let variables = config.iter().map(|variable| {
        let always_has_value = variable.default.as_ref().is_some_and(|default| default.value.is_some());
        let ty = writer.ty(&variable.ty, Form::Output) + if always_has_value { "" } else { " | undefined" };
        let doc = syntax::doc("", &variable.description, variable.deprecation.as_deref());
        FieldView { doc, declaration: format!("{}: {ty}", names::property(variable)) }
    });
    let variables: Vec<FieldView> = variables.collect();
    let declarations = json!({"notice": NOTICE, "imports": writer.imports(false), "variables": variables});
    let code = json!({
        "notice": NOTICE,
        "names": config.iter().map(names::property).collect::<Vec<_>>(),
        "fields": config.iter().map(|variable| syntax::field_entry(job.package, variable, true)).collect::<Vec<_>>(),
    });
    Ok(Files::from([
        job.file(format!("{FOLDER}/{CONFIG_MODULE}/vars.d.ts"), "config.d.ts", &declarations)?,
        job.file(format!("{FOLDER}/{CONFIG_MODULE}/vars.js"), "config.js", &code)?,
    ]))
}
