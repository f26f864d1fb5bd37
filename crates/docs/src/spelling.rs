//! How each language writes the name of a member or property.

use codegen::Target;
use model::{Package, Property, ROOT_MODULE, Token, markup};

/// One text for each of [`Target::ALL`], in that order.
pub type Spelled = [String; Target::ALL.len()];

/// The markup that shows each language its own text.
pub fn span(package: &Package, spelled: &Spelled) -> String {
    markup::span(&Vec::from_iter(shown(package, spelled).map(|(target, text)| (target.id(), text))))
}

/// The texts of the languages that the package has.
pub fn shown<'a>(package: &Package, spelled: &'a Spelled) -> impl Iterator<Item = (Target, &'a str)> {
    let all = Target::ALL.into_iter().zip(spelled.iter().map(String::as_str));
    all.filter(|(target, _)| package.languages.has(target.id()))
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
