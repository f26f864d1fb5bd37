//! The templates with which a project replaces built-in ones.

use base::{Context, Result, text};
use codegen::{Override, TEMPLATE_EXTENSION, Templates};

use super::Project;

impl Project {
    /// A group of templates, with the overrides in the project's `templates/<group>/`.
    pub fn templates(&self, group: &str) -> Result<Templates> {
        let folder = self.path("templates").join(group);
        let mut overrides = Vec::new();
        if folder.is_dir() {
            for entry in walkdir::WalkDir::new(&folder).sort_by_file_name() {
                let path = entry.on_file("read", &folder)?.into_path();
                let name =
                    path.strip_prefix(&folder).ok().and_then(|path| path.to_str()?.strip_suffix(TEMPLATE_EXTENSION));
                if let Some(name) = name {
                    let (name, place) = (name.replace('\\', "/"), path.display().to_string());
                    overrides.push(Override { name, place, source: text::read(&path)? });
                }
            }
        }
        Templates::with_overrides(group, overrides)
    }
}
