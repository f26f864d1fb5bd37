//! Go's types, and the layout of its composite literals.

use heck::ToUpperCamelCase;
use model::Token;

use super::{Go, UNIT};
use crate::naming::camel_case;
use crate::print::layout::{RAW_BREAK, block, commented};
use crate::print::{Printed, cannot_say};
use crate::program::{Expr, ExprKind, Ty};

/// One line of a struct or map literal.
pub struct Row {
    pub key: String,
    pub value: String,
    pub comment: Vec<String>,
}

impl Go<'_> {
    pub(super) fn plain_type(&mut self, ty: &Ty) -> Printed<String> {
        let naming = self.cx.naming();
        Ok(match ty {
            Ty::String => "string".to_owned(),
            Ty::Bool => "bool".to_owned(),
            Ty::Int => "int".to_owned(),
            Ty::Number => "float64".to_owned(),
            Ty::Bytes => "[]byte".to_owned(),
            Ty::Any | Ty::Nothing => "any".to_owned(),
            Ty::List(element) | Ty::Set(element) => format!("[]{}", self.plain_type(element)?),
            Ty::Map(element) => format!("map[string]{}", self.plain_type(element)?),
            Ty::Record(fields) => self.record(ty, fields)?,
            Ty::Component(_) => return Err(crate::print::cannot_say(ty)),
            Ty::Args(token) | Ty::Object(token) => self.named(token),
            Ty::Resource(token) => {
                format!("*{}", self.qualified(token, &naming.resource_name(self.cx.package(token), token)))
            }
            Ty::Invoke(token) => {
                self.qualified(token, &naming.function_name(self.cx.package(token), token)) + "ResultOutput"
            }
            Ty::Result(token) => {
                format!("*{}Result", self.qualified(token, &naming.function_name(self.cx.package(token), token)))
            }
        })
    }

    pub(super) fn named(&mut self, token: &Token) -> String {
        self.qualified_type(token, &self.cx.naming().type_name(self.cx.package(token), token))
    }

    /// What `Input` and `Output` are added to, such as `pulumi.StringArray`.
    pub(super) fn input_stem(&mut self, ty: &Ty) -> Printed<String> {
        let layers = std::iter::successors(ty.element(), |inner| inner.element()).count();
        Ok(match ty {
            _ if layers > 2 && !matches!(ty.leaf(), Ty::Args(_)) => {
                return Err(cannot_say("collections nested three deep"));
            }
            Ty::String => "pulumi.String".to_owned(),
            Ty::Bool => "pulumi.Bool".to_owned(),
            Ty::Int => "pulumi.Int".to_owned(),
            Ty::Number => "pulumi.Float64".to_owned(),
            Ty::Any => "pulumi.".to_owned(),
            Ty::List(element) | Ty::Set(element) => self.input_stem(element)? + "Array",
            Ty::Map(element) => self.input_stem(element)? + "Map",
            Ty::Args(token) | Ty::Object(token) => self.named(token),
            other => return Err(cannot_say(format!("an output that holds {other}"))),
        })
    }

    pub(super) fn output_type(&mut self, ty: &Ty, is_pointer: bool) -> Printed<String> {
        Ok(match ty {
            Ty::Any => "pulumi.AnyOutput".to_owned(),
            _ => self.input_stem(ty)? + if is_pointer && has_pointer(ty) { "PtrOutput" } else { "Output" },
        })
    }

    /// Whether the expression is a pointer, or an output of one.
    pub(super) fn is_pointer(&self, expr: &Expr) -> bool {
        let may_be_null =
            self.cx.is_nullable(expr) || matches!(&expr.kind, ExprKind::Apply(_, body) if body.may_be_null());
        may_be_null && has_pointer(&expr.ty)
    }

    fn record(&mut self, ty: &Ty, fields: &[(String, Ty)]) -> Printed<String> {
        if let Some((_, name, _)) = self.records.iter().find(|(other, ..)| other == ty) {
            return Ok(name.clone());
        }
        let mut rows = Vec::new();
        for (name, field) in fields {
            if !name.chars().all(|letter| letter.is_ascii_alphanumeric() || "_-./".contains(letter))
                || name.len() < 2 && name.contains('-')
            {
                return Err(cannot_say(format!("a field named {name:?}")));
            }
            rows.push((record_field(fields, name), self.plain_type(field)?, name));
        }
        let names = rows.iter().map(|row| row.0.len()).max().unwrap_or_default();
        let types = rows.iter().map(|row| row.1.len()).max().unwrap_or_default();
        let rows: Vec<String> =
            rows.iter().map(|(field, ty, key)| format!("{field:names$} {ty:types$} `json:\"{key}\"`")).collect();
        let name = self.cx.names.fresh(&format!("{} entry", self.cx.subject), "type");
        self.records.push((ty.clone(), name.clone(), block(&format!("type {name} struct {{"), &rows, "}", UNIT)));
        Ok(name)
    }
}

/// A collection is nil without one.
pub fn has_pointer(ty: &Ty) -> bool {
    ty.is_primitive() || matches!(ty, Ty::Args(_) | Ty::Object(_))
}

/// An exported name that no other field of the record has.
pub fn record_field(fields: &[(String, Ty)], name: &str) -> String {
    let spell = |name: &str| camel_case(name).to_upper_camel_case();
    let earlier = fields.iter().take_while(|(other, _)| other != name).filter(|(other, _)| spell(other) == spell(name));
    spell(name) + &"_".repeat(earlier.count())
}

/// gofmt aligns the values of neighbouring rows of one line each.
pub fn composite(ty: &str, rows: &[Row]) -> String {
    let is_flat = |row: &Row| !row.value.contains(['\n', RAW_BREAK]);
    let mut lines = Vec::new();
    for run in rows.chunk_by(|row, next| is_flat(row) && is_flat(next) && next.comment.is_empty()) {
        let width = run.iter().map(|row| row.key.chars().count() + 1).max().unwrap_or_default();
        let line = |row: &Row| format!("{:width$} {},", format!("{}:", row.key), row.value);
        lines.extend(run.iter().map(|row| commented("//", &row.comment, &line(row))));
    }
    block(&format!("{ty}{{"), &lines, "}", UNIT)
}
