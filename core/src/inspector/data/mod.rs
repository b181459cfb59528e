//! A value's data as the inspector names its parts, shows them and takes new ones.

mod json;
mod merge;
mod sample;
mod view;

use std::format;
use std::prelude::rust_2024::*;
use std::sync::Arc;

use serde::de::Error;

pub(super) use self::json::{DIALECT, from_json, to_json};
pub(super) use self::merge::merge;
pub(super) use self::sample::sample;
pub(super) use self::view::serialize_view;
use crate::data::{Content, Datum, Entry, Fault, Kind, Limits, Place, Scalar};

/// They keep a `poll` short. Everything that walks a tree recurses, so they also bound the stack.
pub(super) const LIMITS: Limits = Limits { values: 5_000, text_bytes: 64 << 10, depth: 48 };
/// The `file` of a datum that holds what the user wrote, or was changed to what the user typed.
const TOUCHED: u32 = Place::CALLER - 1;

/// The part that these labels lead to, which is marked as the user's, with all that holds it.
/// Options take no label, and a variant takes its name.
///
/// Maps go by key and enums by variant, so an edit that the game has overtaken is refused rather
/// than written somewhere else.
pub(super) fn part_mut<'a>(root: &'a mut Datum, path: &[String]) -> Result<&'a mut Datum, Fault> {
    root.at.file = TOUCHED;
    let [label, rest @ ..] = path else { return Ok(root) };
    let child = match &mut root.shape {
        Content::List(items) => {
            label.parse::<usize>().ok().and_then(|index| Arc::make_mut(items).get_mut(index))
        }
        Content::Map(entries) => {
            let mut matches = Arc::make_mut(entries).iter_mut().filter(|it| label_of(it) == *label);
            matches.next().filter(|_| matches.next().is_none()).map(|entry| &mut entry.value)
        }
        _ => None,
    };
    let gone =
        || Fault::custom(format_args!("the value has changed: it has no single `{label}` now"));
    part_mut(child.ok_or_else(gone)?, rest)
}

/// Sets a number, a bool or a text to what the user typed.
pub(super) fn set_text(part: &mut Datum, text: &str) -> Result<(), Fault> {
    let not = |what| mismatch(text, what);
    part.shape = match (part.kind, &part.shape) {
        (Kind::F32, _) => Content::Float(parse_float::<f32>(text)?),
        (Kind::F64, _) => Content::Float(parse_float::<f64>(text)?),
        (Kind::Char, _) if text.chars().count() != 1 => return Err(not("a single character")),
        (Kind::Char | Kind::Other, Content::Text(_)) => Content::Text(text.into()),
        (_, Content::Bool(_)) => Content::Bool(text.parse().map_err(|_| not("`true` or `false`"))?),
        // The type that it is read into checks the range.
        (_, Content::Int(_) | Content::Plain(_)) => {
            let signed = text.trim().parse::<i128>().map(Content::integer);
            let whole = signed.or_else(|_| text.trim().parse::<u128>().map(Content::integer));
            whole.map_err(|_| not("a whole number in range"))?
        }
        _ => return Err(Fault::custom("the field is not a number, bool or text now")),
    };
    Ok(())
}

fn mismatch(text: &str, what: &str) -> Fault {
    match text.trim() {
        "" => Fault::custom(format_args!("the entry is blank, and must be {what}")),
        _ => Fault::custom(format_args!("`{text}` is not {what}")),
    }
}

/// Takes `NaN` and `inf`, but not digits that only round to infinity.
fn parse_float<F: std::str::FromStr + Into<f64>>(text: &str) -> Result<f64, Fault> {
    let number = text.trim().parse::<F>().map(F::into);
    let number = number.map_err(|_| mismatch(text, "a number"))?;
    if number.is_infinite() && text.contains(|c: char| c.is_ascii_digit()) {
        let name = std::any::type_name::<F>();
        return Err(Fault::custom(format_args!("`{text}` is too large for an {name}")));
    }
    Ok(number)
}

/// What a number, a bool, a text or a variant without data is shown as.
fn text_of(datum: &Datum) -> Option<String> {
    Some(match (datum.kind, &datum.shape, datum.scalar()?) {
        (Kind::F32, _, Scalar::Float(number)) => format!("{:?}", number as f32),
        (Kind::F64, _, Scalar::Float(number)) => format!("{number:?}"),
        (_, Content::Null, _) => return None,
        _ => datum.to_key().into(),
    })
}

/// What an entry's key is shown as.
fn label_of(entry: &Entry) -> String {
    let typed = |key: &Datum| text_of(key).unwrap_or_else(|| to_json(key, false));
    entry.typed_key.as_deref().map_or_else(|| entry.key.to_string(), typed)
}
