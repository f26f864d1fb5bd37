//! Terraform's functions in a dynamic program. Most are calls of the library, and all that is decided here is the type
//! of each result.

use hcl_edit::expr::{BinaryOperator, Expression, FuncCall};

use super::functions::{secret, unsupported_function};
use super::{Lowered, Lowerer};
use crate::program::{Builtin, Expr, ExprKind, Ty};

/// Each language's own operation has Terraform's result.
const NATIVE: [&str; 6] = ["abs", "ceil", "endswith", "floor", "startswith", "strcontains"];
/// Their first argument is a path.
const ON_FILES: &str =
    "file filebase64 filebase64sha256 filebase64sha512 fileexists filemd5 fileset filesha1 filesha256 filesha512";

#[derive(Clone, Copy)]
enum Gives {
    Text,
    Texts,
    Bool,
    Int,
    Number,
    Anything,
    List,
    Map,
    /// The rest hand on elements of their arguments, which keep their type if they have one.
    ListOfThem,
    SetOfThem,
    MapOfThem,
    OneOfThem,
}

const FUNCTIONS: [(Gives, &str); 12] = [
    (
        Gives::Text,
        "base64decode base64encode base64sha256 base64sha512 basename chomp cidrhost cidrnetmask cidrsubnet dirname file \
         filebase64 filebase64sha256 filebase64sha512 filemd5 filesha1 filesha256 filesha512 format formatdate indent join \
         jsonencode lower md5 pathexpand replace sha1 sha256 sha512 strrev substr timeadd timestamp title tostring trim \
         trimprefix trimspace trimsuffix upper urlencode uuid uuidv5 yamlencode",
    ),
    (Gives::Texts, "cidrsubnets compact fileset formatlist keys sort split"),
    (Gives::Bool, "alltrue anytrue contains fileexists tobool"),
    (Gives::Int, "index length parseint signum timecmp"),
    (Gives::Number, "max min pow sum tonumber"),
    (Gives::Anything, "jsondecode regex yamldecode"),
    (Gives::List, "chunklist csvdecode matchkeys range regexall setproduct"),
    (Gives::Map, "transpose zipmap"),
    (Gives::ListOfThem, "coalescelist concat distinct flatten reverse slice tolist values"),
    (Gives::SetOfThem, "setintersection setsubtract setunion toset"),
    (Gives::MapOfThem, "merge tomap"),
    (Gives::OneOfThem, "coalesce element lookup one"),
];

impl Lowerer<'_> {
    pub(super) fn library_function(&mut self, call: &FuncCall, hint: Option<&Ty>) -> Lowered {
        let (name, arguments) = (call.name.name.as_str(), Vec::from_iter(&call.args));
        let is_own = call.name.namespace.first().is_none_or(|namespace| namespace.as_str() == "core");
        match (name, &arguments[..]) {
            _ if !is_own || NATIVE.contains(&name) => self.function(call, hint),
            ("try", [_, ..]) => self.attempt(&arguments, hint),
            ("can", [tried]) => self.can(tried),
            ("templatefile", [path, variables]) => self.template_file(path, variables),
            ("sensitive", [value]) => {
                let value = self.typed(value, &Ty::Any)?;
                let value = self.out_of_the_code(value, "sensitive value");
                if value.as_name().is_some() && value.is_eventual { Ok(value) } else { secret(value) }
            }
            ("nonsensitive", [value]) => {
                let value = self.typed(value, &Ty::Any)?;
                Ok(if value.is_eventual { Expr::call(Builtin::Unsecret, [value.clone()], value.ty) } else { value })
            }
            _ => {
                let values =
                    arguments.iter().map(|argument| self.expression(argument, None)).collect::<Lowered<_>>()?;
                self.call_library(name, values, call.args.expand_final())
            }
        }
    }

    fn call_library(&mut self, name: &str, mut values: Vec<Expr>, spreads: bool) -> Lowered {
        let known = FUNCTIONS
            .iter()
            .find_map(|(gives, names)| Some((*gives, names.split_whitespace().find(|it| *it == name)?)));
        let (gives, name) = known.ok_or_else(|| unsupported_function(name))?;
        if let Some(last) = values.last_mut().filter(|_| spreads) {
            *last = Expr::call(Builtin::Spread, [last.clone()], last.ty.element().cloned().unwrap_or(Ty::Any));
        } else if let Some(simpler) = self.without_library(name, &values) {
            return Ok(simpler);
        }
        if ON_FILES.split(' ').any(|it| it == name) && !values.is_empty() {
            if name == "file"
                && let Some(contents) = self.secret_file(&values[0])
            {
                return Ok(contents);
            }
            values[0] = self.moved_path(&values[0]);
        }
        let element = handed_on(name, &values).filter(|ty| !matches!(ty, Ty::Any | Ty::Nothing));
        let hands_on = matches!(gives, Gives::ListOfThem | Gives::SetOfThem | Gives::MapOfThem | Gives::OneOfThem);
        // Equal objects can be told only by their contents.
        let keeps_objects = hands_on && element.is_some() && name != "distinct" && !matches!(gives, Gives::SetOfThem);
        let element = element.filter(|ty| keeps_objects || ty.is_data()).unwrap_or(Ty::Any);
        let values = if keeps_objects { values } else { self.mixed(values)? };
        let ty = match gives {
            Gives::Texts if name == "fileset" => Ty::Set(Box::new(Ty::String)),
            Gives::List if name == "range" && values.iter().all(|bound| bound.ty == Ty::Int) => Ty::list(Ty::Int),
            Gives::Number if matches!(name, "max" | "min") && values.iter().all(|it| it.ty == Ty::Int) => Ty::Int,
            Gives::Text => Ty::String,
            Gives::Texts => Ty::list(Ty::String),
            Gives::Bool => Ty::Bool,
            Gives::Int => Ty::Int,
            Gives::Number => Ty::Number,
            Gives::Anything => Ty::Any,
            Gives::List => Ty::list(Ty::Any),
            Gives::Map => Ty::map(Ty::Any),
            Gives::ListOfThem => Ty::list(element),
            Gives::SetOfThem => Ty::Set(Box::new(element)),
            Gives::MapOfThem => Ty::map(element),
            Gives::OneOfThem => element,
        };
        Ok(Expr::library(name, values, ty))
    }

    /// Where the types make a plain operation of the language exact.
    fn without_library(&self, name: &str, values: &[Expr]) -> Option<Expr> {
        match (name, values) {
            ("length", [collection]) if collection.ty.element().is_some() => {
                let counted = match self.outline(collection.clone()) {
                    Expr { kind: ExprKind::For(each), .. }
                        if each.filter.is_none() && !crate::print::is_pairs(&each.each.over) =>
                    {
                        each.each.over
                    }
                    outline => outline,
                };
                Some(Expr::call(Builtin::Length, [counted], Ty::Int))
            }
            ("keys", [map]) if map.ty.is_map() => {
                Some(Expr::call(Builtin::Keys, [self.outline(map.clone())], Ty::list(Ty::String)))
            }
            ("join", [separator, list])
                if separator.ty == Ty::String && list.ty.is_sequence() && list.ty.element() == Some(&Ty::String) =>
            {
                Some(Expr::call(Builtin::Join, [list.clone(), separator.clone()], Ty::String))
            }
            _ => None,
        }
    }

    fn attempt(&mut self, choices: &[&Expression], hint: Option<&Ty>) -> Lowered {
        let [first, others @ ..] = choices else { return Ok(Expr::null()) };
        if others.is_empty() {
            return self.expression(first, hint);
        }
        let (first, others) = (self.tried(first), self.nested(|this| this.attempt(others, hint)));
        let (first, others) = match first {
            Err(cause) if cause.is_upstream_fault => return others,
            Ok(first) if !may_fail(&first) && instance_exists(&first).is_none() => return Ok(first),
            first => (first?, others?),
        };
        let ty = first.ty.unify(&others.ty).unwrap_or(Ty::Any);
        let (first, others) =
            if ty == Ty::Any { (self.as_data(first)?, self.as_data(others)?) } else { (first, others) };
        let exists = instance_exists(&first);
        let chosen = if may_fail(&first) {
            let later = match others.kind.clone() {
                ExprKind::Call(Builtin::Library("attempt"), later) => later,
                _ => vec![deferred(others.clone())],
            };
            Expr::library("attempt", [vec![deferred(first)], later].concat(), ty.clone())
        } else {
            first
        };
        Ok(match exists {
            Some(exists) => Expr::conditional(exists, chosen, others, ty),
            None => chosen,
        })
    }

    fn can(&mut self, tried: &Expression) -> Lowered {
        let tried = match self.tried(tried) {
            Err(cause) if cause.is_upstream_fault => return Ok(Expr::bool(false)),
            tried => tried?,
        };
        let exists = instance_exists(&tried).unwrap_or(Expr::bool(true));
        let works =
            if may_fail(&tried) { Expr::library("can", [deferred(tried)], Ty::Bool) } else { return Ok(exists) };
        Ok(Expr::conditional(exists, works, Expr::bool(false), Ty::Bool))
    }

    fn tried(&mut self, choice: &Expression) -> Lowered {
        let outer = std::mem::replace(&mut self.is_trying, true);
        let tried = self.expression(choice, None);
        self.is_trying = outer;
        tried
    }
}

/// The one type of the elements that a function hands on.
fn handed_on(name: &str, values: &[Expr]) -> Option<Ty> {
    let element = |value: &Expr| if value.is_null() { Some(Ty::Nothing) } else { value.ty.element().cloned() };
    let types: Vec<Ty> = match (name, values) {
        ("coalesce", _) => values.iter().map(|value| value.ty.clone()).collect(),
        ("lookup", [map, _, fallback]) => vec![element(map)?, fallback.ty.clone()],
        ("element" | "lookup" | "slice", [first, ..]) => vec![element(first)?],
        ("flatten", [list]) => {
            vec![std::iter::successors(Some(&list.ty), |ty| ty.element().filter(|_| ty.is_sequence())).last()?.clone()]
        }
        _ => values.iter().map(element).collect::<Option<_>>()?,
    };
    types.iter().try_fold(Ty::Nothing, |common, ty| common.unify(ty))
}

fn deferred(value: Expr) -> Expr {
    let ty = value.ty.clone();
    Expr::call(Builtin::Deferred, [value], ty)
}

/// Whether it can fail for another reason than a missing instance.
fn may_fail(value: &Expr) -> bool {
    value.any(&|part| match &part.kind {
        ExprKind::Field(base, _) => !base.ty.is_handle(),
        ExprKind::Index(base, _) => !base.ty.leaf().is_handle(),
        ExprKind::Call(..) | ExprKind::For(_) | ExprKind::Binary(..) => true,
        _ => false,
    })
}

/// That every instance which the value names is there. Outputs are waited for before anything is tried, so this must
/// be asked first.
fn instance_exists(value: &Expr) -> Option<Expr> {
    let inner = match &value.kind {
        ExprKind::For(each) => vec![&each.each.over],
        ExprKind::Conditional(condition, ..) => vec![&**condition],
        other => other.children(),
    };
    let own = match &value.kind {
        ExprKind::Index(all, key) if all.ty.leaf().is_handle() && !value.is_eventual => Some(match all.ty.is_map() {
            true => Expr::call(Builtin::HasKey, [(**all).clone(), (**key).clone()], Ty::Bool),
            false => Expr::binary(
                Expr::call(Builtin::Length, [(**all).clone()], Ty::Int),
                BinaryOperator::Greater,
                (**key).clone(),
                Ty::Bool,
            ),
        }),
        _ => None,
    };
    let conditions = inner.into_iter().filter_map(instance_exists).chain(own);
    conditions.reduce(|all, next| Expr::binary(all, BinaryOperator::And, next, Ty::Bool))
}
