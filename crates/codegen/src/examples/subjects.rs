//! The resources and data sources that can have an example, and the names that select them.

use std::collections::BTreeSet;

use base::{Error, Result, suggest};
use heck::ToKebabCase;
use mapping::Mapping;
use model::{Package, ROOT_MODULE, Token};

use crate::program::Ty;

/// With the package's name and the language, a project's name must stay within Pulumi's 100 characters.
const MAX_FOLDER: usize = 64;

#[derive(Clone)]
pub struct Subject<'a> {
    pub token: &'a Token,
    pub ty: Ty,
    /// As HCL refers to it, so a data source starts with `data.`.
    pub terraform: String,
    pub folder: String,
    is_deprecated: bool,
}

/// With no names, every resource that is not deprecated.
pub fn select<'a>(package: &'a Package, mapping: &Mapping, names: &[String]) -> Result<Vec<Subject<'a>>> {
    let all = all(package, mapping);
    if names.is_empty() {
        let has_resources = !package.resources.is_empty();
        return Ok(all
            .into_iter()
            .filter(|it| matches!(it.ty, Ty::Resource(_)) == has_resources && !it.is_deprecated)
            .collect());
    }
    let mut selected: Vec<Subject> = Vec::new();
    for name in names {
        let by_name = |names: for<'m> fn(&'m Subject) -> [&'m str; 2]| {
            all.iter().filter(move |subject| names(subject).contains(&name.as_str()))
        };
        let exact =
            by_name(|subject| [&subject.terraform, subject.token.as_str()]).min_by_key(|subject| subject.is_deprecated);
        let loose: Vec<&Subject> = by_name(|subject| [subject.token.name(), &subject.folder]).collect();
        let subject = match (exact, &loose[..]) {
            (Some(subject), _) | (None, &[subject]) => subject,
            (None, []) => {
                let remedy = suggest::nearest(name, all.iter().map(|subject| subject.terraform.as_str()));
                return Err(Error::input(format!("the package has no resource or data source `{name}`")).remedy(remedy));
            }
            (None, several) => {
                let names: Vec<&str> = several.iter().map(|subject| subject.terraform.as_str()).collect();
                return Err(Error::input(format!("`{name}` is in several modules"))
                    .remedy(format!("name one of {}", names.join(", "))));
            }
        };
        if selected.iter().all(|other| other.token != subject.token) {
            selected.push(subject.clone());
        }
    }
    Ok(selected)
}

fn all<'a>(package: &'a Package, mapping: &Mapping) -> Vec<Subject<'a>> {
    let resources = package.resources.iter().filter_map(|(token, resource)| {
        let terraform = resource.kind.subject(&mapping.resources.get(token.as_str())?.terraform, "");
        Some((token, Ty::Resource(token.clone()), terraform, &resource.deprecation))
    });
    let data_sources = package.functions.iter().filter_map(|(token, function)| {
        let terraform = function.kind.subject(&mapping.data_sources.get(token.as_str())?.terraform, "");
        Some((token, Ty::Invoke(token.clone()), terraform, &function.deprecation))
    });
    let mut taken = BTreeSet::new();
    let subject = |(token, ty, terraform, deprecation): (&'a Token, Ty, String, &Option<String>)| {
        let module = Some(token.module()).filter(|module| *module != ROOT_MODULE).unwrap_or_default();
        let wanted: String = format!("{module} {}", token.name()).to_kebab_case().chars().take(MAX_FOLDER).collect();
        let wanted = crate::naming::file_names::not_a_device(wanted);
        let numbered = (2..).map(|number| format!("{wanted}-{number}"));
        let folder =
            [wanted.clone()].into_iter().chain(numbered).find(|name| taken.insert(name.clone())).unwrap_or_default();
        Subject { token, ty, terraform, folder, is_deprecated: deprecation.is_some() }
    };
    resources.chain(data_sources).map(subject).collect()
}
