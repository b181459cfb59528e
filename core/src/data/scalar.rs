//! What an unquoted word means.

/// The one key of a map that stands for a number which JSON can't hold.
pub(crate) const NUMBER_KEY: &str = "$number";
/// The one key of the map that serde_json passes for a number, if any crate of the build turns on
/// its `arbitrary_precision`.
pub(crate) const JSON_NUMBER_KEY: &str = "$serde_json::private::Number";

/// What a datum that is no list or map means when no type asks for anything else.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Scalar<'a> {
    Null,
    Bool(bool),
    Int(i128),
    Float(f64),
    Text(&'a str),
}

impl<'a> Scalar<'a> {
    /// Reads an unquoted word by the core schema of YAML 1.2, with `0b` and a sign on any base too.
    pub(crate) fn of_word(word: &'a str) -> Self {
        match word {
            "true" | "True" | "TRUE" => Self::Bool(true),
            "false" | "False" | "FALSE" => Self::Bool(false),
            _ => Self::number(word).unwrap_or(Self::Text(word)),
        }
    }

    /// Reads a number in quotes, where `NaN` and `inf` are spelt as in Rust.
    pub(crate) fn quoted(text: &str) -> Option<Scalar<'static>> {
        let is_word = !text.contains(|letter: char| letter.is_ascii_digit());
        Self::number(text.trim())
            .or_else(|| text.parse().ok().filter(|_| is_word).map(Scalar::Float))
    }

    pub(crate) fn number(word: &str) -> Option<Scalar<'static>> {
        let digits = word.strip_prefix(['-', '+']).unwrap_or(word);
        let sign = if word.starts_with('-') { -1 } else { 1 };
        let radix = match digits.as_bytes() {
            b".inf" | b".Inf" | b".INF" => {
                return Some(Scalar::Float(f64::INFINITY * f64::from(sign)));
            }
            b".nan" | b".NaN" | b".NAN" => return Some(Scalar::Float(f64::NAN)),
            [b'0', b'x', next, ..] if next.is_ascii_hexdigit() => 16,
            [b'0', b'o', b'0'..=b'7', ..] => 8,
            [b'0', b'b', b'0' | b'1', ..] => 2,
            [b'0'..=b'9' | b'.', ..] => {
                let float = || word.parse().ok().filter(|float: &f64| float.is_finite());
                return word.parse().ok().map(Scalar::Int).or_else(|| float().map(Scalar::Float));
            }
            _ => return None,
        };
        let size = i128::from_str_radix(&digits[2..], radix).ok()?;
        Some(Scalar::Int(size * i128::from(sign)))
    }
}
