//! The text replacements of `[[docs.edits]]`.

use std::borrow::Cow;
use std::sync::atomic::{AtomicBool, Ordering};

use base::{Error, Result};
use formats::config;
use formats::config::docs;
use regex::Regex;
use wildmatch::WildMatch;

#[derive(Default)]
pub struct Edits(Vec<Edit>);

struct Edit {
    config: docs::Edit,
    files: Option<WildMatch>,
    pattern: Option<Regex>,
    used: AtomicBool,
}

impl Edits {
    pub fn compile(edits: &[docs::Edit]) -> Result<Self> {
        let compile = |(index, edit): (usize, &docs::Edit)| {
            let place = format!("{}: docs.edits[{index}].find", config::FILE_NAME);
            if edit.find.is_empty() {
                return Err(Error::input("there is nothing to find").at(place).remedy("give the text to replace"));
            }
            let pattern = edit.regex.then(|| Regex::new(&edit.find)).transpose().map_err(|cause| {
                Error::input(cause).at(place).remedy("correct the expression, or drop `regex` to find plain text")
            })?;
            let files = edit.files.as_deref().map(WildMatch::new);
            Ok(Edit { config: edit.clone(), files, pattern, used: AtomicBool::new(false) })
        };
        edits.iter().enumerate().map(compile).collect::<Result<_>>().map(Self)
    }

    /// `file` is the page's path in the docs folder, or `None` for a description of the export.
    pub fn apply(&self, file: Option<&str>, mut text: String) -> String {
        for edit in self.0.iter().filter(|edit| edit.covers(file)) {
            let docs::Edit { find, replace, .. } = &edit.config;
            let edited = match &edit.pattern {
                Some(pattern) => pattern.replace_all(&text, replace),
                None if text.contains(find) => text.replace(find, replace).into(),
                None => continue,
            };
            if let Cow::Owned(edited) = edited {
                edit.used.store(true, Ordering::Relaxed);
                text = edited;
            }
        }
        text
    }

    /// Edits for particular pages that changed none: upstream has probably moved or mended the text.
    pub fn unused_on_pages(&self) -> impl Iterator<Item = &str> {
        let unused = self.0.iter().filter(|edit| edit.files.is_some() && !edit.used.load(Ordering::Relaxed));
        unused.map(|edit| edit.config.find.as_str())
    }
}

impl Edit {
    fn covers(&self, file: Option<&str>) -> bool {
        self.files.as_ref().is_none_or(|files| {
            file.is_some_and(|file| files.matches(file) || file.rsplit('/').next().is_some_and(|n| files.matches(n)))
        })
    }
}
