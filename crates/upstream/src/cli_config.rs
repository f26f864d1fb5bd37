//! The user's Terraform or OpenTofu CLI config: where providers come from, and with which tokens.

use std::collections::BTreeMap;
use std::env;
use std::path::{Path, PathBuf};

use base::{Error, Result, text};
use url::Url;

use crate::hcl::Setting;
use crate::{Address, http, registry};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum InstallSource {
    Registry,
    /// Ends in a slash.
    NetworkMirror(Url),
    FilesystemMirror(PathBuf),
}

struct Method {
    source: InstallSource,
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
        let of_opentofu = variable("XDG_CONFIG_HOME").map(|folder| folder.join("opentofu"));
        let usual_folder = in_home(".terraform.d", "terraform.d");
        let folder = usual_folder.clone().filter(|folder| folder.is_dir()).or(of_opentofu.clone());
        let in_xdg = of_opentofu.map(|folder| folder.join("tofurc"));
        let usual = [in_home(".tofurc", "tofu.rc"), in_home(".terraformrc", "terraform.rc"), in_xdg];
        // These include the tokens from `terraform login`. As in Terraform, a named file replaces them too.
        let others = folder.iter().filter(|_| named.is_none()).flat_map(|folder| folder.read_dir()).flatten().flatten();
        let is_config =
            |path: &PathBuf| [".tfrc", ".tfrc.json"].iter().any(|end| path.to_string_lossy().ends_with(end));
        let mut files: Vec<PathBuf> = others.map(|entry| entry.path()).filter(is_config).collect();
        // The main file comes first, and each later one wins over those before it.
        files.sort();
        files.splice(..0, named.or_else(|| usual.into_iter().flatten().find(|path| path.is_file())));
        for path in files.iter().filter(|path| path.exists()) {
            config.add(&text::read(path)?).map_err(|error| error.at(path.display()))?;
        }
        for (name, token) in
            env::vars_os().filter_map(|(name, token)| Some((name.into_string().ok()?, token.into_string().ok()?)))
        {
            if let Some(host) = name.strip_prefix("TF_TOKEN_").filter(|_| !token.is_empty()) {
                config.tokens.insert(host.replace("__", "-").replace('_', ".").to_lowercase(), token);
            }
        }
        let data = variable("XDG_DATA_HOME").or_else(|| in_home(".local/share", ""));
        let implied = [
            usual_folder.map(|folder| folder.join("plugins")),
            data.as_ref().map(|folder| folder.join("opentofu/plugins")),
            data.map(|folder| folder.join("terraform/plugins")),
        ];
        config.implied_mirrors =
            [PathBuf::from("terraform.d/plugins")].into_iter().chain(implied.into_iter().flatten()).collect();
        Ok(config)
    }

    pub fn add(&mut self, text: &str) -> Result<()> {
        let file = Setting::parse(text)?;
        for (host, login) in file.entries_of("credentials") {
            self.tokens.extend(login.text("token").map(|token| (host.to_lowercase(), token)));
        }
        for (host, block) in file.entries_of("host") {
            let service = block.get("services").and_then(|services| services.text(registry::SERVICE));
            self.services.extend(service.map(|url| (host.to_lowercase(), url)));
        }
        if file.get("provider_installation").is_some() {
            self.methods.get_or_insert_default();
        }
        file.entries_of("provider_installation").into_iter().try_for_each(|(kind, block)| self.add_method(kind, block))
    }

    fn add_method(&mut self, kind: &str, block: &Setting) -> Result<()> {
        let required = |key| block.text(key).ok_or_else(|| Error::input(format!("{kind} needs `{key}`, as a string")));
        let source = match kind {
            "direct" => InstallSource::Registry,
            "filesystem_mirror" => InstallSource::FilesystemMirror(required("path")?.into()),
            "network_mirror" => InstallSource::NetworkMirror(secure_base(&required("url")?)?),
            "dev_overrides" => {
                self.overridden.extend(block.entries().iter().filter_map(|(source, _)| Address::parse(source).ok()));
                return Ok(());
            }
            // Such as OpenTofu's OCI mirrors. Nothing takes their place, so no unlisted server is asked.
            _ => return Ok(()),
        };
        let (include, exclude) = (block.texts("include"), block.texts("exclude"));
        self.methods.get_or_insert_default().push(Method { source, include, exclude });
        Ok(())
    }

    /// In the order to try them.
    pub fn sources(&self, address: &Address) -> Vec<InstallSource> {
        let Some(methods) = &self.methods else {
            let has_it = |folder: &&PathBuf| folder.join(Path::new(&address.to_string())).is_dir();
            let local: Vec<_> =
                self.implied_mirrors.iter().filter(has_it).cloned().map(InstallSource::FilesystemMirror).collect();
            return if local.is_empty() { vec![InstallSource::Registry] } else { local };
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
        .ok_or_else(|| Error::input(format!("{} is not an https address", http::redacted(text))))
}

fn variable(name: &str) -> Option<PathBuf> {
    env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}
