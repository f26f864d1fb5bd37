//! The provider's settings as a stack's config: which ones a newcomer needs, and the commands that set them.

use std::sync::LazyLock;

use codegen::examples::set_command;
use heck::ToShoutySnakeCase;
use model::{Package, Presence, Property, Type};
use regex::Regex;

/// Few providers require a setting, since nearly all can come from the environment. These say where the server is and
/// who calls it.
const USUAL: [&str; 12] = [
    "address", "apiKey", "apiToken", "apiUrl", "baseUrl", "host", "password", "region", "server", "token", "url",
    "username",
];

static VARIABLE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\b[A-Z][A-Z0-9]*(_[A-Z0-9]+)+\b").expect("the pattern is valid"));

/// The environment variables that stand in for a setting, as far as the config or its description says.
pub fn variables(setting: &Property) -> Vec<&str> {
    let mut found: Vec<&str> = setting.default.iter().flat_map(|default| &default.env).map(String::as_str).collect();
    let speaks_of_them = setting.description.to_lowercase().contains("env");
    for name in VARIABLE.find_iter(&setting.description).map(|name| name.as_str()).filter(|_| speaks_of_them) {
        found.extend((!found.contains(&name)).then_some(name));
    }
    found
}

/// The commands for the required settings, and for those of upstream's first example or else the usual ones.
pub fn first_commands(package: &Package) -> Vec<String> {
    let lines = package.provider.description.lines().skip_while(|line| !line.starts_with("pulumi config set "));
    let words: Vec<&str> = lines.take_while(|line| !line.starts_with("```")).flat_map(|line| line.split(' ')).collect();
    let is_needed = |setting: &&Property| match &words[..] {
        _ if setting.input == Presence::Required && setting.default.is_none() => true,
        [] => USUAL.contains(&setting.name.as_str()) && setting.deprecation.is_none(),
        shown => shown.contains(&key(package, setting).as_str()),
    };
    let mut needed: Vec<&Property> = package.provider.properties.iter().filter(is_needed).collect();
    // Pulumi asks for a secret, and would take a pasted line after it for the answer.
    needed.sort_by_key(|setting| setting.secret);
    needed.into_iter().map(|setting| command(&key(package, setting), setting)).collect()
}

pub fn key(package: &Package, setting: &Property) -> String {
    format!("{}:{}", package.name, setting.name)
}

/// The key of one element of a setting, or the setting's own if it is no collection.
pub fn element_key(key: &str, ty: &Type) -> String {
    match ty {
        Type::Array(element) => element_key(&format!("{key}[0]"), element),
        Type::Map(element) => element_key(&format!("{key}.KEY"), element),
        _ => key.to_owned(),
    }
}

pub fn command(key: &str, setting: &Property) -> String {
    set_command(&element_key(key, &setting.ty), &setting.name.to_shouty_snake_case(), setting.secret)
}
