//! The files that a configuration reads. The new project gets copies, and templates become code.

use std::collections::BTreeSet;

use hcl_edit::expr::Expression;
use hcl_edit::parser::parse_template;

use super::{NoteKind, StackSetting};
use crate::hcl::functions::unsupported_function;
use crate::hcl::{Lowered, Lowerer, unsupported_construct};
use crate::program::{Expr, ExprKind, Ty, fold};

impl Lowerer<'_> {
    pub(in crate::hcl) fn template_file(&mut self, path: &Expression, variables: &Expression) -> Lowered {
        let path = self.typed(path, &Ty::String)?;
        let path = self.fixed_path(&path).ok_or_else(|| unsupported_function("templatefile, with a computed path"))?;
        let text = self.text_of(&path).filter(|text| !self.migrating().round.job.records.shows_secret(text));
        let (template, text) = text.and_then(|text| Some((parse_template(&text).ok()?, text))).ok_or_else(|| {
            unsupported_construct(format!("{path}, which cannot be read as a template or holds a secret"))
        })?;
        let variables = self.expression(variables, None)?;
        // Any word may be the name of a variable. Those that are none are never looked up.
        let words: BTreeSet<&str> =
            text.split(|letter: char| !letter.is_alphanumeric() && !"_-".contains(letter)).collect();
        let bound = |word: &str| Some((word.to_owned(), self.attribute_of(variables.clone(), word).ok()?));
        let scope = words.into_iter().filter_map(bound).collect();
        let outer = std::mem::replace(&mut self.scope, scope);
        let text = self.quoted_template(&template, None);
        self.scope = outer;
        text
    }

    /// The contents of a file that holds a secret, from the stack's config.
    pub(in crate::hcl) fn secret_file(&mut self, path: &Expr) -> Option<Expr> {
        let path = self.fixed_path(path).filter(|path| is_relative(path))?;
        let text = self.text_of(&path).filter(|text| self.migrating().round.job.records.shows_secret(text))?;
        Some(self.stack_setting(&path, Ty::String, StackSetting { text, is_secret: true }))
    }

    /// The same path if the project gets a copy of the file. Otherwise it leads back to the Terraform folder.
    pub(in crate::hcl) fn moved_path(&mut self, path: &Expr) -> Expr {
        let (state, fixed) = (self.migrating(), self.fixed_path(path));
        if fixed.as_deref().is_some_and(|fixed| !is_relative(fixed)) {
            return path.clone();
        }
        let job = state.round.job;
        if let Some(inside) = fixed.and_then(|fixed| (job.copy_path)(&fixed, &job.folder.bytes(&fixed)?)) {
            state.round.made.borrow_mut().copies.insert(inside);
            return path.clone();
        }
        state.round.note(
            NoteKind::NotCopied,
            state.place.clone(),
            format!("{} reads from {}", state.address, job.origin),
        );
        Expr::library("within", [Expr::text(job.origin), path.clone()], Ty::String)
    }

    fn fixed_path(&self, path: &Expr) -> Option<String> {
        let path = self.inlined(path.clone());
        let path = match path.kind {
            ExprKind::Template(parts) => {
                Expr::template(parts.iter().map(|part| self.fixed_path(part).map_or_else(|| part.clone(), Expr::text)))
            }
            _ => path,
        };
        fold::constant(&path)?.as_text().map(str::to_owned)
    }

    fn text_of(&self, path: &str) -> Option<String> {
        String::from_utf8(self.migrating().round.job.folder.bytes(path)?).ok()
    }
}

fn is_relative(path: &str) -> bool {
    !path.starts_with(['/', '\\', '~']) && path.get(1..2) != Some(":")
}
