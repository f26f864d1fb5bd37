//! What each operation gives for operands that are written out. `None` leaves it to run time.

use std::net::Ipv4Addr;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use hcl_edit::expr::BinaryOperator;

use super::{Builtin, Expr, ExprKind, MAX_SIZE, Ty};

/// Terraform's own limit for `range`.
const MAX_RANGE: f64 = 1024.0;

pub fn select(base: &Expr, key: &Expr) -> Option<Expr> {
    match &base.kind {
        ExprKind::List(items) => items.get(key.as_position()?).cloned(),
        ExprKind::Map(entries) => {
            let key = key.as_text()?;
            sorted_entries(entries)?.into_iter().find(|(other, _)| other.as_text() == Some(key)).map(|(_, value)| value)
        }
        _ => None,
    }
}

pub fn sorted_entries(entries: &[(Expr, Expr)]) -> Option<Vec<(Expr, Expr)>> {
    let mut sorted = entries.iter().all(|(key, _)| key.as_text().is_some()).then(|| entries.to_vec())?;
    sorted.sort_by(|(a, _), (b, _)| a.as_text().cmp(&b.as_text()));
    Some(sorted)
}

pub fn convert(value: &Expr, ty: &Ty) -> Option<Expr> {
    let number = |number: f64| {
        let fits = number.is_finite() && (*ty == Ty::Number || number.fract() == 0.0);
        fits.then(|| Expr::number(number).with_type(ty.clone()))
    };
    match (&value.kind, ty) {
        (ExprKind::Number(value), Ty::String) => Some(Expr::text(value.to_string())),
        (ExprKind::Bool(value), Ty::String) => Some(Expr::text(value.to_string())),
        (ExprKind::Number(value), Ty::Int | Ty::Number) => number(*value),
        (ExprKind::Text(text), Ty::Int | Ty::Number) => number(text.parse().ok()?),
        (ExprKind::Text(text), Ty::Bool) => match text.as_str() {
            "true" | "1" => Some(Expr::bool(true)),
            "false" | "0" => Some(Expr::bool(false)),
            _ => None,
        },
        _ => (value.ty == *ty).then(|| value.clone()),
    }
}

pub fn binary(left: &Expr, operator: BinaryOperator, right: &Expr) -> Option<Expr> {
    use BinaryOperator::*;
    let number = |number: f64| number.is_finite().then(|| Expr::number(number));
    match (&left.kind, operator, &right.kind) {
        (ExprKind::Bool(false), And, _) | (ExprKind::Bool(true), Or, _) => Some(left.clone()),
        (ExprKind::Bool(_), And | Or, _) => Some(right.clone()),
        (a, Eq | NotEq, b) => {
            (left.is_literal() && right.is_literal()).then(|| Expr::bool((a == b) == (operator == Eq)))
        }
        (&ExprKind::Number(a), _, &ExprKind::Number(b)) => match operator {
            Plus => number(a + b),
            Minus => number(a - b),
            Mul => number(a * b),
            Div => number(a / b),
            Mod => number(a % b),
            Less => Some(Expr::bool(a < b)),
            LessEq => Some(Expr::bool(a <= b)),
            Greater => Some(Expr::bool(a > b)),
            GreaterEq => Some(Expr::bool(a >= b)),
            _ => None,
        },
        _ => None,
    }
}

pub fn call(builtin: &Builtin, arguments: &[Expr], ty: &Ty) -> Option<Expr> {
    let first = arguments.first()?;
    match (builtin, &first.kind) {
        (Builtin::IsNull, ExprKind::Null) => Some(Expr::bool(true)),
        (Builtin::IsNull, _) => first.is_literal().then(|| Expr::bool(false)),
        (Builtin::Not, ExprKind::Bool(value)) => Some(Expr::bool(!value)),
        (Builtin::Base64, ExprKind::Call(Builtin::Utf8, text)) => {
            Some(Expr::text(BASE64_STANDARD.encode(text[0].as_text()?)))
        }
        (_, ExprKind::Number(_)) => {
            of_numbers(builtin, &arguments.iter().map(Expr::as_number).collect::<Option<Vec<_>>>()?)
        }
        (_, ExprKind::Text(text)) => of_text(builtin, text, &arguments[1..]),
        (_, ExprKind::List(items)) => of_list(builtin, items, &arguments[1..], ty),
        (_, ExprKind::Map(entries)) => of_map(builtin, entries, &arguments[1..], ty),
        _ => None,
    }
}

fn of_numbers(builtin: &Builtin, numbers: &[f64]) -> Option<Expr> {
    Some(match (builtin, numbers) {
        (Builtin::Negate, [a]) => Expr::number(-a),
        (Builtin::Abs, [a]) => Expr::number(a.abs()),
        (Builtin::Ceil, [a]) => Expr::number(a.ceil()),
        (Builtin::Floor, [a]) => Expr::number(a.floor()),
        (Builtin::Max, [a, b]) => Expr::number(a.max(*b)),
        (Builtin::Min, [a, b]) => Expr::number(a.min(*b)),
        (Builtin::ZeroPad, [a, width]) => Expr::text(format!("{a:0width$}", width = *width as usize)),
        (Builtin::Range, [start, end]) if end - start <= MAX_RANGE => {
            Expr::list((*start as i64..*end as i64).map(|at| Expr::number(at as f64)).collect(), Ty::Int)
        }
        _ => return None,
    })
}

fn of_text(builtin: &Builtin, text: &str, rest: &[Expr]) -> Option<Expr> {
    let other = |at: usize| rest.get(at)?.as_text();
    let position = |at: usize| rest.get(at)?.as_position();
    Some(match builtin {
        Builtin::Upper => Expr::text(text.to_uppercase()),
        Builtin::Lower => Expr::text(text.to_lowercase()),
        Builtin::TrimSpace => Expr::text(text.trim()),
        Builtin::Chomp => Expr::text(text.trim_end_matches(['\r', '\n'])),
        Builtin::TrimPrefix => Expr::text(text.strip_prefix(other(0)?).unwrap_or(text)),
        Builtin::TrimSuffix => Expr::text(text.strip_suffix(other(0)?).unwrap_or(text)),
        Builtin::Replace if text.len().saturating_mul(other(1)?.len()) < 64 * MAX_SIZE => {
            Expr::text(text.replace(other(0)?, other(1)?))
        }
        Builtin::Substring => Expr::text(text.chars().take(position(1)?).skip(position(0)?).collect::<String>()),
        Builtin::StartsWith => Expr::bool(text.starts_with(other(0)?)),
        Builtin::EndsWith => Expr::bool(text.ends_with(other(0)?)),
        Builtin::HasSubstring => Expr::bool(text.contains(other(0)?)),
        Builtin::BaseName => Expr::text(text.trim_end_matches('/').rsplit('/').next()?),
        Builtin::TextLength => Expr::int(text.chars().count()),
        Builtin::Split => Expr::list(text.split(other(0)?).map(Expr::text).collect(), Ty::String),
        Builtin::CidrHost => {
            let (network, length) = network(text)?;
            let host = position(0).filter(|host| (*host as u64) < 1 << (32 - length))?;
            Expr::text(Ipv4Addr::from(network + host as u32).to_string())
        }
        Builtin::CidrSubnet => {
            let (network, length) = network(text)?;
            let extra = position(0).filter(|extra| *extra <= 32 - length)?;
            let number = position(1).map(|number| number as u64).filter(|number| *number < 1 << extra)?;
            let start = network + (number << (32 - length - extra)) as u32;
            Expr::text(format!("{}/{}", Ipv4Addr::from(start), length + extra))
        }
        _ => return None,
    })
}

/// The first address and the length of an IPv4 prefix.
fn network(prefix: &str) -> Option<(u32, usize)> {
    let (address, length) = prefix.split_once('/')?;
    let length = length.parse().ok().filter(|length| *length <= 32)?;
    Some((u32::from(address.parse::<Ipv4Addr>().ok()?) & (u64::MAX << (32 - length)) as u32, length))
}

fn of_list(builtin: &Builtin, items: &[Expr], rest: &[Expr], ty: &Ty) -> Option<Expr> {
    let all_known = items.iter().chain(rest).all(Expr::is_literal);
    let items_of = |list: &Expr| if let ExprKind::List(items) = &list.kind { Some(items.clone()) } else { None };
    let made = match builtin {
        Builtin::Length => return Some(Expr::int(items.len())),
        Builtin::Contains if all_known => return Some(Expr::bool(items.iter().any(|item| item.kind == rest[0].kind))),
        Builtin::Join => {
            return Some(Expr::template(items.iter().flat_map(|item| [rest[0].clone(), item.clone()]).skip(1)));
        }
        Builtin::Concat => [items.to_vec(), rest.iter().map(items_of).collect::<Option<Vec<_>>>()?.concat()].concat(),
        Builtin::Reverse => items.iter().rev().cloned().collect(),
        Builtin::Flatten => items.iter().map(items_of).collect::<Option<Vec<_>>>()?.concat(),
        Builtin::Slice => items.get(rest[0].as_position()?..rest[1].as_position()?)?.to_vec(),
        Builtin::Distinct if all_known => items
            .iter()
            .enumerate()
            .filter(|(at, item)| !items[..*at].contains(item))
            .map(|(_, item)| item.clone())
            .collect(),
        Builtin::Sort if all_known => {
            let mut sorted = items.to_vec();
            let number = |item: &Expr| item.as_number().unwrap_or_default();
            sorted.sort_by(|a, b| a.as_text().cmp(&b.as_text()).then(number(a).total_cmp(&number(b))));
            sorted
        }
        _ => return None,
    };
    Some(Expr::new(ExprKind::List(made), ty.clone()))
}

fn of_map(builtin: &Builtin, entries: &[(Expr, Expr)], rest: &[Expr], ty: &Ty) -> Option<Expr> {
    let sorted = sorted_entries(entries)?;
    let find = |key: &str| sorted.iter().find(|(other, _)| other.as_text() == Some(key)).map(|(_, value)| value);
    Some(match builtin {
        Builtin::Length => Expr::int(sorted.len()),
        Builtin::Keys => Expr::list(sorted.iter().map(|(key, _)| key.clone()).collect(), Ty::String),
        Builtin::Values => Expr::new(ExprKind::List(sorted.into_iter().map(|(_, value)| value).collect()), ty.clone()),
        Builtin::HasKey => Expr::bool(find(rest[0].as_text()?).is_some()),
        Builtin::Lookup => find(rest[0].as_text()?).unwrap_or(&rest[1]).clone(),
        Builtin::Merge => {
            let mut merged = entries.to_vec();
            for map in rest {
                let ExprKind::Map(more) = &map.kind else { return None };
                sorted_entries(more)?;
                merged.retain(|(key, _)| !more.iter().any(|(other, _)| other.kind == key.kind));
                merged.extend(more.iter().cloned());
            }
            Expr::new(ExprKind::Map(merged), ty.clone())
        }
        _ => return None,
    })
}
