//! Terraform has one number type. A number is whole, or fits in 32 bits, only where something leaves no doubt.

use std::sync::LazyLock;

use formats::config::choices::NumberKind;
use regex::Regex;

use super::pattern;

static FRACTION_NAME: LazyLock<Regex> = LazyLock::new(|| {
    let last_words = "ratio|probability|latitude|longitude|multiplier|coefficient|float|double|decimal|fractional";
    let pairs = "(sample|sampling|error|learning)_rate|(scale|scaling|growth|backoff|decay)_factor|(float|double|decimal)_value";
    pattern(&format!("(^|_)(({last_words}|{pairs})s?$|prices?(_|$))"))
});

static FRACTION_TEXT: LazyLock<Regex> = LazyLock::new(|| {
    let words = r"\b(floating[- ]point|floats?|float64|fractional|fraction of|decimal (number|value)|real number)\b";
    let unit_range = r"\b(between 0 and|from 0 to) 1($|[ \n),;]|\.([ \n]|$))";
    // A literal such as 0.5, unless it is part of an address, a duration or a name.
    let literal = r"(^|[\s(\[`'\x22=])-?[0-9]+\.[0-9]+($|[\s)\]`'\x22,;%]|\.(\s|$))";
    pattern(&format!("(?i-u:{words}|{unit_range})|{literal}"))
});

/// A word, then what is surely its version number: "Vault 1.10", "TLS 1.2", "since 3.0".
static VERSION: LazyLock<Regex> = LazyLock::new(|| {
    let named = r"[a-z,(] ?[A-Z][A-Za-z]+|(?i-u:versions?|releases?|since|section|requires)";
    pattern(&format!(
        r"({named}):? [`'\x22]?[0-9]+\.[0-9]+|[0-9]+\.[0-9]+`? (and|or) (later|newer|above|earlier|older)"
    ))
});

/// Things of which nobody has two billion.
const FEW: &str = "(node|instance|host|server|replica|shard|partition|disk|worker|zone|retry|attempt|broker)";

static SMALL_NAME: LazyLock<Regex> = LazyLock::new(|| {
    let last_words = "ports?|retries|attempts|replicas|mtu|vlan(_id)?|(status|response|http|exit)_codes?|prefix_length";
    pattern(&format!("(^|_)({last_words}|port_(number|from|to|start|end)|{FEW}s?_count|(num|number_of)_{FEW}s)$"))
});
static SMALL_TEXT: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i-u)\b(port number|32-bit (signed )?integer|int32)\b"));

static WHOLE_NAME: LazyLock<Regex> = LazyLock::new(|| {
    pattern("(^|_)(count|ids?|index|bytes|bits|serial|revision|generation|connections)$|(^|_)number_of_")
});
static WHOLE_TEXT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?i-u)\b(integer|whole number|in bytes|int64)\b|^(the )?((max|min)(imum|imal)? |total )?number of [a-z]")
});
/// What is counted in these may come in parts, and so may an average.
static MEASURE: LazyLock<Regex> = LazyLock::new(|| {
    let units =
        "(milli|micro)?seconds?|minutes?|hours?|days?|weeks?|months?|years?|ms|[kmgt]i?b|(kilo|mega|giga|tera)bytes";
    let amounts = "v?cpus?|gpus?|cores?|units?|credits?|[a-z]cus?|dpus?";
    pattern(&format!(
        r"(?i-u)\b({units}|{amounts}|average|mean|avg|per|rate|percent(age)?|threshold|target|non-integer)\b"
    ))
});

static LARGE_NAME: LazyLock<Regex> = LazyLock::new(|| pattern("(^|_)(bytes|timestamp|epoch|asn|serial)(_|$)|_at$"));
static LARGE_TEXT: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i-u)\b(bytes|timestamp|epoch|unix time|64-bit|u?int64|uint32|nanoseconds)\b"));
static LONG_LITERAL: LazyLock<Regex> = LazyLock::new(|| pattern("[0-9]{10,}"));

/// What the words about a number show.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct NumberSigns {
    pub fraction: bool,
    /// It can pass 32 bits, unless it is also `small`, as a packet's size in bytes is.
    pub large: bool,
    whole: bool,
    pub small: bool,
}

impl NumberSigns {
    pub fn of(name: &str, description: &str) -> Self {
        let small = SMALL_NAME.is_match(name) || SMALL_TEXT.is_match(description);
        let is_measured = || MEASURE.is_match(description) || MEASURE.is_match(&name.replace('_', " "));
        let whole = small || (WHOLE_NAME.is_match(name) || WHOLE_TEXT.is_match(description)) && !is_measured();
        let wide = Self::widening(description);
        let (fraction, large) =
            (wide.fraction || FRACTION_NAME.is_match(name), wide.large || LARGE_NAME.is_match(name));
        Self { fraction, large, whole, small }
    }

    /// Only the signs of fractions and of large values, for a text that may be about a namesake.
    pub fn widening(text: &str) -> Self {
        let is_large = |digits: regex::Match| digits.as_str().parse::<i32>().is_err();
        Self {
            fraction: FRACTION_TEXT.is_match(text) && FRACTION_TEXT.is_match(&VERSION.replace_all(text, "")),
            large: LARGE_TEXT.is_match(text) || LONG_LITERAL.find_iter(text).any(is_large),
            ..Self::default()
        }
    }

    pub fn and(self, other: Self) -> Self {
        Self {
            fraction: self.fraction || other.fraction,
            large: self.large || other.large,
            whole: self.whole || other.whole,
            small: self.small || other.small,
        }
    }

    /// For a number that is new. `answer` is the widest kind that the provider takes.
    pub fn kind(self, answer: Option<NumberKind>) -> NumberKind {
        match answer {
            Some(kind @ (NumberKind::Integer | NumberKind::Float)) => kind,
            None if self.fraction || !self.whole => NumberKind::Float,
            _ if self.small => NumberKind::Integer,
            _ => NumberKind::LargeInteger,
        }
    }

    /// The narrowest kind that would alter no value that we have evidence of.
    pub fn least_kind(self, answer: Option<NumberKind>) -> NumberKind {
        match answer {
            Some(_) => self.kind(answer),
            None if self.fraction => NumberKind::Float,
            None if self.large && !self.small => NumberKind::LargeInteger,
            None => NumberKind::Integer,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_leaves_no_doubt_is_an_integer() {
        use NumberKind::{Float, Integer, LargeInteger};
        for (name, description, kind) in [
            ("listen_port", "", Integer),
            ("node_count", "", Integer),
            ("mtu", "In bytes.", Integer),
            ("object_count", "", LargeInteger),
            ("size", "The size in bytes.", LargeInteger),
            ("limit", "The maximum number of rules.", LargeInteger),
            ("wait", "The number of seconds to wait.", Float),
            ("cpu_count", "", Float),
            ("memory", "In GB.", Float),
            ("threshold", "", Float),
            ("request_count", "From 0.0 to 1.0.", Float),
        ] {
            assert_eq!(NumberSigns::of(name, description).kind(None), kind, "{name}");
        }
    }

    #[test]
    fn a_version_or_an_address_is_no_sign_of_a_fraction() {
        for text in ["From 0.0 to 1.0.", "A floating point number", "Default: `0.5`", "Between 0 and 1."] {
            assert!(NumberSigns::widening(text).fraction, "{text}");
        }
        let whole = [
            "Needs Acme 1.10 or a port",
            "On 10.0.0.1",
            "(acme-1.10+)",
            "Core fraction (0...100)",
            "Since 2.4.",
            "From 0 to 100.",
        ];
        for text in whole {
            assert!(!NumberSigns::widening(text).fraction, "{text}");
        }
    }
}
