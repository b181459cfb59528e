//! From a tree to a value.
//!
//! Parts of the tree may come from JSON, so it also takes JSON's spellings: a number in quotes, a
//! map as a list of pairs, `null` for `None`, and a variant as its name or as a map of one entry.

use std::format;
use std::prelude::rust_2024::*;

use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{
    self, DeserializeSeed, Deserializer, EnumAccess, IntoDeserializer, VariantAccess, Visitor,
};

use super::{Data, Fault, parse_float};

impl IntoDeserializer<'_, Fault> for Data {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

macro_rules! integers {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
            match self {
                Self::Text(text) => Self::parse_integer(&text)?.deserialize_any(visitor),
                other => other.deserialize_any(visitor),
            }
        }
    )*};
}

impl<'de> Deserializer<'de> for Data {
    type Error = Fault;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        let entries = match self {
            Self::Unit => return visitor.visit_unit(),
            Self::Bool(value) => return visitor.visit_bool(value),
            // Few visitors take 128 bits.
            Self::Signed(value, _) => {
                return match i64::try_from(value) {
                    Ok(value) => visitor.visit_i64(value),
                    Err(_) => visitor.visit_i128(value),
                };
            }
            Self::Unsigned(value, _) => {
                return match u64::try_from(value) {
                    Ok(value) => visitor.visit_u64(value),
                    Err(_) => visitor.visit_u128(value),
                };
            }
            Self::F32(value) => return visitor.visit_f32(value),
            Self::F64(value) => return visitor.visit_f64(value),
            Self::Char(value) => return visitor.visit_char(value),
            Self::Text(value) => return visitor.visit_string(value),
            Self::Optional(None) => return visitor.visit_none(),
            Self::Optional(Some(inner)) => return visitor.visit_some(*inner),
            Self::List(items) => {
                return SeqDeserializer::new(items.into_iter()).deserialize_any(visitor);
            }
            Self::Variant(name, None) => return visitor.visit_str(name),
            Self::AskVariants => return Err(Fault::Variants(&[])),
            Self::Map(entries) => entries,
            Self::Struct(fields) => keyed_by_text(fields),
            Self::Variant(name, Some(payload)) => keyed_by_text(Vec::from([(name, *payload)])),
        };
        MapDeserializer::new(entries.into_iter()).deserialize_any(visitor)
    }

    integers! {
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_i128
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_u128
    }

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self {
            Self::Text(text) => visitor.visit_f32(parse_float(&text)?),
            // By way of its digits, so that one out of range is refused.
            Self::F64(value) => visitor.visit_f32(parse_float(&format!("{value:?}"))?),
            other => other.deserialize_any(visitor),
        }
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self {
            Self::Text(text) => visitor.visit_f64(parse_float(&text)?),
            other => other.deserialize_any(visitor),
        }
    }

    fn deserialize_bytes<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.deserialize_byte_buf(visitor)
    }

    fn deserialize_byte_buf<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self {
            Self::List(_) => visitor.visit_byte_buf(de::Deserialize::deserialize(self)?),
            other => other.deserialize_any(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self {
            Self::Unit => visitor.visit_none(),
            Self::Optional(_) => self.deserialize_any(visitor),
            other => visitor.visit_some(other),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, Fault> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self {
            Self::List(pairs) => Self::Map(as_entries(pairs)?).deserialize_any(visitor),
            other => other.deserialize_any(visitor),
        }
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        // A struct that came as a map was typed by the user, and serde would skip a misspelt field.
        if let Self::Map(entries) = &self {
            let mut names = entries.iter().map(|(key, _)| key.label());
            if let Some(name) = names.find(|name| !fields.contains(&name.as_str())) {
                return Err(de::Error::unknown_field(&name, fields));
            }
        }
        self.deserialize_any(visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        let (name, payload) = match self {
            Self::AskVariants => return Err(Fault::Variants(variants)),
            Self::Variant(name, payload) => (name.into(), payload.map(|payload| *payload)),
            Self::Text(name) => (name, None),
            Self::Map(mut entries) if entries.len() == 1 => {
                let (name, payload) = entries.remove(0);
                (name.label(), Some(payload))
            }
            other => return other.deserialize_any(visitor),
        };
        visitor.visit_enum(Chosen { name, payload })
    }

    serde::forward_to_deserialize_any! {
        bool char str string unit unit_struct seq tuple tuple_struct identifier ignored_any
    }
}

fn keyed_by_text(fields: Vec<(&str, Data)>) -> Vec<(Data, Data)> {
    fields.into_iter().map(|(name, value)| (Data::Text(name.into()), value)).collect()
}

fn as_entries(pairs: Vec<Data>) -> Result<Vec<(Data, Data)>, Fault> {
    let entry = |pair| match pair {
        Data::List(pair) => <[Data; 2]>::try_from(pair).ok().map(Into::into),
        _ => None,
    };
    let entries: Option<_> = pairs.into_iter().map(entry).collect();
    entries.ok_or_else(|| Fault::Message("expected a map, or a list of [key, value] pairs".into()))
}

/// One variant of an enum.
struct Chosen {
    name: String,
    payload: Option<Data>,
}

impl Chosen {
    fn payload(self) -> Result<Data, Fault> {
        let name = self.name;
        self.payload
            .ok_or_else(|| Fault::Message(format!("`{name}` holds data: write {{\"{name}\": …}}")))
    }
}

impl<'de> EnumAccess<'de> for Chosen {
    type Error = Fault;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self), Fault> {
        Ok((seed.deserialize(Data::Text(self.name.clone()))?, self))
    }
}

impl<'de> VariantAccess<'de> for Chosen {
    type Error = Fault;

    fn unit_variant(self) -> Result<(), Fault> {
        de::Deserialize::deserialize(self.payload.unwrap_or(Data::Unit))
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Fault> {
        seed.deserialize(self.payload()?)
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Fault> {
        self.payload()?.deserialize_any(visitor)
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        self.payload()?.deserialize_struct("", fields, visitor)
    }
}
