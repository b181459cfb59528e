//! Inheritance: from definitions to the objects that they describe.
//!
//! An object starts as a copy of its first parent's, so a chain of any length takes one step for
//! each link. It holds its children as ids of definitions, so nothing here recurses.

use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};
use core::mem;

use foldhash::HashMap;
use smol_str::SmolStr;

use super::definition::{Definition, Definitions};
use super::errors::DataError;
use super::report::Report;
use super::stacks::{Layer, Stacks, Types};
use crate::data::{Place, not_there};

/// One component of an object.
#[derive(Clone, Copy)]
pub(super) struct ObjectComponent {
    pub(super) component: u32,
    /// `None` if the type can't be in a template.
    pub(super) stack: Option<u32>,
    /// The last definition that lists it.
    pub(super) definition: u32,
}

/// A definition with all that it inherits.
#[derive(Clone, Default)]
pub(super) struct Object {
    /// In list order.
    pub(super) parts: Vec<ObjectComponent>,
    pub(super) children: Vec<(SmolStr, usize)>,
    pub(super) is_stopped: bool,
    is_doubtful: bool,
    /// What it or an ancestor has been reported to lack, by component.
    reported: Vec<(u32, String)>,
}

impl Object {
    /// A copy with room for more parts.
    fn copy(&self, room: usize) -> Self {
        let mut parts = Vec::with_capacity(self.parts.len() + room);
        parts.extend_from_slice(&self.parts);
        Self { parts, children: self.children.clone(), reported: self.reported.clone(), ..*self }
    }

    pub(super) fn position(&self, component: usize) -> Result<usize, usize> {
        self.parts.binary_search_by_key(&component, |part| part.component as usize)
    }
}

pub(super) struct Resolver {
    pub(super) types: Types,
    pub(super) definitions: Definitions,
    /// By definition. One that only adds to an inherited child has none.
    pub(super) objects: Vec<Option<Object>>,
    pub(super) stacks: Stacks,
    pub(super) report: Report,
    /// A child that two definitions describe is a further one, which implements both.
    joined: HashMap<(usize, usize), usize>,
    ancestry: Ancestry,
}

/// One definition and its ancestors, as marks.
#[derive(Default)]
struct Ancestry {
    of: Option<usize>,
    marks: Vec<usize>,
    current: usize,
}

impl Ancestry {
    /// The layers that `id` lays over its first parent's: each new ancestor before its heirs.
    fn layers(&mut self, id: usize, all: &[Definition]) -> Vec<usize> {
        self.marks.resize(all.len(), 0);
        let first = all[id].parents.first().map(|&(first, _)| first);
        match first {
            Some(_) if self.of == first => {}
            Some(first) if all[id].parents.len() > 1 => {
                self.current += 1;
                self.mark(first, all);
            }
            _ => return vec![id],
        }
        self.of = Some(id);
        self.mark(id, all)
    }

    fn mark(&mut self, id: usize, all: &[Definition]) -> Vec<usize> {
        let mut marked = Vec::new();
        let mut path = vec![(id, all[id].parents.iter())];
        while let Some((id, parents)) = path.last_mut() {
            self.marks[*id] = self.current;
            match parents.find(|&&(parent, _)| self.marks[parent] != self.current) {
                Some(&(parent, _)) => path.push((parent, all[parent].parents.iter())),
                None => marked.extend(path.pop().map(|(id, _)| id)),
            }
        }
        marked
    }
}

impl Resolver {
    pub(super) fn new(types: Types, definitions: Definitions, report: Report) -> Self {
        let objects = vec![None; definitions.all.len()];
        let layers = definitions.all.iter().map(|it| it.components.len()).sum();
        let (stacks, joined, ancestry) =
            (Stacks::new(types, layers), HashMap::default(), Ancestry::default());
        Self { types, definitions, objects, stacks, report, joined, ancestry }
    }

    pub(super) fn object(&self, id: usize) -> &Object {
        self.objects[id].as_ref().expect("it has been resolved")
    }

    /// Works out the definition's object, and those of the first parents that it builds on.
    pub(super) fn resolve(&mut self, id: usize) {
        let mut waiting = Vec::new();
        let mut next = Some(id).filter(|&id| self.objects[id].is_none());
        while let Some(id) = next {
            let first = self.definitions.all[id].parents.first().map(|&(first, _)| first);
            if first.is_some_and(|first| self.objects[first].is_none()) {
                waiting.push(id);
                next = first;
                continue;
            }
            let added = self.definitions.all[id].components.len();
            let mut object = first.map_or_else(Object::default, |it| self.object(it).copy(added));
            for layer in self.ancestry.layers(id, &self.definitions.all) {
                self.apply_components(layer, layer != id, &mut object);
                self.apply_children(layer, &mut object);
                let definition = &self.definitions.all[layer];
                object.is_doubtful |= definition.is_doubtful;
                object.is_stopped = definition.allowed.map_or(object.is_stopped, |on| !on);
                for gap in self.objects[layer].iter().flat_map(|ancestor| &ancestor.reported) {
                    object.reported.extend((!object.reported.contains(gap)).then(|| gap.clone()));
                }
            }
            self.objects[id] = Some(object);
            next = waiting.pop();
        }
    }

    fn apply_components(&mut self, id: usize, is_inherited: bool, object: &mut Object) {
        let definition = &self.definitions.all[id];
        let name_of = |component: usize| self.types.table.components[component].names.name;
        let is_doubtful = object.is_doubtful || definition.is_doubtful;
        for &(component, at) in &definition.without {
            let removed = object.position(component).map(|position| object.parts.remove(position));
            self.stacks.removals.note(at, removed.is_ok() || is_doubtful, || {
                let there = object.parts.iter().map(|part| name_of(part.component as usize));
                DataError::new(&definition.name, "without", &not_there(name_of(component), there))
            });
        }
        for &(component, ref data) in &definition.components {
            let position = object.position(component).unwrap_or_else(|position| {
                let stack = self.stacks.bottom(component).map(|bottom| bottom as u32);
                let stack = stack.map_err(|text| {
                    self.report.add(data.at, &definition.name, name_of(component), &text);
                });
                let part = ObjectComponent {
                    component: component as u32,
                    stack: stack.ok(),
                    definition: 0,
                };
                object.parts.insert(position, part);
                position
            });
            let part = &mut object.parts[position];
            part.definition = id as u32;
            if let Some(stack) = part.stack.as_mut().filter(|_| !data.is_nothing()) {
                let layer = Layer { below: *stack as usize, definition: id, data: data.clone() };
                let push = if is_inherited { Stacks::push_shared } else { Stacks::push };
                *stack = push(&mut self.stacks, layer, &definition.name, &mut self.report) as u32;
            }
        }
        // What is removed from a doubtful object may be what it should have inherited.
        if is_doubtful {
            definition.components.iter().for_each(|(_, data)| self.stacks.removals.excuse(data));
        }
    }

    fn apply_children(&mut self, id: usize, object: &mut Object) {
        let definition = &self.definitions.all[id];
        for (name, at) in &definition.without_children {
            let position = object.children.iter().position(|(child, _)| child == name);
            let removed = position.map(|position| object.children.remove(position));
            let is_excused = object.is_doubtful || definition.is_doubtful;
            self.stacks.removals.note(*at, removed.is_some() || is_excused, || {
                let text = not_there(name, object.children.iter().map(|(child, _)| &**child));
                DataError::new(&definition.name, "without_children", &text)
            });
        }
        if definition.children.is_empty() {
            return;
        }
        let inherited = object.children.iter().enumerate();
        let inherited: HashMap<_, _> =
            inherited.map(|(at, (name, _))| (name.clone(), at)).collect();
        for (name, child) in definition.children.clone() {
            match inherited.get(&name) {
                Some(&at) => object.children[at].1 = self.join(object.children[at].1, child),
                None => object.children.push((name, child)),
            }
        }
    }

    fn join(&mut self, earlier: usize, later: usize) -> usize {
        *self.joined.entry((earlier, later)).or_insert_with(|| {
            let all = &mut self.definitions.all;
            let mut both = Definition::new(all[later].name.clone(), all[later].at, true);
            both.parents = vec![(earlier, both.at), (later, both.at)];
            all.push(both);
            self.objects.push(None);
            all.len() - 1
        })
    }

    /// Reads the object's components. If it is to be spawned, it must also lack nothing.
    pub(super) fn check(&mut self, id: usize, is_spawned: bool) {
        let mut object = self.objects[id].take().expect("it has been resolved");
        let mut reported = mem::take(&mut object.reported);
        let definition = &self.definitions.all[id];
        let components = self.types.table.components;
        let given_name = self.types.name.filter(|_| self.definitions.is_child(id));
        for part in &object.parts {
            let kind = &components[part.component as usize];
            let gaps = part.stack.map_or(&[][..], |stack| {
                self.stacks.read(stack as usize, &definition.name, &mut self.report)
            });
            if !is_spawned || object.is_doubtful || gaps.is_empty() && kind.requires.is_empty() {
                continue;
            }
            let is_met = |id: usize| object.position(id).is_ok() || given_name == Some(id);
            let unmet = kind.requires.iter().filter(|&&required| !is_met(required));
            let unmet = unmet.map(|&required| {
                let required = components[required].names.name;
                format!("`{}` requires `{required}`, which the template lacks", kind.names.name)
            });
            for text in gaps.iter().cloned().chain(unmet) {
                let gap = (part.component, text);
                if !reported.contains(&gap) {
                    let at = place_of(part, id, &self.definitions.all);
                    self.report.push(at, DataError::new(&definition.name, kind.names.name, &gap.1));
                    reported.push(gap);
                }
            }
        }
        self.objects[id] = Some(Object { reported, ..object });
    }
}

/// The line that lists the part, if that is in the definition `id`, or else the definition's own.
fn place_of(part: &ObjectComponent, id: usize, all: &[Definition]) -> Place {
    let lister = &all[part.definition as usize];
    let own = lister.components.iter().filter(|_| lister.at == all[id].at);
    let mut own = own.filter(|(component, _)| *component == part.component as usize);
    own.next().map_or(all[id].at, |(_, data)| data.at)
}
