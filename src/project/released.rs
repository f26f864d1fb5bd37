//! Tells from git whether a token was ever released.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use base::Result;
use formats::schema;
use model::{Package, Token};

use super::{Project, plugin_folder};
use crate::git::Git;

pub struct Released<'a> {
    project: &'a Project,
    /// The package's name in the lock file, under which any release was made.
    name: &'a str,
    /// `None` where the tags cannot tell. Read on first use, since few runs move a token.
    tokens: OnceLock<Option<BTreeSet<String>>>,
}

impl<'a> Released<'a> {
    pub fn new(project: &'a Project, name: &'a str) -> Self {
        Self { project, name, tokens: OnceLock::new() }
    }

    /// Says yes when in doubt: a needless alias costs nothing, and a missing one replaces resources.
    pub fn was_released(&self, token: &Token) -> bool {
        self.tokens.get_or_init(|| self.released_tokens()).as_ref().is_none_or(|tokens| tokens.contains(token.as_str()))
    }

    fn released_tokens(&self) -> Option<BTreeSet<String>> {
        #[derive(serde::Deserialize)]
        struct Resources {
            resources: std::collections::BTreeMap<String, serde::de::IgnoredAny>,
        }
        let versions_come_from_tags = self.project.version_override.is_none();
        let git =
            Git::require(self.project.folder()).ok().filter(|git| versions_come_from_tags && !git.is_shallow())?;
        let path = format!("{}/{}", plugin_folder(self.name), mapping::FILE_NAME);
        let mut tokens = BTreeSet::new();
        for tag in git.own_tags().ok()? {
            match git.read(&tag.name, &path).ok()? {
                Some(json) => tokens.extend(mapping::parse::<Resources>(&json).ok()?.resources.into_keys()),
                // Released from a project that does not commit its generated files.
                None if git.read(&tag.name, formats::config::FILE_NAME).ok()?.is_some() => return None,
                None => {}
            }
        }
        Some(tokens)
    }
}

/// The package as it was at a revision. `None` if its schema was not committed there.
pub fn package_at(project: &Project, git: &Git, revision: &str) -> Result<Option<Package>> {
    let path = format!("{}/{}", plugin_folder(&project.name()?), schema::FILE_NAME);
    let json = git.read(revision, &path)?;
    json.map(|json| schema::read_published(&json).map_err(|error| error.at(format!("{revision}:{path}")))).transpose()
}
