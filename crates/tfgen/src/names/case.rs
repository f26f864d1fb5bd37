//! Casing as Pulumi's bridge does it. heck would lower capitals and split words inside a name.

const DIGITS: [&str; 10] = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];

/// Always a valid identifier that starts with a letter. One trailing underscore stays.
pub fn camel(terraform: &str) -> String {
    let mut words = terraform.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut name = match words.next() {
        None => return "unnamed".to_owned(),
        Some(first) => match first.as_bytes()[0] {
            digit @ b'0'..=b'9' => DIGITS[usize::from(digit - b'0')].to_owned() + &capitalized(&first[1..]),
            _ => first.to_owned(),
        },
    };
    name.extend(words.map(capitalized));
    if terraform.ends_with('_') && !terraform.starts_with('_') {
        name.push('_');
    }
    name
}

pub fn pascal(terraform: &str) -> String {
    capitalized(&camel(terraform.trim_end_matches('_')))
}

pub fn capitalized(word: &str) -> String {
    let mut word = word.to_owned();
    if let Some(first) = word.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    word
}

/// What is left of a name when case and punctuation are ignored.
pub fn letters(name: &str) -> String {
    name.chars().filter(char::is_ascii_alphanumeric).map(|letter| letter.to_ascii_lowercase()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_identifiers_spelled_as_the_bridge_spells_them() {
        let cases = [
            ("ip_v4", "ipV4"),
            ("rule_1", "rule1"),
            ("max-age", "maxAge"),
            ("HTTP_proxy", "HTTPProxy"),
            ("type_", "type_"),
            ("_scopes", "scopes"),
            ("__meta__", "meta"),
            ("2fa", "twoFa"),
            ("../зона", "unnamed"),
        ];
        for (terraform, pulumi) in cases {
            assert_eq!(camel(terraform), pulumi);
        }
        assert_eq!(pascal("3d_view"), "ThreeDView");
    }
}
