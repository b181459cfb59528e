//! A tree as the page draws it. Every number is text, so JavaScript never rounds one.

use std::prelude::rust_2024::*;

use serde::{Serialize, Serializer};

use super::Data;

/// `Field` in `page/protocol.d.ts`.
#[derive(Serialize)]
struct Field {
    kind: &'static str,
    /// Whether it is inside a `Some`.
    optional: bool,
    text: String,
    parts: Vec<(String, Field)>,
}

pub(in crate::inspector) fn serialize_view<S: Serializer>(
    data: &Data,
    out: S,
) -> Result<S::Ok, S::Error> {
    Field::of(data).serialize(out)
}

impl Field {
    fn of(data: &Data) -> Self {
        let leaf = |kind| Self {
            kind,
            optional: false,
            text: data.text().unwrap_or_default(),
            parts: Vec::new(),
        };
        match data {
            Data::Unit | Data::AskVariants => leaf("unit"),
            Data::Bool(_) => leaf("bool"),
            Data::Signed(_, name) | Data::Unsigned(_, name) => leaf(name),
            Data::F32(_) => leaf("f32"),
            Data::F64(_) => leaf("f64"),
            Data::Char(_) => leaf("char"),
            Data::Text(_) => leaf("text"),
            Data::Optional(None) => leaf("none"),
            Data::Optional(Some(inner)) => Self { optional: true, ..Self::of(inner) },
            Data::List(items) => leaf("list").with(items.iter().enumerate()),
            Data::Struct(fields) => leaf("struct").with(fields.iter().map(|(a, b)| (a, b))),
            Data::Map(entries) => {
                // A hash map has another order after each edit. Numbers sort as numbers.
                let mut entries: Vec<_> =
                    entries.iter().map(|(key, value)| (key.label(), value)).collect();
                entries.sort_by_cached_key(|(key, _)| (key.parse::<i128>().ok(), key.clone()));
                leaf("map").with(entries)
            }
            Data::Variant(name, payload) => Self { text: (*name).into(), ..leaf("variant") }
                .with(payload.as_deref().map(|payload| (name, payload))),
        }
    }

    fn with<'a>(self, parts: impl IntoIterator<Item = (impl ToString, &'a Data)>) -> Self {
        let parts = parts.into_iter().map(|(label, data)| (label.to_string(), Self::of(data)));
        Self { parts: parts.collect(), ..self }
    }
}
