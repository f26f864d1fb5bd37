//! The committed schema and mapping hold no version; a tarball's copies do.

use std::path::Path;

use base::{Context, Error, Result, text};
use mapping::UpstreamPin;
use semver::Version;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Value, json};

const RUN_TFGEN: &str = "run `bridgegen tfgen` to write it";

/// What `tfgen` wrote, as text: stamping a large schema should not cost a full parse.
pub struct Generated {
    schema: String,
    mapping: String,
    pub(super) download_url: Option<String>,
}

#[derive(Deserialize)]
struct Head {
    name: String,
    version: Option<IgnoredAny>,
    upstream: Option<IgnoredAny>,
    #[serde(rename = "pluginDownloadURL")]
    download_url: Option<String>,
}

impl Generated {
    /// From the folder of the package `name`.
    pub fn read(folder: &Path, name: &str) -> Result<Self> {
        let parse_schema = |json: &str| {
            serde_json::from_str(json).context("not a Pulumi schema").map_err(|error| error.remedy(RUN_TFGEN))
        };
        let (schema, head) = read_unstamped(&folder.join(formats::schema::FILE_NAME), name, parse_schema)?;
        let (mapping, _) = read_unstamped(&folder.join(mapping::FILE_NAME), name, mapping::parse)?;
        Ok(Self { schema, mapping, download_url: head.download_url })
    }

    pub(super) fn schema(&self, version: &Version) -> String {
        with_keys(&self.schema, &[("version", json!(version))])
    }

    pub(super) fn mapping(&self, version: &Version, pin: Option<&UpstreamPin>) -> String {
        let mut keys = vec![("version", json!(version))];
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
