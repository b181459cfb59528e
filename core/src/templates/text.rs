//! `Value` from data, and as text.

use alloc::string::{String, ToString};
use core::fmt;
use core::str::FromStr;

use serde::{Deserialize, Serialize};

use super::errors::{DataError, DataErrors};
use super::escapes::{escaped, unescaped, with_exact_keys};
use super::syntax::parse_value;
use crate::data::{Codec, Datum, Notes, Place, Reader, Value, Writer};

pub(super) fn mistake(field: &str, text: impl fmt::Display) -> DataErrors {
    DataError::new("", field, &text.to_string()).into()
}

pub(super) fn to_value(data: &Datum, field: &str) -> Result<Value, DataErrors> {
    Value::deserialize(Reader::new(data, &Notes::default())).map_err(|fault| mistake(field, fault))
}

/// A component's data as a layer that gives it back exactly. `respell` has the last word on it.
pub(super) fn to_layer(
    written: &Datum,
    codec: Option<Codec>,
    name: &str,
    respell: impl FnOnce(Datum) -> Datum,
) -> Result<Value, DataErrors> {
    // Keys are plain text if that does, which only the type can tell.
    let restores = |data: &Datum| {
        let given = to_datum(&to_value(&escaped(data), name).ok()?, name).ok()?;
        let value = codec?.read(&unescaped(&given), written, &mut Default::default()).value?;
        codec?.write_last(value).ok().filter(|again| again.equals(written))
    };
    let exact = with_exact_keys(written).map_err(|text| mistake(name, text))?;
    let exact = exact.filter(|(exact, has_twins)| {
        *has_twins || restores(written).is_none() && restores(exact).is_some()
    });
    to_value(&respell(escaped(exact.as_ref().map_or(written, |it| &it.0))), name)
}

pub(super) fn to_datum(value: &Value, field: &str) -> Result<Datum, DataErrors> {
    value.serialize(&Writer::new(Place::CALLER)).map_err(|fault| mistake(field, fault))
}

/// Reads YAML, and so JSON too: `"{ max: 40 }".parse()`.
impl FromStr for Value {
    type Err = DataErrors;

    fn from_str(text: &str) -> Result<Self, DataErrors> {
        to_value(&parse_value(text).map_err(|text: String| mistake("", text))?, "")
    }
}

/// Prints on one line, in a form that [`FromStr`] reads back.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.at_any_depth().serialize(&Writer::new(Place::CALLER)).map_err(|_| fmt::Error)?.fmt(f)
    }
}
