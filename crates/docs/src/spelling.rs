//! How each language writes the name of a member or property.

use codegen::Target;
use model::{Package, Property, ROOT_MODULE, Token, markup};

/// One text for each of [`Target::ALL`], in that order.
pub type Spelled = [String; Target::ALL.len()];

/// The markup that shows each language its own text.
pub fn span(spelled: &Spelled) -> String {
    let spellings = Target::ALL.into_iter().zip(spelled).map(|(target, text)| (target.id(), text.as_str()));
    markup::span(&spellings.collect::<Vec<_>>())
}

pub fn property(property: &Property) -> Spelled {
    Target::ALL.map(|target| match target.sdk() {
        Some(language) => language.backend().naming.property_name(property),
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
        let naming = language.backend().naming;
        let name = match () {
            () if is_provider => "Provider".to_owned(),
            () if package.resources.contains_key(token) => naming.resource_name(package, token),
            () => naming.function_name(package, token),
        };
        match module {
            Some(module) => format!("{}.{name}", naming.module_name(package, module)),
            None => name,
        }
    })
}

/// With the package in front, as examples import it: a bare `String` or `Zone` would be unclear in a sentence.
pub fn qualified(package: &Package, token: &Token) -> Spelled {
    let mut spelled = member(package, token);
    for (target, name) in Target::ALL.into_iter().zip(&mut spelled) {
        if let Some(qualifier) = (target.reference().qualifier)(package, token) {
            *name = format!("{qualifier}.{name}");
        }
    }
    spelled
}
