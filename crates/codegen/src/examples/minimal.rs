//! Examples made from the schema alone, for the members that upstream shows no way to use.

use model::{Package, Token};
use semver::Version;

use crate::languages::Target;
use crate::print::Sdk;
use crate::program::{Program, Setting, Ty, required};

/// Made once for a package whose names are settled, and shared between threads.
pub struct Minimal<'a>(Sdk<'a>);

impl<'a> Minimal<'a> {
    /// `major` is the version of the SDKs, which an import path may hold.
    pub fn new(package: &'a Package, major: u64) -> Self {
        Self(Sdk::new(package, Version::new(major, 0, 0)))
    }

    /// A whole program that gives a resource or data source only what it requires, from config.
    pub fn program(&self, member: &Token, target: Target) -> Option<String> {
        target.print(&self.0, &self.lowered(member, target)).ok()
    }

    /// The same in each of the package's languages that can say it.
    pub fn programs(&self, member: &Token) -> Vec<(Target, String)> {
        Target::of(self.0.package).filter_map(|target| Some((target, self.program(member, target)?))).collect()
    }

    /// The config values that those programs read.
    pub fn settings(&self, member: &Token) -> Vec<Setting> {
        self.lowered(member, Target::Yaml).settings()
    }

    fn lowered(&self, member: &Token, target: Target) -> Program {
        let is_function = self.0.package.functions.contains_key(member);
        let ty = if is_function { Ty::Invoke(member.clone()) } else { Ty::Resource(member.clone()) };
        required::program(self.0.package, ty, target.large_integers())
    }
}
