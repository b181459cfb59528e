//! Moving subtrees to another world.

use alloc::vec::Vec;

use super::World;
use crate::error::Error;
use crate::handles::{HandleMap, Table};
use crate::kernel::table::{Registry, TypeSet};
use crate::kernel::{CheckedBundle, Handle, Slots, UntypedStore, guarded, to_the_end};

impl<R: Registry> World<R> {
    /// Moves subtrees, and applies all that causes in both worlds.
    pub(crate) fn transfer(
        &mut self,
        roots: &[Handle],
        other: &mut Self,
        map: &mut HandleMap,
    ) -> Result<(), Error> {
        let (roots, tree) = (&*self.store.tops(roots)?, &self.store.tree);
        let slots = roots.iter().flat_map(|root| tree.subtree(root.index()));
        let room = (&*other.store, other.store.vacancies.room());
        other.queue.room.check_subtree(room, (&self.store, slots.clone()), |_| Ok(()))?;
        self.check_required_links(slots, |target| other.store.slots.contains(map.resolve(target)))?;
        other.outermost(|other| {
            self.outermost(|world| {
                roots.iter().for_each(|&root| world.end_subtree(root));
                other.with_pairs(|other, pairs| {
                    roots
                        .iter()
                        .for_each(|&root| other.make_counterparts(&world.store, root, map, pairs));
                    for &(old, new) in &*pairs {
                        world.queue.slot_flags.forget(old);
                        world.store.detach(old.index());
                        world.store.move_to(old, &mut other.store, new);
                    }
                    let mut arrivals = pairs.iter().map(|&(_, new)| new);
                    to_the_end(|| arrivals.next().map(|new| other.take_in(new, map)).is_some());
                });
                roots
                    .iter()
                    .for_each(|&root| other.queue.room.follow(&other.store, map.resolve(root)));
                roots.iter().for_each(|&root| other.start_new(map.resolve(root)));
            });
        });
        Ok(())
    }

    /// Makes an object with no components for each in another store's subtree, and lists both.
    fn make_counterparts(
        &mut self,
        source: &UntypedStore,
        root: Handle,
        map: &mut HandleMap,
        pairs: &mut Vec<(Handle, Handle)>,
    ) {
        for slot in source.tree.subtree(root.index()) {
            let old = source.slots.handle(slot);
            let parent = source.tree.parent(slot).filter(|_| old != root);
            let parent = parent.and_then(|it| map.get(source.slots.handle(it)));
            let new = self.create_bare(
                source.type_set(slot),
                parent,
                !source.slots.is(slot, Slots::DISALLOWED),
            );
            map.known.insert(old, new);
            pairs.push((old, new));
        }
    }

    /// Makes an object that is still to get these types, for which there is room.
    pub(super) fn create_bare(
        &mut self,
        set: TypeSet,
        parent: Option<Handle>,
        allowed: bool,
    ) -> Handle {
        let (handle, flags) = (self.store.issue(set), self.first_flags(parent, allowed));
        self.store.create(handle, flags, const { CheckedBundle::new() }.infos(), ());
        self.adopt(handle, parent);
        handle
    }

    /// Maps the handles of an object that has arrived, and leaves off its links that lead nowhere.
    fn take_in(&mut self, owner: Handle, map: &HandleMap) {
        let map_handles = |world: &mut Self| world.map_object(owner, &mut |old| map.resolve(old));
        guarded(self, map_handles, |world| world.leave_off_links(owner));
        self.leave_off_links(owner);
    }

    #[inline]
    fn leave_off_links(&mut self, owner: Handle) {
        for at in 0..self.store.reverse_indexes().len() {
            let id = self.store.reverse_indexes()[at].id;
            if self.store.target(id, owner).is_some_and(|it| !self.store.slots.contains(it)) {
                // A hook may have turned a required one away since the check. It then cascades.
                _ = self.discard(id, owner);
            }
        }
    }

    /// Checks that no link in these slots is required, and must be left off.
    fn check_required_links(
        &self,
        slots: impl Iterator<Item = usize> + Clone,
        is_there: impl Fn(Handle) -> bool,
    ) -> Result<(), Error> {
        let store = &self.store;
        for id in store
            .reverse_indexes()
            .iter()
            .map(|reverse_index| reverse_index.id)
            .filter(|&id| self.required[id])
        {
            let moving = Table::from_iter(slots.clone().map(|slot| (slot, ())));
            for owner in slots.clone().map(|slot| store.slots.handle(slot)) {
                if store
                    .target(id, owner)
                    .is_some_and(|it| !moving.contains_key(&it.index()) && !is_there(it))
                    && let Err(Error::RequiredBy { component, dependent }) =
                        store.check_unrequired(id, owner)
                {
                    return Err(Error::Requires { component: dependent, required: component });
                }
            }
        }
        Ok(())
    }
}
