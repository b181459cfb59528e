//! What a datum means to the type that asks for it.

use alloc::format;
use alloc::string::String;

use serde::de::{Expected, Visitor};
use smol_str::SmolStr;

use super::datum::{Content, Datum, Entry};
use super::fault::{Cause, Fault};
use super::notes::{Notes, Request};
use super::scalar::Scalar;

/// The deserializer of one datum or key.
#[derive(Clone, Copy)]
pub(crate) struct Reader<'a> {
    /// `None` for a key that a person wrote, which is parsed if the type wants anything but text.
    pub(super) datum: Option<&'a Datum>,
    /// The text, if this is a key.
    pub(super) key: Option<&'a SmolStr>,
    /// How many of the datum's `Some`s have been handed out.
    pub(super) opened: u16,
    pub(super) notes: &'a Notes,
}

pub(super) static NULL: Datum = Datum::made_up(Content::Null);
pub(super) static FILLER: Datum = Datum::made_up(Content::Filler);
pub(super) static PROBE: Datum = Datum::made_up(Content::Probe);

/// A struct's worth of fillers.
pub(super) fn fillers(fields: &[&str]) -> Datum {
    let filler = |&field: &&str| Entry::new(field, FILLER.clone());
    Datum::made_up(Content::Map(fields.iter().map(filler).collect()))
}

/// A whole number in the narrowest form that every visitor takes.
pub(super) enum Number {
    Unsigned(u64),
    Signed(i64),
    Wide(i128),
    Widest(u128),
}

impl Number {
    pub(super) fn whole(number: i128) -> Self {
        let signed = || i64::try_from(number).map_or(Self::Wide(number), Self::Signed);
        u64::try_from(number).map_or_else(|_| signed(), Self::Unsigned)
    }

    pub(super) fn visit<'de, V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self {
            Self::Unsigned(number) => visitor.visit_u64(number),
            Self::Signed(number) => visitor.visit_i64(number),
            Self::Wide(number) => visitor.visit_i128(number),
            Self::Widest(number) => visitor.visit_u128(number),
        }
    }
}

impl<'a> Reader<'a> {
    pub(crate) fn new(datum: &'a Datum, notes: &'a Notes) -> Self {
        Self { datum: Some(datum), key: None, opened: 0, notes }
    }

    /// For the value of an entry, which may be the one to probe.
    pub(super) fn of_value(value: &'a Datum, notes: &'a Notes) -> Self {
        Self::new(if notes.probed == Some(value.at) { &PROBE } else { value }, notes)
    }

    pub(super) fn of_key(entry: &'a Entry, room: &'a mut Option<Entry>, notes: &'a Notes) -> Self {
        let entry = entry.with_exact_key(notes.dialect).map_or(entry, |it| room.insert(it));
        Self { datum: entry.typed_key.as_deref(), ..Self::of_name(&entry.key, notes) }
    }

    pub(super) fn of_name(name: &'a SmolStr, notes: &'a Notes) -> Self {
        Self { datum: None, key: Some(name), opened: 0, notes }
    }

    pub(super) fn is_filler(self) -> bool {
        matches!(self.datum, Some(Datum { shape: Content::Filler, .. }))
    }

    /// What is inside the subject, unless it is `None`.
    pub(super) fn inside_option(self) -> Option<Self> {
        let Some(datum) = self.datum else {
            return self.key.is_none_or(|key| *key != "null").then_some(self);
        };
        match datum.shape {
            _ if self.opened < datum.somes => Some(Self { opened: self.opened + 1, ..self }),
            Content::Null | Content::Filler => None,
            _ => Some(datum.inside_some().map_or(self, |inner| Self::new(inner, self.notes))),
        }
    }

    /// The key, noting that it is about to be read as something other than text.
    fn parsing(self) -> &'a SmolStr {
        self.notes.key_parses.update(|parses| parses + 1);
        self.key.expect("what has no datum is a key")
    }

    /// The subject, for a type that wants no text.
    pub(super) fn parsed<'b>(self, room: &'b mut Option<Datum>) -> &'b Datum
    where
        'a: 'b,
    {
        self.datum.unwrap_or_else(|| {
            let key = self.parsing();
            let text = || Datum::made_up(Content::Text(key.clone()));
            room.insert((self.notes.dialect.parse_key)(key).unwrap_or_else(text))
        })
    }

    #[cold]
    pub(super) fn refuse(self, request: Request, expected: &dyn Expected) -> Fault {
        self.notes.request.set(request);
        Fault::mismatch(self.parsed(&mut None), expected)
    }

    pub(super) fn text(self) -> Option<&'a str> {
        let text = self.key.or_else(|| self.datum?.text()).map(|text| &**text);
        text.or_else(|| self.is_filler().then_some(" "))
    }

    pub(super) fn flag(self, expected: &dyn Expected) -> Result<bool, Fault> {
        let filler = self.is_filler().then_some(false);
        let flag = self.parsed(&mut None).flag().or(filler);
        flag.ok_or_else(|| self.refuse(Request::Other, expected))
    }

    /// The subject as a number, if it is one or is an unquoted `1_000`.
    pub(super) fn number(self) -> Option<Scalar<'static>> {
        let word = match self.datum.map(|datum| &datum.shape) {
            None => self.parsing(),
            Some(Content::Plain(word)) => word,
            Some(&Content::Int(number)) => return Some(Scalar::Int(number.into())),
            Some(&Content::Float(number)) => return Some(Scalar::Float(number)),
            Some(Content::Filler) => return Some(Scalar::Int(1)),
            Some(Content::Text(text)) if self.notes.dialect.is_json => return Scalar::quoted(text),
            Some(_) => return None,
        };
        let bare = || word.chars().filter(|&letter| letter != '_').collect::<String>();
        Scalar::number(word).or_else(|| Scalar::number(&bare()).filter(|_| !word.starts_with('_')))
    }

    pub(super) fn whole(self, expected: &dyn Expected) -> Result<Number, Fault> {
        /// Above this, a float stands for more than one integer.
        const EXACT: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;
        match self.number() {
            Some(Scalar::Int(number)) => Ok(Number::whole(number)),
            Some(Scalar::Float(number)) if number.fract() == 0.0 && number.abs() < EXACT => {
                Ok(Number::whole(number as i128))
            }
            _ => match self.text().and_then(|digits| digits.parse().ok()) {
                Some(number) if number > i128::MAX as u128 => Ok(Number::Widest(number)),
                _ => Err(self.refuse(Request::Other, expected)),
            },
        }
    }

    pub(super) fn float(self, expected: &dyn Expected) -> Result<f64, Fault> {
        match self.number() {
            Some(Scalar::Int(number)) => Ok(number as f64),
            Some(Scalar::Float(number)) => Ok(number),
            _ => Err(self.refuse(Request::Other, expected)),
        }
    }

    pub(super) fn narrow_float(self, expected: &dyn Expected) -> Result<f32, Fault> {
        let wide = self.float(expected)?;
        if wide.is_finite() && (wide as f32).is_infinite() {
            return Err(Fault::new(Cause::Mismatch, format!("{wide:e} is too large for an f32")));
        }
        Ok(wide as f32)
    }
}
