//! Moving a subtree to another world.

use super::World;
use crate::error::Error;
use crate::handles::HandleMap;
use crate::kernel::table::Registry;
use crate::kernel::{CheckedBundle, Handle, Slots, to_the_end};

impl<R: Registry> World<R> {
    /// Moves a subtree, and applies all that causes in both worlds.
    pub(crate) fn transfer(
        &mut self,
        root: Handle,
        other: &mut Self,
        map: &mut HandleMap,
    ) -> Result<Handle, Error> {
        self.store.living(root)?;
        let room = (&*other.store, other.store.vacancies.room());
        other.queue.room.check_subtree(room, (&self.store, root.index()), |_| Ok(()))?;
        self.check_required_links(root, |target| other.store.slots.contains(map.resolve(target)))?;
        other.outermost(|other| {
            self.outermost(|world| {
                world.end_subtree(root);
                other.with_pairs(|other, pairs| {
                    for slot in world.store.tree.subtree(root.index()) {
                        let old = world.store.slots.handle(slot);
                        let parent = world.store.tree.parent(slot).filter(|_| old != root);
                        let parent = parent.and_then(|it| map.get(world.store.slots.handle(it)));
                        let new = other
                            .create_bare(parent, !world.store.slots.is(slot, Slots::DISALLOWED));
                        map.known.insert(old, new);
                        pairs.push((old, new));
                    }
                    for &(old, new) in &*pairs {
                        world.queue.marks.forget(old);
                        world.store.detach(old.index());
                        world.store.move_to(old, &mut other.store, new);
                    }
                    let mut arrivals = pairs.iter().map(|&(_, new)| new);
                    to_the_end(|| arrivals.next().map(|new| other.take_in(new, map)).is_some());
                    other.start_new(pairs[0].1);
                });
            });
        });
        Ok(map.resolve(root))
    }

    /// Makes an object with no components, for which there is room.
    pub(super) fn create_bare(&mut self, parent: Option<Handle>, allowed: bool) -> Handle {
        let (handle, flags) = (self.store.issue(), self.first_flags(parent, allowed));
        self.store.create(handle, flags, const { CheckedBundle::new() }.kinds(), ());
        self.adopt(handle, parent);
        handle
    }

    /// Maps the handles of an object that has arrived, and leaves off its links that lead nowhere.
    fn take_in(&mut self, owner: Handle, map: &HandleMap) {
        self.map_object(owner, &mut |old| map.resolve(old));
        for at in 0..self.store.filings().len() {
            let id = self.store.filings()[at].id;
            if self.store.target(id, owner).is_some_and(|it| !self.store.slots.contains(it)) {
                // A hook may have turned a required one away since the check. It then cascades.
                _ = self.discard(id, owner);
            }
        }
    }

    /// Checks that no link that must be left off is required.
    fn check_required_links(
        &self,
        root: Handle,
        is_there: impl Fn(Handle) -> bool,
    ) -> Result<(), Error> {
        let store = &self.store;
        let links = store.filings().iter().map(|filing| filing.id);
        for id in links.filter(|&id| self.required[id]) {
            for owner in store.tree.subtree(root.index()).map(|slot| store.slots.handle(slot)) {
                let comes_along =
                    |it: Handle| store.tree.lineage(it.index()).any(|up| up == root.index());
                if store.target(id, owner).is_some_and(|it| !comes_along(it) && !is_there(it))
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
