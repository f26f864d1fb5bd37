//! The package's metadata and language settings: the config's, else the baseline's, else the defaults.

use std::collections::BTreeMap;

use super::Inputs;
use crate::error::{Error, Result};
use crate::model::{GoSettings, LanguageSettings, Metadata, is_identifier};

pub fn metadata(inputs: &Inputs<'_>) -> Result<Metadata> {
    let config = inputs.config;
    for (key, value) in [("repository", &config.repository), ("plugin_download_url", &config.plugin_download_url)] {
        check(
            inputs,
            &[key],
            value.as_ref(),
            |text| !text.is_empty() && !text.contains(|letter: char| letter.is_whitespace() || letter.is_control()),
            "an address without spaces",
        )?;
    }
    Ok(Metadata {
        display_name: config.display_name.clone(),
        publisher: config.publisher.clone(),
        description: config
            .description
            .clone()
            .or_else(|| Some(format!("A Pulumi package for the {} Terraform provider.", inputs.package))),
        license: config.license.clone(),
        attribution: config.attribution.clone(),
        repository: config.repository.clone(),
        homepage: config.homepage.clone(),
        logo_url: config.logo_url.clone(),
        keywords: config.keywords.clone().unwrap_or_else(|| vec!["pulumi".into(), inputs.package.into()]),
        plugin_download_url: config.plugin_download_url.clone(),
    })
}

pub fn languages(inputs: &Inputs<'_>) -> Result<LanguageSettings> {
    let (config, lock) = (inputs.config, inputs.lock);
    let mut settings = LanguageSettings::defaults(inputs.package, config.repository.as_deref());
    let LanguageSettings { nodejs, python, go, dotnet } = &mut settings;
    for (n, p, g, d) in [
        (&lock.nodejs, &lock.python, &lock.go, &lock.dotnet),
        (&config.nodejs, &config.python, &config.go, &config.dotnet),
    ] {
        set(&mut nodejs.package_name, &n.package_name);
        add(&mut nodejs.dependencies, &n.dependencies);
        set(&mut python.package_name, &p.package_name.as_ref().map(|name| name.replace('-', "_")));
        add(&mut python.module_names, &p.module_names);
        set(&mut python.classes_only, &p.classes_only);
        add(&mut python.dependencies, &p.dependencies);
        set(&mut go.import_base_path, &g.import_base_path.as_deref().map(GoSettings::without_major));
        set(&mut go.root_package_name, &g.root_package_name.clone().map(Some));
        add(&mut go.module_names, &g.module_names);
        set(&mut go.resource_containers, &g.resource_containers);
        set(&mut dotnet.root_namespace, &d.root_namespace);
        add(&mut dotnet.namespaces, &d.namespaces);
        add(&mut dotnet.dependencies, &d.dependencies);
    }
    let is_dotted = |text: &str| text.split('.').all(is_identifier);
    let is_path = |text: &str| {
        text.split('/').all(|part| {
            !part.is_empty()
                && !part.starts_with('.')
                && part.bytes().all(|b| b.is_ascii_alphanumeric() || b"-._~".contains(&b))
        })
    };
    let is_npm = |text: &str| {
        is_path(text.trim_start_matches('@')) && text.matches('/').count() == usize::from(text.starts_with('@'))
    };
    check(
        inputs,
        &["nodejs", "package_name"],
        [&nodejs.package_name],
        is_npm,
        "an npm name such as @acme/pulumi-thing",
    )?;
    check(
        inputs,
        &["python", "package_name"],
        [&python.package_name],
        is_identifier,
        "a Python name such as acme_pulumi_thing",
    )?;
    check(inputs, &["python", "module_names"], python.module_names.values(), is_identifier, "a Python name")?;
    let go_keys: &[&str] =
        if config.go.import_base_path.is_some() { &["go", "import_base_path"] } else { &["repository"] };
    check(
        inputs,
        go_keys,
        [&go.import_base_path],
        is_path,
        "a Go import path with no port; `import_base_path` under [go] sets it",
    )?;
    check(inputs, &["go", "root_package_name"], &go.root_package_name, is_identifier, "a Go name")?;
    check(inputs, &["go", "module_names"], go.module_names.values(), is_identifier, "a Go name")?;
    check(inputs, &["dotnet", "root_namespace"], [&dotnet.root_namespace], is_dotted, "a C# namespace")?;
    check(inputs, &["dotnet", "namespaces"], dotnet.namespaces.values(), is_dotted, "a C# namespace")?;
    Ok(settings)
}

fn set<T: Clone>(setting: &mut T, given: &Option<T>) {
    given.iter().for_each(|given| setting.clone_from(given));
}

fn add(setting: &mut BTreeMap<String, String>, given: &Option<BTreeMap<String, String>>) {
    setting.extend(given.clone().unwrap_or_default());
}

fn check<'v>(
    inputs: &Inputs<'_>,
    keys: &[&str],
    values: impl IntoIterator<Item = &'v String>,
    is_valid: impl Fn(&str) -> bool,
    wanted: &str,
) -> Result<()> {
    let Some(value) = values.into_iter().find(|value| !is_valid(value)) else { return Ok(()) };
    Err(Error::new(format!("{value:?} does not do for `{}`", keys.join(".")))
        .at(inputs.config.place(keys))
        .remedy(format!("give {wanted}")))
}
