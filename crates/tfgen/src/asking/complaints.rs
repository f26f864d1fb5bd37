//! Reads a provider's complaints. The protocol gives them no codes, so this goes by the words of HashiCorp's two
//! libraries. Words that it does not know give no answer.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;

/// More are no help in an editor.
const MOST_VALUES: usize = 1000;

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("a constant pattern")
}

static WHOLE: LazyLock<Regex> = LazyLock::new(|| pattern("(?i-u)whole number|not an integer|must be an integer"));
static UPPER_BOUND: LazyLock<Regex> =
    LazyLock::new(|| pattern("(?i-u)32-bit|at most|between|in the range|one of|less than or equal|valid port"));
static MISSING: LazyLock<Regex> = LazyLock::new(|| {
    pattern("is required, but no definition was found|required field is not set|Must set a configuration value for")
});
static NUMBER: LazyLock<Regex> = LazyLock::new(|| pattern(r"-?[0-9]+(\.[0-9]+)?(e[+-][0-9]+)?"));
static LIST: LazyLock<Regex> = LazyLock::new(|| {
    let lead = r"(?i-u:one of(?: the following)?|(?:valid|allowed|possible|supported) values(?: are)?):? ";
    pattern(&format!(
        r"{lead}(?:\[(?<bracketed>.*?)\](?:[,.]|\s|$)|(?<quoted>(?:{QUOTED_WORD}(?:, or |, | or )?){{2,}}))"
    ))
});
const QUOTED_WORD: &str = r#"(?:"(?:[^"\\]|\\.)*"|'[^']*')"#;
static QUOTED: LazyLock<Regex> = LazyLock::new(|| pattern(QUOTED_WORD));

/// That a required field is null. Neither library skips other fields for that.
pub fn is_about_a_missing_field(text: &str) -> bool {
    MISSING.is_match(text)
}

pub fn wants_a_whole_number(text: &str) -> bool {
    WHOLE.is_match(text)
}

/// Every number that it quotes, in any notation.
pub fn numbers_in(text: &str) -> impl Iterator<Item = f64> {
    NUMBER.find_iter(text).filter_map(|found| found.as_str().parse().ok())
}

pub fn names_an_upper_bound(text: &str) -> bool {
    UPPER_BOUND.is_match(text)
}

/// Whether these complaints about `tried` allow nothing beyond 32 bits. One may also be about a minimum.
pub fn keep_within_32_bits(texts: &[String], tried: f64) -> bool {
    let fits = |number: f64| number == tried || (f64::from(i32::MIN)..=f64::from(i32::MAX)).contains(&number);
    texts.iter().all(|text| names_an_upper_bound(text) && numbers_in(text).all(fits))
}

pub fn lists_values(text: &str) -> bool {
    LIST.is_match(text)
}

/// The values that a complaint allows.
#[derive(Debug, Default, PartialEq)]
pub struct Listed {
    pub values: BTreeSet<String>,
    /// With no quotes, a value that has a space looks like two.
    pub is_doubtful: bool,
}

/// `None` unless every complaint is such a list: one beside another rule may be only a part of what is allowed.
pub fn listed_values(texts: &[String]) -> Option<Listed> {
    let mut listed = Listed::default();
    for text in texts {
        let found = LIST.captures(text)?;
        let list = found.name("bracketed").or(found.name("quoted"))?.as_str();
        if list.starts_with(['"', '\'']) {
            listed
                .values
                .extend(QUOTED.find_iter(list).map(|word| unquoted(word.as_str())).collect::<Option<Vec<_>>>()?);
        } else {
            listed.values.extend(list.split(if list.contains(", ") { ", " } else { " " }).map(str::to_owned));
            listed.is_doubtful = true;
        }
    }
    listed.values.remove("");
    let is_plain = |value: &String| !value.contains(|letter: char| letter.is_control() || letter == '`');
    ((1..=MOST_VALUES).contains(&listed.values.len()) && listed.values.iter().all(is_plain)).then_some(listed)
}

/// Older validators of the Framework quote each value twice.
fn unquoted(word: &str) -> Option<String> {
    if word.starts_with('\'') {
        return Some(word.trim_matches('\'').to_owned());
    }
    let once: String = serde_json::from_str(word).ok()?;
    Some(serde_json::from_str(&once).unwrap_or(once))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values(texts: &[&str]) -> Option<Vec<String>> {
        let texts: Vec<String> = texts.iter().map(|&text| text.to_owned()).collect();
        listed_values(&texts).map(|listed| listed.values.into_iter().collect())
    }

    #[test]
    fn lists_are_read_in_each_way_that_they_are_written() {
        for text in [
            r#"expected tier to be one of ["b" "a" ""], got x"#,
            "expected tier to be one of [a b], got x",
            r#"Attribute tier value must be one of: ["\"a\"" "\"b\""], got: "x""#,
            "Given Value: x\nValid Values: [a b]",
            "tier must be one of 'a' or 'b', not 'x'",
        ] {
            assert_eq!(values(&[text]).unwrap(), ["a", "b"], "{text}");
        }
        assert_eq!(values(&[r#"one of ["a b" "c[0]"], got x"#]).unwrap(), ["a b", "c[0]"]);
    }

    #[test]
    fn a_list_beside_another_rule_is_no_answer() {
        assert_eq!(values(&[r#"expected key to be one of ["default"], got x"#, "x is an invalid address"]), None);
        assert_eq!(values(&["only one of `a,b` can be specified"]), None);
    }

    #[test]
    fn only_a_low_enough_maximum_makes_a_number_small() {
        let fits = |texts: &[&str]| {
            keep_within_32_bits(&texts.iter().map(|&text| text.into()).collect::<Vec<_>>(), 2147483649.0)
        };
        assert!(fits(&["expected port to be in the range (1 - 65535), got 2147483649"]));
        assert!(fits(&["Value %!s(*big.Float=2.147483649e+09) cannot be represented as a 32-bit integer."]));
        assert!(!fits(&["expected size to be at least (4294967296), got 2147483649"]));
        assert!(!fits(&["expected size to be divisible by 1024, got: 2147483649"]));
        assert!(!fits(&[
            "in the range (1 - 65534), got 2147483649",
            "in the range (4200000000 - 4294967294), got 2147483649"
        ]));
    }
}
