//! The built-in operations in Python, and what they import.

use crate::print::layout::Level;
use crate::print::phrase::{Need, Operands, Phrase, at, primary};
use crate::program::Builtin;

pub const PULUMI: Need = Need::Import("import pulumi");
pub const BASE64: Need = Need::Import("import base64");
pub const HASHLIB: Need = Need::Import("import hashlib");
pub const JSON: Need = Need::Import("import json");
pub const MATH: Need = Need::Import("import math");
pub const TIME: Need = Need::Import("import time");
pub const URLLIB: Need = Need::Import("import urllib.parse");
pub const PATH: Need = Need::Import("from pathlib import Path");
pub const ANY: Need = Need::Import("from typing import Any");
pub const CAST: Need = Need::Import("from typing import cast");

/// `None` for an operation that the language lacks, or that depends on more than its printed operands.
pub fn spell(builtin: &Builtin, Operands { first, second, third, all }: &Operands) -> Option<Phrase> {
    Some(match builtin {
        Builtin::Digest(algorithm) => primary(format!("hashlib.{algorithm}({first}).digest()")).needing(&[HASHLIB]),
        Builtin::Negate => at(Level::Unary, format!("-{}", first.tight())),
        Builtin::Secret => primary(format!("pulumi.Output.secret({first})")).needing(&[PULUMI]),
        Builtin::Unsecret => primary(format!("pulumi.Output.unsecret({first})")).needing(&[PULUMI]),
        Builtin::Spread => primary(format!("*{}", first.tight())),
        Builtin::Deferred => primary(format!("lambda: {first}")),
        Builtin::Abs => primary(format!("abs({first})")),
        Builtin::Ceil => primary(format!("math.ceil({first})")).needing(&[MATH]),
        Builtin::Floor => primary(format!("math.floor({first})")).needing(&[MATH]),
        Builtin::Max => primary(format!("max({all})")),
        Builtin::Min => primary(format!("min({all})")),
        Builtin::Split => primary(format!("{}.split({second})", first.tight())),
        Builtin::Join => primary(format!("{}.join({first})", second.tight())),
        Builtin::Upper => primary(format!("{}.upper()", first.tight())),
        Builtin::Lower => primary(format!("{}.lower()", first.tight())),
        Builtin::TrimSpace => primary(format!("{}.strip()", first.tight())),
        Builtin::TrimPrefix => primary(format!("{}.removeprefix({second})", first.tight())),
        Builtin::TrimSuffix => primary(format!("{}.removesuffix({second})", first.tight())),
        Builtin::Chomp => primary(format!(r#"{}.rstrip("\r\n")"#, first.tight())),
        Builtin::Replace => primary(format!("{}.replace({second}, {third})", first.tight())),
        Builtin::Substring | Builtin::Slice => primary(format!("{}[{second}:{third}]", first.tight())),
        Builtin::StartsWith => primary(format!("{}.startswith({second})", first.tight())),
        Builtin::EndsWith => primary(format!("{}.endswith({second})", first.tight())),
        Builtin::HasSubstring | Builtin::Contains | Builtin::HasKey => {
            at(Level::Comparison, format!("{} in {}", second.tight(), first.tight()))
        }
        Builtin::TextLength | Builtin::Length => primary(format!("len({first})")),
        Builtin::ZeroPad => primary(format!("str({first}).zfill({second})")),
        Builtin::UrlEncode => primary(format!("urllib.parse.quote_plus({first})")).needing(&[URLLIB]),
        Builtin::Flatten => primary(format!("[leaf for branch in {} for leaf in branch]", first.tight())),
        Builtin::Distinct => primary(format!("list(dict.fromkeys({first}))")),
        Builtin::Sort | Builtin::Keys => primary(format!("sorted({first})")),
        Builtin::Range => primary(format!("list(range({all}))")),
        Builtin::Values => primary(format!("{}.values()", first.tight())),
        Builtin::Reverse => primary(format!("list(reversed({first}))")),
        Builtin::BaseName => primary(format!("Path({first}).name")).needing(&[PATH]),
        Builtin::Now => primary(r#"time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())"#).needing(&[TIME]),
        Builtin::Lookup => primary(format!("{}.get({second}, {third})", first.tight())),
        Builtin::JsonEncode => primary(format!("json.dumps({first})")).needing(&[JSON]),
        Builtin::JsonDecode => primary(format!("json.loads({first})")).needing(&[JSON]),
        Builtin::Home => primary("Path.home()").needing(&[PATH]),
        Builtin::ReadText => primary(format!(r#"Path({first}).read_text("utf-8")"#)).needing(&[PATH]),
        Builtin::ReadBytes => primary(format!("Path({first}).read_bytes()")).needing(&[PATH]),
        Builtin::Utf8 => primary(format!("{}.encode()", first.tight())),
        Builtin::FromUtf8 => primary(format!("{}.decode()", first.tight())),
        Builtin::Base64 => primary(format!("base64.b64encode({first}).decode()")).needing(&[BASE64]),
        Builtin::FromBase64 => primary(format!("base64.b64decode({first})")).needing(&[BASE64]),
        Builtin::Hex => primary(format!("{}.hex()", first.tight())),
        _ => return None,
    })
}
