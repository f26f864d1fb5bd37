//! The names of a program's variables.

use std::collections::{BTreeMap, BTreeSet};

use heck::{ToLowerCamelCase, ToSnakeCase};

use crate::examples::outcome::Target;
use crate::examples::program::{Action, Id, Program};

/// Keywords, and what printed programs need to see.
fn reserved(target: Target) -> &'static str {
    match target {
        Target::Typescript => {
            "arguments async await break case catch class config const continue crypto debugger default delete do else \
             enum eval export exports extends false finally for fs function if implements import in instanceof \
             interface let module new null os package path private protected public pulumi require return static super \
             switch this throw true try typeof undefined var void while with yield"
        }
        Target::Python => {
            "abs and args as assert async await base64 bool break cast class config continue def del dict elif else \
             enumerate except finally float for format from global hashlib if import in int is json lambda len list \
             math max min nonlocal not or pass pulumi raise range return reversed sorted str time try urllib while with yield"
        }
        Target::Go => {
            "any append args base64 bool break byte case cfg chan config const continue ctx default defer deref digest \
             distinct else err error fallthrough false float64 fmt for func go goto hasKey hash hex if import init int \
             interface json len lookup main map maps math max md5 merge min must new nil os package path pulumi range \
             return reversed select sequence sha1 sha256 sha512 slices strconv string strings struct substring switch time true type \
             url utf8 var"
        }
        Target::Csharp => {
            "abstract args as async await base bool break byte case catch char checked class config const continue \
             decimal default delegate do double else entry enum event explicit extern false finally fixed float for \
             foreach goto if implicit in int interface internal is lock long namespace new null object operator out \
             override params private protected public readonly ref return sbyte sealed short sizeof stackalloc static \
             string struct switch this throw true try typeof uint ulong unchecked unsafe ushort using values var \
             virtual void volatile while"
        }
        Target::Yaml => "false n no null off on pulumi true y yes",
    }
}

pub struct Names {
    target: Target,
    taken: BTreeSet<String>,
    globals: BTreeMap<Id, String>,
    /// The variables of the loops and lambdas around the place being printed.
    scope: Vec<(Option<Id>, String)>,
}

impl Names {
    /// `imported` are the names under which the program sees the SDK.
    pub fn new(program: &Program, target: Target, imported: Vec<String>) -> Self {
        let mut names =
            Self { target, taken: imported.into_iter().collect(), globals: BTreeMap::new(), scope: Vec::new() };
        // A TypeScript program's outputs are variables too, and other stacks know them by name.
        let is_output = |action: &Action| matches!(action, Action::Output(_));
        let (outputs, others): (Vec<_>, Vec<_>) = program.statements.iter().partition(|it| is_output(&it.action));
        for statement in outputs.into_iter().filter(|_| target == Target::Typescript).chain(others) {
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
        let spell = |words: &str| {
            if self.target == Target::Python { identifier(words).to_snake_case() } else { camel_case(words) }
        };
        let is_free = |name: &String| {
            !is_reserved(self.target, name)
                && !self.taken.contains(name)
                && self.scope.iter().all(|(_, other)| other != name)
        };
        let qualified = spell(&format!("{name} {qualifier}"));
        let numbered = (2..).map(|number| format!("{qualified}{number}"));
        [spell(name), qualified.clone()].into_iter().chain(numbered).find(is_free).unwrap_or_default()
    }
}

pub fn is_reserved(target: Target, name: &str) -> bool {
    reserved(target).split(' ').any(|word| word == name)
}

/// ASCII words that start with a letter.
fn identifier(name: &str) -> String {
    let words = name.replace(|letter: char| !letter.is_ascii_alphanumeric(), " ");
    if words.trim_start().starts_with(|first: char| first.is_ascii_alphabetic()) {
        words
    } else {
        format!("the {words}")
    }
}

pub fn camel_case(name: &str) -> String {
    identifier(name).to_lower_camel_case()
}
