//! The page that leads from an empty folder to a working program.

use std::cmp::Reverse;
use std::collections::HashMap;

use base::{Error, Result, suggest};
use codegen::Target;
use codegen::examples::set_command;
use heck::{ToShoutySnakeCase, ToSnakeCase};
use mapping::Mapping;
use model::Presence;
use serde::Serialize;

use super::catalog::{Catalog, Page};
use super::view::Frame;
use super::{Site, settings};
use crate::install::Install;

pub const PATH: &str = "installation.html";

#[derive(Serialize)]
pub struct InstallationView<'a> {
    frame: Frame<'a>,
    title: &'static str,
    summary: String,
    project: String,
    release: Option<String>,
    languages: Vec<Steps>,
    /// The codes of the languages that have an SDK.
    sdk_codes: String,
    /// The commands for the settings that a first program is likely to need.
    settings: Vec<String>,
    setting_count: usize,
    provider_path: &'a str,
    first: Option<First<'a>>,
}

#[derive(Serialize)]
struct Steps {
    code: &'static str,
    title: &'static str,
    install: String,
    is_yaml: bool,
    file: &'static str,
    program: Option<String>,
}

#[derive(Serialize)]
struct First<'a> {
    path: &'a str,
    name_html: &'a str,
    /// The commands for the config values that its program reads.
    settings: Vec<String>,
}

impl<'a> InstallationView<'a> {
    pub fn new(catalog: &'a Catalog, installs: &[Install], site: &Site) -> Result<Self> {
        let package = catalog.package;
        let first = match site.first_resource {
            Some(name) => Some(chosen(catalog, name)?),
            None => simplest(catalog),
        };
        let steps = |Install { target, title, command, .. }: &Install| Steps {
            code: target.reference().site_code,
            title,
            install: command.clone(),
            is_yaml: *target == Target::Yaml,
            file: target.program_file(),
            program: first.and_then(|page| catalog.minimal.program(&page.token, *target)),
        };
        let sdks = Target::of(package).filter(|target| target.sdk().is_some());
        let view_of = |page: &'a Page| {
            let inputs = catalog.minimal.settings(&page.token).into_iter();
            let settings =
                inputs.map(|input| set_command(&input.key, &input.key.to_shouty_snake_case(), input.is_secret));
            First { path: &page.path, name_html: &page.name_html, settings: settings.collect() }
        };
        Ok(Self {
            frame: Frame::new(package, PATH),
            title: "Install and configure",
            summary: format!("How to install and configure the {} provider for Pulumi.", package.name),
            project: format!("try-{}", package.name),
            release: site.release.map(ToString::to_string),
            languages: installs.iter().map(steps).collect(),
            sdk_codes: Vec::from_iter(sdks.map(|target| target.reference().site_code)).join(" "),
            settings: settings::first_commands(package),
            setting_count: package.provider.properties.len(),
            provider_path: &catalog.pages[0].path,
            first: first.map(view_of),
        })
    }
}

fn chosen<'a>(catalog: &'a Catalog, name: &str) -> Result<&'a Page> {
    let resources = catalog.pages.iter().filter(|page| page.kind == "resource");
    resources.clone().find(|page| page.terraform == name).ok_or_else(|| {
        Error::input(format!("`first_resource` under [docs] in bridgegen.toml is `{name}`, which is no resource"))
            .remedy(suggest::nearest(name, resources.map(|page| page.terraform.as_str())))
    })
}

/// The resource that asks least of a newcomer. One with a made-up name is an object of its own, and not a setting of
/// the whole server; one that others require is where users start. With no resource, it is a data source.
fn simplest<'a>(catalog: &'a Catalog) -> Option<&'a Page> {
    let (package, wanted) = (catalog.package, required_by_name(catalog));
    let rank = |page: &'a Page| {
        let resource = package.resources.get(&page.token).filter(|resource| resource.deprecation.is_none())?;
        let inputs = resource.properties.iter().filter(|it| it.input == Presence::Required && it.default.is_none());
        let noun = page.terraform.rsplit('_').next().unwrap_or_default();
        let users = wanted.get(&format!("{noun}_id")).copied().unwrap_or_default();
        Some((inputs.count(), !is_auto_named(catalog.mapping, page), Reverse(users), page.terraform.len()))
    };
    // An action is declared as a resource too, and a first program must not run one.
    let resources = catalog.pages.iter().filter(|page| page.noun == "resource");
    let resource = resources.filter_map(|page| Some((rank(page)?, page))).min_by_key(|(rank, _)| *rank);
    resource.map(|(_, page)| page).or_else(|| catalog.pages.iter().find(|page| page.address.starts_with("data.")))
}

/// How many resources require an input of each name.
fn required_by_name(catalog: &Catalog) -> HashMap<String, usize> {
    let mut counts = HashMap::new();
    let properties = catalog.package.resources.values().flat_map(|resource| &resource.properties);
    for input in properties.filter(|property| property.input == Presence::Required) {
        *counts.entry(input.name.to_snake_case()).or_default() += 1;
    }
    counts
}

fn is_auto_named(mapping: &Mapping, page: &Page) -> bool {
    let resource = mapping.resources.get(page.token.as_str());
    resource.is_some_and(|resource| resource.fields.values().any(|field| field.auto_name.is_some()))
}
