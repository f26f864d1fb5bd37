//! The built-in operations in C#, and what they import.

use crate::print::layout::Level;
use crate::print::phrase::{Need, Operands, Phrase, at, primary};
use crate::program::Builtin;

pub const SYSTEM: Need = Need::Import("System");
pub const GENERIC: Need = Need::Import("System.Collections.Generic");
pub const IMMUTABLE: Need = Need::Import("System.Collections.Immutable");
pub const GLOBALIZATION: Need = Need::Import("System.Globalization");
pub const IO: Need = Need::Import("System.IO");
pub const LINQ: Need = Need::Import("System.Linq");
pub const CRYPTOGRAPHY: Need = Need::Import("System.Security.Cryptography");
pub const TEXT: Need = Need::Import("System.Text");
pub const JSON: Need = Need::Import("System.Text.Json");
pub const SERIALIZATION: Need = Need::Import("System.Text.Json.Serialization");
pub const CONVERSION: Need = Need::Helper {
    imports: &["System.Text.Json"],
    code: "static T As<T>(object? value) => JsonSerializer.SerializeToElement(value).Deserialize<T>()!;",
};
pub const SEQUENCE: Need = Need::Helper {
    imports: &["System.Collections.Generic", "System.Linq"],
    code: "static IEnumerable<int> Sequence(int start, int end) => Enumerable.Range(start, end - start);",
};
const TRIM_PREFIX: Need = Need::Helper {
    imports: &["System"],
    code: "static string TrimPrefix(string text, string prefix) =>
    text.StartsWith(prefix, StringComparison.Ordinal) ? text[prefix.Length..] : text;",
};
const TRIM_SUFFIX: Need = Need::Helper {
    imports: &["System"],
    code: "static string TrimSuffix(string text, string suffix) =>
    text.EndsWith(suffix, StringComparison.Ordinal) ? text[..^suffix.Length] : text;",
};

/// `None` for an operation that the language lacks, or that depends on more than its printed operands.
pub fn spell(builtin: &Builtin, Operands { first, second, third, all }: &Operands) -> Option<Phrase> {
    Some(match builtin {
        Builtin::Digest(algorithm) => {
            primary(format!("{}.HashData({first})", algorithm.to_uppercase())).needing(&[CRYPTOGRAPHY])
        }
        Builtin::Not => at(Level::Unary, format!("!{}", first.tight())),
        Builtin::Negate => at(Level::Unary, format!("-{}", first.tight())),
        Builtin::Secret => primary(format!("Output.CreateSecret({first})")),
        Builtin::Abs => primary(format!("Math.Abs({first})")).needing(&[SYSTEM]),
        Builtin::Ceil => at(Level::Unary, format!("(int)Math.Ceiling({first})")).needing(&[SYSTEM]),
        Builtin::Floor => at(Level::Unary, format!("(int)Math.Floor({first})")).needing(&[SYSTEM]),
        Builtin::Max => primary(format!("Math.Max({all})")).needing(&[SYSTEM]),
        Builtin::Min => primary(format!("Math.Min({all})")).needing(&[SYSTEM]),
        Builtin::Split => primary(format!("{}.Split({second})", first.tight())),
        Builtin::Join => primary(format!("string.Join({second}, {first})")),
        Builtin::Upper => primary(format!("{}.ToUpperInvariant()", first.tight())),
        Builtin::Lower => primary(format!("{}.ToLowerInvariant()", first.tight())),
        Builtin::TrimSpace => primary(format!("{}.Trim()", first.tight())),
        Builtin::TrimPrefix => primary(format!("TrimPrefix({all})")).needing(&[TRIM_PREFIX]),
        Builtin::TrimSuffix => primary(format!("TrimSuffix({all})")).needing(&[TRIM_SUFFIX]),
        Builtin::Chomp => primary(format!(r"{}.TrimEnd('\r', '\n')", first.tight())),
        Builtin::Replace => primary(format!("{}.Replace({second}, {third})", first.tight())),
        Builtin::Substring => {
            primary(format!("string.Concat({}.Take({third}).Skip({second}))", first.tight())).needing(&[LINQ])
        }
        Builtin::StartsWith => {
            primary(format!("{}.StartsWith({second}, StringComparison.Ordinal)", first.tight())).needing(&[SYSTEM])
        }
        Builtin::EndsWith => {
            primary(format!("{}.EndsWith({second}, StringComparison.Ordinal)", first.tight())).needing(&[SYSTEM])
        }
        Builtin::HasSubstring | Builtin::Contains => {
            primary(format!("{}.Contains({second})", first.tight())).needing(&[LINQ])
        }
        Builtin::TextLength | Builtin::Length => primary(format!("{}.Length", first.tight())),
        Builtin::ZeroPad => primary(format!(r#"{}.ToString("D{second}")"#, first.tight())),
        Builtin::UrlEncode => {
            primary(format!(r#"Uri.EscapeDataString({first}).Replace("%20", "+")"#)).needing(&[SYSTEM])
        }
        Builtin::Flatten => primary(format!("{}.SelectMany(entry => entry).ToArray()", first.tight())).needing(&[LINQ]),
        Builtin::Distinct => primary(format!("{}.Distinct().ToArray()", first.tight())).needing(&[LINQ]),
        Builtin::Sort => {
            primary(format!("{}.OrderBy(entry => entry, StringComparer.Ordinal).ToArray()", first.tight()))
                .needing(&[SYSTEM, LINQ])
        }
        Builtin::Slice => primary(format!("{}.Take({third}).Skip({second}).ToArray()", first.tight())).needing(&[LINQ]),
        Builtin::Keys => {
            primary(format!("{}.Keys.OrderBy(entry => entry, StringComparer.Ordinal).ToArray()", first.tight()))
                .needing(&[SYSTEM, LINQ])
        }
        Builtin::Values => primary(format!("{}.Values", first.tight())),
        Builtin::Reverse => primary(format!("Enumerable.Reverse({first}).ToArray()")).needing(&[LINQ]),
        Builtin::BaseName => primary(format!("Path.GetFileName({}.TrimEnd('/'))", first.tight())).needing(&[IO]),
        Builtin::Now => at(Level::Conditional, r#"DateTime.UtcNow.ToString("s") + "Z""#).needing(&[SYSTEM]),
        Builtin::JsonDecode => primary(format!("JsonSerializer.Deserialize<object>({first})!")).needing(&[JSON]),
        Builtin::HasKey => primary(format!("{}.ContainsKey({second})", first.tight())),
        Builtin::Lookup => {
            primary(format!("{}.GetValueOrDefault({second}, {third})", first.tight())).needing(&[GENERIC])
        }
        Builtin::JsonEncode => primary(format!("JsonSerializer.Serialize({first})")).needing(&[JSON]),
        Builtin::Home => primary("Environment.GetFolderPath(Environment.SpecialFolder.UserProfile)").needing(&[SYSTEM]),
        Builtin::ReadText => primary(format!("File.ReadAllText({first})")).needing(&[IO]),
        Builtin::ReadBytes => primary(format!("File.ReadAllBytes({first})")).needing(&[IO]),
        Builtin::Utf8 => primary(format!("Encoding.UTF8.GetBytes({first})")).needing(&[TEXT]),
        Builtin::FromUtf8 => primary(format!("Encoding.UTF8.GetString({first})")).needing(&[TEXT]),
        Builtin::Base64 => primary(format!("Convert.ToBase64String({first})")).needing(&[SYSTEM]),
        Builtin::FromBase64 => primary(format!("Convert.FromBase64String({first})")).needing(&[SYSTEM]),
        Builtin::Hex => primary(format!("Convert.ToHexString({first}).ToLowerInvariant()")).needing(&[SYSTEM]),
        _ => return None,
    })
}
