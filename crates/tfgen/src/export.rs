//! Reads the output of `terraform providers schema -json`.

use std::collections::BTreeMap;

use base::{Error, Result};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::error::Category;
use terraform::schema::ProviderSchema;

const HOW_TO_EXPORT: &str = "run `terraform providers schema -json > export.json` (or `tofu`) after `terraform init`";

#[derive(Deserialize)]
struct Export {
    format_version: Option<String>,
    provider_schemas: Option<BTreeMap<String, ProviderSchema>>,
}

/// Every provider in the export, by address.
pub fn parse(json: &str) -> Result<BTreeMap<String, ProviderSchema>> {
    // Keeping track of the path is slow, so only a failed parse is repeated with it.
    let parsed = serde_json::from_str::<Export>(json);
    if !json.trim_start().starts_with('{') || parsed.is_err() {
        return Err(explain(json));
    }
    let Ok(Export { format_version, provider_schemas: Some(providers) }) = parsed else { return Err(wrong_kind(json)) };
    check_format(format_version.as_deref())?;
    if providers.is_empty() {
        return Err(wrong_kind(json));
    }
    Ok(providers)
}

/// The provider that the first fitting one of `names` stands for: a type, `namespace/type` or a whole address.
pub fn choose(mut providers: BTreeMap<String, ProviderSchema>, names: &[&str]) -> Result<(String, ProviderSchema)> {
    let addresses: Vec<&String> = providers.keys().collect();
    let only = |name: &str| {
        let ending = format!("/{}", name.to_lowercase());
        let mut found = addresses.iter().filter(|address| format!("/{}", address.to_lowercase()).ends_with(&ending));
        found.next().filter(|_| found.next().is_none())
    };
    // Terraform and OpenTofu put different hosts before the same provider.
    let without_host =
        |name: &'_ str| name.split_once('/').map(|(_, rest)| rest.to_owned()).filter(|rest| rest.contains('/'));
    let named = names.iter().find_map(|name| only(name).or_else(|| only(&without_host(name)?)));
    let Some(address) = named.or(addresses.first().filter(|_| addresses.len() == 1)).map(|address| (*address).clone())
    else {
        let listed: Vec<&str> = addresses.iter().map(|address| address.as_str()).collect();
        return Err(Error::input(format!("the export holds several providers: {}", listed.join(", ")))
            .remedy("pick one with --name and the last part of its address, or with `source` under [upstream]"));
    };
    Ok(providers.remove_entry(&address).expect("the address is one of the keys"))
}

fn check_format(version: Option<&str>) -> Result<()> {
    let numbers = version.and_then(|version| version.split_once('.'));
    match numbers.map(|(major, minor)| (major, minor.parse::<u32>())) {
        Some(("0", Ok(1..)) | ("1", Ok(_))) => Ok(()),
        _ => Err(Error::input(match version {
            Some(version) => format!("the export has format_version {version:?}, and bridgegen reads 0.1 to 1.x"),
            None => "the export has no format_version".to_owned(),
        })
        .remedy(
            "export it with Terraform 0.12 to 1.x or OpenTofu, or pass the provider itself with --provider-binary",
        )),
    }
}

fn explain(json: &str) -> Error {
    if json.trim().is_empty() {
        return Error::input("the export is empty").remedy(HOW_TO_EXPORT);
    }
    let syntax = serde_json::from_str::<IgnoredAny>(json).err();
    let has_log_before = !json.trim_start().starts_with('{') && syntax.is_some();
    let has_log_after =
        syntax.is_some() && IgnoredAny::deserialize(&mut serde_json::Deserializer::from_str(json)).is_ok();
    if (has_log_before || has_log_after) && json.contains("\"provider_schemas\"") {
        let line = syntax.filter(|_| !has_log_before).map_or(1, |error| error.line());
        return Error::input(format!("line {line} is log output or other text around the JSON")).remedy(
            "remove those lines, or export again with no wrapper (setup-terraform has `terraform_wrapper: false`) and no `2>&1`",
        );
    }
    match syntax {
        Some(error) if error.classify() == Category::Eof => {
            Error::input(format!("the JSON is truncated: it ends at line {} column {}", error.line(), error.column()))
                .remedy(format!("export it again: {HOW_TO_EXPORT}"))
        }
        Some(error) => Error::input(format!("not valid JSON: {error}")).remedy(HOW_TO_EXPORT),
        None if !json.trim_start().starts_with('{') => wrong_kind(json),
        None => wrong_shape(json),
    }
}

fn wrong_shape(json: &str) -> Error {
    #[derive(Deserialize)]
    struct Header {
        format_version: String,
    }
    if let Ok(Err(error)) =
        serde_json::from_str::<Header>(json).map(|header| check_format(Some(&header.format_version)))
    {
        return error;
    }
    match serde_path_to_error::deserialize::<_, Export>(&mut serde_json::Deserializer::from_str(json)) {
        Err(error) if error.inner().to_string().starts_with("recursion limit") => {
            let member: Vec<String> = error.path().iter().take(4).map(ToString::to_string).collect();
            Error::input(format!(
                "{} nests deeper than the limit of 128 JSON levels, about 40 blocks",
                member.join(".")
            ))
            .remedy("remove that entry from the export")
        }
        Err(error) => Error::input(format!("at {}: {}", error.path(), error.inner()))
            .remedy(format!("export it again: {HOW_TO_EXPORT}")),
        Ok(_) => wrong_kind(json),
    }
}

fn wrong_kind(json: &str) -> Error {
    let keys = serde_json::from_str::<BTreeMap<String, IgnoredAny>>(json).unwrap_or_default();
    let has = |names: &[&str]| names.iter().any(|name| keys.contains_key(*name));
    let message = if has(&["planned_values", "resource_changes"]) {
        "this is a Terraform plan, not a provider schema export"
    } else if has(&["lineage", "serial", "values"]) {
        "this is a Terraform state file, not a provider schema export"
    } else if has(&["name"]) && has(&["resources", "functions", "types", "meta", "language"]) {
        return Error::input("this is a Pulumi schema, not a Terraform provider schema export").remedy(format!(
            "to take that package over, pass its folder as --baseline; for the export, {HOW_TO_EXPORT}"
        ));
    } else if has(&["format_version"]) {
        "the export holds no provider"
    } else {
        "this JSON is not a provider schema export: it has no `provider_schemas`"
    };
    Error::input(message).remedy(HOW_TO_EXPORT)
}

#[cfg(test)]
mod tests {
    use super::*;

    const CLEAN: &str = r#"{"format_version":"1.0","provider_schemas":{"a.io/x/one":{},"a.io/x/two":{}}}"#;

    #[test]
    fn each_wrong_input_is_named() {
        let deep = format!(
            r#"{{"format_version":"1.0","provider_schemas":{{"a":{{"provider":{{"block":{{"attributes":{{"a":{{"type":{}"bool"{}}}}}}}}}}}}}}}"#,
            r#"["list","#.repeat(100_000),
            "]".repeat(100_000)
        );
        let cases = [
            ("", "is empty"),
            (&CLEAN[..40], "truncated"),
            ("hello", "not valid JSON"),
            ("[1]", "no `provider_schemas`"),
            (&format!("[command]/bin/terraform providers schema\n{CLEAN}"), "line 1 is log output"),
            (&format!("{CLEAN}\n::debug::exited with 0"), "line 2 is log output"),
            (r#"{"format_version":"1.2","planned_values":{}}"#, "a Terraform plan"),
            (r#"{"version":4,"lineage":"x","resources":[]}"#, "a Terraform state"),
            (r#"{"name":"random","resources":{}}"#, "a Pulumi schema"),
            (r#"{"format_version":"1.0"}"#, "holds no provider"),
            (&CLEAN.replace("1.0", "2.0"), "format_version \"2.0\""),
            (&CLEAN.replace("{}", r#"{"resource_schemas":{"r":{"block":[5]}}}"#), "resource_schemas.r.block"),
            (&deep, "deeper than the limit"),
        ];
        for (json, cause) in cases {
            let error = parse(json).unwrap_err();
            assert!(error.message.contains(cause) && error.remedy.is_some(), "{error} lacks {cause}");
        }
    }

    #[test]
    fn one_of_several_providers_must_be_named() {
        let pick = |names: &[&str]| choose(parse(CLEAN).unwrap(), names).map(|(address, _)| address);
        assert!(pick(&["ne"]).unwrap_err().message.ends_with("a.io/x/one, a.io/x/two"));
        for name in ["two", "x/two", "other.org/x/two"] {
            assert_eq!(pick(&["unrelated", name]).unwrap(), "a.io/x/two");
        }
    }
}
