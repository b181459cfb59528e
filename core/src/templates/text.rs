//! `Value` from data, and as text.

use alloc::string::{String, ToString};
use core::fmt;
use core::str::FromStr;

use serde::{Deserialize, Serialize};

use super::errors::{DataError, DataErrors};
use super::syntax::parse_value;
use crate::data::{Datum, Notes, Place, Reader, Value, Writer};

pub(super) fn mistake(field: &str, text: impl fmt::Display) -> DataErrors {
    DataError::new("", field, &text.to_string()).into()
}

pub(super) fn to_value(data: &Datum, field: &str) -> Result<Value, DataErrors> {
    Value::deserialize(Reader::new(data, &Notes::default())).map_err(|fault| mistake(field, fault))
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
