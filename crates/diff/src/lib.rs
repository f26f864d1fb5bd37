//! What changed between two schemas, as the programs that use them would notice it.

mod compare;
mod render;
#[cfg(test)]
mod tests;

use semver::Version;
use serde::Serialize;

pub use crate::compare::compare;

/// The differences, by what they mean for programs.
#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Changes {
    pub breaking: Vec<Change>,
    pub additive: Vec<Change>,
    pub documentation: Vec<Change>,
    /// Descriptions that changed; too many to list.
    pub reworded: usize,
}

/// One difference.
#[derive(Debug, PartialEq, Serialize)]
pub struct Change {
    /// A token, then the path to a property if it is about one.
    pub subject: String,
    pub change: String,
}

/// Which number of a version must rise.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Bump {
    None,
    Patch,
    Minor,
    Major,
}

/// How the changes are shown to people.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Format {
    #[default]
    Text,
    /// For a pull request.
    Markdown,
}

impl Changes {
    /// The smallest step from `old` that allows these changes. Below 1.0.0 each kind needs one step less.
    pub fn bump(&self, old: Option<&Version>) -> Bump {
        let is_early = old.is_some_and(|old| old.major == 0);
        match (self.breaking.is_empty(), self.additive.is_empty()) {
            (false, _) if is_early => Bump::Minor,
            (false, _) => Bump::Major,
            (true, false) if is_early => Bump::Patch,
            (true, false) => Bump::Minor,
            _ if self.documentation.is_empty() && self.reworded == 0 => Bump::None,
            _ => Bump::Patch,
        }
    }

    /// The lowest release after `old` that may hold these changes.
    pub fn next_version(&self, old: &Version) -> Version {
        // A pre-release promises nothing, so its own release will do.
        match if old.pre.is_empty() { self.bump(Some(old)) } else { Bump::None } {
            Bump::None => Version::new(old.major, old.minor, old.patch),
            Bump::Patch => Version::new(old.major, old.minor, old.patch.saturating_add(1)),
            Bump::Minor => Version::new(old.major, old.minor.saturating_add(1), 0),
            Bump::Major => Version::new(old.major.saturating_add(1), 0, 0),
        }
    }

    /// A pre-release counts as the release that it leads to.
    pub fn are_allowed(&self, old: &Version, new: &Version) -> bool {
        Version::new(new.major, new.minor, new.patch) >= self.next_version(old)
    }
}
