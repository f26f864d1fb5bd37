//! Typed expressions.

use hcl_edit::expr::BinaryOperator;
use model::Token;

use super::{Builtin, Id, Ty};

#[derive(Debug, Clone, PartialEq)]
pub struct Expr {
    pub kind: ExprKind,
    pub ty: Ty,
    /// It is or holds a Pulumi output, so no ordinary code can compute with it.
    pub is_eventual: bool,
    pub depth: usize,
    pub size: usize,
}

#[derive(Debug, Clone, PartialEq)]
pub enum ExprKind {
    Null,
    Bool(bool),
    Number(f64),
    Text(String),
    /// A member of one of the package's enums, by its position there.
    Enum(Token, usize),
    /// Its parts are strings and integers.
    Template(Vec<Expr>),
    List(Vec<Expr>),
    /// A map or a record.
    Map(Vec<(Expr, Expr)>),
    Args(Vec<Argument>),
    Name(Id),
    /// A property of the package by its wire name, or a field of a record.
    Field(Box<Expr>, String),
    Index(Box<Expr>, Box<Expr>),
    Binary(Box<Expr>, BinaryOperator, Box<Expr>),
    Conditional(Box<Expr>, Box<Expr>, Box<Expr>),
    For(Box<For>),
    Call(Builtin, Vec<Expr>),
    /// To the type of this expression.
    Convert(Box<Expr>),
    /// Computes with outputs once they are known. Only lifting makes this kind.
    Apply(Vec<(Id, Expr)>, Box<Expr>),
    /// One output, made of a value that may hold several or none.
    Gather(Box<Expr>),
}

/// An input of a resource, a data source or a nested object.
#[derive(Debug, Clone, PartialEq)]
pub struct Argument {
    /// The wire name.
    pub name: String,
    pub value: Expr,
    pub comment: Vec<String>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Loop {
    /// The position in a list or the key in a map.
    pub key: Id,
    pub value: Id,
    pub over: Expr,
}

/// Makes a map if it has a key, and otherwise a list.
#[derive(Debug, Clone, PartialEq)]
pub struct For {
    pub each: Loop,
    pub filter: Option<Expr>,
    pub key: Option<Expr>,
    pub value: Expr,
}

impl Expr {
    pub fn new(kind: ExprKind, ty: Ty) -> Self {
        let is_eventual = match &kind {
            ExprKind::Field(base, name) => match &base.ty {
                Ty::Component(interface) => interface.output(name).is_some_and(|output| output.is_eventual),
                other => other.is_handle(),
            },
            ExprKind::Apply(..) | ExprKind::Gather(_) | ExprKind::Call(Builtin::Secret | Builtin::Provided(_), _) => {
                true
            }
            _ => false,
        };
        let (mut is_eventual, mut depth, mut size) = (is_eventual, 0, ty.size());
        for child in kind.children() {
            is_eventual |= child.is_eventual;
            depth = depth.max(child.depth);
            size += child.size;
        }
        // Long text weighs more, so that repeating it cannot fill the memory unnoticed.
        size += if let ExprKind::Text(text) = &kind { text.len() / 64 } else { 0 };
        Self { kind, ty, is_eventual, depth: depth + 1, size }
    }

    pub fn null() -> Self {
        Self::new(ExprKind::Null, Ty::Nothing)
    }

    pub fn bool(value: bool) -> Self {
        Self::new(ExprKind::Bool(value), Ty::Bool)
    }

    pub fn number(value: f64) -> Self {
        // Adding zero turns a negative zero into the ordinary one.
        Self::new(ExprKind::Number(value + 0.0), if value.fract() == 0.0 { Ty::Int } else { Ty::Number })
    }

    pub fn int(value: usize) -> Self {
        Self::number(value as f64)
    }

    pub fn text(text: impl Into<String>) -> Self {
        Self::new(ExprKind::Text(text.into()), Ty::String)
    }

    pub fn list(items: Vec<Self>, element: Ty) -> Self {
        Self::new(ExprKind::List(items), Ty::list(element))
    }

    pub fn call(builtin: Builtin, arguments: impl Into<Vec<Self>>, ty: Ty) -> Self {
        Self::new(ExprKind::Call(builtin, arguments.into()), ty)
    }

    pub fn library(name: &'static str, arguments: impl Into<Vec<Self>>, ty: Ty) -> Self {
        Self::call(Builtin::Library(name), arguments, ty)
    }

    pub fn binary(left: Self, operator: BinaryOperator, right: Self, ty: Ty) -> Self {
        Self::new(ExprKind::Binary(Box::new(left), operator, Box::new(right)), ty)
    }

    pub fn conditional(condition: Self, yes: Self, no: Self, ty: Ty) -> Self {
        match condition.kind {
            ExprKind::Bool(holds) => {
                if holds {
                    yes
                } else {
                    no
                }
            }
            _ => Self::new(ExprKind::Conditional(Box::new(condition), Box::new(yes), Box::new(no)), ty),
        }
    }

    /// Joins neighbouring text, and is no template if text or one string is all there is.
    pub fn template(parts: impl IntoIterator<Item = Self>) -> Self {
        let mut joined: Vec<Self> = Vec::new();
        let flat = parts.into_iter().flat_map(|part| match part.kind {
            ExprKind::Template(inner) => inner,
            ExprKind::Number(number) => vec![Self::text(number.to_string())],
            ExprKind::Convert(inner) if inner.ty == Ty::Int => vec![*inner],
            _ => vec![part],
        });
        for part in flat {
            match (joined.last_mut().map(|last| &mut last.kind), &part.kind) {
                (_, ExprKind::Text(text)) if text.is_empty() => {}
                (Some(ExprKind::Text(last)), ExprKind::Text(text)) => last.push_str(text),
                _ => joined.push(part),
            }
        }
        let mut joined: Vec<Self> = joined.into_iter().map(Self::recounted).collect();
        match &joined[..] {
            [] => Self::text(""),
            [only] if only.ty == Ty::String => joined.remove(0),
            _ => Self::new(ExprKind::Template(joined), Ty::String),
        }
    }

    fn recounted(self) -> Self {
        if matches!(self.kind, ExprKind::Text(_)) { Self::new(self.kind, self.ty) } else { self }
    }

    pub fn index(self, key: Self) -> Self {
        let ty = self.ty.element().cloned().unwrap_or(Ty::Any);
        Self::new(ExprKind::Index(Box::new(self), Box::new(key)), ty)
    }

    pub fn field(self, name: &str, ty: Ty) -> Self {
        Self::new(ExprKind::Field(Box::new(self), name.to_owned()), ty)
    }

    pub fn converted(self, ty: Ty) -> Self {
        Self::new(ExprKind::Convert(Box::new(self)), ty)
    }

    #[must_use]
    pub fn with_type(self, ty: Ty) -> Self {
        Self { ty, ..self }
    }

    pub fn as_text(&self) -> Option<&str> {
        if let ExprKind::Text(text) = &self.kind { Some(text) } else { None }
    }

    pub fn as_name(&self) -> Option<Id> {
        if let ExprKind::Name(id) = self.kind { Some(id) } else { None }
    }

    pub fn as_number(&self) -> Option<f64> {
        if let ExprKind::Number(number) = self.kind { Some(number) } else { None }
    }

    pub fn as_position(&self) -> Option<usize> {
        self.as_number().filter(|number| *number >= 0.0 && number.fract() == 0.0).map(|number| number as usize)
    }

    pub fn is_null(&self) -> bool {
        self.kind == ExprKind::Null
    }

    /// Null, or a conditional that can give it.
    pub fn may_be_null(&self) -> bool {
        if let ExprKind::Conditional(_, yes, no) = &self.kind {
            yes.may_be_null() || no.may_be_null()
        } else {
            self.is_null()
        }
    }

    /// Written out in full, with nothing left to compute.
    pub fn is_literal(&self) -> bool {
        use ExprKind::{Bool, List, Map, Null, Number, Text};
        !self.any(&|part| !matches!(part.kind, Null | Bool(_) | Number(_) | Text(_) | List(_) | Map(_)))
    }

    pub fn any(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self) || self.kind.children().into_iter().any(|child| child.any(test))
    }

    pub fn visit(&self, visit: &mut impl FnMut(&Self)) {
        visit(self);
        self.kind.children().into_iter().for_each(|child| child.visit(visit));
    }

    pub fn uses(&self, id: Id) -> bool {
        self.any(&|part| part.kind == ExprKind::Name(id))
    }

    /// The same expression around changed children.
    pub fn try_map<E>(&self, change: &mut dyn FnMut(&Self) -> Result<Self, E>) -> Result<Self, E> {
        let mut boxed = |child: &Self| change(child).map(Box::new);
        let kind = match &self.kind {
            ExprKind::Null
            | ExprKind::Bool(_)
            | ExprKind::Number(_)
            | ExprKind::Text(_)
            | ExprKind::Enum(..)
            | ExprKind::Name(_) => {
                return Ok(self.clone());
            }
            ExprKind::Field(base, name) => ExprKind::Field(boxed(base)?, name.clone()),
            ExprKind::Index(base, key) => ExprKind::Index(boxed(base)?, boxed(key)?),
            ExprKind::Binary(left, operator, right) => ExprKind::Binary(boxed(left)?, *operator, boxed(right)?),
            ExprKind::Conditional(condition, yes, no) => {
                ExprKind::Conditional(boxed(condition)?, boxed(yes)?, boxed(no)?)
            }
            ExprKind::Convert(inner) => ExprKind::Convert(boxed(inner)?),
            ExprKind::Gather(inner) => ExprKind::Gather(boxed(inner)?),
            ExprKind::Apply(sources, body) => ExprKind::Apply(sources.clone(), boxed(body)?),
            ExprKind::Template(parts) => ExprKind::Template(parts.iter().map(change).collect::<Result<_, _>>()?),
            ExprKind::List(items) => ExprKind::List(items.iter().map(change).collect::<Result<_, _>>()?),
            ExprKind::Call(builtin, items) => {
                ExprKind::Call(builtin.clone(), items.iter().map(change).collect::<Result<_, _>>()?)
            }
            ExprKind::Map(entries) => ExprKind::Map(
                entries.iter().map(|(key, value)| Ok((change(key)?, change(value)?))).collect::<Result<_, _>>()?,
            ),
            ExprKind::Args(arguments) => ExprKind::Args(
                arguments
                    .iter()
                    .map(|argument| Ok(argument.with(change(&argument.value)?)))
                    .collect::<Result<_, _>>()?,
            ),
            ExprKind::For(each) => ExprKind::For(Box::new(For {
                each: Loop { over: change(&each.each.over)?, ..each.each },
                filter: each.filter.as_ref().map(&mut *change).transpose()?,
                key: each.key.as_ref().map(&mut *change).transpose()?,
                value: change(&each.value)?,
            })),
        };
        Ok(Self::new(kind, self.ty.clone()))
    }
}

impl ExprKind {
    pub fn children(&self) -> Vec<&Expr> {
        match self {
            Self::Null | Self::Bool(_) | Self::Number(_) | Self::Text(_) | Self::Enum(..) | Self::Name(_) => Vec::new(),
            Self::Template(items) | Self::List(items) | Self::Call(_, items) => items.iter().collect(),
            Self::Map(entries) => entries.iter().flat_map(|(key, value)| [key, value]).collect(),
            Self::Args(arguments) => arguments.iter().map(|argument| &argument.value).collect(),
            Self::Field(inner, _) | Self::Convert(inner) | Self::Gather(inner) => vec![inner],
            Self::Index(left, right) | Self::Binary(left, _, right) => vec![left, right],
            Self::Conditional(condition, yes, no) => vec![condition, yes, no],
            Self::For(each) => {
                [&each.each.over, &each.value].into_iter().chain(&each.filter).chain(&each.key).collect()
            }
            Self::Apply(sources, body) => sources.iter().map(|(_, source)| source).chain([&**body]).collect(),
        }
    }
}

impl Argument {
    pub fn with(&self, value: Expr) -> Self {
        Self { name: self.name.clone(), value, comment: self.comment.clone() }
    }
}

impl For {
    pub fn into_expr(self) -> Expr {
        let element = self.value.ty.clone();
        let ty = if self.key.is_some() { Ty::map(element) } else { Ty::list(element) };
        Expr::new(ExprKind::For(Box::new(self)), ty)
    }

    /// Whether the keys and the length of the result are known before any output is.
    pub fn has_plain_head(&self) -> bool {
        ![&self.each.over].into_iter().chain(&self.filter).chain(&self.key).any(|part| part.is_eventual)
    }

    pub fn uses(&self, id: Id) -> bool {
        [&self.value].into_iter().chain(&self.filter).chain(&self.key).any(|part| part.uses(id))
    }
}
