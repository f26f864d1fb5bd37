//! A text as it reads with its escapes undone. Providers and servers quote values as JSON, Go, URLs and HTML, often
//! one inside another, and undoing them is surer than guessing every way to write them.

use std::ops::Range;

const MAX_LAYERS: usize = 5;
const ENTITIES: [(&str, char); 5] = [("&amp;", '&'), ("&lt;", '<'), ("&gt;", '>'), ("&quot;", '"'), ("&apos;", '\'')];

pub struct Reading {
    pub bytes: Vec<u8>,
    /// Where each byte, and the end, was in the original. Empty for the original itself.
    origins: Vec<usize>,
}

/// The text itself, and then with each further layer undone.
pub fn readings(text: &str) -> impl Iterator<Item = Reading> {
    let original = Reading { bytes: text.into(), origins: Vec::new() };
    std::iter::successors(Some(original), Reading::unescaped).take(MAX_LAYERS)
}

impl Reading {
    pub fn in_original(&self, part: Range<usize>) -> Range<usize> {
        self.origin(part.start)..self.origin(part.end)
    }

    fn origin(&self, index: usize) -> usize {
        self.origins.get(index).copied().unwrap_or(index)
    }

    /// `None` if there is nothing to undo.
    fn unescaped(&self) -> Option<Self> {
        memchr::memchr3(b'\\', b'%', b'&', &self.bytes)?;
        let (mut next, mut index) = (Self { bytes: Vec::new(), origins: Vec::new() }, 0);
        while index < self.bytes.len() {
            let length = escape(&self.bytes[index..], &mut next.bytes).unwrap_or_else(|| {
                next.bytes.push(self.bytes[index]);
                1
            });
            next.origins.resize(next.bytes.len(), self.origin(index));
            index += length;
        }
        next.origins.push(self.origin(index));
        (next.bytes.len() < self.bytes.len()).then_some(next)
    }
}

/// Appends what the escape at the start of `text` stands for, and gives its length.
fn escape(text: &[u8], output: &mut Vec<u8>) -> Option<usize> {
    let digits = |place: Range<usize>, radix| u32::from_str_radix(str::from_utf8(text.get(place)?).ok()?, radix).ok();
    let (letter, length) = match text {
        [b'%', ..] | [b'\\', b'x', ..] => {
            let start = if text[0] == b'%' { 1 } else { 2 };
            output.push(digits(start..start + 2, 16)?.try_into().ok()?);
            return Some(start + 2);
        }
        [b'\\', b'u', ..] => match char::from_u32(digits(2..6, 16)?) {
            Some(letter) => (letter, 6),
            None => {
                let pair = [digits(2..6, 16)? as u16, digits(8..12, 16)? as u16];
                (char::decode_utf16(pair).next()?.ok()?, 12)
            }
        },
        [b'\\', b'U', ..] => (char::from_u32(digits(2..10, 16)?)?, 10),
        [b'\\', code, ..] => {
            let position = b"\\\"'/abfnrtv".iter().position(|known| known == code)?;
            (b"\\\"'/\x07\x08\x0c\n\r\t\x0b"[position].into(), 2)
        }
        [b'&', b'#', rest @ ..] => {
            let end = 2 + rest.iter().take(8).position(|byte| *byte == b';')?;
            let code = if rest[0] == b'x' { digits(3..end, 16) } else { digits(2..end, 10) };
            (char::from_u32(code?)?, end + 1)
        }
        [b'&', ..] => {
            let (name, letter) = ENTITIES.iter().find(|(name, _)| text.starts_with(name.as_bytes()))?;
            (*letter, name.len())
        }
        _ => return None,
    };
    output.extend(letter.encode_utf8(&mut [0; 4]).bytes());
    Some(length)
}
