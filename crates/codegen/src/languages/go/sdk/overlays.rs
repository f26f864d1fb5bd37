//! Hand-written files that would not compile where they are.

use base::{Error, Result};
use model::Token;

use super::file::Overview;
use crate::languages::go::layout::GoPackage;
use crate::languages::go::{names, paths};
use crate::naming::file_names::SDK_FOLDER;
use crate::outline::Owner;

/// Go allows a method only in the package that declares its type, and nothing in a release compiles the SDK.
pub fn check(overview: &Overview) -> Result<()> {
    let job = overview.job;
    for module in job.outline.modules.keys() {
        let folder = paths::folder(job.package, module);
        for stem in job.overlays(&folder, ".go") {
            let path = format!("{folder}/{stem}.go");
            for (index, line) in (job.read)(&path)?.lines().enumerate() {
                if let Some((name, home)) = receiver(line)
                    .and_then(|it| Some((it, home_of(overview, module, it).filter(|home| !home.is_module)?)))
                {
                    return Err(Error::input(format!("this is a method of {name}, which another package declares"))
                        .at(format!("{SDK_FOLDER}/{path}:{}", index + 1))
                        .remedy(format!("move it to a file in {SDK_FOLDER}/{}; programs still find it", home.folder)));
                }
            }
        }
    }
    Ok(())
}

fn receiver(line: &str) -> Option<&str> {
    line.strip_prefix("func (")?.split(')').next()?.rsplit([' ', '*']).next()
}

/// What declares a name of this module's package, if it is a generated one.
fn home_of<'a>(
    Overview { job, plan, layout }: &'a Overview<'a>,
    module: &str,
    name: &str,
) -> Option<&'a GoPackage<'a>> {
    let (package, contents) = (job.package, &job.outline.modules[module]);
    let declares = |token: &Token, shape| {
        let suffix = name.strip_prefix(&names::named_type(package, token));
        suffix.is_some_and(|suffix| plan.suffixes(token, shape).iter().any(|own| own == suffix))
    };
    if let Some((token, _)) = contents.all_types().find(|(token, named)| declares(token, &named.shape)) {
        return Some(layout.of_type(token));
    }
    let resources = contents.resources.iter().map(|(token, _)| Owner::Resource(token));
    let functions = contents.functions.iter().map(|(token, _)| Owner::Function(token));
    let mut owners = resources.chain(functions).chain((Owner::Provider.module() == module).then_some(Owner::Provider));
    let owner = owners.find(|&owner| {
        name.strip_prefix(&names::member(package, owner)).is_some_and(|suffix| MEMBER_SUFFIXES.contains(&suffix))
    })?;
    Some(layout.of_member(owner))
}

const MEMBER_SUFFIXES: [&str; 11] =
    ["", "Args", "State", "Output", "OutputArgs", "Result", "ResultOutput", "Array", "ArrayOutput", "Map", "MapOutput"];
