//! How a language spells one operation: the code, how tightly it binds, and what it needs of the file.

use super::layout::{Code, Level};

/// What a file must have before some code in it works.
#[derive(Clone, Copy)]
pub enum Need {
    Import(&'static str),
    /// A function that the language's library lacks.
    Helper {
        code: &'static str,
        imports: &'static [&'static str],
    },
}

pub struct Phrase {
    pub code: Code,
    pub needs: &'static [Need],
}

/// The printed arguments of an operation. Those that it does not have are empty.
pub struct Operands {
    pub first: Code,
    pub second: Code,
    pub third: Code,
    /// With commas between them.
    pub all: String,
}

impl Operands {
    pub fn new(codes: Vec<Code>) -> Self {
        let all = codes.iter().map(|code| code.text.as_str()).collect::<Vec<_>>().join(", ");
        let mut codes = codes.into_iter();
        let [first, second, third] = [(); 3].map(|()| codes.next().unwrap_or_else(|| Code::primary("")));
        Self { first, second, third, all }
    }
}

impl Phrase {
    #[must_use]
    pub fn needing(self, needs: &'static [Need]) -> Self {
        Self { needs, ..self }
    }
}

/// A call, a member or a literal, which no operator tears apart.
pub fn primary(text: impl Into<String>) -> Phrase {
    at(Level::Primary, text)
}

pub fn at(level: Level, text: impl Into<String>) -> Phrase {
    Phrase { code: Code::new(text, level), needs: &[] }
}
