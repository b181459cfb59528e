//! Data as the JSON text that the user edits to change its shape.
//!
//! What JSON has no spelling for is written in a way that [`DIALECT`] takes back.

use std::fmt;
use std::prelude::rust_2024::*;

use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::text_of;
use crate::data::{Content, Datum, Dialect, Entry, Fault, JSON_NUMBER_KEY, Kind, Scalar};

pub(in crate::inspector) const DIALECT: &Dialect =
    &Dialect { parse_key: |key| Some(from_json(key).ok()?.0), is_json: true };

pub(in crate::inspector) fn to_json(datum: &Datum, pretty: bool) -> String {
    let write = if pretty { serde_json::to_string_pretty } else { serde_json::to_string };
    write(&Json(datum.clone())).expect("only text is written as a key")
}

pub(in crate::inspector) fn from_json(text: &str) -> Result<Json, Fault> {
    serde_json::from_str(text)
        .map_err(|error| Fault::custom(format_args!("this is not JSON: {error}")))
}

/// Unlike `serde_json::Value`, it keeps the order of keys, and both of a repeated one.
pub(in crate::inspector) struct Json(Datum);

impl Serialize for Json {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let (datum, json) =
            (&self.0.spelt_out().unwrap_or(self.0.clone()), |it: &Datum| Self(it.clone()));
        match (&datum.shape, datum.scalar()) {
            (Content::List(items), _) => out.collect_seq(items.iter().map(json)),
            (Content::Map(entries), _) if entries.iter().all(|it| it.typed_key.is_none()) => {
                out.collect_map(entries.iter().map(|it| (&*it.key, json(&it.value))))
            }
            (Content::Map(entries), _) => out.collect_seq(entries.iter().map(|it| {
                let text = || Self(Datum::made_up(Content::Text(it.key.clone())));
                (it.typed_key.as_deref().map_or_else(text, json), json(&it.value))
            })),
            (Content::Bool(flag), _) => flag.serialize(out),
            (Content::Int(number), _) => number.serialize(out),
            (_, Some(Scalar::Int(number))) if u64::try_from(number).is_ok() => {
                out.serialize_u64(number as u64)
            }
            (&Content::Float(number), _) if number.is_finite() => match datum.kind {
                Kind::F32 => out.serialize_f32(number as f32),
                _ => out.serialize_f64(number),
            },
            (&Content::Float(number), _) => out.collect_str(&number),
            _ => text_of(datum).serialize(out),
        }
    }
}

impl<'de> Deserialize<'de> for Json {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        json.deserialize_any(AnyJson).map(|shape| Self(Datum::made_up(shape)))
    }
}

struct AnyJson;

impl<'de> Visitor<'de> for AnyJson {
    type Value = Content;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any JSON value")
    }

    fn visit_unit<E>(self) -> Result<Content, E> {
        Ok(Content::Null)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Content, E> {
        Ok(Content::Bool(flag))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Content, E> {
        Ok(Content::Int(number))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Content, E> {
        Ok(Content::integer(number))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Content, E> {
        Ok(Content::Float(number))
    }

    fn visit_str<E>(self, text: &str) -> Result<Content, E> {
        Ok(Content::Text(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Content, A::Error> {
        let items = std::iter::from_fn(|| list.next_element::<Json>().transpose());
        items.map(|item| Ok(item?.0)).collect::<Result<_, _>>().map(Content::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Content, A::Error> {
        let mut entries = Vec::new();
        while let Some((key, Json(value))) = map.next_entry::<String, _>()? {
            if let Some(digits) = value.text().filter(|_| key == JSON_NUMBER_KEY) {
                let number = digits.parse().ok().filter(|number: &f64| number.is_finite());
                return number
                    .map(Content::Float)
                    .ok_or_else(|| Error::custom("number out of range"));
            }
            entries.push(Entry::new(key, value));
        }
        Ok(Content::Map(entries.into()))
    }
}
