//! The .NET SDK: a file for each resource and function, which also holds its nested types.

mod classes;
mod comment;
mod file;
mod members;
mod project;

use std::collections::BTreeMap;

use base::Result;
use model::ROOT_MODULE;

use self::file::CsharpFile;
use super::names;
use crate::languages::dotnet::names::ID;
use crate::naming::file_names::FileNames;
use crate::outline::Owner;
use crate::sdk::Job;
use crate::sdk::units::{self, Unit};

const FOLDER: &str = ID.sdk;
/// MSBuild compiles nothing in the first two, which are its own.
const RESERVED_FILES: [&str; 4] = ["bin", "obj", "Support", "Utilities"];

pub fn generate(job: &Job) -> Result<()> {
    names::check(job.package)?;
    let mut folders = Folders::new();
    units::emit(job, |unit| folders.path(unit), |unit| render(job, unit))?;
    job.emit(project::files(job)?)
}

/// The SDK's folders, each with the names of its files so far.
struct Folders<'a> {
    subfolders: FileNames,
    by_module: BTreeMap<&'a str, (String, FileNames)>,
}

impl<'a> Folders<'a> {
    fn new() -> Self {
        let root = (FOLDER.to_owned(), FileNames::new(FOLDER, ".cs", RESERVED_FILES));
        Self {
            subfolders: FileNames::new(FOLDER, "/a-file-of-some-length.cs", RESERVED_FILES),
            by_module: BTreeMap::from([(ROOT_MODULE, root)]),
        }
    }

    fn path(&mut self, unit: &Unit<'a>) -> String {
        let (module, wanted) = match unit.part.owner {
            Owner::Provider => (ROOT_MODULE, "Provider"),
            Owner::Config => (ROOT_MODULE, "Config"),
            Owner::Module => (unit.module, "Types"),
            Owner::Resource(token) | Owner::Function(token) => (unit.module, token.name()),
        };
        let (folder, stems) = self.by_module.entry(module).or_insert_with(|| {
            let folder = format!("{FOLDER}/{}", self.subfolders.claim(&names::identifier(&module.replace('/', "-"))));
            let stems = FileNames::new(&folder, ".cs", [""; 0]);
            (folder, stems)
        });
        format!("{folder}/{}.cs", stems.claim(&unit.part.stem(&names::identifier(wanted))))
    }
}

fn render(job: &Job, unit: &Unit) -> Result<Vec<u8>> {
    let mut file = CsharpFile::new(job, unit.module);
    unit.declare_owner(&mut file)?;
    for (token, named) in unit.part.types {
        file.named_type(token, named)?;
    }
    file.finish()
}
