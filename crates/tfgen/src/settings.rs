//! The package's metadata and language settings: the config's, else the baseline's, else the defaults.

use base::{Error, Result};
use codegen::Misfit;
use model::{LanguageSettings, Metadata};

use crate::Inputs;

pub fn metadata(inputs: &Inputs<'_>) -> Result<Metadata> {
    let config = inputs.config;
    let is_address =
        |text: &str| !text.is_empty() && !text.contains(|letter: char| letter.is_whitespace() || letter.is_control());
    for (keys, value) in
        [(&["repository"], &config.repository), (&["plugin_download_url"], &config.plugin_download_url)]
    {
        Misfit::check(keys, value, is_address, "an address without spaces")
            .map_err(|misfit| refusal(inputs, misfit))?;
    }
    Ok(Metadata {
        display_name: config.display_name.clone(),
        publisher: config.publisher.clone(),
        description: config
            .description
            .clone()
            .or_else(|| Some(format!("A Pulumi package for the {} Terraform provider.", inputs.package))),
        license: config.license.clone(),
        // The Pulumi Registry wants it of a bridged package.
        attribution: config.attribution.clone().or_else(|| {
            Some(format!(
                "This package is made from the `{}` Terraform provider.",
                config.upstream.source.as_deref().unwrap_or(inputs.prefix)
            ))
        }),
        repository: config.repository.clone(),
        homepage: config.homepage.clone(),
        logo_url: config.logo_url.clone(),
        keywords: config.keywords.clone().unwrap_or_else(|| vec!["pulumi".into(), inputs.package.into()]),
        plugin_download_url: config.plugin_download_url.clone(),
    })
}

pub fn languages(inputs: &Inputs<'_>) -> Result<LanguageSettings> {
    let config = inputs.config;
    let layers = [&inputs.lock.languages, &config.languages];
    let settings = codegen::settings(inputs.package, config.repository.as_deref(), &layers);
    config.languages.check(&settings).map_err(|misfit| refusal(inputs, misfit))?;
    Ok(settings)
}

fn refusal(inputs: &Inputs<'_>, Misfit { keys, value, wanted }: Misfit) -> Error {
    Error::input(format!("{value:?} does not do for `{}`", keys.join(".")))
        .at(inputs.config.place(keys))
        .remedy(format!("give {wanted}"))
}
