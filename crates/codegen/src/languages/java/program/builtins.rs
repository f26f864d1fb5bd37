//! The built-in operations in Java, and what they import.

use super::helpers;
use crate::print::layout::Level;
use crate::print::phrase::{Need, Operands, Phrase, at, primary};
use crate::program::Builtin;

pub const OUTPUT: Need = Need::Import("com.pulumi.core.Output");
pub const COLLECTORS: Need = Need::Import("java.util.stream.Collectors");
pub const LIST: Need = Need::Import("java.util.List");
pub const MAP: Need = Need::Import("java.util.Map");
pub const OBJECTS: Need = Need::Import("java.util.Objects");
pub const STREAM: Need = Need::Import("java.util.stream.Stream");
pub const TREE_MAP: Need = Need::Import("java.util.TreeMap");
const BASE64: Need = Need::Import("java.util.Base64");
const CHARSETS: Need = Need::Import("java.nio.charset.StandardCharsets");
const PATTERN: Need = Need::Import("java.util.regex.Pattern");

/// `None` for an operation that the language lacks, or that depends on more than its printed operands.
pub fn spell(builtin: &Builtin, Operands { first, second, third, all }: &Operands) -> Option<Phrase> {
    let method = |call: &str| primary(format!("{}.{call}", first.tight()));
    Some(match builtin {
        Builtin::Not => at(Level::Unary, format!("!{}", first.tight())),
        Builtin::Negate => at(Level::Unary, format!("-{}", first.tight())),
        Builtin::IsNull => primary(format!("Objects.isNull({first})")).needing(&[OBJECTS]),
        Builtin::Abs => primary(format!("Math.abs({first})")),
        Builtin::Ceil => at(Level::Unary, format!("(int) Math.ceil({first})")),
        Builtin::Floor => at(Level::Unary, format!("(int) Math.floor({first})")),
        Builtin::Max => primary(format!("Math.max({all})")),
        Builtin::Min => primary(format!("Math.min({all})")),
        Builtin::Split => {
            primary(format!("List.of({}.split(Pattern.quote({second}), -1))", first.tight())).needing(&[LIST, PATTERN])
        }
        Builtin::Join => primary(format!("String.join({second}, {first})")),
        Builtin::Upper => method("toUpperCase(java.util.Locale.ROOT)"),
        Builtin::Lower => method("toLowerCase(java.util.Locale.ROOT)"),
        Builtin::TrimSpace => method("strip()"),
        Builtin::TrimPrefix => {
            method(&format!(r#"replaceFirst("^" + Pattern.quote({second}), "")"#)).needing(&[PATTERN])
        }
        Builtin::TrimSuffix => {
            method(&format!(r#"replaceFirst(Pattern.quote({second}) + "\\z", "")"#)).needing(&[PATTERN])
        }
        Builtin::Chomp => method(r#"replaceFirst("[\\r\\n]+\\z", "")"#),
        Builtin::Replace => method(&format!("replace({second}, {third})")),
        Builtin::Substring => primary(format!("substring({all})")).needing(&[helpers::SUBSTRING]),
        Builtin::StartsWith => method(&format!("startsWith({second})")),
        Builtin::EndsWith => method(&format!("endsWith({second})")),
        Builtin::HasSubstring | Builtin::Contains => method(&format!("contains({second})")),
        Builtin::TextLength => method("codePoints().toArray().length"),
        Builtin::ZeroPad => primary(format!(r#"String.format(java.util.Locale.ROOT, "%0{second}d", {first})"#)),
        Builtin::UrlEncode => primary(format!(
            r#"URLEncoder.encode({first}, StandardCharsets.UTF_8).replace("*", "%2A").replace("%7E", "~")"#
        ))
        .needing(&[Need::Import("java.net.URLEncoder"), CHARSETS]),
        Builtin::BaseName => {
            primary(format!("Path.of({first}).getFileName().toString()")).needing(&[Need::Import("java.nio.file.Path")])
        }
        Builtin::Length => method("size()"),
        Builtin::Flatten => method("stream().flatMap(List::stream).toList()").needing(&[LIST]),
        Builtin::Distinct => method("stream().distinct().toList()"),
        Builtin::Reverse => primary(format!("reversed({first})")).needing(&[helpers::REVERSED]),
        Builtin::Sort => method("stream().sorted().toList()"),
        Builtin::Slice => method(&format!("subList({second}, {third})")),
        Builtin::Range => primary(format!("IntStream.range({all}).boxed().toList()"))
            .needing(&[Need::Import("java.util.stream.IntStream")]),
        Builtin::Keys => method("keySet().stream().sorted().toList()"),
        Builtin::Values => method("values().stream().toList()"),
        Builtin::HasKey => method(&format!("containsKey({second})")),
        Builtin::Lookup => method(&format!("getOrDefault({second}, {third})")),
        Builtin::JsonEncode => primary(format!("toJson({first})")).needing(&[helpers::TO_JSON]),
        Builtin::JsonDecode => primary(format!("new GsonBuilder().create().fromJson({first}, Object.class)"))
            .needing(&[Need::Import("com.google.gson.GsonBuilder")]),
        Builtin::Now => primary("Instant.now().truncatedTo(ChronoUnit.SECONDS).toString()")
            .needing(&[Need::Import("java.time.Instant"), Need::Import("java.time.temporal.ChronoUnit")]),
        Builtin::Home => primary(r#"System.getProperty("user.home")"#),
        Builtin::ReadText => {
            primary(format!("new String(read({first}), StandardCharsets.UTF_8)")).needing(&[helpers::READ, CHARSETS])
        }
        Builtin::ReadBytes => primary(format!("read({first})")).needing(&[helpers::READ]),
        Builtin::Utf8 => method("getBytes(StandardCharsets.UTF_8)").needing(&[CHARSETS]),
        Builtin::FromUtf8 => primary(format!("new String({first}, StandardCharsets.UTF_8)")).needing(&[CHARSETS]),
        Builtin::Base64 => primary(format!("Base64.getEncoder().encodeToString({first})")).needing(&[BASE64]),
        Builtin::FromBase64 => primary(format!("Base64.getDecoder().decode({first})")).needing(&[BASE64]),
        Builtin::Hex => {
            primary(format!("HexFormat.of().formatHex({first})")).needing(&[Need::Import("java.util.HexFormat")])
        }
        Builtin::Digest(algorithm) => {
            let name = algorithm.to_uppercase().replace("SHA", "SHA-");
            primary(format!("digest(\"{name}\", {first})")).needing(&[helpers::DIGEST])
        }
        _ => return None,
    })
}
