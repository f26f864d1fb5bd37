//! Text from the schema, made fit for comments.

use model::{LanguageId, markup};
/// A description as this SDK shows it, by [`lines`].
pub fn description(text: &str, language: LanguageId) -> Vec<String> {
    if text.is_empty() { Vec::new() } else { lines(&markup::for_language(text, language)) }
}

/// Lines that no compiler sees as more than one: without control characters, invisible reordering marks,
/// trailing spaces, or blank lines at either end. The language's own closing mark is still to be escaped.
pub fn lines(text: &str) -> Vec<String> {
    let is_break = |letter: char| matches!(letter, '\r' | '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}');
    let is_hidden = |letter: char| {
        (letter.is_control() && letter != '\t')
            || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
    };
    let clean = |line: &str| {
        let mut line = if line.contains(is_hidden) { line.replace(is_hidden, "") } else { line.to_owned() };
        line.truncate(line.trim_end().len());
        line
    };
    // Each of those letters is a control byte or starts with one of these three. Few lines have any.
    let is_suspect = |byte: u8| (byte < b' ') | matches!(byte, 0x7f | 0xc2 | 0xe2 | 0xef);
    let mut lines: Vec<String> = Vec::new();
    for line in text.lines() {
        if line.bytes().fold(false, |found, byte| found | is_suspect(byte)) {
            lines.extend(line.split(is_break).map(clean));
        } else {
            lines.push(line.trim_end().to_owned());
        }
    }
    lines.drain(..lines.iter().take_while(|line| line.is_empty()).count());
    while lines.last().is_some_and(String::is_empty) {
        lines.pop();
    }
    lines
}

/// The same text on one line, as manifests and warnings want it.
pub fn one_line(text: &str) -> String {
    lines(text).iter().flat_map(|line| line.split_whitespace()).collect::<Vec<_>>().join(" ")
}

/// The marks that open a block of code on this line of Markdown.
pub fn opening_fence(line: &str) -> Option<&str> {
    let line = line.trim_start();
    let mark = line.chars().next().filter(|mark| matches!(mark, '`' | '~'))?;
    let (fence, language) = line.split_at(line.len() - line.trim_start_matches(mark).len());
    (fence.len() >= 3 && !language.contains('`')).then_some(fence)
}

pub fn closes(fence: &str, line: &str) -> bool {
    line.trim_start().strip_prefix(fence).is_some_and(|rest| rest.chars().all(|mark| fence.contains(mark)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_line_break_starts_a_line() {
        let text = "\n a \r\nb\rc\u{2028}d\u{85}\u{feff}е\0\u{202e}\n\nf\n\n";
        assert_eq!(lines(text), [" a", "b", "c", "d", "е", "", "f"]);
        assert_eq!(one_line(text), "a b c d е f");
    }
}
