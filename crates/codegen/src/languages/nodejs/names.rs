//! How the Node SDK spells everything.

use model::{LanguageId, Package, Property, ROOT_MODULE, Spellings, Token};

use super::settle;
use crate::naming::file_names::not_a_device;
use crate::naming::scope::Scope;
use crate::naming::{Naming, Respelling, identifier, upper_first};
use crate::outline::Reach;

pub const ID: LanguageId = LanguageId { sdk: "nodejs", code: "typescript" };
/// What a declaration cannot be called: keywords, predefined types, and the names that our files use.
pub const RESERVED: &str = "any arguments await bigint boolean break case catch class const continue debugger default \
    definition delete do else enum enums eval export exports extends false finally for function if implements import \
    in inputs instanceof interface let module never new null number object outputs package private protected public \
    pulumi require return static string super switch symbol this throw true try typeof undefined unknown utilities \
    var void while with yield";

const RESERVED_MODULES: [&str; 6] = ["default", "node_modules", "package", "tsconfig", "types", "utilities"];

/// Both the folder and the name under which the root exports it.
pub fn module(module: &str) -> String {
    if module == ROOT_MODULE {
        return String::new();
    }
    let name = identifier(&module.to_ascii_lowercase());
    if name == ROOT_MODULE || RESERVED_MODULES.contains(&name.as_str()) { name + "_" } else { not_a_device(name) }
}

/// In `types.input` and `types.output` a module keeps its capitals.
pub fn namespace(module: &str) -> String {
    if module == "default" { "default_".to_owned() } else { identifier(module) }
}

/// A resource's class, or a type's interface.
pub fn class(token: &Token, spellings: &Spellings) -> String {
    spellings.get(ID).map_or_else(|| upper_first(&identifier(token.name())), str::to_owned)
}

pub fn function(token: &Token, spellings: &Spellings) -> String {
    spellings.get(ID).map_or_else(|| identifier(token.name()), str::to_owned)
}

pub fn property(property: &Property) -> String {
    property.spellings.get(ID).unwrap_or(&property.name).to_owned()
}

/// Callers never spell a positional parameter, so this needs no record.
pub fn parameters(parameters: &[Property]) -> Vec<String> {
    let mut scope = Scope::new(RESERVED.split(' ').chain(["opts"]));
    parameters.iter().map(|parameter| scope.claim_like(&parameter.name)).collect()
}

/// Everything that a resource's file exports, the class first.
pub fn resource_exports(name: &str) -> Vec<String> {
    vec![name.to_owned(), format!("{name}Args"), format!("{name}State")]
}

/// Everything that a function's file may export, the two functions first.
pub fn function_exports(name: &str) -> Vec<String> {
    let stem = upper_first(name);
    let interfaces = ["Args", "OutputArgs", "Result"].map(|suffix| format!("{stem}{suffix}"));
    [name.to_owned(), format!("{name}Output")].into_iter().chain(interfaces).collect()
}

pub fn is_input(reach: Reach) -> bool {
    reach.resource_input || reach.state || reach.function_input
}

pub fn is_output(reach: Reach) -> bool {
    reach.resource_output || reach.function_output || reach.config
}

pub struct Names;

impl Naming for Names {
    fn settle(&self, package: &mut Package) -> Vec<Respelling> {
        settle::settle(package)
    }

    fn module_name(&self, _package: &Package, module: &str) -> String {
        self::module(module)
    }

    fn resource_name(&self, package: &Package, token: &Token) -> String {
        package.resources.get(token).map_or_else(|| "Provider".to_owned(), |it| class(token, &it.spellings))
    }

    fn function_name(&self, package: &Package, token: &Token) -> String {
        function(token, &package.functions[token].spellings)
    }

    fn type_name(&self, package: &Package, token: &Token) -> String {
        class(token, &package.types[token].spellings)
    }

    fn property_name(&self, property: &Property) -> String {
        self::property(property)
    }
}
