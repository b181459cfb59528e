//! A tree as the JSON text that the user edits to change its shape.
//!
//! What JSON has no spelling for is written in a way that `restore` takes back.

use std::prelude::rust_2024::*;
use std::{fmt, format};

use serde::de::{self, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Data, Fault};

impl Data {
    pub(in crate::inspector) fn to_json(&self, pretty: bool) -> String {
        let write = if pretty { serde_json::to_string_pretty } else { serde_json::to_string };
        write(self).expect("only text is written as a key")
    }

    pub(in crate::inspector) fn from_json(text: &str) -> Result<Self, Fault> {
        serde_json::from_str(text)
            .map_err(|error| Fault::Message(format!("this is not JSON: {error}")))
    }
}

impl Serialize for Data {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Unit | Self::Optional(None) | Self::AskVariants => out.serialize_unit(),
            Self::Bool(value) => out.serialize_bool(*value),
            Self::Signed(value, _) if i64::try_from(*value).is_ok() => value.serialize(out),
            Self::Unsigned(value, _) if u64::try_from(*value).is_ok() => value.serialize(out),
            Self::F32(value) if value.is_finite() => value.serialize(out),
            Self::F64(value) if value.is_finite() => value.serialize(out),
            Self::Optional(Some(inner)) => inner.serialize(out),
            Self::List(items) => out.collect_seq(items),
            Self::Map(entries) if entries.iter().all(|(key, _)| matches!(key, Self::Text(_))) => {
                out.collect_map(entries.iter().map(|(key, value)| (key, value)))
            }
            Self::Map(entries) => out.collect_seq(entries),
            Self::Struct(fields) => out.collect_map(fields.iter().map(|(name, data)| (name, data))),
            Self::Variant(name, Some(payload)) => out.collect_map([(name, payload)]),
            _ => self.text().serialize(out),
        }
    }
}

impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        json.deserialize_any(AnyJson)
    }
}

/// Unlike `serde_json::Value`, it keeps the order of keys, and both of a repeated one.
struct AnyJson;

impl<'de> Visitor<'de> for AnyJson {
    type Value = Data;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any JSON value")
    }

    fn visit_unit<E: de::Error>(self) -> Result<Data, E> {
        Ok(Data::Unit)
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<Data, E> {
        Ok(Data::Bool(value))
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<Data, E> {
        Ok(Data::Signed(value.into(), "i64"))
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<Data, E> {
        Ok(Data::Unsigned(value.into(), "u64"))
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<Data, E> {
        Ok(Data::F64(value))
    }

    fn visit_str<E: de::Error>(self, value: &str) -> Result<Data, E> {
        Ok(Data::Text(value.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Data, A::Error> {
        let items = std::iter::from_fn(|| list.next_element().transpose());
        items.collect::<Result<_, _>>().map(Data::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Data, A::Error> {
        let entries = std::iter::from_fn(|| map.next_entry().transpose());
        entries.collect::<Result<_, _>>().map(Data::Map)
    }
}
