//! The user's Terraform or OpenTofu CLI config: where providers come from, and with which tokens.

use std::collections::BTreeMap;
use std::env;
use std::path::{Path, PathBuf};

use hcl_edit::expr::{Expression, ObjectKey};
use hcl_edit::structure::{Block, Body};
use url::Url;

use super::{Address, http};
use crate::error::{Context, Error, Result};
use crate::text;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Source {
    Registry,
    /// Ends in a slash.
    NetworkMirror(Url),
    FilesystemMirror(PathBuf),
}

struct Method {
    source: Source,
    include: Vec<String>,
    exclude: Vec<String>,
}

#[derive(Default)]
pub struct CliConfig {
    /// Absent without a `provider_installation` block.
    methods: Option<Vec<Method>>,
    implied_mirrors: Vec<PathBuf>,
    tokens: BTreeMap<String, String>,
    /// `providers.v1` addresses by host, which replace discovery.
    services: BTreeMap<String, String>,
    overridden: Vec<Address>,
}

impl CliConfig {
    pub fn load() -> Result<Self> {
        let mut config = Self::default();
        let named = ["TF_CLI_CONFIG_FILE", "TERRAFORM_CONFIG"].into_iter().find_map(variable);
        let home = if cfg!(windows) { variable("APPDATA") } else { env::home_dir() };
        let in_home = |unix: &str, windows: &str| Some(home.as_ref()?.join(if cfg!(windows) { windows } else { unix }));
        let folder = in_home(".terraform.d", "terraform.d");
        if let Some(path) =
            folder.as_ref().map(|folder| folder.join("credentials.tfrc.json")).filter(|path| path.is_file())
        {
            config.add_logins(&text::read(&path)?).map_err(|error| error.at(path.display()))?;
        }
        let in_xdg = variable("XDG_CONFIG_HOME").map(|folder| folder.join("opentofu/tofurc"));
        let usual = [in_home(".tofurc", "tofu.rc"), in_home(".terraformrc", "terraform.rc"), in_xdg];
        if let Some(path) =
            named.or_else(|| usual.into_iter().flatten().find(|path| path.is_file())).filter(|path| path.exists())
        {
            config.add(&text::read(&path)?).map_err(|error| error.at(path.display()))?;
        }
        for (name, token) in
            env::vars_os().filter_map(|(name, token)| Some((name.into_string().ok()?, token.into_string().ok()?)))
        {
            if let Some(host) = name.strip_prefix("TF_TOKEN_").filter(|_| !token.is_empty()) {
                config.tokens.insert(host.replace("__", "-").replace('_', ".").to_lowercase(), token);
            }
        }
        let data = variable("XDG_DATA_HOME").or_else(|| in_home(".local/share", ""));
        let implied =
            [folder.map(|folder| folder.join("plugins")), data.map(|folder| folder.join("terraform/plugins"))];
        config.implied_mirrors =
            [PathBuf::from("terraform.d/plugins")].into_iter().chain(implied.into_iter().flatten()).collect();
        Ok(config)
    }

    /// What `terraform login` stored.
    fn add_logins(&mut self, json: &str) -> Result<()> {
        let file: serde_json::Value = serde_json::from_str(json).context("not JSON")?;
        for (host, login) in file["credentials"].as_object().into_iter().flatten() {
            self.tokens.extend(login["token"].as_str().map(|token| (host.to_lowercase(), token.to_owned())));
        }
        Ok(())
    }

    pub fn add(&mut self, hcl: &str) -> Result<()> {
        for block in parse_hcl(hcl)?.blocks() {
            let host = block.labels.first().map(|label| label.to_lowercase());
            match block.ident.as_str() {
                "credentials" => self.tokens.extend(host.zip(string(&block.body, "token"))),
                "host" => self.services.extend(host.zip(providers_service(&block.body))),
                "provider_installation" => {
                    self.methods.get_or_insert_default();
                    block.body.blocks().try_for_each(|method| self.add_method(method))?;
                }
                _ => {}
            }
        }
        self.overridden.extend(dev_overrides(hcl).1);
        Ok(())
    }

    fn add_method(&mut self, block: &Block) -> Result<()> {
        let kind = block.ident.as_str();
        let required =
            |key| string(&block.body, key).ok_or_else(|| Error::new(format!("{kind} needs `{key}`, as a string")));
        let source = match kind {
            "direct" => Source::Registry,
            "filesystem_mirror" => Source::FilesystemMirror(required("path")?.into()),
            "network_mirror" => Source::NetworkMirror(secure_base(&required("url")?)?),
            // Such as OpenTofu's OCI mirrors. Nothing takes their place, so no unlisted server is asked.
            _ => return Ok(()),
        };
        let (include, exclude) = (strings(&block.body, "include"), strings(&block.body, "exclude"));
        self.methods.get_or_insert_default().push(Method { source, include, exclude });
        Ok(())
    }

    /// In the order to try them.
    pub fn sources(&self, address: &Address) -> Vec<Source> {
        let Some(methods) = &self.methods else {
            let has_it = |folder: &&PathBuf| folder.join(Path::new(&address.to_string())).is_dir();
            let local: Vec<_> =
                self.implied_mirrors.iter().filter(has_it).cloned().map(Source::FilesystemMirror).collect();
            return if local.is_empty() { vec![Source::Registry] } else { local };
        };
        let any_matches = |patterns: &[String]| patterns.iter().any(|pattern| address.matches(pattern));
        let applies = |method: &&Method| {
            (method.include.is_empty() || any_matches(&method.include)) && !any_matches(&method.exclude)
        };
        methods.iter().filter(applies).map(|method| method.source.clone()).collect()
    }

    pub fn token(&self, host: &str) -> Option<&str> {
        self.tokens.get(host).map(String::as_str)
    }

    pub fn service(&self, host: &str) -> Option<&str> {
        self.services.get(host).map(String::as_str)
    }

    pub fn has_dev_override(&self, address: &Address) -> bool {
        self.overridden.iter().any(|other| other.is_like(address))
    }
}

/// A base URL to which a token may be sent.
pub fn secure_base(text: &str) -> Result<Url> {
    let url = Url::parse(&format!("{}/", text.trim_end_matches('/'))).ok();
    url.filter(|url| url.scheme() == "https" || (url.scheme() == "http" && http::is_loopback(url)))
        .ok_or_else(|| Error::new(format!("{} is not an https address", http::redacted(text))))
}

/// The message gives no excerpt, since the line may hold a token.
pub fn parse_hcl(hcl: &str) -> Result<Body> {
    dev_overrides(hcl).0.parse().map_err(|error: hcl_edit::parser::Error| {
        Error::new(format!("line {} is not valid HCL: {}", error.location().line(), error.message()))
    })
}

/// The text without the lines of `dev_overrides`, and the providers that they name. Their quoted keys
/// are legal only in the older HCL of CLI configs.
fn dev_overrides(hcl: &str) -> (String, Vec<Address>) {
    let (mut kept, mut addresses, mut is_inside) = (String::new(), Vec::new(), false);
    for line in hcl.lines() {
        let trimmed = line.trim();
        is_inside |= trimmed.starts_with("dev_overrides");
        if is_inside {
            addresses.extend(
                trimmed
                    .split('"')
                    .nth(1)
                    .filter(|_| !trimmed.starts_with(['#', '/']))
                    .and_then(|key| Address::parse(key).ok()),
            );
            is_inside = !trimmed.rsplit('"').next().unwrap_or_default().contains('}');
        } else {
            kept.push_str(line);
        }
        kept.push('\n');
    }
    (kept, addresses)
}

pub fn string(body: &Body, key: &str) -> Option<String> {
    body.get_attribute(key)?.value.as_str().map(str::to_owned)
}

pub fn strings(body: &Body, key: &str) -> Vec<String> {
    let list = body.get_attribute(key).and_then(|attribute| attribute.value.as_array());
    list.into_iter().flatten().filter_map(Expression::as_str).map(str::to_owned).collect()
}

fn providers_service(host: &Body) -> Option<String> {
    let services = host.get_attribute("services")?.value.as_object()?;
    let is_providers = |key: &ObjectKey| key.as_expr().and_then(Expression::as_str) == Some(super::registry::SERVICE);
    services.iter().find(|(key, _)| is_providers(key))?.1.expr().as_str().map(str::to_owned)
}

fn variable(name: &str) -> Option<PathBuf> {
    env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}
