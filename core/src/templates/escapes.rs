//! `{ $is: x }`, which spells what a layer would take for something else.
//!
//! ```text
//! Aim: { $is: null }               the whole component, with nothing inherited
//! Grades: { S+: { $is: [98] } }    a key that ends like an operator
//! Table: { '{"$is": 1}': one }     a key that isn't text, for a type that takes text too
//! ```

use alloc::format;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use crate::data::{Content, Datum, Entry, Form, IS_KEY, Keys, Kind, Problem, excerpt};

/// The value of an entry whose key ends like an operator, if it says that it is none.
pub(super) fn literal(entry: &Entry) -> Option<&Datum> {
    entry.value.exact().filter(|_| entry.key.ends_with(['+', '-']))
}

/// The key that an entry changes, if it may be an operator.
pub(super) fn operand_of(entry: &Entry) -> Option<&str> {
    entry.key.strip_suffix(['+', '-']).filter(|_| entry.value.exact().is_none())
}

pub(super) fn advice(key: &str) -> String {
    format!("; for a key of its own, write `{}: {{ {IS_KEY}: … }}`", excerpt(key))
}

/// The data that a layer without operators stands for.
pub(super) fn unescaped(layer: &Datum) -> Datum {
    let mut data = layer.exact().unwrap_or(layer).clone();
    if layer.entries().iter().any(|entry| literal(entry).is_some()) {
        for entry in data.entries_mut() {
            entry.value = literal(entry).unwrap_or(&entry.value).clone();
        }
    }
    data
}

/// The layer that stands for a component's data. It is the reverse of [`unescaped`].
pub(super) fn escaped(data: &Datum) -> Datum {
    let wrap =
        |it: &Datum| Datum::new(it.at, Content::Map(Arc::new([Entry::new(IS_KEY, it.clone())])));
    let is_none = data.kind == Kind::None && data.somes == 0;
    let is_empty_some = data.somes > 0 && data.is_map() && data.is_nothing();
    if is_none || is_empty_some || matches!(data.entries(), [only] if only.key == IS_KEY) {
        return wrap(data);
    }
    let (mut layer, keys) = (data.clone(), Keys::of(data.entries()));
    for Entry { key, value, .. } in layer.entries_mut() {
        let is_plain = |stem: &str| {
            value.scalar().is_some()
                && !value.is_nothing()
                && !stem.is_empty()
                && keys.find(stem).is_none()
        };
        if !key.strip_suffix(['+', '-']).is_none_or(is_plain) {
            *value = wrap(value);
        }
    }
    layer
}

/// The data with each key spelt with its type where text might not tell it, if any might not. The flag
/// says that two keys print alike. It fails with a key that is there twice even so.
pub(super) fn with_exact_keys(data: &Datum) -> Result<Option<(Datum, bool)>, String> {
    let (mut is_changed, mut has_twins, mut repeated) = (false, false, None);
    let repeats = |map: &Datum| {
        let keys = Keys::of(map.entries());
        let entries = map.entries().iter().enumerate();
        Vec::from_iter(
            entries
                .filter(|(at, it)| keys.find_before(*at, &it.key).is_some())
                .map(|it| it.1.key.clone()),
        )
    };
    let exact = data.rewritten(&mut |map| {
        let twins = repeats(map);
        for entry in map.entries_mut() {
            let text = Datum::made_up(Content::Text(entry.key.clone()));
            let key = entry.typed_key.as_deref().unwrap_or(&text);
            let is_text = matches!(key.shape, Content::Text(_)) && key.somes == 0;
            if !is_text || entry.key.contains('$') || twins.contains(&entry.key) {
                *entry = Entry::new(format!("{{\"{IS_KEY}\": {key}}}"), entry.value.clone());
                is_changed = true;
            }
        }
        if !twins.is_empty() {
            has_twins = true;
            repeated = repeated.take().or_else(|| repeats(map).pop());
        }
    });
    match repeated {
        Some(key) => Err(format!("two keys of a map are both written as `{}`", excerpt(&key))),
        None => Ok(is_changed.then_some((exact, has_twins))),
    }
}

/// Each `S+` that overwrites what the same layer writes under `S`, so that it must be meant as a key.
pub(super) fn clashes(layer: &Datum, form: Form) -> Vec<Problem> {
    let mut found = Vec::new();
    find_clashes(
        layer,
        "",
        !matches!(form, Form::Struct(_) | Form::Tagged(_) | Form::Whole),
        &mut found,
    );
    found
}

fn find_clashes(map: &Datum, path: &str, has_any_keys: bool, found: &mut Vec<Problem>) {
    let keys = core::cell::LazyCell::new(|| Keys::of(map.entries()));
    for entry @ Entry { key, value, .. } in map.entries().iter().filter(|it| it.value.is_map()) {
        let Some(stem) = operand_of(entry).filter(|_| key.ends_with('+')) else { continue };
        let path = format!("{path}.{}", excerpt(stem));
        find_clashes(value, &path, true, found);
        let Some(set) = keys.get(stem).filter(|_| has_any_keys && !stem.is_empty()) else {
            continue;
        };
        // What a YAML alias brings was written earlier, and is there to be changed.
        let added = Keys::of(value.entries());
        let mut own = set.entries().iter().filter(|it| it.value.at.line >= set.at.line);
        if let Some(lost) = own.find(|it| added.find(&it.key).is_some()) {
            let (shown, stem, lost) = (excerpt(key), excerpt(stem), excerpt(&lost.key));
            let text = format!("`{shown}` would overwrite the `{lost}` of `{stem}`{}", advice(key));
            found.push(Problem { at: value.at, path, text });
        }
    }
}
