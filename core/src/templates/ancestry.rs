//! Which layers a further parent brings: its ancestors' and its own, but for those already applied.
//!
//! Walking a long ancestry for each heir would take quadratic time. So a long one is summed up, once
//! for each aspect, as the few layers that later ones don't overwrite.

use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;

use foldhash::HashMap;

use super::definition::Definition;
use super::trie::Trie;
use crate::data::{Datum, Form, Keys};

/// The most layers in a summary.
const SHORT: usize = 64;
/// How far a walk goes before summaries are made.
const PLAIN_STEPS: usize = 32;

/// A part of an object that layers change independently of the rest.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Aspect {
    Component(usize),
    Children,
    Allowed,
}

impl Aspect {
    fn is_in(self, layer: &Definition) -> bool {
        match self {
            Self::Component(id) => {
                layer.entry(id).is_some() || layer.without.iter().any(|it| it.0 == id)
            }
            Self::Children => !layer.children.is_empty() || !layer.without_children.is_empty(),
            Self::Allowed => layer.allowed.is_some(),
        }
    }
}

/// A set of definitions, as words of bits.
#[derive(Clone, Default)]
pub(super) struct Set(Trie<u64>);

impl Set {
    pub(super) fn has(&self, id: usize) -> bool {
        self.0.get(id / 64).is_some_and(|word| word >> (id % 64) & 1 == 1)
    }

    fn add(&mut self, id: usize) {
        self.0.set(id / 64, Some(self.0.get(id / 64).unwrap_or(&0) | 1 << (id % 64)));
    }

    pub(super) fn extend(&mut self, other: &Self) {
        self.0 = self.0.union(&other.0, |ours, theirs| ours | theirs);
    }
}

#[derive(Clone, Copy)]
struct Kept {
    id: usize,
    /// Whether it overwrote a layer that isn't its ancestor's, and that would matter without it.
    hides_others: bool,
}

#[derive(Default)]
pub(super) struct Ancestry {
    /// Each definition with its ancestors, as far as they have been asked for.
    sets: HashMap<usize, Set>,
    /// `None` where too many layers matter.
    summaries: HashMap<(usize, Aspect), Option<Arc<[Kept]>>>,
}

/// The definitions up to `id` that aren't done, each after its parents.
fn pending(id: usize, all: &[Definition], is_done: impl Fn(usize) -> bool) -> Vec<usize> {
    let (mut order, mut met) = (Vec::new(), Set::default());
    let mut path = Vec::from_iter((!is_done(id)).then(|| (id, all[id].parents.iter())));
    while let Some((id, parents)) = path.last_mut() {
        met.add(*id);
        match parents.find(|&&(parent, _)| !is_done(parent) && !met.has(parent)) {
            Some(&(parent, _)) => path.push((parent, all[parent].parents.iter())),
            None => order.extend(path.pop().map(|(id, _)| id)),
        }
    }
    order
}

impl Ancestry {
    /// The definition and its ancestors.
    pub(super) fn of(&mut self, id: usize, all: &[Definition]) -> &Set {
        for id in pending(id, all, |id| self.sets.contains_key(&id)) {
            let mut set = Set::default();
            all[id].parents.iter().for_each(|(parent, _)| set.extend(&self.sets[parent]));
            set.add(id);
            self.sets.insert(id, set);
        }
        &self.sets[&id]
    }

    /// The layers of one aspect that the template `id` lays over those `applied`, in order. `form`
    /// is that of the aspect's component.
    pub(super) fn layers(
        &mut self,
        id: usize,
        (aspect, form): (Aspect, Form),
        applied: &Set,
        all: &[Definition],
    ) -> impl Iterator<Item = usize> + use<> {
        // Where there are summaries, extending them is cheaper than a walk.
        let is_near = |&(parent, _): &(usize, _)| self.summaries.contains_key(&(parent, aspect));
        let plain = (!all[id].parents.iter().any(is_near))
            .then(|| self.walk(id, aspect, applied, PLAIN_STEPS, all));
        let layers = plain.flatten().or_else(|| {
            self.of(id, all);
            for id in pending(id, all, |id| self.summaries.contains_key(&(id, aspect))) {
                let summary = self.summarize(id, aspect, form, all);
                self.summaries.insert((id, aspect), summary);
            }
            self.walk(id, aspect, applied, usize::MAX, all)
        });
        layers.into_iter().flatten().map(|layer| layer.id)
    }

    /// `None` if it takes more than so many `steps`.
    fn walk(
        &self,
        id: usize,
        aspect: Aspect,
        applied: &Set,
        mut steps: usize,
        all: &[Definition],
    ) -> Option<Vec<Kept>> {
        let (mut applied, mut layers) = (applied.clone(), Vec::new());
        let (mut next, mut path) = (Some(id), vec![]);
        loop {
            if let Some(id) = next {
                steps = steps.checked_sub(1)?;
                let summary = self.summaries.get(&(id, aspect)).and_then(Option::as_deref);
                let is_void = |kept: &Kept| kept.hides_others && applied.has(kept.id);
                match summary.filter(|summary| !summary.iter().any(is_void)) {
                    Some(summary) => {
                        layers.extend(summary.iter().filter(|kept| !applied.has(kept.id)));
                        if !path.is_empty() {
                            applied.extend(&self.sets[&id]);
                        }
                    }
                    None => path.push((id, all[id].parents.iter())),
                }
            }
            let Some((id, parents)) = path.last_mut() else { return Some(layers) };
            next = parents.map(|&(parent, _)| parent).find(|&parent| !applied.has(parent));
            if next.is_none() {
                applied.add(*id);
                layers.extend(
                    aspect.is_in(&all[*id]).then_some(Kept { id: *id, hides_others: false }),
                );
                path.pop();
            }
        }
    }

    /// Needs the summaries of the parents.
    fn summarize(
        &self,
        id: usize,
        aspect: Aspect,
        form: Form,
        all: &[Definition],
    ) -> Option<Arc<[Kept]>> {
        let mut summary = Vec::<Kept>::new();
        for mut layer in
            self.walk(id, aspect, &Set::default(), all[id].parents.len() + SHORT, all)?
        {
            let later = Setting::of(&all[layer.id], aspect, form);
            for at in (0..summary.len()).rev() {
                let earlier = Setting::of(&all[summary[at].id], aspect, form);
                let (Some(later), Some(earlier)) = (&later, earlier) else { break };
                if later.overwrites(&earlier) {
                    summary.remove(at);
                    layer.hides_others |= layer.id != id;
                } else if later.tag.or(earlier.tag).is_some() {
                    break;
                }
            }
            summary.push(layer);
            if summary.len() > SHORT {
                return None;
            }
        }
        Some(summary.into())
    }
}

/// A layer that only sets things, whatever they were before.
struct Setting<'a> {
    /// The fields that it sets, or `None` for the whole.
    fields: Option<&'a Datum>,
    /// The variant that it picks.
    tag: Option<&'a Datum>,
}

impl<'a> Setting<'a> {
    fn of(layer: &'a Definition, aspect: Aspect, form: Form) -> Option<Self> {
        let data = match aspect {
            Aspect::Component(id) if layer.without.iter().all(|it| it.0 != id) => {
                layer.entry(id)?
            }
            Aspect::Allowed => return Some(Self { fields: None, tag: None }),
            _ => return None,
        };
        let has_fields = data.is_nothing() || data.is_map() && form != Form::Whole;
        let has_operators = data.entries().iter().any(|entry| entry.key.ends_with(['+', '-']));
        let tag = if let Form::Tagged(tag) = form { data.get(tag) } else { None };
        let setting = Self { fields: has_fields.then_some(data), tag };
        ((has_fields || form == Form::Whole) && !has_operators).then_some(setting)
    }

    fn overwrites(&self, earlier: &Self) -> bool {
        let is_same_variant = match (self.tag, earlier.tag) {
            (Some(ours), Some(theirs)) => ours.same(theirs),
            (ours, theirs) => ours.or(theirs).is_none(),
        };
        is_same_variant
            && self.fields.is_none_or(|ours| {
                let keys = Keys::of(ours.entries());
                let has_all =
                    |it: &Datum| it.entries().iter().all(|it| keys.find(&it.key).is_some());
                earlier.fields.is_some_and(has_all)
            })
    }
}
