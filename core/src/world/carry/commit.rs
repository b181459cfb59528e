//! The steps that make the objects of a plan that has been checked.

use super::{Carried, Plan};
use crate::kernel::table::{Registry, TypeSet, Walk};
use crate::kernel::{CheckedBundle, Handle, Slots, Store, UntypedStore, guarded, to_the_end};
use crate::world::World;

/// One object of a source.
pub(in crate::world) struct Node {
    /// Its parent's key. If that isn't carried, it is a root of what is.
    pub(in crate::world) parent: Option<usize>,
    pub(in crate::world) is_allowed: bool,
    pub(in crate::world) set: TypeSet,
}

impl Node {
    /// The object in a slot of a store.
    #[inline]
    pub(super) fn in_slot(store: &UntypedStore, slot: usize) -> Self {
        let is_allowed = !store.slots.is(slot, Slots::DISALLOWED);
        Self { parent: store.tree.parent(slot), is_allowed, set: store.type_set(slot) }
    }
}

/// Has an object for each key that is [`Carried`].
pub(in crate::world) trait Source<R: Registry> {
    fn node(&self, store: &Store<R>, key: usize) -> Node;

    /// Gives the new object its values, unless they are to come once all the objects exist.
    #[inline]
    fn fill(&mut self, _store: &mut Store<R>, _key: usize, _owner: Handle) {}
}

impl<R: Registry> World<R> {
    /// Makes an object for each key, and then calls `map_handles`. The first gets the handle `root`, if
    /// that was issued for it, and roots go below `parent`. If anything panics, none of them is left.
    #[inline(always)]
    pub(in crate::world) fn make(
        &mut self,
        (mut root, parent): (Option<Handle>, Option<Handle>),
        mut source: impl Source<R>,
        map_handles: impl FnOnce(&mut Self),
    ) {
        let make = |world: &mut Self| {
            for at in 0..world.carried.len() {
                let key = world.carried.key(at);
                let node = source.node(&world.store, key);
                let handle = root.take().unwrap_or_else(|| world.store.issue(node.set));
                let above = node.parent.and_then(|it| world.carried.counterpart(&world.store, it));
                world.create_empty(handle, above.or(parent), node.is_allowed);
                world.carried.set(key, handle);
                source.fill(&mut world.store, key, handle);
            }
            map_handles(world);
        };
        guarded(self, make, Self::unmake);
    }

    /// The same for one object with no handles to map, which needs no list.
    #[inline(always)]
    pub(super) fn make_one(
        &mut self,
        (handle, parent): (Handle, Option<Handle>),
        is_allowed: bool,
        fill: impl FnOnce(&mut Store<R>),
    ) {
        self.create_empty(handle, parent, is_allowed);
        guarded(self, |world| fill(&mut world.store), |world| world.erase_subtree(handle));
    }

    #[inline(always)]
    fn create_empty(&mut self, handle: Handle, parent: Option<Handle>, is_allowed: bool) {
        let flags = self.first_flags(parent, is_allowed);
        self.store.create(handle, flags, const { CheckedBundle::new() }.infos(), ());
        self.adopt(handle, parent);
    }

    #[cold]
    fn unmake(&mut self) {
        let mut left = self.carried.len();
        to_the_end(|| {
            let Some(at) = left.checked_sub(1) else { return false };
            left = at;
            if let Some(made) = self.carried.counterpart(&self.store, self.carried.key(at)) {
                self.store.detach(made.index());
                self.erase(made);
            }
            true
        });
    }

    /// Indexes the links and indexed values that were made, in the order that their originals have.
    /// Those are in `source`, or else here. The keys are then in no order.
    pub(super) fn index_in_order(&mut self, source: Option<&Store<R>>) {
        for at in 0..self.store.reverse_indexes().len() {
            let id = self.store.reverse_indexes()[at].id;
            if self.store.reverse_indexes()[at].first_unindexed().is_none() {
                continue;
            }
            let ranks = &source.unwrap_or(&self.store).reverse_indexes()[at];
            self.carried.sort_by_key(|slot| ranks.rank(slot));
            for at in 0..self.carried.len() {
                let made = self.carried.counterpart(&self.store, self.carried.key(at));
                self.index_value(id, made.unwrap_or_default());
            }
        }
    }
}

impl Carried {
    /// Maps the handles in all that was made for a plan, also if some walks panic.
    #[inline]
    pub(super) fn map_handles<R: Registry>(
        &self,
        (store, plan): (&mut Store<R>, &Plan),
        mut map: impl FnMut(&UntypedStore, Handle) -> Handle,
    ) {
        let reaches = |id| Walk::of::<R>(id).is_some_and(Walk::reaches);
        if !plan.needs.iter().any(|need| reaches(need.info.id)) {
            return;
        }
        let (mut slots, mut from) = (self.keys().filter_map(|key| self.slot_of(key)).peekable(), 0);
        to_the_end(|| {
            let Some(&slot) = slots.peek() else { return false };
            while let Some(id) = store.slots.next_component(slot, from) {
                from = id + 1;
                store.map_component(id, store.slots.handle(slot), &mut map);
            }
            from = 0;
            slots.next().is_some()
        });
    }
}
