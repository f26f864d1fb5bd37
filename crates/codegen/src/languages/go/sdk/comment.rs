//! Doc comments that gofmt leaves as they are.
//!
//! gofmt reads a doc comment as paragraphs, headings, lists and code, and prints it anew. So prose is never
//! indented here, code is set off by blank lines, and what gofmt would take for its own markup is respelled.

use crate::languages::go::names::ID;
use crate::sdk::comment;
use crate::sdk::comment::{closes, opening_fence};

enum Block {
    Prose(Vec<String>),
    Code(Vec<String>),
}

/// Whole lines that start with `//`, or nothing.
pub fn doc(lead: &str, description: &str, deprecation: Option<&str>) -> String {
    let mut blocks: Vec<Block> = comment::lines(lead).iter().map(|line| Block::Prose(vec![prose(line)])).collect();
    read_blocks(comment::description(description, ID), &mut blocks);
    if let Some(message) = deprecation {
        blocks.push(Block::Prose(vec![prose(&format!("Deprecated: {}", comment::one_line(message)))]));
    }
    // With no prose around it, code would lose its indentation.
    if blocks.iter().all(|block| matches!(block, Block::Code(_))) && !blocks.is_empty() {
        blocks.insert(0, Block::Prose(vec!["Example:".to_owned()]));
    }
    let mut text = String::with_capacity(2 * (lead.len() + description.len()));
    for (index, block) in blocks.iter().enumerate() {
        let (lines, gap) = match block {
            Block::Prose(lines) => (lines, " "),
            Block::Code(lines) => (lines, "\t"),
        };
        let is_inner = index > 0 && index + 1 < blocks.len();
        let stop = if is_inner && matches!(block, Block::Prose(lines) if looks_like_heading(lines)) { "." } else { "" };
        text.push_str(if index == 0 { "" } else { "//\n" });
        for line in lines {
            // Anywhere in a file, this would be taken for a build constraint.
            let escape = if line.trim_start().starts_with("+build") { "\\" } else { "" };
            text.extend(["//", if line.is_empty() { "" } else { gap }, escape, line, stop, "\n"]);
        }
    }
    text
}

/// The same comment, one tab further in.
pub fn indented(doc: &str) -> String {
    let mut text = String::with_capacity(if doc.is_empty() { 0 } else { doc.len() + 4 });
    text.extend(doc.split_inclusive('\n').flat_map(|line| ["\t", line]));
    text
}

fn read_blocks(lines: Vec<String>, blocks: &mut Vec<Block>) {
    let mut lines = lines.into_iter();
    let mut continues = false;
    while let Some(line) = lines.next() {
        let line = line.trim_start();
        let was_open = std::mem::take(&mut continues);
        if let Some(fence) = opening_fence(line) {
            let code = lines.by_ref().take_while(|line| !closes(fence, line));
            read_code(code.collect(), blocks);
        } else if let Some(title) = heading(line) {
            blocks.push(Block::Prose(vec![format!("# {}", prose(title))]));
        } else if !line.is_empty() {
            match blocks.last_mut() {
                Some(Block::Prose(paragraph)) if was_open => paragraph.push(prose(line)),
                _ => blocks.push(Block::Prose(vec![prose(line)])),
            }
            continues = true;
        }
    }
}

fn read_code(lines: Vec<String>, blocks: &mut Vec<Block>) {
    let filled = || lines.iter().enumerate().filter(|(_, line)| !line.is_empty());
    let (Some((first, start)), Some((last, _))) = (filled().next(), filled().next_back()) else { return };
    if starts_list(start.trim_start()) {
        let bare = filled().map(|(_, line)| prose(line.trim_start_matches(|c: char| c == '#' || c.is_whitespace())));
        blocks.push(Block::Prose(bare.filter(|line| !line.is_empty()).collect()));
        return;
    }
    let mut margin = &start[..start.len() - start.trim_start_matches([' ', '\t']).len()];
    while !filled().all(|(_, line)| line.starts_with(margin)) {
        margin = &margin[..margin.len() - 1];
    }
    let code = lines[first..=last].iter().map(|line| line.strip_prefix(margin).unwrap_or_default().to_owned());
    blocks.push(Block::Code(code.collect()));
}

fn heading(line: &str) -> Option<&str> {
    let title = line.strip_prefix('#')?.trim_start_matches('#');
    title.starts_with([' ', '\t']).then(|| title.trim_start())
}

/// gofmt would turn pairs of quotes and of backticks into curly quotes, and move a link's definition to the end.
fn prose(line: &str) -> String {
    let mut line = if line.contains("''") { line.trim().replace("''", "\"\"") } else { line.trim().to_owned() };
    while line.contains("``") {
        line = line.replace("``", "`");
    }
    if line.starts_with('[') { line.replacen("]:", "] :", 1) } else { line }
}

/// Indented lines that start so are a list to gofmt, and not code.
fn starts_list(line: &str) -> bool {
    let numbered = line.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let rest = line.strip_prefix(['-', '*', '+', '•']).or_else(|| numbered.strip_prefix(['.', ')']));
    rest.is_some_and(|rest| rest.starts_with([' ', '\t']))
}

/// gofmt makes a heading of a lone line with a capital at its start and no punctuation at its end.
fn looks_like_heading(paragraph: &[String]) -> bool {
    matches!(paragraph, [line] if line.starts_with(char::is_uppercase)
        && line.ends_with(char::is_alphanumeric)
        && !line.contains([':', ';', '!', '?', '=', '/', '_']))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markdown_becomes_what_gofmt_prints() {
        let text = "Intro ``a`` or ''\n  - item\n## Usage\nLone line\n\n```go\n  if a {\n\n  \tb\n  }\n```\n+build x";
        let expected = "// Intro `a` or \"\"\n// - item\n//\n// # Usage\n//\n// Lone line.\n//\n\
            //\tif a {\n//\n//\t\tb\n//\t}\n//\n// \\+build x\n//\n// Deprecated: Use b.\n";
        assert_eq!(doc("", text, Some("Use\nb.")), expected);
    }

    #[test]
    fn no_text_gives_no_comment() {
        assert_eq!(doc("", " \n", None), "");
    }
}
