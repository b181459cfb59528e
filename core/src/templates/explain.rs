//! Telling where each field of a template came from.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::model::{Member, Model};
use super::report::locate;
use super::resolve::ObjectComponent;
use super::stacks::{Stack, Types};
use crate::data::{Datum, Place, excerpt};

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
            let is_stopped = if member.object.is_stopped { " (not allowed)" } else { "" };
            let at = locate(&self.files, definition.at);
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
            let (stack, name) = (&self.stacks[stack as usize], name_of(component));
            for field in stack.data.entries() {
                let left = format!("  {name}.{} = {}", excerpt(&field.key), field.value);
                rows.push((left, self.origins(stack, Some(&field.key))));
            }
            if stack.data.is_nothing() {
                rows.push((format!("  {name}"), self.listing(part)));
            } else if !stack.data.is_map() {
                rows.push((format!("  {name} = {}", stack.data), self.origins(stack, None)));
            }
        }
    }

    fn origin(&self, definition: usize, at: Place) -> String {
        format!("{} at {}", self.definitions.all[definition].name, locate(&self.files, at))
    }

    fn listing(&self, part: &ObjectComponent) -> String {
        let definition = &self.definitions.all[part.definition as usize];
        let entry = definition.components.iter().find(|(id, _)| *id == part.component as usize);
        self.origin(part.definition as usize, entry.map_or(definition.at, |(_, data)| data.at))
    }

    /// The layer that set a field, or the whole value, and then those that added or took away.
    fn origins<'a>(&'a self, mut stack: &'a Stack, field: Option<&str>) -> String {
        let value = |data: &'a Datum| field.map_or(Some(data), |field| data.get(field));
        let mut origins = Vec::new();
        while let Some(current) = value(&stack.data) {
            let Some(layer) = &stack.top else {
                if origins.is_empty() || current.members().next().is_some() {
                    origins.push("the default".into());
                }
                break;
            };
            let below = &self.stacks[layer.below];
            if value(&below.data).is_none_or(|old| old.at != current.at) {
                origins.push(self.origin(layer.definition, current.at));
                let entries = layer.data.entries();
                let entry = entries.iter().find(|entry| entry.value.at == current.at);
                let stem = entry.and_then(|entry| entry.key.strip_suffix(['+', '-']));
                if stem.is_none_or(|stem| layer.data.get(stem).is_some()) {
                    break;
                }
            }
            stack = below;
        }
        origins.reverse();
        origins.join(", then ")
    }
}
