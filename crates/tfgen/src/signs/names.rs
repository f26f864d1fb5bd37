//! Some names are more than labels, and a random suffix would make them wrong.

use std::sync::LazyLock;

use regex::Regex;

use super::pattern;

/// A kind of name that has a meaning.
struct Meaning {
    reason: &'static str,
    /// The end of a resource type's name.
    resource: Regex,
    /// In the first sentence about the field.
    description: Regex,
    /// A field that carries the meaning, and leaves `name` as a label.
    stand_ins: &'static [&'static str],
}

static MEANINGS: LazyLock<[Meaning; 4]> = LazyLock::new(|| {
    let meaning = |reason, resource: &str, description: &str, stand_ins| Meaning {
        reason,
        resource: pattern(&format!("_({resource})$")),
        description: pattern(&format!(r"(?i-u)\b({description})\b")),
        stand_ins,
    };
    [
        meaning(
            "it is a domain or a host",
            "(sub)?domain|zone|record(_?set)?|host(name)?",
            "(sub)?domain name|fqdn|host ?name|dns name|fully[ -]qualified|apex",
            &["zone", "domain", "domain_name", "dns_name", "fqdn", "hostname"],
        ),
        meaning(
            "it is a login",
            "user|login",
            "user ?name|login|e-?mail address",
            &["login", "username", "user_name", "email"],
        ),
        meaning(
            "it picks out something that exists",
            "settings?|preferences|config|extension|default_[a-z_]+",
            "existing|already exists?|must (exist|match)",
            &[],
        ),
        meaning(
            "it is an interface, a branch, a variable or a pattern",
            "branch(_protection)?|variable|header",
            "interface name|branch name|name of the branch|pattern|wildcard|glob",
            &[],
        ),
    ]
});

/// Why the `name` of this resource type cannot be made up. `has_field` tells its top-level string inputs.
pub fn meaning(resource: &str, description: &str, has_field: impl Fn(&str) -> bool) -> Option<&'static str> {
    // Later sentences are about rules, such as the pattern that a name must match.
    let first_sentence = description.split(". ").next().unwrap_or_default();
    // A record's zone is not what the record is called.
    let is_record = resource.ends_with("record") || resource.ends_with("record_set") || resource.ends_with("recordset");
    let applies = |meaning: &&Meaning| {
        let is_label = !is_record && meaning.stand_ins.iter().any(|name| has_field(name));
        meaning.description.is_match(first_sentence) || meaning.resource.is_match(resource) && !is_label
    };
    MEANINGS.iter().find(applies).map(|meaning| meaning.reason)
}

#[cfg(test)]
#[test]
fn a_label_is_told_from_a_name_with_a_meaning() {
    let means = |resource, description, other| meaning(resource, description, |name| name == other).is_some();
    assert!(means("acme_dns_zone", "", "") && !means("acme_dns_zone", "", "zone"));
    assert!(means("acme_dns_record", "", "zone"));
    assert!(means("acme_database_user", "", "") && !means("acme_user", "", "email"));
    assert!(means("acme_team_settings", "", "") && means("acme_site", "The domain name.", ""));
    assert!(!means("acme_network", "Its name. It must match the pattern.", ""));
}
