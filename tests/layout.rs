//! Cargo keeps crates from depending on each other in a circle. This does the same for the folders inside a crate.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use regex::Regex;
use walkdir::WalkDir;

/// For each module at the top of a crate, the others that its code names. Tests may reach anywhere.
fn uses_in(source: &Path) -> BTreeMap<String, BTreeSet<String>> {
    let path = Regex::new(r"\bcrate::([a-z_]+)").unwrap();
    let mut uses: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for file in WalkDir::new(source).into_iter().map(|entry| entry.unwrap().into_path()) {
        let inside = file.strip_prefix(source).unwrap();
        if file.extension().is_some_and(|extension| extension == "rs") && !inside.to_str().unwrap().contains("test") {
            let module = inside.iter().next().unwrap().to_str().unwrap().trim_end_matches(".rs");
            let text = fs::read_to_string(&file).unwrap();
            let lines = text.lines().take_while(|line| *line != "mod tests {");
            let code = lines.filter(|line| !line.trim_start().starts_with("//"));
            let named = code.flat_map(|line| path.captures_iter(line)).map(|found| found[1].to_owned());
            uses.entry(module.to_owned()).or_default().extend(named.filter(|other| other != module));
        }
    }
    uses
}

fn reaches(uses: &BTreeMap<String, BTreeSet<String>>, start: &str) -> BTreeSet<String> {
    let (mut reached, mut waiting) = (BTreeSet::new(), vec![start]);
    while let Some(module) = waiting.pop() {
        let next = uses.get(module).into_iter().flatten();
        waiting.extend(next.filter(|other| reached.insert(other.to_string())).map(String::as_str));
    }
    reached
}

#[test]
fn no_folder_of_a_crate_imports_itself_through_others() {
    let crates = fs::read_dir("crates").unwrap().map(|entry| entry.unwrap().path());
    for source in crates.chain([".".into(), "provider".into()]).map(|root| root.join("src")) {
        let uses = uses_in(&source);
        assert!(!uses.is_empty(), "{source:?}");
        let folders = uses.keys().filter(|module| source.join(module).is_dir());
        let in_a_circle: Vec<_> = folders.filter(|folder| reaches(&uses, folder).contains(*folder)).collect();
        assert!(in_a_circle.is_empty(), "in {source:?}, {in_a_circle:?} of {uses:?}");
    }
}
