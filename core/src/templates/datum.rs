//! The tree that every format is read into, and that components are written to.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt::{self, Write};

use foldhash::HashMap;
use smol_str::SmolStr;

use super::errors::excerpt;

/// The deepest that lists and maps may nest.
pub(super) const MAX_NESTING: usize = 64;

/// Where a datum came from. It also tells one datum from another, as copies keep their place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Place {
    pub(super) file: u32,
    pub(super) line: u32,
    pub(super) serial: u32,
}

impl Place {
    /// The `file` of what was written from a component.
    pub(super) const COMPONENT: u32 = u32::MAX;
    /// The `file` of what a caller gave as a `Value`.
    pub(super) const CALLER: u32 = u32::MAX - 1;
    /// The place of what the library makes up.
    pub(super) const NOWHERE: Self = Self { file: Self::COMPONENT, line: 0, serial: 0 };

    /// Whether a person wrote it, and so can mend it.
    pub(super) fn is_given(self) -> bool {
        self.file != Self::COMPONENT
    }
}

/// A value with its place. Cloning shares the contents.
#[derive(Clone, Debug)]
pub(super) struct Datum {
    pub(super) at: Place,
    pub(super) shape: Content,
}

#[derive(Clone, Debug)]
pub(super) enum Content {
    Null,
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(SmolStr),
    /// An unquoted word, whose meaning depends on the type that reads it: `1.10` is a number to
    /// `f32` and four letters to `String`. Integers too large for `Int` are kept so too.
    Plain(SmolStr),
    List(Arc<[Datum]>),
    Map(Arc<[Entry]>),
    /// Fits no type. Reading it shows what a type asks for, and whether it looks at all.
    Probe,
    /// Fits most types. It stands in for a missing field, so that reading finds the next mistake.
    Filler,
}

/// A key of a map with its value, whose line is the key's.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub(super) key: SmolStr,
    pub(super) value: Datum,
}

/// What a datum that is no list or map means when no type asks for anything else.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scalar<'a> {
    Null,
    Bool(bool),
    Int(i128),
    Float(f64),
    Text(&'a str),
}

impl<'a> Scalar<'a> {
    /// Reads an unquoted word by the core schema of YAML 1.2.
    pub(super) fn of_word(word: &'a str) -> Self {
        match word {
            "true" | "True" | "TRUE" => Self::Bool(true),
            "false" | "False" | "FALSE" => Self::Bool(false),
            _ => Self::number(word).unwrap_or(Self::Text(word)),
        }
    }

    pub(super) fn number(word: &str) -> Option<Scalar<'static>> {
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

impl Content {
    pub(super) fn integer(number: impl TryInto<i64> + ToString + Copy) -> Self {
        number.try_into().map_or_else(|_| Self::Plain(number.to_string().into()), Self::Int)
    }
}

/// One step from a list or a map to a datum in it.
pub(super) enum Step<'a> {
    Index(usize),
    Key(&'a str),
}

impl Datum {
    pub(super) fn made_up(shape: Content) -> Self {
        Self { at: Place::NOWHERE, shape }
    }

    pub(super) fn scalar(&self) -> Option<Scalar<'_>> {
        Some(match &self.shape {
            Content::Null => Scalar::Null,
            Content::Bool(flag) => Scalar::Bool(*flag),
            Content::Int(number) => Scalar::Int((*number).into()),
            Content::Float(number) => Scalar::Float(*number),
            Content::Text(text) => Scalar::Text(text),
            Content::Plain(word) => Scalar::of_word(word),
            _ => return None,
        })
    }

    /// The datum where text is wanted.
    pub(super) fn text(&self) -> Option<&SmolStr> {
        match &self.shape {
            Content::Text(text) | Content::Plain(text) => Some(text),
            _ => None,
        }
    }

    /// The datum where a flag is wanted. Only there do `yes`, `no`, `on` and `off` count as one.
    pub(super) fn flag(&self) -> Option<bool> {
        let is = |word: &str, all: [&str; 3]| all.iter().any(|one| one.eq_ignore_ascii_case(word));
        match &self.shape {
            Content::Bool(flag) => Some(*flag),
            Content::Plain(word) if is(word, ["true", "yes", "on"]) => Some(true),
            Content::Plain(word) if is(word, ["false", "no", "off"]) => Some(false),
            _ => None,
        }
    }

    /// The entries of a map, and none of anything else.
    pub(super) fn entries(&self) -> &[Entry] {
        if let Content::Map(entries) = &self.shape { entries } else { &[] }
    }

    /// The items of a list, and none of anything else.
    pub(super) fn items(&self) -> &[Datum] {
        if let Content::List(items) = &self.shape { items } else { &[] }
    }

    pub(super) fn get(&self, key: &str) -> Option<&Datum> {
        self.entries().iter().find(|entry| *entry.key == *key).map(|entry| &entry.value)
    }

    pub(super) fn is_map(&self) -> bool {
        matches!(self.shape, Content::Map(_))
    }

    /// Whether it is null, or `{}`, which is how TOML says so.
    pub(super) fn is_nothing(&self) -> bool {
        matches!(self.shape, Content::Null) || self.is_map() && self.entries().is_empty()
    }

    pub(super) fn members(&self) -> impl Iterator<Item = (Step<'_>, &Datum)> {
        let items = self.items().iter().enumerate().map(|(index, item)| (Step::Index(index), item));
        items.chain(self.entries().iter().map(|entry| (Step::Key(&entry.key), &entry.value)))
    }

    /// Whether the two mean the same, whichever formats they came from.
    pub(super) fn same(&self, other: &Self) -> bool {
        match (&self.shape, &other.shape) {
            (Content::List(ours), Content::List(theirs)) => {
                ours.len() == theirs.len() && ours.iter().zip(&**theirs).all(|(a, b)| a.same(b))
            }
            (Content::Map(ours), Content::Map(theirs)) => {
                let keys = Keys::of(theirs);
                let matched = |entry: &Entry| {
                    keys.find(&entry.key).is_some_and(|at| theirs[at].value.same(&entry.value))
                };
                ours.len() == theirs.len() && ours.iter().all(matched)
            }
            _ if self.text().is_some() && self.text() == other.text() => true,
            _ => match (self.scalar(), other.scalar()) {
                (Some(Scalar::Int(whole)), Some(Scalar::Float(float)))
                | (Some(Scalar::Float(float)), Some(Scalar::Int(whole))) => whole as f64 == float,
                (ours, theirs) => ours.is_some() && ours == theirs,
            },
        }
    }

    /// The datum as the key of a map: text as it is, and anything else as it prints.
    pub(super) fn to_key(&self) -> SmolStr {
        self.text().cloned().unwrap_or_else(|| self.to_string().into())
    }

    /// Says that this is not what was `wanted`.
    pub(super) fn mismatch(&self, wanted: impl fmt::Display) -> String {
        let found = match &self.shape {
            Content::Null => "nothing".into(),
            Content::List(_) => "a list".into(),
            Content::Map(_) => "a map".into(),
            Content::Text(text) => format!("the text \"{}\"", excerpt(text)),
            _ => format!("`{}`", excerpt(&self.to_key())),
        };
        format!("wrong type: expected {wanted}, found {found}")
    }
}

/// Prints on one line, as YAML would read it back.
impl fmt::Display for Datum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let quoted = |text: &str| serde_json::to_string(text).map_err(|_| fmt::Error);
        let (open, close) = match &self.shape {
            Content::Null | Content::Probe | Content::Filler => return f.write_str("null"),
            Content::Bool(flag) => return write!(f, "{flag}"),
            Content::Int(number) => return write!(f, "{number}"),
            Content::Float(number) if number.is_nan() => return f.write_str(".nan"),
            Content::Float(f64::INFINITY) => return f.write_str(".inf"),
            Content::Float(f64::NEG_INFINITY) => return f.write_str("-.inf"),
            Content::Float(number) => return write!(f, "{number:?}"),
            Content::Plain(word) if Scalar::of_word(word) != Scalar::Text(word) => {
                return f.write_str(word);
            }
            Content::Text(text) | Content::Plain(text) => return f.write_str(&quoted(text)?),
            Content::List(_) => ('[', ']'),
            Content::Map(_) => ('{', '}'),
        };
        f.write_char(open)?;
        for (index, (step, member)) in self.members().enumerate() {
            f.write_str(if index > 0 { ", " } else { "" })?;
            if let Step::Key(key) = step {
                write!(f, "{}: ", quoted(key)?)?;
            }
            member.fmt(f)?;
        }
        f.write_char(close)
    }
}

/// Finds the keys of a map: by looking through a short one, and by hashing in a long one.
pub(super) struct Keys<'a> {
    entries: &'a [Entry],
    hashed: Option<HashMap<&'a str, usize>>,
}

impl<'a> Keys<'a> {
    pub(super) fn of(entries: &'a [Entry]) -> Self {
        const SHORT: usize = 32;
        let hash = || entries.iter().enumerate().rev().map(|(at, entry)| (&*entry.key, at));
        Self { entries, hashed: (entries.len() > SHORT).then(|| hash().collect()) }
    }

    /// The position of the first entry with this key.
    pub(super) fn find(&self, key: &str) -> Option<usize> {
        match &self.hashed {
            Some(hashed) => hashed.get(key).copied(),
            None => self.entries.iter().position(|entry| *entry.key == *key),
        }
    }
}

/// The way from a datum down to one inside it.
pub(super) struct Trail<'a>(pub(super) Vec<(Step<'a>, &'a Datum)>);

impl<'a> Trail<'a> {
    /// Empty if the place is the root's, or not there.
    pub(super) fn to(at: Place, root: &'a Datum) -> Self {
        let mut trail = Self(Vec::new());
        trail.search(at, root);
        trail
    }

    fn search(&mut self, at: Place, datum: &'a Datum) -> bool {
        datum.at == at
            || datum.members().any(|(step, member)| {
                self.0.push((step, member));
                self.search(at, member) || self.0.pop().is_none()
            })
    }
}

/// Prints like `.drops[2].chance`.
impl fmt::Display for Trail<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|(step, _)| match step {
            Step::Index(index) => write!(f, "[{index}]"),
            Step::Key(key) => write!(f, ".{}", excerpt(key)),
        })
    }
}

/// A mistake in one component's data.
pub(super) struct Problem {
    pub(super) at: Place,
    /// The way to it from the component, like `.drops[2].chance`.
    pub(super) path: String,
    pub(super) text: String,
}
