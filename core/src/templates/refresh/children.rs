//! The changes that a refresh makes to the tree and to objects' switches.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use foldhash::{HashMap, HashSet};

use crate::kernel::{Handle, Slots, UntypedStore};
use crate::world::Place;

pub(super) struct Places<'a> {
    store: &'a UntypedStore,
    /// By parent, the children that it is to have, and how many at their start stay where they are.
    orders: BTreeMap<Handle, (Vec<Handle>, usize)>,
    switches: BTreeMap<Handle, bool>,
    destroyed: Vec<Handle>,
}

impl<'a> Places<'a> {
    pub(super) fn new(store: &'a UntypedStore) -> Self {
        Self { store, orders: BTreeMap::new(), switches: BTreeMap::new(), destroyed: Vec::new() }
    }

    /// `None` for an object that has yet to be made.
    fn is_allowed(&self, object: Handle) -> Option<bool> {
        self.store.slots.flags(object).map(|flags| flags & Slots::DISALLOWED == 0)
    }

    fn children(&self, parent: Handle) -> impl Iterator<Item = Handle> + use<'a> {
        let store = self.store;
        store.tree.children(parent.index()).map(|slot| store.slots.handle(slot))
    }

    /// False if it is so already.
    pub(super) fn switch(&mut self, object: Handle, is_allowed: bool) -> bool {
        let differs = self.is_allowed(object) != Some(is_allowed);
        self.switches.extend(differs.then_some((object, is_allowed)));
        differs
    }

    /// Gives a parent these children in place of those that it has `now`. False if they are the same.
    pub(super) fn order(&mut self, parent: Handle, children: Vec<Handle>, now: &[Handle]) -> bool {
        let staying = children.iter().zip(now).take_while(|(a, b)| a == b).count();
        let differs = staying < children.len();
        self.orders.insert(parent, (children, staying));
        differs
    }

    /// Follows a template's change from `old` children to `new` ones, among any of the game's own.
    /// It tells whether anything changes, and whether the template's order holds as far as it changed.
    pub(super) fn rearrange(
        &mut self,
        parent: Handle,
        [old, new]: [&[Handle]; 2],
        lost: &[Handle],
    ) -> (bool, bool) {
        let is_lost = HashSet::from_iter(lost);
        let now = Vec::from_iter(self.children(parent).filter(|it| !is_lost.contains(it)));
        let ranks = HashMap::from_iter(new.iter().copied().zip(0..));
        let is_old = HashSet::from_iter(old);
        let is_common = |it: &Handle| is_old.contains(it) && ranks.contains_key(it);
        let [before, after, present] =
            [old, new, &now].map(|all| Vec::from_iter(all.iter().copied().filter(is_common)));

        let mut common = if present == before { &after } else { &present }.iter().copied();
        let mut gained = new.iter().copied().filter(|&it| self.is_allowed(it).is_none()).peekable();
        let mut children = Vec::new();
        for child in &now {
            let child = if is_common(child) { common.next().unwrap_or(*child) } else { *child };
            let is_earlier =
                |it: &Handle| ranks.get(&child).is_some_and(|rank: &usize| ranks[it] < *rank);
            children.extend(core::iter::from_fn(|| gained.next_if(is_earlier)));
            children.push(child);
        }
        children.extend(gained);
        self.destroyed.extend(lost);
        let is_changed = self.order(parent, children, &now) || !lost.is_empty();
        (is_changed, before == after || present == before || present == after)
    }

    /// The places to give, and the objects to destroy. A placed child goes last, so its later siblings are placed too.
    pub(super) fn finish(mut self) -> (Vec<Place>, Vec<Handle>) {
        let (store, mut roots) = (self.store, Vec::new());
        for &object in self.switches.keys().filter(|&&it| store.slots.contains(it)) {
            match store.tree.parent(object.index()).map(|slot| store.slots.handle(slot)) {
                Some(parent) if !self.orders.contains_key(&parent) => {
                    self.orders.insert(parent, (self.children(parent).collect(), usize::MAX));
                }
                Some(_) => {}
                None => roots.push((object, None)),
            }
        }
        let children = self.orders.iter().flat_map(|(&parent, (children, staying))| {
            let stays =
                |&(at, it): &(usize, &Handle)| at < *staying && !self.switches.contains_key(it);
            children.iter().enumerate().skip_while(stays).map(move |(_, &it)| (it, Some(parent)))
        });
        let places = roots.into_iter().chain(children).map(|(handle, parent)| {
            let is_allowed = self.switches.get(&handle).copied().or(self.is_allowed(handle));
            Place {
                handle,
                parent,
                before: None,
                is_allowed: is_allowed != Some(false),
                birth: None,
            }
        });
        (places.collect(), self.destroyed)
    }
}
