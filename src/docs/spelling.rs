//! How each language writes the name of a member or property.

use super::markup::Spelled;
use crate::examples::Target;
use crate::model::{Package, Property, ROOT_MODULE, Token};
use crate::sdk;

pub fn property(property: &Property) -> Spelled {
    Target::ALL.map(|target| match target.sdk() {
        Some(language) => sdk::backend(language).property_name(property),
        None => property.name.clone(),
    })
}

/// A resource or function as a program names it, after the package.
pub fn member(package: &Package, token: &Token) -> Spelled {
    let is_provider = token.package() == "pulumi";
    let module = Some(token.module()).filter(|module| *module != ROOT_MODULE);
    Target::ALL.map(|target| {
        let Some(language) = target.sdk() else {
            let parts = [Some(package.name.as_str()), module, Some(token.name())];
            return if is_provider {
                token.to_string()
            } else {
                parts.into_iter().flatten().collect::<Vec<_>>().join(":")
            };
        };
        let backend = sdk::backend(language);
        let name = match () {
            () if is_provider => "Provider".to_owned(),
            () if package.resources.contains_key(token) => backend.resource_name(package, token),
            () => backend.function_name(package, token),
        };
        match module {
            Some(module) => format!("{}.{name}", backend.module_name(package, module)),
            None => name,
        }
    })
}

/// With the package in front, as examples import it: a bare `String` or `Zone` would be unclear in a sentence.
pub fn qualified(package: &Package, token: &Token) -> Spelled {
    let mut spelled = member(package, token);
    for (target, name) in Target::ALL.into_iter().zip(&mut spelled) {
        let path = match target {
            Target::Typescript | Target::Python => package.name.replace('-', "_"),
            Target::Go if token.module() == ROOT_MODULE => package.languages.go.import_base_path.clone(),
            Target::Csharp => sdk::dotnet::namespace(package, ROOT_MODULE),
            Target::Go | Target::Yaml => continue,
        };
        *name = format!("{}.{name}", path.rsplit(['/', '.']).next().unwrap_or_default());
    }
    spelled
}
