//! `bridgegen.lock`: the names and shapes already published, and the exact upstream release.

mod answers;
mod migrate;
mod read;
mod write;

use std::collections::{BTreeMap, BTreeSet};

use base::{Error, Result};
use codegen::LanguageChoices;
use mapping::{MemberKind, UpstreamPin};
use serde::Deserialize;

pub use self::answers::{Answers, MemberAnswers};
use crate::config;
use crate::config::choices::{EnumChoices, MemberChoices, Members};
use crate::config::modules::Modules;
use crate::toml_file::{self, Parsed};

/// In the project's root.
pub const FILE_NAME: &str = "bridgegen.lock";
const FORMAT: u32 = 2;
const RESTORE: &str = "restore the file from git; without it, published names may change";

/// Holds what overrides would hold. A field that is listed keeps its name, number kind, shape and
/// auto-naming; its other keys come from a baseline.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Lock {
    format: Option<u32>,
    pub name: Option<String>,
    /// The version that `tag` made last.
    pub released: Option<semver::Version>,
    /// The package-wide settings of the last run, to tell when one of them changes.
    pub auto_naming: Option<bool>,
    pub modules: Option<Modules>,
    /// What the package lacks of upstream, so that each is reported once.
    pub left_out: BTreeSet<String>,
    pub upstream: Option<UpstreamPin>,
    pub answers: Answers,
    #[serde(skip)]
    pub languages: LanguageChoices,
    pub enums: BTreeMap<String, EnumChoices>,
    pub provider: MemberChoices,
    /// The provider's settings again, as the `config` module shows them.
    pub config: MemberChoices,
    /// Members that upstream removed or the project excludes stay listed, in case they come back.
    #[serde(skip)]
    pub members: Members,
    end: Option<End>,
}

/// An empty table that comes last, since a TOML file that was cut at a line's end is still valid.
#[derive(Debug, Clone, PartialEq, Deserialize)]
struct End {}

impl Lock {
    /// For a project's file, which must be whole. An error names the line and column.
    pub fn parse_whole(text: &str) -> Result<Self> {
        let lock = Self::read(text)?;
        match (lock.format, &lock.end) {
            (Some(1), _) | (Some(_), Some(_)) => Ok(lock.up_to_date()),
            (None, _) => Err(Error::integrity("it is empty, or has lost its first lines").remedy(RESTORE)),
            (Some(_), None) => {
                Err(Error::integrity("it is cut short: its last line, `[end]`, is missing").remedy(RESTORE))
            }
        }
    }

    /// For any part of a lock file.
    pub fn parse(text: &str) -> Result<Self> {
        Self::read(text).map(Self::up_to_date)
    }

    fn read(text: &str) -> Result<Self> {
        let Parsed { rest: lock, languages, members } =
            read::by_member(text).map_or_else(|| toml_file::parse(FILE_NAME, text, FORMAT, RESTORE), Ok)?;
        toml_file::check_format(FILE_NAME, lock.format.map(i64::from), FORMAT)?;
        lock.name.as_deref().map(config::check_package_name).transpose()?;
        Ok(Self { languages, members, ..lock })
    }

    fn up_to_date(mut self) -> Self {
        if self.format == Some(1) {
            migrate::from_format_1(&mut self);
        }
        Self { format: None, end: None, ..self }
    }

    /// The package-wide entries alone.
    pub fn without_members(&self) -> Self {
        Self {
            name: self.name.clone(),
            released: self.released.clone(),
            auto_naming: self.auto_naming,
            modules: self.modules.clone(),
            upstream: self.upstream.clone(),
            answers: self.answers.clone(),
            languages: self.languages.clone(),
            enums: self.enums.clone(),
            ..Self::default()
        }
    }

    /// Takes from `old` the members that this one does not list.
    pub fn keep_absent_members(&mut self, old: &Self) {
        for kind in MemberKind::NAMED {
            for (name, choices) in &old.members[kind] {
                self.members[kind].entry(name.clone()).or_insert_with(|| choices.clone());
            }
        }
    }
}
