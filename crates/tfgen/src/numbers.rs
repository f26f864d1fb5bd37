//! Terraform has one number type and Pulumi has two, so the kind is a guess.

use std::sync::LazyLock;

use regex::Regex;

static NAME: LazyLock<Regex> = LazyLock::new(|| {
    let last_words =
        "ratio|probability|latitude|longitude|multiplier|coefficient|price|float|double|decimal|fractional";
    let pairs = "(sample|sampling|error|learning)_rate|(scale|scaling|growth|backoff|decay)_factor|(float|double|decimal)_value";
    Regex::new(&format!("(^|_)({last_words}|{pairs})s?$")).expect("a constant pattern")
});

static DESCRIPTION: LazyLock<Regex> = LazyLock::new(|| {
    let words = r"\b(floating[- ]point|floats?|float64|fractional|fraction of|decimal (number|value)|real number)\b";
    // A literal such as 0.5, unless it is part of an address, a duration or a name.
    let literal = r"(^|[\s(\[`'\x22=])-?[0-9]+\.[0-9]+($|[\s)\]`'\x22,;%]|\.(\s|$))";
    Regex::new(&format!("(?i-u:{words})|{literal}")).expect("a constant pattern")
});

/// A word, then what is surely its version number: "Vault 1.10", "TLS 1.2", "since 3.0".
static VERSION: LazyLock<Regex> = LazyLock::new(|| {
    let named = r"[a-z,(] ?[A-Z][A-Za-z]+|(?i-u:versions?|releases?|since|section|requires)";
    Regex::new(&format!(
        r"({named}):? [`'\x22]?[0-9]+\.[0-9]+|[0-9]+\.[0-9]+`? (and|or) (later|newer|above|earlier|older)"
    ))
    .expect("a constant pattern")
});

pub fn shows_fractions(name: &str, description: &str) -> bool {
    NAME.is_match(name)
        || DESCRIPTION.is_match(description) && DESCRIPTION.is_match(&VERSION.replace_all(description, ""))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_sign_of_fractions_makes_a_float() {
        for (name, description) in
            [("size_ratio", ""), ("x", "From 0.0 to 1.0."), ("x", "A floating point number"), ("x", "Default: `0.5`")]
        {
            assert!(shows_fractions(name, description), "{name} {description}");
        }
        let whole = [
            "Needs Acme 1.10 or a port",
            "Listens on 10.0.0.1",
            "(acme-1.10+)",
            "Core fraction (0...100)",
            "In hexadecimal",
            "Since 2.4.",
        ];
        for description in whole {
            assert!(!shows_fractions("replication_factor", description), "{description}");
        }
    }
}
