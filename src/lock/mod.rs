//! `bridgegen.lock`: the names and shapes already published, and the exact upstream release.

use crate::mapping::UpstreamPin;

pub const FILE_NAME: &str = "bridgegen.lock";

#[derive(Debug, Clone, Default, serde::Serialize, serde::Deserialize)]
pub struct Lock {
    pub upstream: Option<UpstreamPin>,
}

impl Lock {
    pub fn parse(text: &str) -> crate::error::Result<Self> {
        toml::from_str(text).map_err(|error| crate::error::Error::new(error).at(FILE_NAME))
    }

    pub fn to_toml(&self) -> String {
        toml::to_string(self).unwrap_or_default()
    }
}
