//! A registry's component types as templates see them, and how one layer of data covers another.

use alloc::borrow::Cow;
use alloc::format;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::any::Any;
use core::hash::BuildHasher;

use foldhash::HashMap;
use smol_str::SmolStr;

use super::escapes::{advice, literal, operand_of, unescaped};
use crate::data::{
    Codec, Content, Datum, Entry, Fault, Form, Hints, Keys, Place, Problem, Scalar, excerpt,
    not_there, unknown, unknown_field,
};
use crate::kernel::table::Table;
use crate::save::short;

/// Says why no component has this name.
pub(super) fn unknown_component(table: &Table, name: &str) -> String {
    if table.retired.contains(&name) {
        return format!("the component `{name}` is retired; remove it");
    }
    if table.resources.iter().any(|resource| resource.names.includes(name)) {
        return format!("`{name}` is a resource, not a component");
    }
    #[cfg(feature = "catalog")]
    if let Some(declared) = crate::catalog::find(table, name) {
        let (file, line) = (declared.file(), declared.line());
        return format!("the component `{name}` is declared at {file}:{line}, but not registered");
    }
    unknown("component", name, table.components.iter().map(|info| info.names.name))
}

pub(super) fn unwritable(fault: Fault) -> String {
    format!("the component can't be written as data: {fault}")
}

/// What is known of one component type.
pub(super) struct Schema {
    pub(super) codec: Codec,
    pub(super) form: Form,
    /// The main name of each field or alias met so far, if the type is a plain struct.
    main_names: HashMap<SmolStr, SmolStr>,
}

/// What laying data over other data came across.
#[derive(Default)]
pub(super) struct Findings {
    pub(super) problems: Vec<Problem>,
    /// The items after a `-` that took something away, each with a hash of it and its path.
    pub(super) removed: Vec<(Place, usize)>,
    /// Those that found nothing to take.
    pub(super) absent: Vec<(Problem, usize)>,
}

impl Findings {
    fn problem(&mut self, path: &str, datum: &Datum, text: String) {
        self.problems.push(Problem { at: datum.at, path: path.into(), text });
    }
}

impl Schema {
    pub(super) fn new(codec: Codec) -> Self {
        Self { codec, form: codec.form(), main_names: HashMap::default() }
    }

    /// The data under every layer: the component as it is, or nothing.
    pub(super) fn base(&self, value: Option<&dyn Any>) -> Result<Datum, String> {
        let empty = match self.form {
            Form::Whole | Form::Free => Content::Null,
            _ => Content::Map([].into()),
        };
        value.map_or(Ok(Datum::made_up(empty)), |value| self.codec.write(value).map_err(unwritable))
    }

    /// `base` with `layer` over it.
    pub(super) fn overlay(&mut self, base: &Datum, layer: &Datum, found: &mut Findings) -> Datum {
        let is_some = matches!(self.form, Form::Struct(_)) && layer.inside_some().is_some();
        if let Some(whole) = layer.exact().or(is_some.then_some(layer)) {
            return whole.clone();
        }
        // A layer that sets every field is the result as it is, which spares a copy.
        let (old, new) = (base.entries(), layer.entries());
        if matches!(self.form, Form::Struct(_))
            && (old.len() == new.len() && !old.is_empty())
            && old.iter().all(|field| layer.get(&field.key).is_some())
        {
            return unescaped(layer);
        }
        // A component that is itself a list or a map has no field to put an operator on.
        let is_bare = |entry: &Entry| {
            let is_list = matches!(entry.value.shape, Content::List(_));
            match (self.form, &*entry.key) {
                (Form::Whole, "+" | "-") => entry.value.exact().is_none(),
                (Form::Free, "+" | "-") | (Form::Map, "-") => is_list,
                _ => false,
            }
        };
        let (mut base, mut layer) = (Cow::Borrowed(base), Cow::Borrowed(layer));
        if layer.entries().iter().any(is_bare) {
            let (mut bare, rest): (Vec<_>, _) = layer.entries().iter().cloned().partition(is_bare);
            bare.sort_by_key(|entry| *entry.key == *"+");
            for Entry { key, value, .. } in &bare {
                base = Cow::Owned(operate(&base, **key == *"+", value, "", found));
            }
            if rest.is_empty() {
                return base.into_owned();
            }
            layer.to_mut().shape = Content::Map(rest.into());
        }
        match (self.form, layer.is_map()) {
            (Form::Whole, _) | (Form::Free, false) => return unescaped(&layer),
            (_, false) => {
                found.problem("", &layer, layer.mismatch("a map of fields"));
                return base.into_owned();
            }
            // Another variant shares no fields with the one that it replaces.
            (Form::Tagged(tag), _) => {
                if let Some(value) = layer.get(tag)
                    && !base.get(tag).is_some_and(|old| old.same(value))
                {
                    let entry = Entry::new(tag, value.clone());
                    base.to_mut().shape = Content::Map(Arc::new([entry]));
                }
            }
            _ => {}
        }
        let is_flattened = self.form == Form::Flattened;
        let mut fields = merge(Some(self), base.entries(), layer.entries(), "", found);
        if is_flattened {
            // Of the variants of a flattened enum, serde takes the first that it meets.
            let keys = Keys::of(layer.entries());
            fields.sort_by_cached_key(|field| keys.find(&field.key).is_none());
        }
        Datum::new(layer.at, Content::Map(fields.into()))
    }

    /// The field's main name, if `key` is an alias.
    fn unalias(&mut self, key: &SmolStr, value: &Datum, base: &[Entry]) -> Option<SmolStr> {
        let ask = |value: &Datum, others| {
            self.codec.main_name(&Entry::new(key.clone(), value.clone()), others)
        };
        let name = match self.form {
            Form::Struct(fields) if fields.contains(&&**key) => match self.main_names.get(key) {
                Some(name) => name.clone(),
                None => {
                    let filler = Datum::made_up(Content::Filler);
                    let name = ask(&filler, &[]).or_else(|| ask(value, &[]))?;
                    self.main_names.insert(key.clone(), name.clone());
                    name
                }
            },
            Form::Flattened | Form::Tagged(_) => ask(value, base)?,
            _ => return None,
        };
        (name != *key).then_some(name)
    }
}

/// Sets the fields that `layer` gives, then applies its `-` and then its `+`, so that the order
/// written doesn't matter. Below the component's own fields there is no `schema`.
fn merge(
    mut schema: Option<&mut Schema>,
    base: &[Entry],
    layer: &[Entry],
    path: &str,
    found: &mut Findings,
) -> Vec<Entry> {
    let declared = schema.as_ref().and_then(|schema| match schema.form {
        Form::Struct(fields) => Some(fields),
        _ => None,
    });
    let keys = Keys::of(base);
    let is_operator = |entry @ Entry { key, value, .. }: &Entry| {
        let Some(stem) = operand_of(entry) else { return false };
        match declared {
            Some(fields) => !fields.contains(&&**key),
            // In a map, `C++: 3` is a key like any other.
            None if stem.is_empty() || keys.find(key).is_some() => false,
            None => value.scalar().is_none() || keys.find(stem).is_some(),
        }
    };
    let mut fields = Vec::with_capacity(base.len().max(layer.len()));
    fields.extend_from_slice(base);
    let mut operators = Vec::new();
    let mut aliased = Vec::new();
    for entry @ Entry { key, .. } in layer {
        if is_operator(entry) {
            operators.push(entry);
            continue;
        }
        let value = literal(entry).unwrap_or(&entry.value);
        let (mut key, mut position) = (key.clone(), keys.find(key));
        if position.is_none()
            && let Some(name) = schema.as_mut().and_then(|it| it.unalias(&key, value, base))
        {
            if aliased.contains(&name) || layer.iter().any(|other| other.key == name) {
                let text = format!("duplicate field: `{key}` is another name for `{name}`");
                found.problem(&format!("{path}.{key}"), value, text);
                continue;
            }
            aliased.push(name.clone());
            (position, key) = (keys.find(&name), name);
        }
        match position {
            Some(position) => fields[position].value = value.clone(),
            None => fields.push(Entry { key, value: value.clone(), ..entry.clone() }),
        }
    }
    if operators.is_empty() {
        return fields;
    }
    operators.sort_by_key(|entry| entry.key.ends_with('+'));
    let added = fields.iter().enumerate().skip(base.len()).rev();
    let mut added: HashMap<_, _> = added.map(|(at, field)| (field.key.clone(), at)).collect();
    for Entry { key, value, .. } in operators {
        let (adds, stem): (_, SmolStr) = (key.ends_with('+'), key[..key.len() - 1].into());
        let path = format!("{path}.{}", excerpt(&stem));
        if let Some(declared) = declared.filter(|fields| !fields.contains(&&*stem)) {
            found.problem(&path, value, unknown_field(&stem, declared.iter().copied()));
            continue;
        }
        let (written, known) = (key, found.problems.len());
        let key = schema.as_mut().and_then(|it| it.unalias(&stem, value, base)).unwrap_or(stem);
        match keys.find(&key).or_else(|| added.get(&key).copied()) {
            Some(at) => fields[at].value = operate(&fields[at].value, adds, value, &path, found),
            None => {
                let value = operate(&Datum::made_up(Content::Null), adds, value, &path, found);
                if value.at.is_given() {
                    added.insert(key.clone(), fields.len());
                    fields.push(Entry::new(key, value));
                }
            }
        }
        for problem in
            found.problems[known..].iter_mut().filter(|it| declared.is_none() && it.at == value.at)
        {
            problem.text += &advice(written);
        }
    }
    fields
}

/// `old` after a `+` or a `-`, or as it was if that makes no sense.
fn operate(old: &Datum, adds: bool, operand: &Datum, path: &str, found: &mut Findings) -> Datum {
    let shape = match (&old.shape, adds, &operand.shape) {
        (Content::Null | Content::List(_) | Content::Map(_), _, Content::Null) => {
            return old.clone();
        }
        (Content::Null | Content::List(_), true, Content::List(more)) => {
            Ok(Content::List(old.items().iter().chain(&**more).cloned().collect()))
        }
        (Content::Null | Content::Map(_), true, Content::Map(more)) => {
            Ok(Content::Map(merge(None, old.entries(), more, path, found).into()))
        }
        (Content::Null | Content::List(_) | Content::Map(_), false, Content::List(gone)) => {
            return take_away(old, operand.at, gone, path, found);
        }
        (Content::List(_), true, _) => Err(operand.mismatch("a list to append")),
        (Content::Map(_), true, _) => Err(operand.mismatch("a map to merge")),
        (Content::Null, true, _) => Err(operand.mismatch("a list to append or a map to merge")),
        (Content::Map(_), false, _) => Err(operand.mismatch("a list of keys to take away")),
        (Content::Null | Content::List(_), false, _) => {
            Err(operand.mismatch("a list to take away"))
        }
        _ => Err(format!(
            "`+` and `-` work on a list or a map, but this is `{}`",
            excerpt(&format!("{old}"))
        )),
    };
    shape.map(|shape| Datum::new(operand.at, shape)).unwrap_or_else(|text| {
        found.problem(path, operand, text);
        old.clone()
    })
}

/// Drops from a list every item equal to one of `gone`, or from a map those keys.
fn take_away(old: &Datum, at: Place, gone: &[Datum], path: &str, found: &mut Findings) -> Datum {
    let (mut by_digest, mut by_key) = (HashMap::<_, Vec<_>>::default(), HashMap::default());
    for (position, item) in gone.iter().enumerate() {
        let handle = item.text().and_then(|text| short::complete(text));
        let handle = handle.map(|text| Datum::made_up(Content::Text(text.into())));
        for spelling in handle.into_iter().chain([item.clone()]) {
            by_key.entry(spelling.to_key()).or_insert(position);
            by_digest.entry(digest(&spelling)).or_default().push((position, spelling));
        }
    }
    let mut has_taken = alloc::vec![false; gone.len()];
    let mut stays = |taker: Option<usize>| taker.inspect(|&at| has_taken[at] = true).is_none();
    let (mut items, mut entries) = (old.items().to_vec(), old.entries().to_vec());
    items.retain(|item| {
        let mut alike = by_digest.get(&digest(item)).into_iter().flatten();
        stays(alike.find(|(_, spelling)| item.same(spelling)).map(|&(position, _)| position))
    });
    entries.retain(|entry| stays(by_key.get(&entry.key).copied()));

    let mut hints = Hints::default();
    for (item, has_taken) in gone.iter().zip(has_taken) {
        let what = foldhash::fast::FixedState::default().hash_one((path, digest(item))) as usize;
        if has_taken {
            found.removed.push((item.at, what));
            continue;
        }
        let keys = old.entries().iter().map(|entry| &entry.key);
        let known = old.items().iter().filter_map(Datum::text).chain(keys).map(|text| &**text);
        let searched = hints.allow(old.items().len() + old.entries().len());
        let text = not_there(&item.to_key(), known.take(searched));
        found.absent.push((Problem { at: item.at, path: path.into(), text }, what));
    }
    match old.shape {
        Content::List(_) => Datum::new(at, Content::List(items.into())),
        Content::Map(_) => Datum::new(at, Content::Map(entries.into())),
        _ => old.clone(),
    }
}

/// A hash that is equal for any two that are the [same](Datum::same).
fn digest(datum: &Datum) -> u64 {
    let hasher = foldhash::fast::FixedState::default();
    match datum.text().map(|text| Scalar::of_word(text)).or_else(|| datum.scalar()) {
        Some(Scalar::Null) => 0,
        Some(Scalar::Bool(flag)) => hasher.hash_one(flag),
        Some(Scalar::Int(number)) => hasher.hash_one((number as f64).to_bits()),
        // Adding zero makes -0 into 0.
        Some(Scalar::Float(number)) => hasher.hash_one((number + 0.0).to_bits()),
        Some(Scalar::Text(text)) => hasher.hash_one(text),
        None => {
            let items = datum.items().iter().fold(1, |sum, it| hasher.hash_one((sum, digest(it))));
            let fields =
                datum.entries().iter().map(|it| hasher.hash_one((&it.key, digest(&it.value))));
            fields.fold(items, u64::wrapping_add)
        }
    }
}
