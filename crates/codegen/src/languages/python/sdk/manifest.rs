//! `pyproject.toml` and the other files that every Python SDK has.

use std::collections::BTreeMap;

use base::{Files, Result};
use include_dir::{Dir, include_dir};
use serde_json::json;

use super::FOLDER;
use crate::languages::python::names;
use crate::languages::python::settings::Settings;
use crate::languages::python::version::pep_440;
use crate::literal::{quoted, quoted_list};
use crate::sdk::{Job, NOTICE, PLUGIN_MANIFEST, comment, json_file};

const REQUIREMENTS: [(&str, &str); 3] =
    [("pulumi", ">=3.231.0,<4.0.0"), ("semver", ">=3.0"), ("typing-extensions", ">=4.11")];

static SUPPORT: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../../sdk/python/_utilities");

pub fn files(job: &Job) -> Result<Files> {
    let (name, metadata) = (names::import_package(job.package), &job.package.metadata);
    let mut requirements = BTreeMap::from(REQUIREMENTS);
    requirements
        .extend(Settings::of(job.package).dependencies.iter().map(|(name, range)| (name.as_str(), range.as_str())));
    let entry = |key: &str, text: &Option<String>| {
        text.as_ref().map(|text| format!("{key} = {}", quoted(&comment::one_line(text))))
    };
    let described = [
        entry("description", &metadata.description),
        (!metadata.keywords.is_empty()).then(|| format!("keywords = {}", quoted_list(&metadata.keywords))),
        entry("license.text", &metadata.license),
        entry("name", &metadata.publisher).map(|author| format!("authors = [{{ {author} }}]")),
    ];
    let urls = [entry("Homepage", &metadata.homepage), entry("Repository", &metadata.repository)];
    let view = json!({
        "notice": NOTICE,
        "name": name,
        "version": pep_440(job.version)?,
        "metadata": described.iter().flatten().collect::<Vec<_>>(),
        "dependencies": requirements.iter().map(|(name, range)| quoted(&format!("{name}{range}"))).collect::<Vec<_>>(),
        "urls": urls.iter().flatten().collect::<Vec<_>>(),
    });
    let mut files = Files::from([
        job.file(format!("{FOLDER}/pyproject.toml"), "pyproject.toml", &view)?,
        job.readme(&format!("{FOLDER}/README.md"), &name)?,
        (format!("{FOLDER}/{name}/{PLUGIN_MANIFEST}"), json_file(&job.plugin_manifest())),
        (format!("{FOLDER}/{name}/py.typed"), Vec::new()),
    ]);
    files.extend(SUPPORT.files().map(|file| {
        let path = format!("{FOLDER}/{name}/_utilities/{}", file.path().display());
        (path, [format!("# {NOTICE}\n\n").as_bytes(), file.contents()].concat())
    }));
    Ok(files)
}
