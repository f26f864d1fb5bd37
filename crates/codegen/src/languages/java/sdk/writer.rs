//! Puts one class into one file.

use base::Result;
use model::{Property, ROOT_MODULE, Type};
use serde::Serialize;

use crate::languages::java::names::{self, ID, LONGEST_LITERAL, quoted};
use crate::languages::java::settings::Settings;
use crate::scalars::ScalarDefault;
use crate::sdk::{Job, NOTICE};

pub struct Writer<'a> {
    pub job: &'a Job<'a>,
}

#[derive(Serialize)]
struct FileView<'a, V> {
    notice: &'a str,
    package: &'a str,
    name: &'a str,
    utilities: String,
    #[serde(flatten)]
    own: &'a V,
}

impl Writer<'_> {
    /// The full name of a class that is given relative to a module's package.
    pub fn qualified(&self, module: &str, class: &str) -> String {
        format!("{}.{class}", names::java_package(self.job.package, module))
    }

    /// The template also sees `notice`, `package`, the class's `name`, and the full name of `utilities`.
    pub fn class(&self, qualified: &str, template: &str, view: &impl Serialize) -> Result<()> {
        let (package, name) = qualified.rsplit_once('.').unwrap_or_default();
        let utilities = self.qualified(ROOT_MODULE, "Utilities");
        let view = FileView { notice: NOTICE, package, name, utilities, own: view };
        let path = format!("{}/src/main/java/{}.java", ID.sdk, qualified.replace('.', "/"));
        self.job.emit([self.job.file(path, template, &view)?])
    }

    /// A property's field or parameter, which must hide no package from the code around it.
    pub fn variable(&self, property: &Property) -> String {
        let name = names::property(property);
        let own = Settings::of(self.job.package).base_package.split('.').next();
        if matches!(name.as_str(), "com" | "java") || Some(name.as_str()) == own { name + "$" } else { name }
    }

    /// The calls of the runtime's property reader that supply a default. The plugin applies any other.
    pub fn default_calls(&self, property: &Property, ty: &Type) -> Option<String> {
        let ScalarDefault { scalar, constant, variables } = ScalarDefault::of(self.job.package, property)?;
        let constant = match (scalar, property.default.as_ref()?.value.as_ref().and_then(|it| it.as_str())) {
            _ if scalar != ty => return None,
            (_, Some(text)) if text.len() * 2 > LONGEST_LITERAL => return None,
            (Type::String, text) => text.map(quoted),
            (Type::LargeInteger | Type::Number, _) => constant.map(|number| number + "d"),
            _ => constant,
        };
        let variables = (!variables.is_empty()).then(|| format!(".env({})", variables.join(", ")));
        Some(variables.into_iter().chain(constant.map(|constant| format!(".def({constant})"))).collect())
    }
}

/// The runtime's reader for a scalar property.
pub fn reader(property: &Property, ty: &Type) -> Option<String> {
    let kind = match ty {
        Type::String => "string",
        Type::Boolean => "boolean",
        Type::Integer => "integer",
        Type::LargeInteger | Type::Number => "double",
        _ => return None,
    };
    Some(format!("com.pulumi.core.internal.Codegen.{kind}Prop(\"{}\")", property.name))
}
