//! Modules as components: their calls, their parameters and their outputs.
//!
//! A provider with settings is handed down as a parameter like any other, so a module gets exactly the one that
//! Terraform gave it.

use std::sync::Arc;

use hcl_edit::Decorate;
use hcl_edit::expr::{Expression, ObjectKey};
use hcl_edit::structure::{Attribute, Block};
use model::Token;

use super::configuration::Module;
use super::variables::is_nullable;
use super::{Migration, NoteKind};
use crate::hcl::comments::inner_comments;
use crate::hcl::dynamic::has_plain_outline;
use crate::hcl::functions::secret;
use crate::hcl::options::names;
use crate::hcl::{Lowered, Lowerer, attribute, comment, described, is_hidden, unsupported_construct, wrong_hcl};
use crate::program::{
    Action, Argument, Component, Declaration, Expr, ExprKind, Id, Interface, Options, Parameter, Port, Ty,
};

/// Members that components have of their own.
const TAKEN_OUTPUTS: &str = "constructor getProvider get_provider pulumi_resource_name pulumi_resource_type registerOutputs register_outputs urn";

/// What the calls of a module give one of its variables.
#[derive(Debug, Clone, PartialEq)]
pub struct Expected {
    ty: Ty,
    is_eventual: bool,
    /// Some call gives one output for the whole of it.
    is_opaque: bool,
    /// Some call's value could not be converted.
    is_lost: bool,
}

const UNCALLED: Expected = Expected { ty: Ty::Nothing, is_eventual: false, is_opaque: false, is_lost: false };

impl<'a> Lowerer<'a> {
    pub(super) fn module_call(&mut self, block: &Block) -> Lowered {
        let (state, name) = (self.migrating(), block.labels[0].as_str());
        let (round, called) = (state.round, &state.round.job.configuration.modules[&state.module.calls[name]]);
        if !self.program.is_dynamic {
            return Err(unsupported_construct("a module, which becomes a component only in TypeScript and Python"));
        }
        let mut comment = comment(block.decor());
        let (repeat, key) = self.repeat_or_from_state(block, &mut comment)?;
        let mut given = Vec::new();
        for variable in called.body.get_blocks("variable").filter(|variable| variable.labels.len() == 1) {
            let Some(written) = block.body.get_attribute(variable.labels[0].as_str()) else { continue };
            let value = self.module_argument(called, variable, written);
            self.expect(called, written, &value);
            given.extend(value.ok().map(|value| (format!("var.{}", written.key.as_str()), written, value)));
        }
        let interface = round.lower(called).ok_or_else(|| wrong_hcl("a module calls the root"))?;
        let mut arguments = Vec::new();
        for (address, written, value) in given {
            let Some(port) = interface.parameters.iter().find(|port| port.terraform == address) else { continue };
            let comment = [
                crate::hcl::comment(written.decor()),
                crate::hcl::comment(written.value.decor()),
                inner_comments(&written.value),
            ]
            .concat();
            let value = if port.ty.is_data() { self.as_data(value)? } else { value };
            arguments.push(Argument { name: port.name.clone(), value, comment });
        }
        for port in &interface.parameters {
            let Some(reference) = port.terraform.strip_prefix("provider.") else { continue };
            let provider = self.passed_provider(block, called, reference)?;
            arguments.extend(provider.map(|value| Argument { name: port.name.clone(), value, comment: Vec::new() }));
        }
        let (ty, options) =
            (Ty::Component(interface), Options { depends_on: self.dependencies(block)?, ..Options::default() });
        let id = self.program.declare(name, "module", repeat.of(ty.clone()));
        let declaration = Declaration { ty, name: self.logical_name(name, key), repeat, arguments, options };
        self.program.push(id, comment, Action::Declare(Box::new(declaration)));
        Ok(self.program.refer(id))
    }

    fn module_argument(&mut self, called: &Module, variable: &Block, written: &Attribute) -> Lowered {
        let mut value = self.expression(&written.value, None)?;
        let wish = (called.folder.clone(), written.key.as_str().to_owned());
        if value.is_eventual && self.migrating().round.learned.borrow().wished_known.contains(&wish) {
            value = self.known_early(&value).unwrap_or_else(|_| self.inlined(value));
        }
        let declared = self.declared_type(attribute(variable, "type")).map_or(Ty::Any, |declared| declared.ty);
        value = if declared.is_primitive() {
            self.coerce(value, &declared)?
        } else {
            self.portable(value, declared == Ty::Any)?
        };
        if is_hidden(variable) || self.is_known_secret(&value) {
            value = self.out_of_the_code(value, &written.key);
        }
        self.printable(value)
    }

    /// Between modules go only data, and resources that are at hand.
    fn portable(&mut self, value: Expr, may_be_resources: bool) -> Lowered {
        let are_resources = matches!(value.ty.leaf(), Ty::Resource(_)) && !value.is_eventual;
        if are_resources && may_be_resources { Ok(value) } else { self.as_data(value) }
    }

    fn expect(&self, called: &Module, written: &Attribute, value: &Lowered) {
        let mut learned = self.migrating().round.learned.borrow_mut();
        let expected =
            learned.parameters.entry((called.folder.clone(), written.key.as_str().to_owned())).or_insert(UNCALLED);
        match value {
            Ok(value) => {
                expected.ty = expected.ty.unify(&value.ty).unwrap_or(Ty::Any);
                expected.is_eventual |= value.is_eventual;
                expected.is_opaque |= !has_plain_outline(value);
                // Resources that must be spelled out give outputs.
                expected.is_eventual |= expected.ty == Ty::Any && !value.ty.is_data();
            }
            Err(cause) => {
                expected.is_lost = true;
                self.note(
                    NoteKind::LeftOut,
                    written,
                    format!("`{}` of {} ({cause})", written.key.as_str(), self.migrating().address),
                );
            }
        }
    }

    /// `reference` is what the called module names it.
    fn passed_provider(&mut self, call: &Block, called: &Module, reference: &str) -> Lowered<Option<Expr>> {
        let spelled = |key: &ObjectKey| {
            key.as_ident()
                .map_or_else(|| key.as_expr().map(names).unwrap_or_default().join("."), |name| name.as_str().to_owned())
        };
        let listed = attribute(call, "providers").and_then(Expression::as_object).into_iter().flatten();
        if let Some((_, ours)) = listed.into_iter().find(|(key, _)| spelled(key) == reference) {
            let ours =
                ours.expr().as_variable().map_or_else(|| names(ours.expr()), |name| vec![name.as_str().to_owned()]);
            return self.provider_named(&ours);
        }
        // It is inherited by its source, whatever its local names are.
        let (module, source) = (self.migrating().module, called.provider(reference));
        let labels = module.body.get_blocks("provider").filter_map(|block| Some(block.labels.first()?.as_str()));
        let own =
            labels.chain([reference]).chain(source.rsplit('/').next()).find(|name| module.provider(name) == source);
        own.map_or(Ok(None), |name| self.provider_named(&[name.to_owned()]))
    }

    /// In a module, the parameter for a provider that its caller may have settings for.
    pub(in crate::hcl) fn inherited_provider(&mut self, reference: &[String]) -> Option<Expr> {
        let state = self.migration.as_ref().filter(|state| state.own_name.is_some())?;
        let (address, source) =
            (format!("provider.{}", reference.join(".")), state.module.provider(reference.first()?));
        if let Some((_, parameter)) = state.parameters.iter().find(|(port, _)| port.terraform == address) {
            return Some(self.program.refer(parameter.id));
        }
        let has_settings = |module: &Module| {
            module.body.get_blocks("provider").any(|block| {
                !block.body.is_empty() && block.labels.first().is_some_and(|it| module.provider(it) == source)
            })
        };
        let catalog = state
            .round
            .job
            .catalogs
            .get(&source)
            .filter(|_| state.round.job.configuration.modules.values().any(has_settings))?;
        let port = Port {
            terraform: address,
            name: format!("{} provider", reference.join(" ")),
            ty: Ty::Resource(Token::provider(&catalog.package.name)),
            is_eventual: false,
        };
        Some(self.add_parameter(port, Some(Expr::null()), Vec::new()))
    }

    pub(super) fn parameter(&mut self, block: &Block) -> Lowered {
        let (state, name) = (self.migrating(), block.labels[0].as_str());
        let key = (state.module.folder.clone(), name.to_owned());
        let (expected, is_wished_known) = {
            let learned = state.round.learned.borrow();
            (learned.parameters.get(&key).cloned(), learned.wished_known.contains(&key))
        };
        let Expected { ty: given, is_eventual, is_opaque, is_lost } = expected.unwrap_or(UNCALLED);
        if is_lost {
            return Err(unsupported_construct("a value of its caller that was not converted"));
        }
        let (declared, mut default) = (self.declared_type(attribute(block, "type"))?, self.default_of(block)?);
        if declared.ty.is_primitive() {
            default = default.map(|default| self.coerce(default, &declared.ty)).transpose()?;
        }
        let hidden = default.take_if(|default| !default.is_null() && (is_hidden(block) || self.shows_secret(default)));
        let hidden = hidden.map(|value| self.secret_setting(name, &value));
        default = default.or(hidden.as_ref().map(|_| Expr::null()));
        let given = hidden.as_ref().map_or(Some(given.clone()), |hidden| given.unify(&hidden.ty)).unwrap_or(Ty::Any);
        let shown = default.as_ref().map_or(Some(given.clone()), |default| given.unify(&default.ty)).unwrap_or(Ty::Any);
        let conforms = !declared.ty.is_primitive() && !declared.takes(&shown);
        // Then `count` and `for_each` can have its length or its keys, though its values are outputs.
        let shows_outline = is_eventual && is_wished_known && !is_opaque && !shown.is_primitive() && shown != Ty::Any;
        let outline = if shown.is_sequence() { Ty::list(Ty::Any) } else { Ty::map(Ty::Any) };
        let ty = match &declared.ty {
            _ if conforms || is_eventual && !shown.is_data() => Ty::Any,
            Ty::Any if !shown.contains(&|ty| *ty == Ty::Nothing) => shown,
            ty => ty.clone(),
        };
        let fallback = hidden.or(default.clone().filter(|default| !default.is_null() && !is_nullable(block)));
        let comment = [described(block), attribute(block, "default").map(inner_comments).unwrap_or_default()].concat();
        let port = Port { terraform: format!("var.{name}"), name: name.to_owned(), ty: ty.clone(), is_eventual };
        let port = if shows_outline { Port { ty: outline, is_eventual: false, ..port } } else { port };
        let passed = self.add_parameter(port, default, comment);
        let mut value = if shows_outline {
            Expr::new(ExprKind::Gather(Box::new(passed.clone())), ty.clone())
        } else {
            passed.clone()
        };
        if let Some(fallback) = fallback {
            value = Expr::conditional(self.is_null(value.clone()), fallback, value, ty);
        }
        if conforms {
            value = Expr::library("conform", [value, declared.description], declared.ty);
        }
        if is_hidden(block) && value.ty.is_data() {
            value = secret(value)?;
        }
        Ok(if value == passed { value } else { self.define(name, value, Vec::new()) })
    }

    /// `port` has the words of its name, which are spelled here.
    fn add_parameter(&mut self, mut port: Port, default: Option<Expr>, comment: Vec<String>) -> Expr {
        let state = self.migrating();
        let others = state.parameters.iter().map(|(_, other)| other.id).chain(state.own_name);
        let others: Vec<&str> = others.map(|id| self.program.symbol(id).name.as_str()).collect();
        port.name = spelled(state.round.job, &port.name, |name| {
            others.contains(&name) || state.round.job.taken_names.iter().any(|it| it == name)
        });
        let id = self.program.declare(&port.name, "value", port.ty.clone());
        self.program.symbol_mut(id).is_eventual = port.is_eventual;
        self.migrating_mut().parameters.push((port, Parameter { id, default, comment }));
        self.program.refer(id)
    }

    pub(super) fn own_name(&mut self, job: &Migration) -> Id {
        self.program.declare(&spelled(job, "resource name", |_| false), "", Ty::String)
    }

    /// Has the next round try to give these parameters values that are no outputs.
    pub(in crate::hcl) fn wish_parameters_known(&self, needed: &Expr) {
        let Some(state) = &self.migration else { return };
        let wished = state.parameters.iter().filter(|(port, parameter)| port.is_eventual && needed.uses(parameter.id));
        let names = wished.filter_map(|(port, _)| port.terraform.strip_prefix("var."));
        state
            .round
            .learned
            .borrow_mut()
            .wished_known
            .extend(names.map(|name| (state.module.folder.clone(), name.to_owned())));
    }

    pub(super) fn migrated_output(&mut self, block: &Block) -> Lowered {
        let (name, is_root) = (block.labels[0].as_str(), self.migrating().own_name.is_none());
        let written = attribute(block, "value").ok_or_else(|| wrong_hcl("it has no value"))?;
        let mut comment = [described(block), inner_comments(written)].concat();
        for check in block.body.get_blocks("precondition") {
            self.no_counterpart(check, "`precondition` blocks")?;
        }
        let lowered = self.expression(written, None).and_then(|value| {
            let value =
                if self.program.is_dynamic { self.portable(value, !is_root)? } else { self.untyped(value, false)? };
            self.check_nulls(&value, value.ty == Ty::Any)?;
            let is_secret = is_hidden(block) && value.ty.is_data();
            self.printable(if is_secret { secret(value)? } else { value })
        });
        let value = match lowered {
            Err(cause) if is_root => self.output_from_state(block, &cause, &mut comment)?,
            lowered => lowered?,
        };
        if !is_root {
            let state = self.migrating();
            let is_taken = |name: &str| {
                TAKEN_OUTPUTS.split(' ').any(|it| it == name) || state.outputs.iter().any(|it| it.name == name)
            };
            let port = Port {
                terraform: name.to_owned(),
                name: spelled(state.round.job, name, is_taken),
                ty: value.ty.clone(),
                is_eventual: value.is_eventual,
            };
            self.migrating_mut().outputs.push(port);
        }
        let id = self.program.declare(name, "output", value.ty.clone());
        self.program.push(id, comment, Action::Output(value));
        Ok(Expr::null())
    }

    pub(super) fn component(&mut self) -> Option<Component> {
        let state = self.migrating_mut();
        let (name, token) = (state.own_name?, state.round.job.layout.tokens[state.module.folder.as_str()].clone());
        let (ports, parameters) = std::mem::take(&mut state.parameters).into_iter().unzip();
        let interface = Interface { token, parameters: ports, outputs: std::mem::take(&mut state.outputs) };
        Some(Component { interface: Arc::new(interface), name, parameters })
    }
}

/// As the language names a variable.
fn spelled(job: &Migration, words: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let Some(vocabulary) = job.dialect.map(|dialect| &dialect.vocabulary) else { return words.to_owned() };
    let qualified =
        [words.to_owned(), format!("{words} value")].into_iter().chain((2..).map(|number| format!("{words} {number}")));
    let mut names = qualified.map(|words| (vocabulary.spell)(&words));
    names.find(|name| !vocabulary.is_reserved(name) && !is_taken(name)).unwrap_or_default()
}
