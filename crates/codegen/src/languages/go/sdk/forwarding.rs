//! The names that a package repeats from the packages that declare them.

use base::Result;
use model::{Enum, Presence, Resource, Shape, Signature, Token, Type};
use serde::Serialize;

use super::comment;
use super::file::GoFile;
use super::file::Import::Pulumi;
use super::members::function_docs;
use crate::languages::go::layout::GoPackage;
use crate::languages::go::names;
use crate::languages::go::settings::Settings;
use crate::languages::go::settle::{CONTAINER_SUFFIXES, RESOURCE_SUFFIXES};
use crate::literal::constant;
use crate::outline::Owner;

const TYPE: &str = "type";

#[derive(Serialize)]
struct Aliases {
    package: String,
    aliases: Vec<Alias>,
}

#[derive(Serialize)]
struct Alias {
    keyword: &'static str,
    name: String,
}

#[derive(Serialize)]
struct Forwards<'a> {
    package: String,
    functions: &'a [Forward],
}

/// A function that calls the one of its name in another package.
#[derive(Serialize)]
struct Forward {
    doc: String,
    name: String,
    /// Those between the context and the options, each followed by a comma.
    parameters: String,
    arguments: String,
    option: &'static str,
    returns: String,
}

impl Forward {
    fn new(doc: String, name: String, parameters: &[(String, String)], option: &'static str, returns: String) -> Self {
        let arguments = parameters.iter().map(|(name, _)| format!("{name}, ")).collect();
        let parameters = parameters.iter().map(|(name, ty)| format!("{name} {ty}, ")).collect();
        Self { doc, name, parameters, arguments, option, returns }
    }
}

impl<'a> GoFile<'a> {
    pub fn repeat_types(&mut self, tokens: &[&Token]) -> Result<()> {
        let layout = self.layout;
        for run in tokens.chunk_by(|a, b| std::ptr::eq(layout.of_type(a), layout.of_type(b))) {
            let aliases = run.iter().flat_map(|token| self.names_of(token)).collect();
            self.aliases(layout.of_type(run[0]), aliases)?;
        }
        Ok(())
    }

    pub fn repeat_member(&mut self, owner: Owner<'a>) -> Result<()> {
        let package = self.job.package;
        let (types, functions) = match owner {
            Owner::Provider => self.resource_names(&Token::provider(&package.name), &package.provider, true),
            Owner::Resource(token) => self.resource_names(token, &package.resources[token], false),
            Owner::Function(token) => self.function_names(token),
            Owner::Config | Owner::Module => return Ok(()),
        };
        let part = self.layout.of_member(owner);
        let view = Forwards { package: self.sibling(part), functions: &functions };
        self.add("forwards", &[Pulumi], &view)?;
        self.aliases(part, types.into_iter().map(|name| Alias { keyword: TYPE, name }).collect())
    }

    fn aliases(&mut self, declaring: &GoPackage, aliases: Vec<Alias>) -> Result<()> {
        let view = Aliases { package: self.sibling(declaring), aliases };
        self.add("aliases", &[], &view)
    }

    fn names_of(&self, token: &Token) -> Vec<Alias> {
        let (name, shape) = (names::named_type(self.job.package, token), &self.job.package.types[token].shape);
        let alias = |keyword, suffix: &str| Alias { keyword, name: [&name, suffix].concat() };
        let suffixes = self.plan.suffixes(token, shape);
        let mut aliases: Vec<Alias> =
            suffixes.iter().map(|suffix| alias(if suffix == "Ptr" { "var" } else { TYPE }, suffix)).collect();
        if let Shape::Enum(Enum { base, values }) = shape {
            let declared = values.iter().filter(|value| constant(base, &value.value).is_some());
            aliases.extend(declared.map(|value| alias("const", &names::constant_suffix(value, &suffixes))));
        }
        aliases
    }

    fn resource_names(&self, token: &Token, resource: &Resource, is_provider: bool) -> (Vec<String>, Vec<Forward>) {
        let name = names::resource(self.job.package, token);
        let forward = |verb: &str, lead: &str, own: &[(&str, String)]| {
            let doc = comment::doc(&format!("{verb}{name} {lead}."), "", resource.deprecation.as_deref());
            let parameters = [("name", "string".to_owned())].into_iter().chain(own.iter().cloned());
            let parameters: Vec<_> = parameters.map(|(name, ty)| (name.to_owned(), ty)).collect();
            Forward::new(doc, [verb, &name].concat(), &parameters, "ResourceOption", format!("(*{name}, error)"))
        };
        let mut functions =
            vec![forward("New", &format!("registers a new {token}"), &[("args", format!("*{name}Args"))])];
        let suffixes = if is_provider {
            vec!["", "Input", "Output", "Args", "TerraformConfigResult", "TerraformConfigResultOutput"]
        } else {
            let parameters = [("id", "pulumi.IDInput".to_owned()), ("state", format!("*{name}State"))];
            functions.push(forward("Get", "reads an existing one by its ID. The state may be nil", &parameters));
            let has_containers = Settings::of(self.job.package).resource_containers;
            RESOURCE_SUFFIXES.into_iter().chain(CONTAINER_SUFFIXES.into_iter().filter(|_| has_containers)).collect()
        };
        (suffixes.into_iter().map(|suffix| [&name, suffix].concat()).collect(), functions)
    }

    fn function_names(&mut self, token: &Token) -> (Vec<String>, Vec<Forward>) {
        let package = self.job.package;
        let (name, function) = (names::function(package, token), &package.functions[token]);
        let (mut types, mut plain, mut inputs) = (Vec::new(), Vec::new(), Vec::new());
        let (result, output) = match &function.signature {
            Signature::Named { properties } => {
                if properties.iter().any(|property| property.input != Presence::Absent) {
                    types.extend([format!("{name}Args"), format!("{name}OutputArgs")]);
                    plain.push(("args".to_owned(), format!("*{name}Args")));
                    inputs.push(("args".to_owned(), format!("{name}OutputArgs")));
                }
                types.extend([format!("{name}Result"), format!("{name}ResultOutput")]);
                (format!("*{name}Result"), format!("{name}ResultOutput"))
            }
            Signature::Positional { parameters, returns } => {
                for field in self.inputs(parameters) {
                    plain.push((names::parameter(field.property), field.spelled.plain));
                    inputs.push((names::parameter(field.property), field.spelled.input));
                }
                let is_object = matches!(returns, Type::Named(token) if package.object(token).is_some());
                let spelled = self.spell(returns, false);
                ([if is_object { "*" } else { "" }, &spelled.plain].concat(), spelled.output)
            }
        };
        let [doc, output_doc] = function_docs(&name, token, "", function);
        let output = Forward::new(output_doc, format!("{name}Output"), &inputs, "InvokeOption", output);
        (types, vec![Forward::new(doc, name, &plain, "InvokeOption", format!("({result}, error)")), output])
    }
}
