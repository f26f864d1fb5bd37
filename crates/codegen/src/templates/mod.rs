//! The one renderer of handlebars templates.
//!
//! Templates come in groups, such as `nodejs`: the embedded files `templates/<group>/<name>.hbs`, each of
//! which a project can replace with a file of the same path. Every template of a group is also a partial.

mod shortcut;
mod view;

use std::collections::BTreeMap;
use std::path::Path;

use base::{Error, Result, text};
use handlebars::{Handlebars, RenderError};
use include_dir::{Dir, DirEntry, include_dir};
use serde::Serialize;

use self::shortcut::Shortcut;

static EMBEDDED: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../../templates");

/// Each language adds the files of a whole project to these groups, in subfolders of their names.
const PROJECTS: [&str; 2] = ["examples", "migration"];
/// What the file of a template ends in.
pub const TEMPLATE_EXTENSION: &str = ".hbs";
/// Where a project keeps templates that replace none of ours, for its other templates to include.
const PARTIALS: &str = "partials/";

/// One of a project's own templates.
pub struct Override {
    /// Its path in the group's folder, with `/` and without the extension.
    pub name: String,
    /// Its file, for errors.
    pub place: String,
    pub source: String,
}

/// One group, ready to render.
pub struct Templates {
    group: String,
    registry: Handlebars<'static>,
    overrides: BTreeMap<String, String>,
    /// Only while the group is as it is built in.
    shortcuts: BTreeMap<String, Shortcut>,
}

impl Templates {
    /// The group as it is built in. Unknown fields are errors, and nothing is escaped.
    pub fn embedded(group: &str) -> Result<Self> {
        let mut registry = Handlebars::new();
        registry.set_strict_mode(true);
        registry.register_escape_fn(handlebars::no_escape);
        let mut templates =
            Self { group: group.to_owned(), registry, overrides: BTreeMap::new(), shortcuts: BTreeMap::new() };
        let contributed = EMBEDDED
            .dirs()
            .filter(|_| PROJECTS.contains(&group))
            .filter_map(|language| language.get_dir(language.path().join(group)));
        for folder in EMBEDDED.get_dir(group).into_iter().chain(contributed) {
            let mut entries: Vec<&DirEntry> = folder
                .entries()
                .iter()
                .filter(|entry| !PROJECTS.iter().any(|name| entry.path().ends_with(name)))
                .collect();
            while let Some(entry) = entries.pop() {
                entries.extend(entry.children());
                if let (Some(name), Some(file)) = (name_in(folder.path(), entry.path()), entry.as_file()) {
                    templates.register(&name, &text::read_from(file.contents(), 0)?)?;
                }
            }
        }
        let registry = &templates.registry;
        let shortcut = |(name, template): (&String, _)| Some((name.clone(), Shortcut::new(template, registry)?));
        templates.shortcuts = registry.get_templates().iter().filter_map(shortcut).collect();
        Ok(templates)
    }

    /// The group with a project's own templates.
    pub fn with_overrides(group: &str, overrides: Vec<Override>) -> Result<Self> {
        let mut templates = Self::embedded(group)?;
        let known = templates.names().join(", ");
        for Override { name, place, source } in overrides {
            if !templates.registry.has_template(&name) && !name.starts_with(PARTIALS) {
                let remedy = format!("name it after one of {known}, or move it into {PARTIALS}");
                return Err(Error::input("this file overrides no template").at(place).remedy(remedy));
            }
            templates.shortcuts.clear();
            templates.overrides.insert(name.clone(), place);
            templates.register(&name, &source)?;
        }
        Ok(templates)
    }

    /// For web pages: `{{value}}` is escaped, and `{{{value}}}` is not.
    #[must_use]
    pub fn escaping_html(mut self) -> Self {
        self.registry.register_escape_fn(handlebars::html_escape);
        self.without_shortcuts()
    }

    /// Leaves all rendering to handlebars, which must give the same text.
    #[must_use]
    pub fn without_shortcuts(self) -> Self {
        Self { shortcuts: BTreeMap::new(), ..self }
    }

    /// Whether a project has replaced or added any.
    pub fn has_overrides(&self) -> bool {
        !self.overrides.is_empty()
    }

    /// Sorted, and without `.hbs`.
    pub fn names(&self) -> Vec<&str> {
        let mut names: Vec<&str> = self.registry.get_templates().keys().map(String::as_str).collect();
        names.sort_unstable();
        names
    }

    /// The view is copied for every call, so it should hold only what this one file shows.
    pub fn render(&self, name: &str, view: &impl Serialize) -> Result<String> {
        match self.shortcuts.get(name).and_then(|shortcut| shortcut.render(view)) {
            Some(text) => Ok(text),
            None => self.registry.render(name, view).map_err(|error| self.explain(name, &error)),
        }
    }

    fn register(&mut self, name: &str, source: &str) -> Result<()> {
        self.registry.register_template_string(name, source).map_err(|error| {
            let place = self.place(name, error.pos().map(|(line, _)| line));
            Error::input(error.reason()).at(place).remedy("correct the handlebars syntax there")
        })
    }

    fn explain(&self, name: &str, error: &RenderError) -> Error {
        let name = error.template_name.as_deref().unwrap_or(name);
        let explained = Error::input(error.reason()).at(self.place(name, error.line_no));
        if self.overrides.is_empty() {
            return explained;
        }
        explained.remedy("an override can use the fields that the built-in template of the same name uses")
    }

    fn place(&self, name: &str, line: Option<usize>) -> String {
        let built_in = || format!("built-in template {}/{name}{TEMPLATE_EXTENSION}", self.group);
        let file = self.overrides.get(name).cloned().unwrap_or_else(built_in);
        line.map_or_else(|| file.clone(), |line| format!("{file}:{line}"))
    }
}

fn name_in(folder: &Path, file: &Path) -> Option<String> {
    Some(file.strip_prefix(folder).ok()?.to_str()?.strip_suffix(TEMPLATE_EXTENSION)?.replace('\\', "/"))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn with_files(files: &[(&str, &str)]) -> Result<Templates> {
        let file = |(file, source): &(&str, &str)| Override {
            name: file.replace(TEMPLATE_EXTENSION, ""),
            place: file.to_string(),
            source: source.to_string(),
        };
        Templates::with_overrides("nodejs", files.iter().map(file).collect())
    }

    #[test]
    fn an_override_wins_and_may_bring_partials() {
        let files = [("readme.hbs", "{{> partials/title}}!\n"), ("partials/title.hbs", "# {{name}}")];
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
