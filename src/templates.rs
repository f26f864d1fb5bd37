//! The one renderer of handlebars templates.
//!
//! Templates come in groups, such as `nodejs`: the embedded files `templates/<group>/<name>.hbs`, each of
//! which a project can replace with a file of the same path. Every template of a group is also a partial.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use handlebars::{Handlebars, RenderError};
use include_dir::{Dir, DirEntry, include_dir};
use serde::Serialize;

use crate::error::{Context, Error, Result};
use crate::text;

static EMBEDDED: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/templates");

const FOLDER: &str = "templates";
const EXTENSION: &str = ".hbs";
/// Where a project keeps templates that replace none of ours, for its other templates to include.
const PARTIALS: &str = "partials/";

pub struct Templates {
    group: String,
    registry: Handlebars<'static>,
    overrides: BTreeMap<String, PathBuf>,
}

impl Templates {
    /// The group as it is built in. Unknown fields are errors, and nothing is escaped.
    pub fn embedded(group: &str) -> Result<Self> {
        let mut registry = Handlebars::new();
        registry.set_strict_mode(true);
        registry.register_escape_fn(handlebars::no_escape);
        let mut templates = Self { group: group.to_owned(), registry, overrides: BTreeMap::new() };
        let mut entries: Vec<&DirEntry> = EMBEDDED.get_dir(group).into_iter().flat_map(Dir::entries).collect();
        while let Some(entry) = entries.pop() {
            entries.extend(entry.children());
            if let (Some(name), Some(file)) = (name_in(Path::new(group), entry.path()), entry.as_file()) {
                templates.register(&name, &text::read_from(file.contents(), 0)?)?;
            }
        }
        Ok(templates)
    }

    /// The group with the overrides of the project in `root`.
    pub fn load(root: &Path, group: &str) -> Result<Self> {
        let mut templates = Self::embedded(group)?;
        let known = templates.names().join(", ");
        let folder = root.join(FOLDER).join(group);
        let folder = folder.strip_prefix(".").unwrap_or(&folder);
        if !folder.is_dir() {
            return Ok(templates);
        }
        for entry in walkdir::WalkDir::new(folder).sort_by_file_name() {
            let path = entry.on_file("read", folder)?.into_path();
            let Some(name) = name_in(folder, &path) else { continue };
            if !templates.registry.has_template(&name) && !name.starts_with(PARTIALS) {
                let remedy = format!("name it after one of {known}, or move it into {PARTIALS}");
                return Err(Error::new("this file overrides no template").at(path.display()).remedy(remedy));
            }
            let source = text::read(&path)?;
            templates.overrides.insert(name.clone(), path);
            templates.register(&name, &source)?;
        }
        Ok(templates)
    }

    /// For web pages: `{{value}}` is escaped, and `{{{value}}}` is not.
    #[must_use]
    pub fn escaping_html(mut self) -> Self {
        self.registry.register_escape_fn(handlebars::html_escape);
        self
    }

    /// Sorted, and without `.hbs`.
    pub fn names(&self) -> Vec<&str> {
        let mut names: Vec<&str> = self.registry.get_templates().keys().map(String::as_str).collect();
        names.sort_unstable();
        names
    }

    /// The view is copied for every call, so it should hold only what this one file shows.
    pub fn render(&self, name: &str, view: &impl Serialize) -> Result<String> {
        self.registry.render(name, view).map_err(|error| self.explain(name, &error))
    }

    fn register(&mut self, name: &str, source: &str) -> Result<()> {
        self.registry.register_template_string(name, source).map_err(|error| {
            let place = self.place(name, error.pos().map(|(line, _)| line));
            Error::new(error.reason()).at(place).remedy("correct the handlebars syntax there")
        })
    }

    fn explain(&self, name: &str, error: &RenderError) -> Error {
        let name = error.template_name.as_deref().unwrap_or(name);
        let explained = Error::new(error.reason()).at(self.place(name, error.line_no));
        if self.overrides.is_empty() {
            return explained;
        }
        explained.remedy("an override can use the fields that the built-in template of the same name uses")
    }

    fn place(&self, name: &str, line: Option<usize>) -> String {
        let built_in = || format!("built-in template {}/{name}{EXTENSION}", self.group);
        let file = self.overrides.get(name).map_or_else(built_in, |path| path.display().to_string());
        line.map_or_else(|| file.clone(), |line| format!("{file}:{line}"))
    }
}

fn name_in(folder: &Path, file: &Path) -> Option<String> {
    Some(file.strip_prefix(folder).ok()?.to_str()?.strip_suffix(EXTENSION)?.replace('\\', "/"))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn with_files(files: &[(&str, &str)]) -> Result<Templates> {
        let project = tempfile::tempdir().unwrap();
        for (name, source) in files {
            let path = project.path().join("templates/nodejs").join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, source).unwrap();
        }
        Templates::load(project.path(), "nodejs")
    }

    #[test]
    fn an_override_wins_and_may_bring_partials() {
        let files = [("readme.hbs", "\u{feff}{{> partials/title}}!\r\n"), ("partials/title.hbs", "# {{name}}")];
        let text = with_files(&files).unwrap().render("readme", &json!({"name": "<a> {{b}}"})).unwrap();
        assert_eq!(text, "# <a> {{b}}!\n");
    }

    #[test]
    fn faults_in_an_override_name_its_file_and_line() {
        let unknown_field = with_files(&[("readme.hbs", "a\n{{nmae}}")]).unwrap().render("readme", &json!({}));
        assert!(unknown_field.unwrap_err().place.unwrap().ends_with("readme.hbs:2"));
        let unclosed = with_files(&[("readme.hbs", "a\n{{#if x}}\n{{/each}}")]).err().unwrap();
        assert!(unclosed.place.unwrap().ends_with("readme.hbs:3"));
        let misnamed = with_files(&[("redame.hbs", "")]).err().unwrap();
        assert!(misnamed.remedy.unwrap().contains("readme"));
    }
}
