//! Finds one value inside another. The engine never says where an input came from, so its text is the only clue.

use std::ops::Range;

/// Whether this part of `text` is more than a piece of a longer word or number.
pub fn stands_alone(text: &[u8], part: &Range<usize>) -> bool {
    let is_letter = |index: usize| text.get(index).is_some_and(u8::is_ascii_alphanumeric);
    let splits_a_word = |border: usize| border > 0 && is_letter(border - 1) && is_letter(border);
    !splits_a_word(part.start) && !splits_a_word(part.end)
}

/// Where `word` stands alone in `text`.
pub fn places<'a>(text: &'a str, word: &'a str) -> impl Iterator<Item = Range<usize>> {
    let found = text.match_indices(word).map(|(start, word)| start..start + word.len());
    found.filter(|place| !place.is_empty() && stands_alone(text.as_bytes(), place))
}

pub fn mentions(text: &str, word: &str) -> bool {
    places(text, word).next().is_some()
}

pub fn mentions_any(text: &str, words: &[impl AsRef<str>]) -> bool {
    words.iter().any(|word| mentions(text, word.as_ref()))
}

#[cfg(test)]
mod tests {
    use super::mentions;

    #[test]
    fn a_piece_of_a_word_is_no_mention() {
        assert!(mentions("pki/roles/web", "pki") && mentions("a_web_b", "web") && mentions("x/web", "/web"));
        assert!(!mentions("webs", "web") && !mentions("10", "0") && !mentions("web", ""));
    }
}
