//! The names of a program's variables.

use std::collections::{BTreeMap, BTreeSet};

use crate::program::{Action, Id, Program};

/// How one language names variables.
pub struct Vocabulary {
    /// Keywords, and what printed programs need to see, with spaces between them.
    pub reserved: &'static str,
    /// Makes a variable's name of any text.
    pub spell: fn(&str) -> String,
    /// The stack's outputs are variables too, which other stacks know by name, so they choose first.
    pub outputs_are_variables: bool,
}

impl Vocabulary {
    pub fn is_reserved(&self, name: &str) -> bool {
        self.reserved.split(' ').any(|word| word == name)
    }

    /// The name under which a program imports the SDK.
    pub fn alias(&self, name: String) -> String {
        if self.is_reserved(&name) { name + "_sdk" } else { name }
    }
}

pub struct Variables {
    vocabulary: &'static Vocabulary,
    taken: BTreeSet<String>,
    globals: BTreeMap<Id, String>,
    /// The variables of the loops and lambdas around the place being printed.
    scope: Vec<(Option<Id>, String)>,
}

impl Variables {
    /// `imported` are the names under which the program sees the SDK.
    pub fn new(program: &Program, vocabulary: &'static Vocabulary, imported: Vec<String>) -> Self {
        let mut names =
            Self { vocabulary, taken: imported.into_iter().collect(), globals: BTreeMap::new(), scope: Vec::new() };
        // Their names are settled, since callers use them.
        if let Some(component) = &program.component {
            for id in component.parameters.iter().map(|parameter| parameter.id).chain([component.name]) {
                names.taken.insert(program.symbol(id).name.clone());
                names.globals.insert(id, program.symbol(id).name.clone());
            }
        }
        let has_output_variables = vocabulary.outputs_are_variables && program.component.is_none();
        let is_output = |action: &Action| matches!(action, Action::Output(_));
        let (outputs, others): (Vec<_>, Vec<_>) = program.statements.iter().partition(|it| is_output(&it.action));
        for statement in outputs.into_iter().filter(|_| has_output_variables).chain(others) {
            let symbol = program.symbol(statement.id);
            let name = names.fresh(&symbol.name, &symbol.qualifier);
            names.globals.insert(statement.id, name);
        }
        names
    }

    pub fn of(&self, id: Id) -> String {
        let local = self.scope.iter().rfind(|(other, _)| *other == Some(id)).map(|(_, name)| name);
        local.or_else(|| self.globals.get(&id)).cloned().unwrap_or_default()
    }

    /// A name that nothing else in the program will have.
    pub fn fresh(&mut self, name: &str, qualifier: &str) -> String {
        let name = self.free(name, qualifier);
        self.taken.insert(name.clone());
        name
    }

    /// Names a variable until the scope is closed.
    pub fn bind(&mut self, program: &Program, id: Id) -> String {
        let symbol = program.symbol(id);
        let name = self.free(&symbol.name, &symbol.qualifier);
        self.alias(id, name.clone());
        name
    }

    /// Has a variable printed as some other code until the scope is closed.
    pub fn alias(&mut self, id: Id, code: String) {
        self.scope.push((Some(id), code));
    }

    /// A name for a printer's own variable, until the scope is closed.
    pub fn local(&mut self, name: &str) -> String {
        let name = self.free(name, "");
        self.scope.push((None, name.clone()));
        name
    }

    pub fn open_scope(&self) -> usize {
        self.scope.len()
    }

    pub fn close_scope(&mut self, opened: usize) {
        self.scope.truncate(opened);
    }

    fn free(&self, name: &str, qualifier: &str) -> String {
        let spell = self.vocabulary.spell;
        let is_free = |name: &String| {
            !self.vocabulary.is_reserved(name)
                && !self.taken.contains(name)
                && self.scope.iter().all(|(_, other)| other != name)
        };
        let qualified = spell(&format!("{name} {qualifier}"));
        let numbered = (2..).map(|number| format!("{qualified}{number}"));
        [spell(name), qualified.clone()].into_iter().chain(numbered).find(is_free).unwrap_or_default()
    }
}
