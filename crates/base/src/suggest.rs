//! "Did you mean" for a name that matches nothing.

const SHOWN: usize = 3;

/// A remedy that offers the names most like `wanted`.
pub fn nearest<'a>(wanted: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    let mut scored: Vec<(f64, &str)> =
        names.into_iter().map(|name| (strsim::normalized_damerau_levenshtein(wanted, name), name)).collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(b.1)));
    scored.dedup();
    let names: Vec<String> = scored.iter().take(SHOWN).map(|(_, name)| format!("`{name}`")).collect();
    match names.len() {
        0 => "remove it, since there is nothing of its kind".to_owned(),
        1 => format!("did you mean {}?", names[0]),
        _ => format!("the nearest names are {}", names.join(", ")),
    }
}
