//! XML documentation comments.

use crate::languages::dotnet::names::ID;
use crate::literal::quoted;
use crate::sdk::comment;
use crate::sdk::comment::{closes, opening_fence};

/// How far in a class's members stand.
pub const MEMBER: &str = "        ";
pub const CLASS: &str = "    ";

/// Whole lines, or nothing.
pub fn doc(indent: &str, description: &str) -> String {
    let lines = comment::description(description, ID);
    if lines.is_empty() {
        return String::new();
    }
    let mut text = String::with_capacity(description.len() + 80);
    let mut push = |line: &str| text.extend([indent, if line.is_empty() { "///" } else { "/// " }, line, "\n"]);
    push("<summary>");
    let mut lines = lines.iter();
    while let Some(line) = lines.next() {
        let Some(fence) = opening_fence(line) else {
            push(&xml(line));
            continue;
        };
        push("<code>");
        lines.by_ref().take_while(|line| !closes(fence, line)).for_each(|line| push(&xml(line)));
        push("</code>");
    }
    push("</summary>");
    text
}

/// The comment, and the attribute that makes the compiler warn of a deprecation.
pub fn preamble(indent: &str, description: &str, deprecation: Option<&str>) -> String {
    let obsolete = |message| format!("{indent}[global::System.Obsolete({})]\n", quoted(&comment::one_line(message)));
    doc(indent, description) + &deprecation.map(obsolete).unwrap_or_default()
}

pub fn xml(text: &str) -> String {
    if !text.contains(['&', '<', '>']) {
        return text.to_owned();
    }
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_stays_text_and_an_open_fence_is_closed() {
        let expected =
            "/// <summary>\n/// &lt;b&gt; &amp; */\n/// <code>\n/// a&lt;T&gt;\n/// </code>\n/// </summary>\n";
        assert_eq!(doc("", "<b> & */\n```csharp\na<T>"), expected);
    }
}
