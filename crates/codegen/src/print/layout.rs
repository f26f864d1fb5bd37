//! Text of code: operator precedence, indentation, and text of several lines.

use std::fmt::{self, Display};

use crate::literal::is_invisible;
/// A line break inside a string literal, which indenting must leave alone until the program is whole.
/// Literals and comments never hold this character itself.
pub const RAW_BREAK: char = '\u{1}';
const SHORT_LINE: usize = 72;

/// How tightly an expression binds, loosest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Conditional,
    Or,
    And,
    /// Python's `not`.
    Not,
    Comparison,
    Sum,
    Product,
    Unary,
    Primary,
}

#[derive(Debug, Clone)]
pub struct Code {
    pub text: String,
    pub level: Level,
}

impl Code {
    pub fn new(text: impl Into<String>, level: Level) -> Self {
        Self { text: text.into(), level }
    }

    pub fn primary(text: impl Into<String>) -> Self {
        Self::new(text, Level::Primary)
    }

    pub fn number(text: String) -> Self {
        Self { level: if text.starts_with('-') { Level::Unary } else { Level::Primary }, text }
    }

    /// In parentheses unless it binds at least this tightly.
    pub fn at(self, level: Level) -> String {
        if self.level >= level { self.text } else { format!("({})", self.text) }
    }

    pub fn above(self, level: Level) -> String {
        if self.level > level { self.text } else { format!("({})", self.text) }
    }

    /// Fit to stand beside any operator, or before a member.
    pub fn tight(&self) -> String {
        self.clone().at(Level::Primary)
    }

    /// Followed by a member, a call or an index.
    pub fn then(self, suffix: &str) -> Self {
        Self::primary(self.at(Level::Primary) + suffix)
    }
}

impl Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

pub fn indent(text: &str, unit: &str) -> String {
    let lines = text.split('\n').map(|line| if line.is_empty() { String::new() } else { format!("{unit}{line}") });
    lines.collect::<Vec<_>>().join("\n")
}

/// Lines between an opening and a closing line.
pub fn block(open: &str, lines: &[String], close: &str, unit: &str) -> String {
    if lines.is_empty() {
        format!("{open}{close}")
    } else {
        format!("{open}\n{}\n{close}", indent(&lines.join("\n"), unit))
    }
}

/// One item a line, each with a comma.
pub fn tall(open: &str, items: &[String], close: &str, unit: &str) -> String {
    block(open, &items.iter().map(|item| format!("{item},")).collect::<Vec<_>>(), close, unit)
}

pub fn is_short(items: &[String]) -> bool {
    items.iter().map(|item| item.len() + 2).sum::<usize>() <= SHORT_LINE
        && !items.iter().any(|item| item.contains(['\n', RAW_BREAK]))
}

/// On one line if that is short.
pub fn flowing(open: &str, items: &[String], close: &str, unit: &str) -> String {
    if is_short(items) { format!("{open}{}{close}", items.join(", ")) } else { tall(open, items, close, unit) }
}

pub fn commented(marker: &str, comment: &[String], code: &str) -> String {
    let lines = comment.iter().map(|line| format!("{marker} {line}"));
    lines.chain((!code.is_empty()).then(|| code.to_owned())).collect::<Vec<_>>().join("\n")
}

/// Statements, with an empty line around each that has several lines.
pub fn paragraphs(statements: &[String]) -> String {
    let mut text = String::new();
    let mut previous: Option<&String> = None;
    for statement in statements.iter().filter(|statement| !statement.is_empty()) {
        if let Some(previous) = previous {
            let is_tall = |statement: &String| statement.contains(['\n', RAW_BREAK]);
            text += if is_tall(previous) || is_tall(statement) || statement.starts_with(['/', '#']) {
                "\n\n"
            } else {
                "\n"
            };
        }
        text += statement;
        previous = Some(statement);
    }
    text
}

/// The parts of a file, with an empty line between them.
pub fn file(sections: &[String]) -> String {
    let sections: Vec<&str> = sections.iter().map(String::as_str).filter(|section| !section.is_empty()).collect();
    sections.join("\n\n").replace(RAW_BREAK, "\n") + "\n"
}

/// Whether text has several lines and can be shown as it is. Editors strip spaces from the ends of lines.
pub fn is_tall(text: &str) -> bool {
    let is_hidden = |letter: char| is_invisible(letter) && letter != '\n';
    text.trim_end().contains('\n') && !text.contains(is_hidden) && !text.contains(" \n")
}

pub fn raw_breaks(text: &str) -> String {
    text.replace('\n', &RAW_BREAK.to_string())
}
