//! Moving subtrees to another world, with the objects that can't outlive them.

use core::mem::take;

use super::commit::{Node, Source};
use crate::error::Error;
use crate::handles::HandleMap;
use crate::kernel::table::{KeyRole, Registry};
use crate::kernel::{Handle, Store, UntypedStore, guarded, to_the_end};
use crate::world::World;

/// The objects of another store, by their slots. Their values move once all the new objects exist.
struct Leaving<'a>(&'a UntypedStore);

impl<R: Registry> Source<R> for Leaving<'_> {
    #[inline]
    fn node(&self, _: &Store<R>, slot: usize) -> Node {
        Node::in_slot(self.0, slot)
    }
}

impl<R: Registry> World<R> {
    /// Moves subtrees, and applies all that causes in both worlds.
    pub(crate) fn transfer(
        &mut self,
        roots: &[Handle],
        other: &mut Self,
        map: &mut HandleMap,
    ) -> Result<(), Error> {
        roots.iter().try_for_each(|&root| self.store.living(root))?;
        other.plan_transfer(self, roots, map)?;
        let mut tops = take(&mut self.tops);
        let slots = other.carried.keys().filter(|&slot| other.carried.is_top(&self.store, slot));
        tops.extend(slots.map(|slot| self.store.slots.handle(slot)));
        other.outermost(|other| self.outermost(|world| other.commit_transfer(world, &tops, map)));
        tops.clear();
        self.tops = tops;
        Ok(())
    }

    fn plan_transfer(
        &mut self,
        source: &Self,
        roots: &[Handle],
        map: &HandleMap,
    ) -> Result<(), Error> {
        let (store, view) = (&source.store, source.store.view());
        map.check_sender(source.sender())?;
        self.carried.select(store, roots.iter().copied(), |slot| {
            let cascades = store.reverse_indexes().iter().filter(|it| it.role == KeyRole::Cascade);
            cascades.flat_map(move |it| view.linked_to(it.id, store.slots.handle(slot)))
        });
        self.queue.census.take_slots(store, self.carried.keys());
        let plan = &self.queue.census.plan;
        plan.check((&self.store, self.store.vacancies.room()), &self.queue.room, ())?;
        self.carried.check_reach(store, plan)?;

        // A link that leads nowhere here is left off, which it can't be if it is required.
        let is_there = |target: Handle| {
            let mark = source.provenance.birth_mark(store, target);
            let arrived =
                || self.provenance.resolve(&self.store, map, source.sender(), target, mark);
            self.carried.contains(target.index()) || self.store.slots.contains(arrived())
        };
        let infos = plan.needs.iter().map(|need| need.info);
        for link in infos.filter(|info| info.is_link() && self.required[info.id]) {
            for owner in self.carried.keys().map(|slot| store.slots.handle(slot)) {
                if store.target(link.id, owner).is_some_and(|target| !is_there(target))
                    && let Err(Error::RequiredBy { component, dependent }) =
                        store.check_unrequired(link.id, owner)
                {
                    return Err(Error::Requires { component: dependent, required: component });
                }
            }
        }
        Ok(())
    }

    fn commit_transfer(&mut self, source: &mut Self, tops: &[Handle], map: &mut HandleMap) {
        tops.iter().for_each(|&top| source.end_subtree(top));
        let sender = source.sender();
        self.provenance.welcome(&self.store, map, sender, self.carried.len());
        self.make((None, None), Leaving(&source.store), |_| ());
        for slot in self.carried.keys() {
            let old = source.store.slots.handle(slot);
            let new = self.carried.counterpart(&self.store, slot).unwrap_or_default();
            let birth = source.provenance.birth_mark(&source.store, old);
            self.provenance.record(&self.store, map, sender, old, birth, new);
        }
        // The map has had a loop of its own, so that its cache misses overlap.
        for slot in self.carried.keys() {
            let old = source.store.slots.handle(slot);
            let new = self.carried.counterpart(&self.store, slot).unwrap_or_default();
            source.queue.slot_flags.forget(old);
            source.store.detach(slot);
            source.store.move_to(old, &mut self.store, new);
        }
        let map_handles = |Self { store, carried, queue, provenance, .. }: &mut Self| {
            carried.map_handles((store, &queue.census.plan), |store: &UntypedStore, old| {
                if provenance.is_coming_home(store, map, (&source.provenance, sender), old) {
                    return old;
                }
                provenance.admit(
                    store,
                    map,
                    sender,
                    old,
                    source.provenance.birth_mark(&source.store, old),
                )
            });
        };
        guarded(self, map_handles, Self::leave_off_links);
        self.leave_off_links();
        self.index_in_order(Some(&source.store));
        for top in tops {
            self.start_new(self.carried.counterpart(&self.store, top.index()).unwrap_or_default());
        }
    }

    /// Removes the links that have arrived and lead nowhere.
    fn leave_off_links(&mut self) {
        let links = self.store.reverse_indexes().len();
        let mut steps = (0..self.carried.len()).flat_map(|at| (0..links).map(move |it| (at, it)));
        to_the_end(|| {
            let Some((at, link)) = steps.next() else { return false };
            let owner = self.carried.counterpart(&self.store, self.carried.key(at));
            let (id, owner) = (self.store.reverse_indexes()[link].id, owner.unwrap_or_default());
            if self.store.target(id, owner).is_some_and(|it| !self.store.slots.contains(it)) {
                // A hook may have turned a required one away since the check. It then cascades.
                _ = self.discard(id, owner);
            }
            true
        });
    }
}
