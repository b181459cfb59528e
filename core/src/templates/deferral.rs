//! Putting off the merging of layers over large data.
//!
//! If each link of a chain appended to a copy of a list, the chain would take quadratic time and
//! memory. So layers that only set and add wait until the whole is needed, and are then fused.

use alloc::vec::Vec;

use foldhash::HashMap;

use crate::data::{Content, Datum, Entry, Form};

/// A list or a map with more members than this is large.
pub(super) const LARGE: usize = 32;

fn len(datum: &Datum) -> usize {
    datum.items().len() + datum.entries().len()
}

/// The most members that merging a layer over this data copies.
pub(super) fn weight(data: &Datum) -> usize {
    len(data) + data.entries().iter().map(|entry| len(&entry.value)).sum::<usize>()
}

fn has_operators(datum: &Datum) -> bool {
    datum.entries().iter().any(|entry| entry.key.ends_with(['+', '-']))
}

/// The data with its large lists and maps emptied, over which a layer can be checked cheaply. `None`
/// if layers over it can't wait.
pub(super) fn abridge(data: &Datum, form: Form) -> Option<Datum> {
    let empty = |datum: &Datum| {
        let shape = if datum.is_map() { Content::Map([].into()) } else { Content::List([].into()) };
        if len(datum) > LARGE { Datum::new(datum.at, shape) } else { datum.clone() }
    };
    let is_odd = has_operators(data) || data.entries().iter().any(|it| has_operators(&it.value));
    let data = match (form, data.is_map()) {
        (Form::Whole | Form::Free, false) => return Some(empty(data)),
        (Form::Struct(_), true) if !is_odd => data,
        (Form::Map | Form::Free, true) if !is_odd => &empty(data),
        _ => return None,
    };
    let fields = data.entries().iter().map(|it| Entry { value: empty(&it.value), ..it.clone() });
    Some(Datum::new(data.at, Content::Map(fields.collect())))
}

/// Whether the layer only sets and adds, and by the keys of the data that it covers.
pub(super) fn can_wait(layer: &Datum, abridged: &Datum, form: Form) -> bool {
    let is_simple = |Entry { key, value, .. }: &Entry| {
        let stem = key.strip_suffix('+');
        let is_known = match form {
            Form::Struct(_) => abridged.get(stem.unwrap_or(key)).is_some(),
            _ => (stem == Some("")) != abridged.is_map(),
        };
        let can_add = value.scalar().is_none() && value.exact().is_none() && !has_operators(value);
        is_known && if stem.is_some() { can_add } else { !key.ends_with('-') }
    };
    layer.is_map() && layer.exact().is_none() && layer.entries().iter().all(is_simple)
}

/// One layer that does what these do in turn, all of which [can wait](can_wait). `None` if they add
/// both a list and a map to one field.
pub(super) fn fuse(layers: &[&Datum]) -> Option<Datum> {
    /// The last of a key's entries that set it, and those after that which add to it.
    type Changes<'a> = (Option<&'a Entry>, Vec<&'a Entry>);
    let (mut fields, mut positions) = (Vec::<Changes<'_>>::new(), HashMap::default());
    for layer in layers {
        let having = |adds| layer.entries().iter().filter(move |it| it.key.ends_with('+') == adds);
        for entry in having(false).chain(having(true)) {
            let stem = entry.key.strip_suffix('+');
            let at = *positions.entry(stem.unwrap_or(&entry.key)).or_insert(fields.len());
            fields.resize_with(fields.len().max(at + 1), Changes::default);
            match stem {
                Some(_) => fields[at].1.push(entry),
                None => fields[at] = (Some(entry), Vec::new()),
            }
        }
    }
    let mut entries = Vec::new();
    for (set, added) in fields {
        entries.extend(set.cloned());
        let Some(&last) = added.last() else { continue };
        let operands: Vec<_> = added.iter().map(|entry| &entry.value).collect();
        let value = match operands.iter().filter(|operand| operand.is_map()).count() {
            0 => {
                let items = operands.iter().flat_map(|list| list.items()).cloned();
                Datum::new(last.value.at, Content::List(items.collect()))
            }
            maps if maps == operands.len() => fuse(&operands)?,
            _ => return None,
        };
        entries.push(Entry { value, ..last.clone() });
    }
    Some(Datum::new(layers.last()?.at, Content::Map(entries.into())))
}
