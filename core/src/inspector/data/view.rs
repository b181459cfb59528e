//! A tree as the page draws it. Every number is text, so JavaScript never rounds one.

use std::prelude::rust_2024::*;

use serde::{Serialize, Serializer};

use super::{label_of, text_of};
use crate::data::{Content, Datum, Kind};

/// `Field` in `page/protocol.d.ts`.
#[derive(Serialize)]
struct Field {
    kind: String,
    /// Whether it is inside a `Some`.
    optional: bool,
    text: String,
    parts: Vec<(String, Field)>,
}

pub(in crate::inspector) fn serialize_view<S: Serializer>(
    data: &Datum,
    out: S,
) -> Result<S::Ok, S::Error> {
    Field::of(data).serialize(out)
}

impl Field {
    fn of(data: &Datum) -> Self {
        let labelled = data.entries().iter().map(|entry| (label_of(entry), Self::of(&entry.value)));
        let items = data.items().iter().enumerate().map(|(at, it)| (at.to_string(), Self::of(it)));
        let mut parts: Vec<_> = labelled.chain(items).collect();
        let mut text = text_of(data).unwrap_or_default();
        let kind = match (data.kind, &data.shape) {
            (Kind::Other, Content::Bool(_)) => "bool".into(),
            (Kind::Other, Content::Text(_)) => "text".into(),
            (Kind::Other | Kind::Collection, Content::List(_)) => "list".into(),
            (Kind::Other, Content::Map(_)) => {
                // A hash map has another order after each edit. Numbers sort as numbers.
                parts.sort_by_cached_key(|(key, _)| (key.parse::<i128>().ok(), key.clone()));
                "map".into()
            }
            (Kind::Other, _) => "unit".into(),
            (Kind::Variant, Content::Map(entries)) => {
                text = entries[0].key.to_string();
                "variant".into()
            }
            (kind, _) => std::format!("{kind:?}").to_lowercase(),
        };
        Self { kind, optional: data.somes > 0, text, parts }
    }
}
