//! Adds the values that a provider allows to a property's description.

use model::markup;

/// Editors offer the rest.
const MOST_SHOWN: usize = 50;

/// Leaves alone a description that has them all. No value holds a backtick or a line break.
pub fn mention(description: String, allowed: &[String]) -> String {
    let has = |value: &String| ["`", "\""].iter().any(|mark| description.contains(&format!("{mark}{value}{mark}")));
    if allowed.iter().all(has) {
        return description;
    }
    let shown: Vec<String> = allowed.iter().take(MOST_SHOWN).map(|value| format!("`{value}`")).collect();
    let rest =
        if allowed.len() > MOST_SHOWN { format!(" and {} more", allowed.len() - MOST_SHOWN) } else { String::new() };
    let gap = if description.is_empty() { "" } else { "\n\n" };
    format!("{}{gap}Allowed values: {}{rest}.", description.trim_end(), markup::defuse(&shown.join(", ")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_listed_unless_the_text_has_them_all() {
        let allowed = ["hdd".to_owned(), "ssd".to_owned()];
        assert_eq!(mention("Such as `ssd`.".into(), &allowed), "Such as `ssd`.\n\nAllowed values: `hdd`, `ssd`.");
        assert_eq!(mention("`ssd` or `hdd`.".into(), &allowed), "`ssd` or `hdd`.");
        assert_eq!(mention("Any.".into(), &[]), "Any.");
    }
}
