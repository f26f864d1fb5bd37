//! The built-in operations in TypeScript, and what they import.

use crate::print::layout::Level;
use crate::print::phrase::{Need, Operands, Phrase, at, primary};
use crate::program::Builtin;

pub const PULUMI: Need = Need::Import(r#"import * as pulumi from "@pulumi/pulumi";"#);
pub const CRYPTO: Need = Need::Import(r#"import * as crypto from "crypto";"#);
pub const FS: Need = Need::Import(r#"import * as fs from "fs";"#);
pub const PATH: Need = Need::Import(r#"import * as path from "path";"#);
pub const OS: Need = Need::Import(r#"import * as os from "os";"#);
const TRIM_PREFIX: Need = Need::Helper {
    imports: &[],
    code: "function trimPrefix(text: string, prefix: string): string {
    return text.startsWith(prefix) ? text.slice(prefix.length) : text;
}",
};
const TRIM_SUFFIX: Need = Need::Helper {
    imports: &[],
    code: "function trimSuffix(text: string, suffix: string): string {
    return text.endsWith(suffix) ? text.slice(0, text.length - suffix.length) : text;
}",
};
const SEQUENCE: Need = Need::Helper {
    imports: &[],
    code: "function sequence(start: number, end: number): number[] {
    return Array.from({ length: end - start }, (_, step) => start + step);
}",
};

/// `None` for an operation that the language lacks, or that depends on more than its printed operands.
pub fn spell(builtin: &Builtin, Operands { first, second, third, all }: &Operands) -> Option<Phrase> {
    Some(match builtin {
        Builtin::Digest(algorithm) => {
            primary(format!(r#"crypto.createHash("{algorithm}").update({first}).digest()"#)).needing(&[CRYPTO])
        }
        Builtin::Not => at(Level::Unary, format!("!{}", first.tight())),
        Builtin::Negate => at(Level::Unary, format!("-{}", first.tight())),
        Builtin::Secret => primary(format!("pulumi.secret({first})")).needing(&[PULUMI]),
        Builtin::Unsecret => primary(format!("pulumi.unsecret({first})")).needing(&[PULUMI]),
        Builtin::Spread => primary(format!("...{}", first.tight())),
        Builtin::Abs => primary(format!("Math.abs({first})")),
        Builtin::Ceil => primary(format!("Math.ceil({first})")),
        Builtin::Floor => primary(format!("Math.floor({first})")),
        Builtin::Max => primary(format!("Math.max({all})")),
        Builtin::Min => primary(format!("Math.min({all})")),
        Builtin::Split => primary(format!("{}.split({second})", first.tight())),
        Builtin::Join => primary(format!("{}.join({second})", first.tight())),
        Builtin::Upper => primary(format!("{}.toUpperCase()", first.tight())),
        Builtin::Lower => primary(format!("{}.toLowerCase()", first.tight())),
        Builtin::TrimSpace => primary(format!("{}.trim()", first.tight())),
        Builtin::TrimPrefix => primary(format!("trimPrefix({all})")).needing(&[TRIM_PREFIX]),
        Builtin::TrimSuffix => primary(format!("trimSuffix({all})")).needing(&[TRIM_SUFFIX]),
        Builtin::Chomp => primary(format!(r#"{}.replace(/[\r\n]+$/, "")"#, first.tight())),
        Builtin::Replace => primary(format!("{}.split({second}).join({third})", first.tight())),
        Builtin::Substring | Builtin::Slice => primary(format!("{}.slice({second}, {third})", first.tight())),
        Builtin::StartsWith => primary(format!("{}.startsWith({second})", first.tight())),
        Builtin::EndsWith => primary(format!("{}.endsWith({second})", first.tight())),
        Builtin::HasSubstring | Builtin::Contains => primary(format!("{}.includes({second})", first.tight())),
        Builtin::TextLength | Builtin::Length => primary(format!("{}.length", first.tight())),
        Builtin::ZeroPad => primary(format!(r#"String({first}).padStart({second}, "0")"#)),
        Builtin::UrlEncode => primary(format!(r#"encodeURIComponent({first}).replace(/%20/g, "+")"#)),
        Builtin::Flatten => primary(format!("{}.flat()", first.tight())),
        Builtin::Distinct => primary(format!("[...new Set({first})]")),
        Builtin::Sort => primary(format!("[...{first}].sort()")),
        Builtin::Range => primary(format!("sequence({all})")).needing(&[SEQUENCE]),
        Builtin::Keys => primary(format!("Object.keys({first}).sort()")),
        Builtin::Values => primary(format!("Object.values({first})")),
        Builtin::Reverse => primary(format!("[...{first}].reverse()")),
        Builtin::BaseName => primary(format!("path.basename({first})")).needing(&[PATH]),
        Builtin::Now => primary(r#"new Date().toISOString().replace(/\.\d+/, "")"#),
        Builtin::HasKey => at(Level::Comparison, format!("{} in {}", second.tight(), first.tight())),
        Builtin::JsonEncode => primary(format!("JSON.stringify({first})")),
        Builtin::JsonDecode => primary(format!("JSON.parse({first})")),
        Builtin::Home => primary("os.homedir()").needing(&[OS]),
        Builtin::ReadText => primary(format!(r#"fs.readFileSync({first}, "utf8")"#)).needing(&[FS]),
        Builtin::ReadBytes => primary(format!("fs.readFileSync({first})")).needing(&[FS]),
        Builtin::Utf8 => primary(format!("Buffer.from({first})")),
        Builtin::FromUtf8 => primary(format!("{}.toString()", first.tight())),
        Builtin::Base64 => primary(format!(r#"{}.toString("base64")"#, first.tight())),
        Builtin::FromBase64 => primary(format!(r#"Buffer.from({first}, "base64")"#)),
        Builtin::Hex => primary(format!(r#"{}.toString("hex")"#, first.tight())),
        _ => return None,
    })
}
