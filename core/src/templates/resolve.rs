//! Inheritance: from definitions to the objects that they describe.
//!
//! An object starts as a copy of its first parent's, so a chain of any length takes one step for
//! each link. From a further parent it takes what it has nothing of yet, and applies that parent's
//! layers to the rest. It holds its children as ids of definitions, so nothing here recurses.

use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};
use core::mem;

use foldhash::HashMap;
use smol_str::SmolStr;

use super::ancestry::{Ancestry, Aspect, Set};
use super::children::Children;
use super::definition::{Definition, Definitions};
use super::errors::DataError;
use super::report::Report;
use super::stacks::{Layer, Stacks, Types};
use super::trie::Sums;
use crate::data::{Form, Place, not_there};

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
    /// The components that a layer has had under `without`.
    dropped: Vec<usize>,
    pub(super) children: Children,
    pub(super) allowed: Option<bool>,
    pub(super) is_doubtful: bool,
    /// What it or an ancestor has been reported to lack, by component.
    reported: Vec<(u32, String)>,
}

impl Object {
    /// A copy with room for more parts.
    fn copy(&self, room: usize) -> Self {
        let mut parts = Vec::with_capacity(self.parts.len() + room);
        parts.extend_from_slice(&self.parts);
        let (dropped, reported) = (self.dropped.clone(), self.reported.clone());
        Self { parts, dropped, children: self.children.clone(), reported, ..*self }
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
    /// A child that two definitions describe is a further one, which joins the later to the earlier.
    joined: HashMap<(usize, usize), usize>,
    /// A number for each name of a child.
    numbers: HashMap<SmolStr, usize>,
    ancestry: Ancestry,
}

impl Resolver {
    pub(super) fn new(types: Types, definitions: Definitions, report: Report) -> Self {
        let objects = vec![None; definitions.all.len()];
        let layers = definitions.all.iter().map(|it| it.components.len()).sum();
        let (joined, numbers, ancestry) = Default::default();
        let stacks = Stacks::new(types, layers);
        Self { types, definitions, objects, stacks, report, joined, numbers, ancestry }
    }

    pub(super) fn object(&self, id: usize) -> &Object {
        self.objects[id].as_ref().expect("it has been resolved")
    }

    /// The definition of an object's child. One that hasn't been resolved has none.
    pub(super) fn child(&self, id: usize, name: &str) -> Option<usize> {
        Some(self.objects[id].as_ref()?.children.get(*self.numbers.get(name)?)?.definition)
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
            self.take_further_parents(id, &mut object);

            let own = self.definitions.all[id].joins.unwrap_or(id);
            object.is_doubtful |= self.definitions.all[own].is_doubtful;
            object.allowed = self.definitions.all[own].allowed.or(object.allowed);
            self.apply_components(own, None, own != id, &mut object);
            self.apply_children(own, &mut object);
            self.objects[id] = Some(object);
            next = waiting.pop();
        }
    }

    fn take_further_parents(&mut self, id: usize, object: &mut Object) {
        let mut applied = Set::default();
        for position in 1..self.definitions.all[id].parents.len() {
            let all = &self.definitions.all;
            let [earlier, parent] = [position - 1, position].map(|at| all[id].parents[at].0);
            applied.extend(self.ancestry.of(earlier, all));
            if !applied.has(parent) {
                self.take_parent(parent, &applied, object);
            }
        }
    }

    fn take_parent(&mut self, id: usize, applied: &Set, object: &mut Object) {
        let parent = self.object(id).clone();
        object.is_doubtful |= parent.is_doubtful;
        for gap in &parent.reported {
            object.reported.extend((!object.reported.contains(gap)).then(|| gap.clone()));
        }
        let layers = |it: &mut Self, aspect, form| {
            it.ancestry.layers(id, (aspect, form), applied, &it.definitions.all)
        };
        let gone = parent.dropped.iter().copied().filter(|&it| parent.position(it).is_err());
        for component in parent.parts.iter().map(|part| part.component as usize).chain(gone) {
            let is_new = !object.dropped.contains(&component);
            match (object.position(component), parent.position(component)) {
                (Err(at), Ok(theirs)) if is_new => object.parts.insert(at, parent.parts[theirs]),
                (Err(_), Err(_)) if is_new => object.dropped.push(component),
                _ => {
                    let form = self.stacks.form(component);
                    for layer in layers(self, Aspect::Component(component), form) {
                        self.apply_components(layer, Some(component), true, object);
                    }
                }
            }
        }
        if object.allowed.is_none() {
            object.allowed = parent.allowed;
        } else if parent.allowed.is_some() {
            let last = layers(self, Aspect::Allowed, Form::Whole).last();
            object.allowed = last.map_or(object.allowed, |it| self.definitions.all[it].allowed);
        }
        if object.children.is_untouched() {
            object.children = parent.children;
        } else if let Some(all) = object.children.followed_by(&parent.children) {
            object.children = all;
        } else if !parent.children.is_untouched() {
            for layer in layers(self, Aspect::Children, Form::Whole) {
                self.apply_children(layer, object);
            }
        }
    }

    /// Applies what a definition says of one component, or of all.
    fn apply_components(
        &mut self,
        id: usize,
        only: Option<usize>,
        is_inherited: bool,
        object: &mut Object,
    ) {
        let definition = &self.definitions.all[id];
        let name_of = |component: usize| self.types.table.components[component].names.name;
        let is_wanted = |component: usize| only.is_none_or(|only| only == component);
        for &(component, at) in definition.without.iter().filter(|it| is_wanted(it.0)) {
            let removed = object.position(component).map(|position| object.parts.remove(position));
            let was_dropped = object.dropped.contains(&component);
            object.dropped.extend((!was_dropped).then_some(component));
            self.stacks.removals.note(
                at,
                removed.is_ok() || was_dropped || object.is_doubtful,
                |hints| {
                    let there = object.parts.iter().take(hints.allow(object.parts.len()));
                    let there = there.map(|part| name_of(part.component as usize));
                    DataError::new(
                        &definition.name,
                        "without",
                        &not_there(name_of(component), there),
                    )
                },
            );
        }
        for &(component, ref data) in definition.components.iter().filter(|it| is_wanted(it.0)) {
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
                let layer = Layer {
                    below: *stack as usize,
                    definition: id,
                    depth: definition.depth,
                    data: data.clone(),
                };
                let push = if is_inherited { Stacks::push_shared } else { Stacks::push };
                *stack = push(&mut self.stacks, layer, &definition.name, &mut self.report) as u32;
            }
            // What is removed from a doubtful object may be what it should have inherited.
            if object.is_doubtful {
                self.stacks.removals.excuse(data);
            }
        }
    }

    fn apply_children(&mut self, id: usize, object: &mut Object) {
        let (definition, children) = (&self.definitions.all[id], &mut object.children);
        for (name, at) in &definition.without_children {
            let removed = children.remove(number(&mut self.numbers, name));
            self.stacks.removals.note(*at, removed || object.is_doubtful, |hints| {
                let is_searched = hints.allow(children.bound()) > 0;
                let there = is_searched.then(|| children.listed(&Sums::default()));
                let there = there.into_iter().flatten().map(|(_, child)| &*child.name);
                DataError::new(&definition.name, "without_children", &not_there(name, there))
            });
        }
        for position in 0..definition.children.len() {
            let (name, child) = self.definitions.all[id].children[position].clone();
            let number = number(&mut self.numbers, &name);
            let joined = children.get(number).map(|earlier| self.join(earlier.definition, child));
            children.set(number, name, joined.unwrap_or(child));
        }
    }

    fn join(&mut self, earlier: usize, later: usize) -> usize {
        *self.joined.entry((earlier, later)).or_insert_with(|| {
            let all = &mut self.definitions.all;
            let mut both =
                Definition::new(all[later].name.clone(), all[later].at, all[later].owner);
            both.parents = [&[(earlier, both.at)], &all[later].parents[..]].concat();
            both.joins = Some(later);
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
            let info = &components[part.component as usize];
            let gaps = part.stack.map_or(&[][..], |stack| {
                self.stacks.read(stack as usize, is_spawned, &definition.name, &mut self.report)
            });
            if !is_spawned || object.is_doubtful || gaps.is_empty() && !info.has_rules() {
                continue;
            }
            let brings = |part: &ObjectComponent| components[part.component as usize].brings;
            let has = |&id: &usize| {
                object.position(id).is_ok()
                    || given_name == Some(id)
                    || object.parts.iter().any(|part| brings(part).contains(&id))
            };
            let source = |id: usize| {
                let part = object.parts.iter().find(|part| brings(part).contains(&id));
                part.filter(|_| object.position(id).is_err()).map_or_else(String::new, |part| {
                    let [name, bringer] =
                        [id, part.component as usize].map(|id| components[id].names.name);
                    format!("; `{name}` comes with `{bringer}` by default")
                })
            };
            let mut broken = Vec::new();
            let brought = info.brings.iter().filter(|&&id| object.position(id).is_err());
            for info in [info].into_iter().chain(brought.map(|&id| &components[id])) {
                let (own, name) = (info.names.name, |&id: &usize| components[id].names.name);
                broken.extend(
                    info.requires.iter().filter(|id| !has(id)).map(name).map(|other| {
                        format!("`{own}` requires `{other}`, which the template lacks")
                    }),
                );
                // Each pair is reported once, unless one of the two has no part to report it at.
                let is_due = |id: &&usize| has(id) && (**id < info.id || given_name == Some(**id));
                broken.extend(info.excludes.iter().filter(is_due).map(|id| {
                    let (other, why) = (name(id), source(info.id) + &source(*id));
                    format!(
                        "`{own}` and `{other}` exclude each other, but the template has both{why}"
                    )
                }));
            }
            for text in gaps.iter().cloned().chain(broken) {
                let gap = (part.component, text);
                if !reported.contains(&gap) {
                    let at = place_of(part, id, &self.definitions.all);
                    self.report.push(at, DataError::new(&definition.name, info.names.name, &gap.1));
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
    let entry = lister.entry(part.component as usize).filter(|_| lister.at == all[id].at);
    entry.map_or(all[id].at, |data| data.at)
}

fn number(numbers: &mut HashMap<SmolStr, usize>, name: &SmolStr) -> usize {
    let next = numbers.len();
    *numbers.entry(name.clone()).or_insert(next)
}
