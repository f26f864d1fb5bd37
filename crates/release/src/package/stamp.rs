//! The committed schema and mapping hold no version; a tarball's copies do.

use std::path::Path;

use base::{Context, Error, Result, text};
use formats::schema::{OWN_SECTION, download_url};
use mapping::UpstreamPin;
use semver::Version;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Value, json};

use super::recipe::MadeFrom;

const RUN_TFGEN: &str = "run `bridgegen tfgen` to write it";

/// What `tfgen` wrote, as text: stamping a large schema should not cost a full parse.
pub struct Generated {
    schema: String,
    mapping: String,
    name: String,
    /// As the schema has it, for the last release.
    stated_url: Option<String>,
    /// As it was configured.
    pub(super) download_url: Option<String>,
}

#[derive(Deserialize)]
struct Head {
    name: String,
    version: Option<IgnoredAny>,
    upstream: Option<IgnoredAny>,
    #[serde(rename = "pluginDownloadURL")]
    download_url: Option<String>,
    #[serde(default)]
    language: Value,
}

impl Generated {
    /// From the folder of the package `name`.
    pub fn read(folder: &Path, name: &str) -> Result<Self> {
        let parse_schema = |json: &str| {
            serde_json::from_str(json).context("not a Pulumi schema").map_err(|error| error.remedy(RUN_TFGEN))
        };
        let (schema, head) = read_unstamped(&folder.join(formats::schema::FILE_NAME), name, parse_schema)?;
        let (mapping, _) = read_unstamped(&folder.join(mapping::FILE_NAME), name, mapping::parse)?;
        let download_url = download_url::template(head.download_url.clone(), head.language.get(OWN_SECTION));
        Ok(Self { schema, mapping, name: head.name, stated_url: head.download_url, download_url })
    }

    pub(super) fn schema(&self, version: &Version) -> String {
        let line = |url: Option<String>| format!("\"pluginDownloadURL\": {}", json!(url));
        let own_url = self.download_url.as_ref().map(|url| download_url::filled(url, &self.name, version));
        with_keys(&self.schema, &[("version", json!(version))]).replacen(
            &line(self.stated_url.clone()),
            &line(own_url),
            1,
        )
    }

    pub(super) fn mapping(&self, version: &Version, pin: Option<&UpstreamPin>, record: &MadeFrom) -> String {
        let mut keys = vec![("version", json!(version)), ("madeFrom", json!(record))];
        keys.extend(pin.map(|pin| ("upstream", json!(pin))));
        with_keys(&self.mapping, &keys)
    }
}

fn read_unstamped(path: &Path, name: &str, parse: impl Fn(&str) -> Result<Head>) -> Result<(String, Head)> {
    let json = text::read(path).map_err(|error| error.remedy(RUN_TFGEN))?;
    let head = parse(&json).map_err(|error| error.at(path.display()))?;
    if head.name != name || head.version.is_some() || head.upstream.is_some() || !json.trim_start().starts_with('{') {
        let message = format!("this is not the file that bridgegen generates for {name}");
        return Err(Error::stale(message).at(path.display()).remedy(RUN_TFGEN));
    }
    Ok((json, head))
}

fn with_keys(object: &str, keys: &[(&str, Value)]) -> String {
    let added: String = keys.iter().map(|(key, value)| format!("\n  \"{key}\": {value},")).collect();
    object.replacen('{', &format!("{{{added}"), 1)
}
