//! Terraform's numbers, which have more precision than any machine type.

use std::fmt;

/// Keeps `1e999999999` from becoming a gigabyte of zeros.
const MAX_EXPONENT: u32 = 4096;

/// A number as plain decimal text with no spare zeros, so that equal numbers have equal text.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Number(String);

impl Number {
    /// From decimal text.
    pub fn parse(text: &str) -> Option<Self> {
        let (sign, unsigned) = match text.strip_prefix('-') {
            Some(rest) => ("-", rest),
            None => ("", text.strip_prefix('+').unwrap_or(text)),
        };
        let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
        let exponent = exponent.parse::<i32>().ok().filter(|exponent| exponent.unsigned_abs() <= MAX_EXPONENT)?;
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let digits = format!("{whole}{fraction}");
        if digits.is_empty() || !digits.bytes().all(|digit| digit.is_ascii_digit()) {
            return None;
        }
        let padding = "0".repeat(exponent.unsigned_abs() as usize);
        let padded = format!("{padding}{digits}{padding}");
        let (whole, fraction) = padded.split_at((padding.len() + whole.len()).checked_add_signed(exponent as isize)?);
        Some(Self(match (whole.trim_start_matches('0'), fraction.trim_end_matches('0')) {
            ("", "") => "0".to_owned(),
            (whole, "") => format!("{sign}{whole}"),
            ("", fraction) => format!("{sign}0.{fraction}"),
            (whole, fraction) => format!("{sign}{whole}.{fraction}"),
        }))
    }

    /// The number that a program meant. Any decimal of up to 15 digits comes back from a float as it was written.
    /// A whole number that needs more, such as 2^62, was computed, and the float's own value is the right one.
    pub fn meant_by(float: f64) -> Option<Self> {
        let shortest = Self::from_f64(float)?;
        let digits = shortest.0.trim_start_matches('-').trim_end_matches('0').len();
        let was_computed = shortest.is_integer() && digits > f64::DIGITS as usize;
        Some(if was_computed { Self(format!("{float:.0}")) } else { shortest })
    }

    /// The shortest decimal that reads back as `float`, as JSON spells it. Neither JSON nor Terraform's state can
    /// hold an infinity or a NaN.
    pub fn from_f64(float: f64) -> Option<Self> {
        float.is_finite().then(|| Self(if float == 0.0 { "0".to_owned() } else { float.to_string() }))
    }

    /// The nearest finite float.
    pub fn to_f64(&self) -> f64 {
        self.0.parse::<f64>().unwrap_or_default().clamp(f64::MIN, f64::MAX)
    }

    /// Whether it comes back the same from a 64-bit float.
    pub fn survives_f64(&self) -> bool {
        Self::from_f64(self.to_f64()).as_ref() == Some(self)
    }

    /// Whether it has no fraction.
    pub fn is_integer(&self) -> bool {
        !self.0.contains('.')
    }

    /// In decimal form.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<i128> for Number {
    fn from(integer: i128) -> Self {
        Self(integer.to_string())
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_numbers_have_equal_text() {
        let cases =
            [("1.50", "1.5"), ("-0.0", "0"), ("+007", "7"), ("12e2", "1200"), ("-12E-3", "-0.012"), (".5", "0.5")];
        for (text, plain) in cases {
            assert_eq!(Number::parse(text).unwrap().as_str(), plain);
        }
        assert_eq!(Number::from_f64(0.1), Number::parse("0.1"));
        assert_eq!(Number::from_f64(1e21), Number::parse("1e21"));
    }

    #[test]
    fn other_text_is_no_number() {
        for text in ["", "-", ".", "1e", "0x10", "1.2.3", " 1", "NaN", "1e999999999", "１"] {
            assert_eq!(Number::parse(text), None, "{text}");
        }
    }

    #[test]
    fn a_program_means_a_short_decimal_as_written_and_a_long_integer_exactly() {
        for text in ["4611686018427387904", "-9223372036854775808", "1700000000123000000", "1e23", "0.1", "0"] {
            assert_eq!(Number::meant_by(text.parse().unwrap()), Number::parse(text));
        }
    }

    #[test]
    fn integers_above_two_to_the_53_do_not_survive_a_float() {
        assert!(Number::from(1 << 53).survives_f64());
        assert!(!Number::from((1 << 53) + 1).survives_f64());
    }
}
