//! The resources and data sources that can have an example, and the names that select them.

use std::collections::BTreeSet;

use heck::ToKebabCase;

use crate::error::{Error, Result};
use crate::examples::program::Ty;
use crate::mapping::Mapping;
use crate::model::{Package, ROOT_MODULE, Token};
use crate::suggest;

/// With the package's name and the language, a project's name must stay within Pulumi's 100 characters.
const MAX_FOLDER: usize = 64;

#[derive(Clone)]
pub struct Member<'a> {
    pub token: &'a Token,
    pub ty: Ty,
    pub description: &'a str,
    /// As HCL refers to it, so a data source starts with `data.`.
    pub terraform: String,
    pub folder: String,
    is_deprecated: bool,
}

/// With no names, every resource that is not deprecated.
pub fn select<'a>(package: &'a Package, mapping: &Mapping, names: &[String]) -> Result<Vec<Member<'a>>> {
    let all = all(package, mapping);
    if names.is_empty() {
        let has_resources = !package.resources.is_empty();
        return Ok(all
            .into_iter()
            .filter(|it| matches!(it.ty, Ty::Resource(_)) == has_resources && !it.is_deprecated)
            .collect());
    }
    let mut selected: Vec<Member> = Vec::new();
    for name in names {
        let by_name = |names: for<'m> fn(&'m Member) -> [&'m str; 2]| {
            all.iter().filter(move |member| names(member).contains(&name.as_str()))
        };
        let exact =
            by_name(|member| [&member.terraform, member.token.as_str()]).min_by_key(|member| member.is_deprecated);
        let loose: Vec<&Member> = by_name(|member| [member.token.name(), &member.folder]).collect();
        let member = match (exact, &loose[..]) {
            (Some(member), _) | (None, &[member]) => member,
            (None, []) => {
                let remedy = suggest::nearest(name, all.iter().map(|member| member.terraform.as_str()));
                return Err(Error::new(format!("the package has no resource or data source `{name}`")).remedy(remedy));
            }
            (None, several) => {
                let names: Vec<&str> = several.iter().map(|member| member.terraform.as_str()).collect();
                return Err(Error::new(format!("`{name}` is in several modules"))
                    .remedy(format!("name one of {}", names.join(", "))));
            }
        };
        if selected.iter().all(|other| other.token != member.token) {
            selected.push(member.clone());
        }
    }
    Ok(selected)
}

fn all<'a>(package: &'a Package, mapping: &Mapping) -> Vec<Member<'a>> {
    let resources = package.resources.iter().filter_map(|(token, resource)| {
        let terraform = mapping.resources.get(token.as_str())?.terraform.clone();
        Some((token, Ty::Resource(token.clone()), &resource.description, terraform, &resource.deprecation))
    });
    let data_sources = package.functions.iter().filter_map(|(token, function)| {
        let terraform = format!("data.{}", mapping.data_sources.get(token.as_str())?.terraform);
        Some((token, Ty::Invoke(token.clone()), &function.description, terraform, &function.deprecation))
    });
    let mut taken = BTreeSet::new();
    let member =
        |(token, ty, description, terraform, deprecation): (&'a Token, Ty, &'a String, String, &Option<String>)| {
            let module = Some(token.module()).filter(|module| *module != ROOT_MODULE).unwrap_or_default();
            let wanted: String =
                format!("{module} {}", token.name()).to_kebab_case().chars().take(MAX_FOLDER).collect();
            let wanted = crate::sdk::file_names::not_a_device(wanted);
            let numbered = (2..).map(|number| format!("{wanted}-{number}"));
            let folder = [wanted.clone()]
                .into_iter()
                .chain(numbered)
                .find(|name| taken.insert(name.clone()))
                .unwrap_or_default();
            Member { token, ty, description, terraform, folder, is_deprecated: deprecation.is_some() }
        };
    resources.chain(data_sources).map(member).collect()
}
