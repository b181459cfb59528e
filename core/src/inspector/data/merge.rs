//! Carrying what the user changed in a text over to data that the game has changed since.

use std::prelude::rust_2024::*;

use serde::de::Error;

use super::to_json;
use crate::data::{Content, Datum, Entry, Fault, Keys, Kind};

/// `now`, with the changes that lead from `opened` to `typed`. Where both sides have set one
/// value, the user's counts.
///
/// Fails if the user changed the inside of something that the game has taken away or reshaped.
pub(in crate::inspector) fn merge(
    opened: &Datum,
    typed: &Datum,
    now: &Datum,
) -> Result<Datum, Fault> {
    if is_same(opened, typed) {
        return Ok(now.clone());
    }
    let shape = match (&opened.shape, &typed.shape, &now.shape) {
        (Content::Map(_), Content::Map(_), _) if is_other_variant(opened, typed, now) => {
            return Ok(typed.clone());
        }
        (Content::Map(opened), Content::Map(typed), Content::Map(now)) => {
            Content::Map(merge_maps(opened, typed, now)?.into())
        }
        (Content::List(opened), Content::List(typed), Content::List(now)) => {
            Content::List(merge_lists(opened, typed, now)?.into())
        }
        (Content::Map(_), Content::Map(_), _) | (Content::List(_), Content::List(_), _)
            if !is_same(opened, now) =>
        {
            return Err(overtaken("it has another shape now"));
        }
        _ => return Ok(typed.clone()),
    };
    Ok(Datum { at: typed.at, shape, ..now.clone() })
}

/// By their JSON, to which a NaN is like itself and `-0.0` is unlike `0.0`.
fn is_same(one: &Datum, other: &Datum) -> bool {
    to_json(one, false) == to_json(other, false)
}

fn is_other_variant(opened: &Datum, typed: &Datum, now: &Datum) -> bool {
    let is_renamed = matches!((opened.entries(), typed.entries()), ([a], [b]) if a.key != b.key);
    is_renamed && matches!(now.kind, Kind::Variant | Kind::None)
}

fn merge_maps(opened: &[Entry], typed: &[Entry], now: &[Entry]) -> Result<Vec<Entry>, Fault> {
    let [in_opened, in_typed, in_now] = [opened, typed, now].map(Keys::of);
    let mut merged = Vec::new();
    for entry in typed {
        match (in_opened.get(&entry.key), in_now.find(&entry.key).map(|at| &now[at])) {
            (None, _) => merged.push(entry.clone()),
            (Some(before), Some(latest)) => {
                let value = merge(before, &entry.value, &latest.value)?;
                merged.push(Entry { value, ..latest.clone() });
            }
            (Some(before), None) if is_same(before, &entry.value) => {}
            (Some(_), None) => {
                return Err(overtaken(format_args!("it has no `{}` now", entry.key)));
            }
        }
    }
    let is_new = |it: &&Entry| in_opened.find(&it.key).or(in_typed.find(&it.key)).is_none();
    merged.extend(now.iter().filter(is_new).cloned());
    Ok(merged)
}

/// Items go by position, so once the game has changed the length, the user can only append.
fn merge_lists(opened: &[Datum], typed: &[Datum], now: &[Datum]) -> Result<Vec<Datum>, Fault> {
    let is_kept = |(one, other): &(&Datum, &Datum)| is_same(one, other);
    let head = opened.iter().zip(typed).take_while(is_kept).count();
    if head == opened.len() {
        return Ok([now, &typed[head..]].concat());
    }
    if now.len() != opened.len() {
        return Err(overtaken("the list has another length now"));
    }
    if typed.len() == opened.len() {
        return (0..now.len()).map(|at| merge(&opened[at], &typed[at], &now[at])).collect();
    }
    let tail = opened[head..].iter().rev().zip(typed[head..].iter().rev());
    let tail = tail.take_while(is_kept).count();
    Ok([&now[..head], &typed[head..typed.len() - tail], &now[now.len() - tail..]].concat())
}

fn overtaken(how: impl std::fmt::Display) -> Fault {
    Fault::custom(format_args!(
        "the game has changed what you edited: {how}. Pause it, and open the editor again"
    ))
}
