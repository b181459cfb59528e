//! Any serde value as a tree that loses nothing, so that one field of it can be changed.
//!
//! JSON's own tree won't do: it has no NaN, no 128-bit numbers, and only text for keys.

mod capture;
mod clipped;
mod json;
mod restore;
mod view;

use std::prelude::rust_2024::*;
use std::{fmt, format};

pub(super) use self::capture::Capture;
pub(super) use self::clipped::Clipped;
pub(super) use self::view::serialize_view;

/// A value in serde's data model. Newtypes are left out, and bytes are a list.
pub(super) enum Data {
    Unit,
    Bool(bool),
    /// With the name of the Rust type.
    Signed(i128, &'static str),
    Unsigned(u128, &'static str),
    F32(f32),
    F64(f64),
    Char(char),
    Text(String),
    Optional(Option<Box<Data>>),
    List(Vec<Data>),
    Map(Vec<(Data, Data)>),
    Struct(Vec<(&'static str, Data)>),
    Variant(&'static str, Option<Box<Data>>),
    /// Stands where an enum is expected, and fails with [`Fault::Variants`].
    AskVariants,
}

/// Why a value can't be read or changed.
#[derive(Debug)]
pub(super) enum Fault {
    Message(String),
    /// The answer to [`Data::AskVariants`]: serde tells them only to a deserializer.
    Variants(&'static [&'static str]),
}

impl Data {
    /// The part that these labels lead to. Options take no label, and a variant takes its name.
    ///
    /// Maps go by key and enums by variant, so an edit that the game has overtaken is refused
    /// rather than written somewhere else.
    pub(super) fn part_mut(&mut self, path: &[String]) -> Result<&mut Self, Fault> {
        path.iter().try_fold(self, |data, label| {
            data.child_mut(label).ok_or_else(|| {
                Fault::Message(format!("the value has changed: it has no single `{label}` now"))
            })
        })
    }

    fn child_mut(&mut self, label: &str) -> Option<&mut Self> {
        match self {
            Self::Optional(inner) => inner.as_mut()?.child_mut(label),
            Self::List(items) => items.get_mut(label.parse::<usize>().ok()?),
            Self::Map(entries) => {
                let mut matches = entries.iter_mut().filter(|(key, _)| key.label() == label);
                let (_, value) = matches.next()?;
                matches.next().is_none().then_some(value)
            }
            Self::Struct(fields) => {
                fields.iter_mut().find(|(name, _)| *name == label).map(|(_, value)| value)
            }
            Self::Variant(name, payload) if *name == label => payload.as_deref_mut(),
            _ => None,
        }
    }

    /// Sets a number, a bool or a text to what the user typed.
    pub(super) fn set_text(&mut self, text: &str) -> Result<(), Fault> {
        let not = |what| Fault::Message(format!("`{text}` is not {what}"));
        *self = match self {
            Self::Optional(Some(inner)) => return inner.set_text(text),
            Self::Bool(_) => Self::Bool(text.parse().map_err(|_| not("`true` or `false`"))?),
            Self::Signed(..) | Self::Unsigned(..) => Self::parse_integer(text)?,
            Self::F32(_) => Self::F32(parse_float(text)?),
            Self::F64(_) => Self::F64(parse_float(text)?),
            Self::Char(_) => Self::Char(text.parse().map_err(|_| not("a single character"))?),
            Self::Text(_) => Self::Text(text.into()),
            _ => return Err(Fault::Message("the field is not a number, bool or text now".into())),
        };
        Ok(())
    }

    /// The type that it is read into checks the range.
    fn parse_integer(text: &str) -> Result<Self, Fault> {
        let digits = text.trim();
        digits
            .parse()
            .map(|number| Self::Unsigned(number, "u128"))
            .or_else(|_| digits.parse().map(|number| Self::Signed(number, "i128")))
            .map_err(|_| Fault::Message(format!("`{text}` is not a whole number in range")))
    }

    /// What a number, a bool, a text or a variant is shown as.
    fn text(&self) -> Option<String> {
        Some(match self {
            Self::Bool(value) => value.to_string(),
            Self::Signed(value, _) => value.to_string(),
            Self::Unsigned(value, _) => value.to_string(),
            Self::F32(value) => format!("{value:?}"),
            Self::F64(value) => format!("{value:?}"),
            Self::Char(value) => value.to_string(),
            Self::Text(value) => value.clone(),
            Self::Variant(name, None) => (*name).into(),
            _ => return None,
        })
    }

    /// What a map's key is shown as.
    fn label(&self) -> String {
        self.text().unwrap_or_else(|| self.to_json(false))
    }
}

/// Takes `NaN` and `inf`, but not digits that only round to infinity.
fn parse_float<F: std::str::FromStr + Into<f64> + Copy>(text: &str) -> Result<F, Fault> {
    let number: F =
        text.trim().parse().map_err(|_| Fault::Message(format!("`{text}` is not a number")))?;
    if number.into().is_infinite() && text.contains(|c: char| c.is_ascii_digit()) {
        let name = std::any::type_name::<F>();
        return Err(Fault::Message(format!("`{text}` is too large for an {name}")));
    }
    Ok(number)
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Message(text) => f.write_str(text),
            Self::Variants(names) => write!(f, "expected one of {names:?}"),
        }
    }
}

impl std::error::Error for Fault {}

impl serde::ser::Error for Fault {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::Message(message.to_string())
    }
}

impl serde::de::Error for Fault {
    fn custom<T: fmt::Display>(message: T) -> Self {
        serde::ser::Error::custom(message)
    }
}
