//! A whole Terraform configuration, lowered module by module.
//!
//! What a module's parameters are like depends on all of its callers, and what those can do depends on the module. So
//! the lowering runs in rounds, until one learns nothing new.

mod addresses;
mod components;
mod configuration;
mod files;
mod json;
mod order;
mod recorded;
mod variables;

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use base::{Error, Result};
use hcl_edit::Span;
use serde::Serialize;

pub use self::addresses::{Address, Layout, Step};
use self::components::Expected;
pub use self::configuration::{BUILT_IN, Configuration, Folder, GivenValues, clean, provider_key};
use self::configuration::{Module, ROOT};
pub use self::recorded::{Held, Records};
use super::{Catalog, Lowered, Lowerer, Referent, declarations, unsupported_construct};
use crate::print::Dialect;
use crate::program::lookup::Large;
use crate::program::{Cause, Expr, Id, Interface, Parameter, Port, Program, Ty, lift};

/// More than enough, since each round only adds to what is known.
const MAX_ROUNDS: usize = 200;

/// All that the lowering reads.
pub struct Migration<'a> {
    pub configuration: &'a Configuration,
    pub layout: &'a Layout<'a>,
    pub records: &'a Records<'a>,
    pub folder: &'a dyn Folder,
    /// The Terraform folder, as a path from the new project.
    pub origin: &'a str,
    pub workspace: &'a str,
    /// Where the new project gets a copy of the file with this path and contents, if it gets one.
    pub copy_path: &'a dyn Fn(&str, &[u8]) -> Option<String>,
    /// Of all packages together.
    pub catalog: &'a Catalog<'a>,
    /// By `namespace/type`.
    pub catalogs: &'a BTreeMap<String, Catalog<'a>>,
    /// `None` for YAML.
    pub dialect: Option<&'static Dialect>,
    /// Those that no parameter may have.
    pub taken_names: Vec<String>,
}

/// What one round gives.
#[derive(Default)]
pub struct Lowering {
    /// By the module's folder.
    pub programs: BTreeMap<String, Program>,
    pub settings: BTreeMap<String, StackSetting>,
    pub notes: BTreeSet<Note>,
    /// The files that the programs read, and that the project gets a copy of.
    pub copies: BTreeSet<String>,
    /// The keys of the root's variables, whether or not the stack sets them.
    variables: BTreeSet<String>,
    failure: Option<Error>,
}

/// A value for the stack's config.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct StackSetting {
    /// JSON, unless it is a string.
    pub text: String,
    pub is_secret: bool,
}

/// A place where the program is not all that the configuration was.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Note {
    pub kind: NoteKind,
    /// Such as `main.tf:12`.
    pub place: String,
    pub detail: String,
}

/// What became of something that was not converted.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum NoteKind {
    /// It has the value that the state holds.
    FromState,
    LeftOut,
    /// The program reads a file of the Terraform folder.
    NotCopied,
}

/// What rounds hand on to the next.
#[derive(Default, Clone, PartialEq)]
struct Learned {
    /// By the module's folder and the variable's name.
    parameters: BTreeMap<(String, String), Expected>,
    /// The parameters that a `count` or `for_each` needs.
    wished_known: BTreeSet<(String, String)>,
    /// The data sources that one needs, by the module's folder.
    awaited: BTreeMap<String, BTreeSet<String>>,
}

struct Round<'a> {
    job: &'a Migration<'a>,
    learned: RefCell<Learned>,
    made: RefCell<Lowering>,
}

/// What the lowering of one module needs beyond that of an example.
pub(super) struct Migrating<'a> {
    round: &'a Round<'a>,
    module: &'a Module,
    /// The logical name of the component's instance; `None` in the root.
    own_name: Option<Id>,
    parameters: Vec<(Port, Parameter)>,
    outputs: Vec<Port>,
    /// Of the config values that it reads.
    keys: BTreeMap<Id, String>,
    failures: BTreeMap<String, Cause>,
    /// The address at hand with its place, and the logical name of its instance.
    address: String,
    place: String,
    instance: Expr,
}

impl Migration<'_> {
    pub fn lower(&self) -> Result<Lowering> {
        let mut learned = Learned::default();
        for _ in 0..MAX_ROUNDS {
            let round = Round { job: self, learned: RefCell::new(learned.clone()), made: RefCell::default() };
            round.lower(&self.configuration.modules[ROOT]);
            let (mut next, mut made) = (round.learned.into_inner(), round.made.into_inner());
            if next == learned {
                return made.failure.take().map_or(Ok(made), Err);
            }
            // A value that had to be an output may not have to any more.
            if (&next.wished_known, &next.awaited) != (&learned.wished_known, &learned.awaited) {
                next.parameters.clear();
            }
            learned = next;
        }
        Err(Error::input("the types of the modules' variables do not settle").remedy("give each variable a `type`"))
    }

    fn is_dynamic(&self) -> bool {
        self.dialect.is_some_and(|dialect| dialect.dynamic.is_some())
    }
}

impl<'a> Round<'a> {
    /// Once for each module. Gives what its callers see.
    fn lower(&'a self, module: &'a Module) -> Option<Arc<Interface>> {
        if let Some(done) = self.made.borrow().programs.get(&module.folder) {
            return done.component.as_ref().map(|component| component.interface.clone());
        }
        let declared = order::declarations(module);
        let mut awaited = self.learned.borrow().awaited.get(&module.folder).cloned().unwrap_or_default();
        let large = self.job.dialect.map_or(Large::AsIntegers, |dialect| dialect.typing.large_integers);
        let mut lowerer = Lowerer::new(self.job.catalog, large, &module.text, &declared.sources, &mut awaited);
        lowerer.program.is_dynamic = self.job.is_dynamic();
        let own_name = (module.folder != ROOT).then(|| lowerer.own_name(self.job));
        lowerer.migration = Some(Migrating {
            round: self,
            module,
            own_name,
            parameters: Vec::new(),
            outputs: Vec::new(),
            keys: BTreeMap::new(),
            failures: BTreeMap::new(),
            address: String::new(),
            place: String::new(),
            instance: Expr::null(),
        });
        let program = lowerer.run_module(&declared);
        if !awaited.is_empty() {
            self.learned.borrow_mut().awaited.insert(module.folder.clone(), awaited);
        }
        let interface = program.component.as_ref().map(|component| component.interface.clone());
        self.made.borrow_mut().programs.insert(module.folder.clone(), program);
        interface
    }

    fn note(&self, kind: NoteKind, place: String, detail: impl ToString) {
        self.made.borrow_mut().notes.insert(Note { kind, place, detail: detail.to_string() });
    }

    fn fail(&self, error: Error) {
        self.made.borrow_mut().failure.get_or_insert(error);
    }
}

impl<'a> Lowerer<'a> {
    fn run_module(mut self, declared: &order::Declarations) -> Program {
        for block in &declared.left_out {
            let labels = block.labels.iter().map(|label| format!(" \"{}\"", label.as_str()));
            self.note(NoteKind::LeftOut, *block, format!("`{}{}`", block.ident.as_str(), labels.collect::<String>()));
        }
        for address in &declared.order {
            // The limit is for one block, however many there are.
            self.work = 0;
            let before = self.program.statements.len();
            drop(self.resolve(address, None));
            if let (Some(stray), Some(statement)) =
                (declared.stray_comments.get(address), self.program.statements[before..].last_mut())
            {
                statement.comment.splice(..0, stray.iter().cloned());
            }
        }
        self.program.component = self.component();
        self.program.tidy();
        declarations::counts_as_conditions(&mut self.program, true);
        self.program
    }

    /// Lowers one declaration. What fails is noted once, and whatever uses it fails in turn.
    pub(super) fn migrate(&mut self, address: &str, referent: Referent) -> Lowered {
        if let Some(cause) = self.migrating().failures.get(address) {
            return Err(cause.clone());
        }
        let item: &dyn Span = match referent {
            Referent::Variable(block)
            | Referent::Provider(block)
            | Referent::Member(block)
            | Referent::Output(block)
            | Referent::Call(block) => block,
            Referent::Local(local) => local,
            Referent::Foreign => return Ok(Expr::null()),
        };
        let place = self.migrating().module.place(item);
        let state = self.migrating_mut();
        let outer = (
            std::mem::replace(&mut state.address, address.to_owned()),
            std::mem::replace(&mut state.place, place.clone()),
            std::mem::replace(&mut state.instance, Expr::null()),
        );
        let lowered = match referent {
            Referent::Variable(block) => self.migrated_variable(block),
            Referent::Local(local) => self.local(local, None),
            Referent::Provider(block) => self.provider(block),
            Referent::Member(block) => self.member(address, block),
            Referent::Output(block) => self.migrated_output(block),
            Referent::Call(block) => self.module_call(block),
            Referent::Foreign => Ok(Expr::null()),
        };
        let state = self.migrating_mut();
        (state.address, state.place, state.instance) = outer;
        lowered.map_err(|cause| {
            let makes_resources = matches!(referent, Referent::Member(_) | Referent::Call(_) | Referent::Provider(_))
                && !address.starts_with("data.");
            if makes_resources {
                let remedy = "change that part of the configuration and apply it, or choose TypeScript or Python";
                state
                    .round
                    .fail(Error::input(format!("{address} cannot be converted: {cause}")).at(place).remedy(remedy));
            } else {
                state.round.note(NoteKind::LeftOut, place, format!("{address} ({cause})"));
            }
            let cause = unsupported_construct(format!("{address}, which was not converted"));
            state.failures.insert(address.to_owned(), cause.clone());
            cause
        })
    }

    /// What a reference stands for. Nothing stands in for what a migration lacks.
    pub(super) fn declared(&mut self, address: &str) -> Lowered {
        if !self.sources.contains_key(address) {
            return Err(unsupported_construct(format!("{address}, which has no counterpart")));
        }
        // Only an attribute that is plainly missing may be taken for a failure that `try` catches.
        self.resolve(address, None).map_err(|cause| Cause { is_upstream_fault: false, ..cause })
    }

    /// Of the provider that has this local name.
    pub(super) fn catalog_of(&self, provider: &str) -> Lowered<&'a Catalog<'a>> {
        let Some(state) = &self.migration else { return Ok(self.catalog) };
        let found = state.round.job.catalogs.get(&state.module.provider(provider));
        found.ok_or_else(|| unsupported_construct(format!("the provider {provider}, which has no package")))
    }

    pub(super) fn logical_name(&self, label: &str, key: Option<Expr>) -> Expr {
        let state = self.migration.as_ref();
        let separator = Expr::text(state.map_or("-", |state| state.round.job.layout.separator));
        let parent = state.and_then(|state| state.own_name).map(|id| self.program.refer(id));
        let parts = parent.into_iter().chain([Expr::text(label)]).chain(key);
        Expr::template(parts.flat_map(|part| [separator.clone(), part]).skip(1))
    }

    pub(super) fn enter_instance(&mut self, logical_name: &Expr) {
        if let Some(state) = &mut self.migration {
            state.instance = logical_name.clone();
        }
    }

    /// The value, if the language can compute it once its outputs are known.
    pub(super) fn printable(&mut self, value: Expr) -> Lowered {
        match self.migration.as_ref().and_then(|state| state.round.job.dialect) {
            Some(dialect) => {
                lift::check(self.catalog.package, &mut self.program, &dialect.typing, &value).map(|()| value)
            }
            None => Ok(value),
        }
    }

    /// An example with such a thing is not converted. A migration goes on without it.
    pub(super) fn no_counterpart(&self, item: &dyn Span, what: impl ToString) -> Lowered<()> {
        if self.migration.is_none() {
            return Err(unsupported_construct(what.to_string()));
        }
        self.note(NoteKind::LeftOut, item, what);
        Ok(())
    }

    pub(super) fn leave_out(&self, item: &dyn Span, cause: &Cause) {
        self.note(NoteKind::LeftOut, item, &cause.detail);
    }

    pub(super) fn can_wait(&self) -> bool {
        let in_component = self.migration.as_ref().filter(|state| state.own_name.is_some());
        in_component.is_none_or(|state| {
            state.round.job.dialect.and_then(|it| it.dynamic.as_ref()).is_some_and(|it| it.awaits_in_components)
        })
    }

    /// `path.module` and the like.
    pub(super) fn surroundings(&mut self, root: &str, name: &str) -> Lowered {
        match (root, name) {
            ("path", "module") => Ok(Expr::text(&self.migrating().module.folder)),
            ("path", "root") => Ok(Expr::text(ROOT)),
            ("terraform", "workspace") => {
                let setting = StackSetting { text: self.migrating().round.job.workspace.to_owned(), is_secret: false };
                Ok(self.stack_setting("terraform workspace", Ty::String, setting))
            }
            _ => Err(unsupported_construct(format!("`{root}.{name}`"))),
        }
    }

    fn note(&self, kind: NoteKind, item: &dyn Span, detail: impl ToString) {
        let state = self.migrating();
        state.round.note(kind, state.module.place(item), detail);
    }

    fn migrating(&self) -> &Migrating<'a> {
        self.migration.as_ref().expect("only a migration comes here")
    }

    fn migrating_mut(&mut self) -> &mut Migrating<'a> {
        self.migration.as_mut().expect("only a migration comes here")
    }
}
