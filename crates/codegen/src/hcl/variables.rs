//! Variables, locals, and the config values that stand in for what an example never declares.

use hcl_edit::Decorate;
use hcl_edit::expr::{Expression, ObjectKey};
use hcl_edit::structure::{Attribute, Block};
use model::{MemberKind, Side};

use super::coerce::check_nulls;
use super::references::Step;
use super::{
    Lowered, Lowerer, Referent, attribute, comment, comment_lines, described, functions, is_hidden,
    unsupported_construct, wrong_hcl,
};
use crate::program::{Action, Expr, ExprKind, Ty, fold};

pub fn is_untyped(variable: &Block) -> bool {
    let is_any = |ty: &Expression| ty.as_variable().is_some_and(|name| name.as_str() == "any");
    attribute(variable, "default").is_none() && attribute(variable, "type").is_none_or(is_any)
}

impl Lowerer<'_> {
    pub(super) fn variable(&mut self, block: &Block, hint: Option<&Ty>) -> Lowered {
        let name = block.labels[0].as_str();
        let default = attribute(block, "default").map(|default| self.expression(default, None)).transpose()?;
        let constant = |default: Expr| {
            let constant = if default.is_literal() { Some(default) } else { fold::constant(&default) };
            constant.ok_or_else(|| wrong_hcl(format!("the default of var.{name} is not a constant")))
        };
        let default = default.map(constant).transpose()?;
        let stated = attribute(block, "type").map(constraint).transpose()?.unwrap_or(Ty::Nothing);
        let evidence: Vec<&Ty> = default.iter().map(|default| &default.ty).chain(hint).collect();
        let ty = settled(&stated, &evidence, default.as_ref());
        let default = default.map(|default| self.coerce(default, &ty)).transpose()?;
        default.iter().try_for_each(|default| check_nulls(default, true))?;
        let is_sensitive = is_hidden(block);
        let is_read_as_secret = is_sensitive && default.is_none() && ty == Ty::String;
        let value = self.config(name, ty, default, described(block), is_read_as_secret)?;
        if let (ExprKind::Name(id), true) = (&value.kind, stated.contains(&|ty| *ty == Ty::Nothing)) {
            self.guessed.insert(*id);
        }
        if is_sensitive && !is_read_as_secret { functions::secret(value) } else { Ok(value) }
    }

    fn config(&mut self, name: &str, ty: Ty, default: Option<Expr>, comment: Vec<String>, is_secret: bool) -> Lowered {
        if ty.contains(&|ty| matches!(ty, Ty::Args(_) | Ty::Object(_) | Ty::Result(_)) || ty.is_handle()) {
            return Err(unsupported_construct(format!(
                "`{name}`, whose type the example does not give, used as an object"
            )));
        }
        Ok(self.program.config(name, ty, default, comment, is_secret))
    }

    /// A config value for the whole of a reference such as `aws_subnet.main[0].id`. Each splat or computed
    /// index in it adds a layer of collection.
    pub(super) fn undeclared(&mut self, address: &str, steps: &[Step], hint: Option<&Ty>) -> Lowered {
        let is_fixed = |step: &Step| step.text().is_some() || step.position().is_some();
        let (fixed, moving): (Vec<Step>, Vec<Step>) = steps.iter().partition(|step| is_fixed(step));
        let word = |step: &Step| step.text().map(str::to_owned).or(step.position().map(|at| at.to_string()));
        let words: Vec<String> = fixed.iter().filter_map(word).collect();
        let whole = [address.to_owned()].into_iter().chain(words.iter().cloned()).collect::<Vec<_>>().join(".");
        let remembered = format!("{whole}/{}", moving.len());
        if let Some(Some(value)) = self.values.get(&remembered) {
            return self.follow(value.clone(), &moving);
        }
        let mut hint = hint;
        for _ in moving.iter().filter(|step| !matches!(step, Step::Index(_))) {
            hint = hint.and_then(Ty::element);
        }
        let exported = self.exported_type(address, &fixed);
        let mut ty = settled(&Ty::Nothing, &exported.iter().chain(hint).collect::<Vec<_>>(), None);
        for step in moving.iter().rev() {
            let by_text = if let Step::Index(key) = step { !self.expression(key, None)?.ty.is_number() } else { false };
            ty = if by_text { Ty::map(ty) } else { Ty::list(ty) };
        }
        let (note, is_variable) = match self.sources.get(address) {
            Some(Referent::Foreign) => (format!("Stands for {whole}, which is not of this provider."), false),
            _ => (String::new(), address.starts_with("var.") || address.starts_with("local.")),
        };
        let name = config_name(address, &words, is_variable, moving.iter().any(|step| !matches!(step, Step::Name(_))));
        let value = self.config(&name, ty, None, comment_lines(&note), false)?;
        if let ExprKind::Name(id) = value.kind {
            self.guessed.insert(id);
            self.program.symbol_mut(id).is_foreign = matches!(self.sources.get(address), Some(Referent::Foreign));
        }
        self.values.insert(remembered, Some(value.clone()));
        self.follow(value, &moving)
    }

    /// The type of an attribute of this provider's, if it is made of primitives.
    fn exported_type(&self, address: &str, steps: &[Step]) -> Option<Ty> {
        let owner = match address.split('.').collect::<Vec<_>>()[..] {
            [keyword, member, _] => self.catalog.invoke(keyword, member)?,
            [member, _] => Ty::Resource(self.catalog.tokens[MemberKind::Resource].get(member)?.clone()),
            _ => return None,
        };
        let [Step::Name(name)] = steps else { return None };
        let slot = self.catalog.slot(&owner, name).filter(|slot| !slot.flatten)?;
        Some(self.type_of(&slot.property.ty, Side::Output)).filter(|ty| ty.leaf().is_primitive())
    }

    /// A local that no language could give a type is written out wherever it is used.
    pub(super) fn local(&mut self, local: &Attribute, hint: Option<&Ty>) -> Lowered {
        let value = self.expression(&local.value, hint)?;
        if self.program.is_dynamic {
            return self.local_of_any_type(local, value);
        }
        let is_data =
            |ty: &Ty| ty.is_primitive() || ty.element().is_some() || matches!(ty, Ty::Record(_) | Ty::Object(_));
        let is_dynamic = value.ty == Ty::Any && !value.is_literal();
        let has_type = !value.ty.contains(&|ty| !is_data(ty)) || is_dynamic;
        let is_typed_and_nullable = || self.is_null(value.clone()) != Expr::bool(false) && value.ty != Ty::Any;
        let may_be_null = check_nulls(&value, false).is_err() || is_typed_and_nullable();
        let is_eventual_collection = value.is_eventual && !value.ty.is_primitive();
        if !has_type || may_be_null || is_eventual_collection {
            return Ok(value);
        }
        let id = self.program.declare(&local.key, "value", value.ty.clone());
        self.program.symbol_mut(id).is_eventual = value.is_eventual;
        self.definitions.insert(id, value.clone());
        self.program.push(id, comment(local.decor()), Action::Local(value));
        Ok(self.program.refer(id))
    }
}

/// `acme_network.main.id` gives `main_network_id`, and `var.disk.size` gives `disk_size`.
fn config_name(address: &str, words: &[String], is_variable: bool, is_plural: bool) -> String {
    let mut parts = address.rsplit('.');
    let (name, kind) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    let noun = kind.rsplit_once('_').map(|(_, noun)| noun).filter(|_| !is_variable);
    let noun = noun.filter(|noun| !name.contains(noun) && !words.iter().any(|word| word.contains(noun)));
    let name = [name].into_iter().chain(noun).chain(words.iter().map(String::as_str)).collect::<Vec<_>>().join("_");
    if is_plural && !words.is_empty() && !name.ends_with('s') { name + "s" } else { name }
}

/// A type constraint, with `Nothing` where it leaves the type open and `Int` for any number.
pub fn constraint(hcl: &Expression) -> Lowered<Ty> {
    let call = hcl.as_func_call();
    let name =
        call.map(|call| call.name.name.as_str()).or(hcl.as_variable().map(|name| name.as_str())).or(hcl.as_str());
    let argument = call.and_then(|call| call.args.get(0));
    let element = || argument.map_or(Ok(Ty::Nothing), constraint).map(Box::new);
    Ok(match (name.unwrap_or_default(), argument) {
        ("string", _) => Ty::String,
        ("number", _) => Ty::Int,
        ("bool", _) => Ty::Bool,
        ("any", _) => Ty::Nothing,
        ("list", _) => Ty::List(element()?),
        ("set", _) => Ty::Set(element()?),
        ("map", _) => Ty::Map(element()?),
        ("object", Some(Expression::Object(fields))) => {
            let mut record = std::collections::BTreeMap::new();
            for (key, field) in fields {
                let name = match key {
                    ObjectKey::Ident(name) => name.as_str(),
                    ObjectKey::Expression(name) => name.as_str().unwrap_or_default(),
                };
                record.insert(name.to_owned(), constraint(field.expr())?);
            }
            Ty::Record(record.into_iter().collect())
        }
        (other @ ("optional" | "tuple"), _) => return Err(unsupported_construct(format!("the type `{other}`"))),
        _ => return Err(wrong_hcl("a variable's type is not a type")),
    })
}

/// Fills in what a constraint leaves open from the types of the default and of the first use.
pub fn settled(stated: &Ty, evidence: &[&Ty], default: Option<&Expr>) -> Ty {
    let inner = |element: &Ty| {
        Box::new(settled(element, &evidence.iter().filter_map(|ty| ty.element()).collect::<Vec<_>>(), default))
    };
    let has_fraction = || default.is_some_and(|default| default.any(&|part| part.ty == Ty::Number));
    match stated {
        Ty::Nothing | Ty::Any => match evidence.iter().find(|ty| !matches!(ty, Ty::Nothing | Ty::Any)) {
            Some(first) => settled(first, evidence, default),
            None => Ty::String,
        },
        Ty::Int if evidence.contains(&&Ty::Number) || evidence.is_empty() && has_fraction() => Ty::Number,
        Ty::List(element) => Ty::List(inner(element)),
        Ty::Set(element) => Ty::Set(inner(element)),
        Ty::Map(element) => Ty::Map(inner(element)),
        Ty::Record(fields) => {
            let of_field = |ty: &'_ Ty, name: &str| match ty {
                Ty::Record(others) => others.iter().find(|(other, _)| other == name).map(|(_, ty)| ty.clone()),
                other => other.element().cloned(),
            };
            let field = |(name, ty): &(String, Ty)| {
                let evidence: Vec<Ty> = evidence.iter().filter_map(|ty| of_field(ty, name)).collect();
                (name.clone(), settled(ty, &evidence.iter().collect::<Vec<_>>(), default))
            };
            Ty::Record(fields.iter().map(field).collect())
        }
        other => other.clone(),
    }
}
