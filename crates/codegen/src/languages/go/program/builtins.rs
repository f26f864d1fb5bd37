//! The built-in operations in Go, and what they import.

use super::helpers::{DECODE_JSON, DIGEST, DISTINCT, HAS_KEY, LOOKUP, MERGE, MUST, REVERSED, SEQUENCE, SUBSTRING};
use crate::print::layout::Level;
use crate::print::phrase::{Need, Operands, Phrase, at, primary};
use crate::program::Builtin;

pub const BASE64: Need = Need::Import("encoding/base64");
pub const FMT: Need = Need::Import("fmt");
pub const HEX: Need = Need::Import("encoding/hex");
pub const JSON: Need = Need::Import("encoding/json");
pub const MAPS: Need = Need::Import("maps");
pub const MATH: Need = Need::Import("math");
pub const OS: Need = Need::Import("os");
pub const PATH: Need = Need::Import("path");
pub const SLICES: Need = Need::Import("slices");
pub const STRCONV: Need = Need::Import("strconv");
pub const STRINGS: Need = Need::Import("strings");
pub const TIME: Need = Need::Import("time");
pub const URL: Need = Need::Import("net/url");
pub const UTF8: Need = Need::Import("unicode/utf8");

/// `None` for an operation that the language lacks, or that depends on more than its printed operands.
pub fn spell(builtin: &Builtin, Operands { first, second, third, all }: &Operands) -> Option<Phrase> {
    Some(match builtin {
        Builtin::Digest("md5") => {
            primary(format!("digest(md5.New(), {first})")).needing(&[DIGEST, Need::Import("crypto/md5")])
        }
        Builtin::Digest("sha1") => {
            primary(format!("digest(sha1.New(), {first})")).needing(&[DIGEST, Need::Import("crypto/sha1")])
        }
        Builtin::Digest("sha256") => {
            primary(format!("digest(sha256.New(), {first})")).needing(&[DIGEST, Need::Import("crypto/sha256")])
        }
        Builtin::Digest("sha512") => {
            primary(format!("digest(sha512.New(), {first})")).needing(&[DIGEST, Need::Import("crypto/sha512")])
        }
        Builtin::Not => at(Level::Unary, format!("!{}", first.tight())),
        Builtin::Negate => at(Level::Unary, format!("-{}", first.tight())),
        Builtin::Abs => primary(format!("math.Abs({first})")).needing(&[MATH]),
        Builtin::Ceil => primary(format!("int(math.Ceil({first}))")).needing(&[MATH]),
        Builtin::Floor => primary(format!("int(math.Floor({first}))")).needing(&[MATH]),
        Builtin::Max => primary(format!("max({all})")),
        Builtin::Min => primary(format!("min({all})")),
        Builtin::Split => primary(format!("strings.Split({all})")).needing(&[STRINGS]),
        Builtin::Join => primary(format!("strings.Join({all})")).needing(&[STRINGS]),
        Builtin::Upper => primary(format!("strings.ToUpper({first})")).needing(&[STRINGS]),
        Builtin::Lower => primary(format!("strings.ToLower({first})")).needing(&[STRINGS]),
        Builtin::TrimSpace => primary(format!("strings.TrimSpace({first})")).needing(&[STRINGS]),
        Builtin::TrimPrefix => primary(format!("strings.TrimPrefix({all})")).needing(&[STRINGS]),
        Builtin::TrimSuffix => primary(format!("strings.TrimSuffix({all})")).needing(&[STRINGS]),
        Builtin::Chomp => primary(format!(r#"strings.TrimRight({first}, "\r\n")"#)).needing(&[STRINGS]),
        Builtin::Replace => primary(format!("strings.ReplaceAll({all})")).needing(&[STRINGS]),
        Builtin::Substring => primary(format!("substring({all})")).needing(&[SUBSTRING]),
        Builtin::StartsWith => primary(format!("strings.HasPrefix({all})")).needing(&[STRINGS]),
        Builtin::EndsWith => primary(format!("strings.HasSuffix({all})")).needing(&[STRINGS]),
        Builtin::HasSubstring => primary(format!("strings.Contains({all})")).needing(&[STRINGS]),
        Builtin::TextLength => primary(format!("utf8.RuneCountInString({first})")).needing(&[UTF8]),
        Builtin::ZeroPad => primary(format!(r#"fmt.Sprintf("%0{second}d", {first})"#)).needing(&[FMT]),
        Builtin::UrlEncode => primary(format!("url.QueryEscape({first})")).needing(&[URL]),
        Builtin::Length => primary(format!("len({first})")),
        Builtin::Contains => primary(format!("slices.Contains({all})")).needing(&[SLICES]),
        Builtin::Concat => primary(format!("slices.Concat({all})")).needing(&[SLICES]),
        Builtin::Flatten => primary(format!("slices.Concat({}...)", first.tight())).needing(&[SLICES]),
        Builtin::Distinct => primary(format!("distinct({first})")).needing(&[DISTINCT]),
        Builtin::Sort => primary(format!("slices.Sorted(slices.Values({first}))")).needing(&[SLICES]),
        Builtin::Slice => primary(format!("{}[{second}:{third}]", first.tight())),
        Builtin::Range => primary(format!("sequence({all})")).needing(&[SEQUENCE]),
        Builtin::Keys => primary(format!("slices.Sorted(maps.Keys({first}))")).needing(&[MAPS, SLICES]),
        Builtin::Values => primary(format!("slices.Collect(maps.Values({first}))")).needing(&[MAPS, SLICES]),
        Builtin::Reverse => primary(format!("reversed({first})")).needing(&[REVERSED]),
        Builtin::BaseName => primary(format!("path.Base({first})")).needing(&[PATH]),
        Builtin::Now => primary("time.Now().UTC().Format(time.RFC3339)").needing(&[TIME]),
        Builtin::HasKey => primary(format!("hasKey({all})")).needing(&[HAS_KEY]),
        Builtin::Lookup => primary(format!("lookup({all})")).needing(&[LOOKUP]),
        Builtin::Merge => primary(format!("merge({all})")).needing(&[MERGE]),
        Builtin::JsonEncode => primary(format!("string(must(json.Marshal({first})))")).needing(&[JSON, MUST]),
        Builtin::JsonDecode => primary(format!("must(decodeJSON({first}))")).needing(&[DECODE_JSON, MUST]),
        Builtin::Home => primary("must(os.UserHomeDir())").needing(&[OS, MUST]),
        Builtin::ReadText => primary(format!("string(must(os.ReadFile({first})))")).needing(&[OS, MUST]),
        Builtin::ReadBytes => primary(format!("must(os.ReadFile({first}))")).needing(&[OS, MUST]),
        Builtin::Utf8 => primary(format!("[]byte({first})")),
        Builtin::FromUtf8 => primary(format!("string({first})")),
        Builtin::Base64 => primary(format!("base64.StdEncoding.EncodeToString({first})")).needing(&[BASE64]),
        Builtin::FromBase64 => {
            primary(format!("must(base64.StdEncoding.DecodeString({first}))")).needing(&[BASE64, MUST])
        }
        Builtin::Hex => primary(format!("hex.EncodeToString({first})")).needing(&[HEX]),
        _ => return None,
    })
}
