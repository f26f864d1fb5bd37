//! Javadoc comments.

use crate::languages::java::names::ID;
use crate::sdk::comment::{self, closes, opening_fence};

pub const CLASS: &str = "";
pub const MEMBER: &str = "    ";
pub const NESTED_MEMBER: &str = "        ";

/// Whole lines, or nothing. A deprecation also brings the annotation that makes the compiler warn.
pub fn doc(indent: &str, description: &str, deprecation: Option<&str>) -> String {
    let lines = comment::description(description, ID);
    if lines.is_empty() && deprecation.is_none() {
        return String::new();
    }
    let mut text = format!("{indent}/**\n");
    let mut push = |line: &str| text.extend([indent, if line.is_empty() { " *" } else { " * " }, line, "\n"]);
    let mut lines = lines.iter();
    while let Some(line) = lines.next() {
        if let Some(fence) = opening_fence(line) {
            push("<pre>");
            lines.by_ref().take_while(|line| !closes(fence, line)).for_each(|line| push(&inert(line)));
            push("</pre>");
        } else {
            push(&if line.is_empty() { "<br><br>".to_owned() } else { inert(line) });
        }
    }
    if let Some(message) = deprecation {
        push(&format!("@deprecated {}", inert(&comment::one_line(message))));
    }
    text.extend([indent, " */\n"]);
    text.extend(deprecation.map(|_| format!("{indent}@java.lang.Deprecated\n")));
    text
}

/// The compiler reads `\u` even in a comment, and Javadoc reads tags and HTML.
fn inert(text: &str) -> String {
    xml(text).replace('@', "&#64;").replace('\\', "&#92;").replace("*/", "*&#47;")
}

pub fn xml(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

#[cfg(test)]
#[test]
fn markup_stays_text_and_an_open_fence_is_closed() {
    let expected = "/**\n * &lt;b&gt; *&#47; {&#64;x} &#92;u\n * <pre>\n * a\n * </pre>\n */\n";
    assert_eq!(doc("", "<b> */ {@x} \\u\n```java\na", None), expected);
}
