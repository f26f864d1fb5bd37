//! The kinds of thing that a Terraform provider declares, and how each appears in a Pulumi package.

use std::collections::BTreeMap;
use std::ops::{Index, IndexMut};

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};

/// What a member of a package is in Terraform. One name may belong to a member of each kind.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum MemberKind {
    Provider,
    /// The provider's settings again, as the `config` module shows them.
    Config,
    #[default]
    Resource,
    DataSource,
    Function,
    /// A value that lasts one run. Programs open it with a function.
    Ephemeral,
    /// An operation with no result. Programs run it with a resource.
    Action,
    /// A search for the objects of the resource type that has its name. Programs call it as a function.
    List,
}

impl MemberKind {
    /// The kinds whose members have Terraform names. Of two new members that want one name, the earlier kind gets it.
    pub const NAMED: [Self; 6] =
        [Self::Resource, Self::DataSource, Self::Function, Self::Ephemeral, Self::Action, Self::List];

    /// Its table in `bridgegen.toml` and `bridgegen.lock`.
    pub fn section(self) -> &'static str {
        match self {
            Self::Provider | Self::Config => "provider",
            Self::Resource => "resources",
            Self::DataSource => "data_sources",
            Self::Function => "functions",
            Self::Ephemeral => "ephemeral_resources",
            Self::Action => "actions",
            Self::List => "list_resources",
        }
    }

    /// The word that starts its block in HCL, and that `include` and `exclude` put before a name.
    pub fn keyword(self) -> &'static str {
        match self {
            Self::Provider | Self::Config => "provider",
            Self::Resource => "resource",
            Self::DataSource => "data",
            Self::Function => "function",
            Self::Ephemeral => "ephemeral",
            Self::Action => "action",
            Self::List => "list",
        }
    }

    /// The kind whose [keyword](Self::keyword) this is.
    pub fn of_keyword(word: &str) -> Option<Self> {
        Self::NAMED.into_iter().find(|kind| kind.keyword() == word)
    }

    /// What messages call it.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Provider | Self::Config => "provider",
            Self::Resource => "resource",
            Self::DataSource => "data source",
            Self::Function => "function",
            Self::Ephemeral => "ephemeral resource",
            Self::Action => "action",
            Self::List => "list resource",
        }
    }

    /// How reports name a member of this kind, or one of its fields.
    pub fn subject(self, name: &str, path: &str) -> String {
        let keyword = if self == Self::Resource { "" } else { self.keyword() };
        let parts: Vec<&str> = [keyword, name, path].into_iter().filter(|part| !part.is_empty()).collect();
        parts.join(".")
    }

    /// Whether it stands for the provider's own settings.
    pub fn is_settings(self) -> bool {
        matches!(self, Self::Provider | Self::Config)
    }

    /// Whether its fields mean the same as those of the resource that has its name.
    pub fn mirrors_resource(self) -> bool {
        matches!(self, Self::DataSource | Self::Ephemeral)
    }

    /// Whether programs declare it, so that stacks hold its token. The other named kinds are functions.
    pub fn is_declared(self) -> bool {
        matches!(self, Self::Resource | Self::Action)
    }
}

/// One value for each kind. A file has it as one table for each named kind.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct ByKind<T>([T; 8]);

impl<T> ByKind<T> {
    /// In the order of the kinds.
    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.0.iter_mut()
    }
}

impl<T> Index<MemberKind> for ByKind<T> {
    type Output = T;

    fn index(&self, kind: MemberKind) -> &T {
        &self.0[kind as usize]
    }
}

impl<T> IndexMut<MemberKind> for ByKind<T> {
    fn index_mut(&mut self, kind: MemberKind) -> &mut T {
        &mut self.0[kind as usize]
    }
}

impl<'de, T: Default + Deserialize<'de>> Deserialize<'de> for ByKind<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut all = Self::default();
        for (section, value) in BTreeMap::<String, T>::deserialize(deserializer)? {
            let kind = MemberKind::NAMED.into_iter().find(|kind| kind.section() == section);
            all[kind.ok_or_else(|| D::Error::custom(format!("unknown key `{section}`")))?] = value;
        }
        Ok(all)
    }
}
