//! The root's variables as stack config, and the types that variables declare.

use base::Error;
use hcl_edit::expr::{Expression, ObjectKey};
use hcl_edit::structure::Block;
use serde_json::Value;

use super::StackSetting;
use super::configuration::{ENVIRONMENT, VALUES};
use crate::hcl::comments::inner_comments;
use crate::hcl::variables::{constraint, settled};
use crate::hcl::{Lowered, Lowerer, attribute, described, is_hidden, unsupported_construct, wrong_hcl};
use crate::naming::camel_case;
use crate::program::{Action, Expr, ExprKind, Id, Ty, fold};

/// A variable's `type`.
pub struct Declared {
    /// `Any` where it leaves the type open.
    pub ty: Ty,
    /// As the library's `conform` takes it.
    pub description: Expr,
    /// A value of the right type may still need its sets sorted or its defaults filled in.
    pub always_conforms: bool,
}

impl Declared {
    /// Whether a value of this type is already what the variable is to hold.
    pub fn takes(&self, given: &Ty) -> bool {
        !self.always_conforms && fits(given, &self.ty)
    }
}

fn fits(given: &Ty, wanted: &Ty) -> bool {
    match (given, wanted) {
        (_, Ty::Any) | (Ty::Nothing, _) | (Ty::Int, Ty::Number) => true,
        (Ty::List(a) | Ty::Set(a), Ty::List(b)) | (Ty::Map(a), Ty::Map(b)) => fits(a, b),
        (Ty::Record(a), Ty::Record(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.0 == b.0 && fits(&a.1, &b.1))
        }
        _ => given == wanted,
    }
}

impl Lowerer<'_> {
    pub(super) fn migrated_variable(&mut self, block: &Block) -> Lowered {
        for check in block.body.get_blocks("validation") {
            self.no_counterpart(check, "`validation` blocks")?;
        }
        if self.migrating().own_name.is_some() { self.parameter(block) } else { self.config_variable(block) }
    }

    fn config_variable(&mut self, block: &Block) -> Lowered {
        let (name, is_secret) = (block.labels[0].as_str(), is_hidden(block));
        let (declared, default) = (self.declared_type(attribute(block, "type"))?, self.default_of(block)?);
        let given = self.given_value(name, &declared.ty)?.filter(|given| !given.is_null() || is_nullable(block));
        let Some(value) = given.clone().or(default.clone()) else {
            let error = Error::input(format!("var.{name} has no value")).at(&self.migrating().place);
            self.migrating()
                .round
                .fail(error.remedy(format!("give it as you do to Terraform: in TF_VAR_{name}, or with --var-file")));
            return Err(wrong_hcl("it has no value"));
        };
        // A secret's default would stand in the code, and config cannot hold null.
        let hides_default = is_secret || default.as_ref().is_some_and(|it| self.shows_secret(it));
        let default = if value.is_null() {
            Some(value.clone())
        } else {
            default.filter(|default| !hides_default || default.is_null())
        };
        let ty = self.config_type(block, &declared, &value, default.as_ref())?;
        let conforms = self.program.is_dynamic
            && !ty.is_primitive()
            && ![&value].into_iter().chain(&default).all(|it| declared.takes(&it.ty));
        let default =
            default
                .map(|default| {
                    if ty.is_primitive() || !self.program.is_dynamic { self.coerce(default, &ty) } else { Ok(default) }
                })
                .transpose()?;

        let is_stored = !value.is_null() && (given.is_some() || hides_default);
        let stored = json(&if ty.is_primitive() { self.coerce(value, &ty)? } else { value });
        let is_hidden = is_secret || self.migrating().round.job.records.holds_secret(&stored);
        let text = stored.as_str().filter(|_| ty.is_primitive()).map_or_else(|| stored.to_string(), str::to_owned);
        let comment = [described(block), attribute(block, "default").map(inner_comments).unwrap_or_default()].concat();
        let key = self.free_key(name, None);
        if is_stored {
            self.migrating()
                .round
                .made
                .borrow_mut()
                .settings
                .insert(key.clone(), StackSetting { text, is_secret: is_hidden });
        }
        let reads_secret = is_secret && is_stored && (self.program.is_dynamic || ty == Ty::String);
        let read = self.read_config(
            key,
            if conforms { Ty::Any } else { ty.clone() },
            default.filter(|_| !reads_secret),
            reads_secret,
            comment,
        );
        let read = if conforms {
            self.define(name, Expr::library("conform", [read, declared.description], ty), Vec::new())
        } else {
            read
        };
        if is_secret && is_stored && !reads_secret { crate::hcl::functions::secret(read) } else { Ok(read) }
    }

    fn config_type(&self, block: &Block, declared: &Declared, value: &Expr, default: Option<&Expr>) -> Lowered<Ty> {
        let evidence: Vec<&Ty> = [value].into_iter().chain(default).map(|it| &it.ty).collect();
        if !self.program.is_dynamic {
            return Ok(settled(&attribute(block, "type").map_or(Ok(Ty::Nothing), constraint)?, &evidence, Some(value)));
        }
        let shown = evidence.iter().try_fold(Ty::Nothing, |common, ty| common.unify(ty)).unwrap_or(Ty::Any);
        Ok(match &declared.ty {
            Ty::Number if shown == Ty::Int => Ty::Int,
            Ty::Any if shown == Ty::Nothing => Ty::String,
            Ty::Any if !shown.contains(&|ty| *ty == Ty::Nothing) => shown,
            ty => ty.clone(),
        })
    }

    pub(super) fn default_of(&mut self, variable: &Block) -> Lowered<Option<Expr>> {
        attribute(variable, "default").map(|default| self.constant(default)).transpose()
    }

    fn constant(&mut self, hcl: &Expression) -> Lowered {
        let value = self.expression(hcl, None)?;
        if value.is_literal() {
            Ok(value)
        } else {
            fold::constant(&value).ok_or_else(|| unsupported_construct("a value that is not written out"))
        }
    }

    /// From the last file that has one, or else from the environment.
    fn given_value(&mut self, name: &str, ty: &Ty) -> Lowered<Option<Expr>> {
        let body = &self.migrating().module.body;
        if let Some(given) = body.get_blocks(VALUES).filter_map(|file| attribute(file, name)).last() {
            return self.constant(given).map(Some);
        }
        let Some(text) = body.get_blocks(ENVIRONMENT).find_map(|all| attribute(all, name)) else { return Ok(None) };
        let text = self.constant(text)?;
        let Some(hcl) = text.as_text().filter(|_| !ty.is_primitive() && *ty != Ty::Any) else { return Ok(Some(text)) };
        self.constant(&hcl_edit::parser::parse_expr(hcl).map_err(|_| wrong_hcl(format!("TF_VAR_{name} is not HCL")))?)
            .map(Some)
    }

    pub(super) fn declared_type(&mut self, hcl: Option<&Expression>) -> Lowered<Declared> {
        let call = hcl.and_then(Expression::as_func_call);
        let name = call
            .map(|call| call.name.name.as_str())
            .or(hcl.and_then(|it| it.as_variable().map(|name| name.as_str()).or(it.as_str())));
        let (name, inner) = (name.unwrap_or("any"), call.and_then(|call| call.args.get(0)));
        let plain = |ty: Ty| Ok(Declared { ty, description: Expr::text(name), always_conforms: false });
        let described = |parts: Vec<Expr>| Expr::list([vec![Expr::text(name)], parts].concat(), Ty::Any);
        match (name, inner) {
            ("string", _) => plain(Ty::String),
            ("number", _) => plain(Ty::Number),
            ("bool", _) => plain(Ty::Bool),
            ("any", _) => plain(Ty::Any),
            ("optional", _) => self.declared_type(inner),
            ("list" | "set" | "map", _) => {
                let Declared { ty, description, always_conforms } = self.declared_type(inner)?;
                let collection = match name {
                    "list" => Ty::List,
                    "set" => Ty::Set,
                    _ => Ty::Map,
                };
                Ok(Declared {
                    ty: collection(Box::new(ty)),
                    description: described(vec![description]),
                    always_conforms: always_conforms || name == "set",
                })
            }
            ("tuple", Some(Expression::Array(items))) => {
                let items =
                    items.iter().map(|item| Ok(self.declared_type(Some(item))?.description)).collect::<Lowered<_>>()?;
                Ok(Declared {
                    ty: Ty::list(Ty::Any),
                    description: described(vec![Expr::list(items, Ty::Any)]),
                    always_conforms: true,
                })
            }
            ("object", Some(Expression::Object(members))) => {
                let (mut fields, mut types, mut defaults, mut always_conforms) =
                    (Vec::new(), Vec::new(), Vec::new(), false);
                for (key, member) in members {
                    let key = match key {
                        ObjectKey::Ident(name) => name.as_str(),
                        ObjectKey::Expression(name) => name.as_str().unwrap_or_default(),
                    };
                    let optional = member.expr().as_func_call().filter(|call| call.name.name.as_str() == "optional");
                    if let Some(default) = optional.and_then(|call| call.args.get(1)) {
                        defaults.push((Expr::text(key), self.constant(default)?));
                    }
                    let field = self.declared_type(Some(member.expr()))?;
                    always_conforms |= field.always_conforms || optional.is_some();
                    fields.push((key.to_owned(), field.ty));
                    types.push((Expr::text(key), field.description));
                }
                fields.sort_by(|a, b| a.0.cmp(&b.0));
                let maps = [Some(types), Some(defaults).filter(|defaults| !defaults.is_empty())].into_iter().flatten();
                let description =
                    described(maps.map(|entries| Expr::new(ExprKind::Map(entries), Ty::map(Ty::Any))).collect());
                Ok(Declared { ty: Ty::Record(fields), description, always_conforms })
            }
            _ => Err(wrong_hcl("a variable's type is not a type")),
        }
    }

    /// Reads a value that is not in the configuration, or that must not be in the code.
    pub(super) fn stack_setting(&mut self, subject: &str, ty: Ty, setting: StackSetting) -> Expr {
        let (key, is_secret) = (self.free_key(subject, Some(&setting)), setting.is_secret);
        self.migrating().round.made.borrow_mut().settings.insert(key.clone(), setting);
        match self.migrating().keys.iter().find(|(_, other)| **other == key) {
            Some((id, _)) => self.program.refer(*id),
            None => self.read_config(key, ty, None, is_secret, Vec::new()),
        }
    }

    pub(super) fn secret_setting(&mut self, subject: &str, literal: &Expr) -> Expr {
        let (ty, text) = literal
            .as_text()
            .map_or_else(|| (Ty::Any, json(literal).to_string()), |text| (Ty::String, text.to_owned()));
        self.stack_setting(subject, ty, StackSetting { text, is_secret: true })
    }

    pub(super) fn shows_secret(&self, literal: &Expr) -> bool {
        self.migrating().round.job.records.holds_secret(&json(literal))
    }

    /// Whether it is text that the state holds as a secret.
    pub(in crate::hcl) fn is_known_secret(&self, value: &Expr) -> bool {
        value.as_text().is_some_and(|text| self.migrating().round.job.records.is_secret(text))
    }

    /// For a value that goes where a secret belongs.
    pub(in crate::hcl) fn out_of_the_code(&mut self, value: Expr, subject: &str) -> Expr {
        let written = self.inlined(value.clone());
        if written.as_text().is_some_and(|text| !text.is_empty()) {
            return self.secret_setting(
                &format!("{} {}", self.migrating().address, subject.rsplit('.').next().unwrap_or_default()),
                &written,
            );
        }
        let state = self.migrating();
        if let Some(key) = written.as_name().and_then(|id| state.keys.get(&id)) {
            state.round.made.borrow_mut().settings.entry(key.clone()).and_modify(|setting| setting.is_secret = true);
        }
        value
    }

    /// The root's variables choose first. Another value shares the key of an equal one.
    fn free_key(&self, name: &str, setting: Option<&StackSetting>) -> String {
        let (state, wanted) = (self.migrating(), camel_case(name));
        let made = state.round.made.borrow();
        let is_free = |key: &String| match made.settings.get(key) {
            Some(other) => Some(other) == setting,
            None => !made.variables.contains(key),
        };
        let key = [wanted.clone()]
            .into_iter()
            .chain((2..).map(|number| format!("{wanted}{number}")))
            .find(is_free)
            .unwrap_or_default();
        drop(made);
        state.round.made.borrow_mut().variables.extend(setting.is_none().then(|| key.clone()));
        key
    }

    fn read_config(
        &mut self,
        key: String,
        ty: Ty,
        default: Option<Expr>,
        is_secret: bool,
        comment: Vec<String>,
    ) -> Expr {
        let (id, is_nullable) =
            (self.program.declare(&key, "setting", ty), default.as_ref().is_some_and(Expr::is_null));
        let symbol = self.program.symbol_mut(id);
        (symbol.is_eventual, symbol.is_nullable) = (is_secret, is_nullable);
        self.migrating_mut().keys.insert(id, key.clone());
        self.program.push(id, comment, Action::Config { key, default });
        self.program.refer(id)
    }

    pub(in crate::hcl) fn is_required_setting(&self, id: Id) -> bool {
        self.migration.as_ref().is_some_and(|state| state.keys.contains_key(&id))
            && !self.program.symbol(id).is_nullable
    }
}

pub fn is_nullable(variable: &Block) -> bool {
    attribute(variable, "nullable").and_then(Expression::as_bool) != Some(false)
}

fn json(literal: &Expr) -> Value {
    match &literal.kind {
        ExprKind::Bool(flag) => (*flag).into(),
        ExprKind::Number(number) if number.fract() == 0.0 => (*number as i64).into(),
        ExprKind::Number(number) => (*number).into(),
        ExprKind::Text(text) => text.as_str().into(),
        ExprKind::List(items) => items.iter().map(json).collect(),
        ExprKind::Map(entries) => {
            entries.iter().map(|(key, value)| (key.as_text().unwrap_or_default(), json(value))).collect()
        }
        _ => Value::Null,
    }
}
