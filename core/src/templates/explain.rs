//! Telling where each field of a template came from.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use foldhash::{HashMap, HashSet};
use smol_str::SmolStr;

use super::model::{Member, Model};
use super::report::locate;
use super::resolve::ObjectComponent;
use super::schema::{Findings, Schema};
use super::stacks::Types;
use crate::data::{Datum, Keys, Place, excerpt};

/// Values longer than this don't push the column of origins further out.
const WIDEST_ALIGNED: usize = 48;

impl Model {
    pub(super) fn explain(&self, types: Types, id: usize) -> String {
        let mut rows = Vec::new();
        let mut path = Vec::new();
        for member in self.subtree(id) {
            let definition = &self.definitions.all[member.definition];
            path.truncate(member.depth);
            path.push(&**member.key.unwrap_or(&definition.name));
            let heading = match &path[..] {
                [root, _, .., _, parent, own] => format!("{root}/…/{parent}/{own}"),
                _ => path.join("/"),
            };
            let is_abstract = if definition.is_abstract { " (abstract)" } else { "" };
            let is_stopped =
                if member.object.allowed == Some(false) { " (not allowed)" } else { "" };
            let at = self.locate(definition.at);
            rows.push((format!("{heading}{is_abstract}{is_stopped}"), at));
            self.explain_parts(types, &member, &mut rows);
        }
        let widths = rows.iter().map(|(left, _)| left.chars().count());
        let width = widths.filter(|&width| width <= WIDEST_ALIGNED).max().unwrap_or(0);
        rows.iter().map(|(left, origin)| format!("{left:width$}  # {origin}\n")).collect()
    }

    fn explain_parts(&self, types: Types, member: &Member<'_>, rows: &mut Vec<(String, String)>) {
        let name_of = |component: usize| types.table.components[component].names.name;
        let given = types.name.and_then(|id| Some((id, self.given_name(member, id)?)));
        if let Some((id, key)) = given {
            rows.push((format!("  {} = {key:?}", name_of(id)), "the child's key".into()));
        }
        for part in &member.object.parts {
            let component = part.component as usize;
            let Some(stack) = part.stack.filter(|_| given.is_none_or(|(id, _)| id != component))
            else {
                continue;
            };
            let ((data, mut origins), name) =
                (self.trace(types, stack as usize), name_of(component));
            let mut origins = |key: Option<SmolStr>| {
                origins.remove(&key).map_or("the default".into(), |all| all.join(", then "))
            };
            for field in data.entries() {
                let left = format!("  {name}.{} = {}", excerpt(&field.key), field.value);
                rows.push((left, origins(Some(field.key.clone()))));
            }
            if data.is_nothing() {
                rows.push((format!("  {name}"), self.listing(part)));
            } else if !data.is_map() {
                rows.push((format!("  {name} = {data}"), origins(None)));
            }
        }
    }

    fn origin(&self, definition: usize, at: Place) -> String {
        format!("{} at {}", self.definitions.all[definition].name, self.locate(at))
    }

    fn locate(&self, at: Place) -> String {
        let (sources, line) = (&self.definitions.sources, locate(&self.files, at));
        let number = sources.partition_point(|&start| start <= at.file);
        if sources.len() > 1 { format!("{line} (source {number})") } else { line }
    }

    fn listing(&self, part: &ObjectComponent) -> String {
        let definition = &self.definitions.all[part.definition as usize];
        let entry = definition.entry(part.component as usize);
        self.origin(part.definition as usize, entry.map_or(definition.at, |data| data.at))
    }

    /// Merges a stack's layers again. For each field, and under `None` for the whole, it tells the
    /// layer that set it and then those that added or took away.
    fn trace(&self, types: Types, stack: usize) -> (Datum, HashMap<Option<SmolStr>, Vec<String>>) {
        let (mut layers, mut bottom) = (Vec::new(), &self.stacks[stack]);
        while let Some(layer) = &bottom.top {
            layers.push(layer);
            bottom = &self.stacks[layer.below];
        }
        let mut schema = Schema::new((types.codec)(bottom.component).expect("it has a stack"));
        let (mut data, mut origins) = (bottom.data.clone(), HashMap::default());
        for layer in layers.into_iter().rev() {
            let merged = schema.overlay(&data, &layer.data, &mut Findings::default());
            let (olds, given) = (Keys::of(data.entries()), Keys::of(layer.data.entries()));
            let operators = layer.data.entries().iter().filter(|it| {
                it.key.strip_suffix(['+', '-']).is_some_and(|stem| given.find(stem).is_none())
            });
            let operands: HashSet<_> = operators.map(|entry| entry.value.at).collect();
            let fields =
                merged.entries().iter().map(|it| (Some(&it.key), olds.get(&it.key), &it.value));
            for (key, old, new) in fields.chain([(None, Some(&data), &merged)]) {
                if old.is_some_and(|old| old.at == new.at) {
                    continue;
                }
                let has_default = old.is_some_and(|old| old.members().next().is_some());
                let default = || Vec::from_iter(has_default.then(|| "the default".into()));
                let all = origins.entry(key.cloned()).or_insert_with(default);
                if old.is_none() || !operands.contains(&new.at) {
                    all.clear();
                }
                all.push(self.origin(layer.definition, new.at));
            }
            data = merged;
        }
        (data, origins)
    }
}
