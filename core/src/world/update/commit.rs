//! Carrying out a plan. All the hooks that end lives come first, and all that start them last, so no
//! hook sees an update half done.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::plan::{Entry, Plan, Who};
use super::{Column, Place, Update};
use crate::handles::HandleMap;
use crate::kernel::table::Registry;
use crate::kernel::{Flags, Handle, Slots, Store, to_the_end};
use crate::world::carry::{Node, Source};
use crate::world::lifecycle::Scope;
use crate::world::{Stage, World};

impl<R: Registry> World<R> {
    pub(super) fn commit(
        &mut self,
        mut plan: Plan,
        update: &mut Update<Box<dyn Column<R>>>,
        map: &mut HandleMap,
    ) {
        let has_hooks = !self.behaviours.all.is_empty();
        let mut running = Vec::new();
        if has_hooks {
            self.end_for(&plan);
            let placed =
                plan.entries[..update.objects.len()].iter().filter_map(|entry| entry.local);
            let placed = placed.filter(|it| !self.store.slots.is(it.index(), Slots::STOPPED));
            running.extend(placed.map(|it| (it, self.parent_of(it))));
        }
        // What is dropped may panic. The tree must agree with the switches all the same.
        let mut steps = 0..3;
        to_the_end(|| {
            match steps.next() {
                Some(0) => self.take_away(&plan, update, map),
                Some(1) => self.arrange(&mut plan, &update.objects, map),
                Some(_) => self.give(&plan, update, map),
                None => return false,
            }
            true
        });
        self.clean_up_links();
        if has_hooks {
            self.start_for(&plan, update.objects.len(), &running);
        }
    }

    fn parent_of(&self, child: Handle) -> Option<Handle> {
        self.store.tree.parent(child.index()).map(|slot| self.store.slots.handle(slot))
    }

    /// Ends the lives of what goes. Those hooks mustn't be promised the room that the update needs.
    fn end_for(&mut self, plan: &Plan) {
        self.queue.room.set_aside(&plan.room, true);
        let losers = plan.entries.iter().filter_map(|entry| entry.local);
        let all: Vec<_> = losers.chain(plan.doomed.iter().copied()).collect();
        let is_ending =
            |owner, id| plan.by_local.get(&owner).is_none_or(|&it| plan.lost.has(it, id));
        self.end(Scope::List(&all), &is_ending);
        self.queue.room.set_aside(&plan.room, false);
    }

    fn take_away<V>(&mut self, plan: &Plan, update: &Update<V>, map: &mut HandleMap) {
        update.destroyed.iter().for_each(|handle| _ = map.remove(*handle));
        let placed = plan.entries[..update.objects.len()].iter().filter_map(|entry| entry.local);
        placed.chain(plan.doomed.iter().copied()).for_each(|it| self.store.detach(it.index()));
        let mut lost = Vec::new();
        for (&local, &entry) in plan.by_local.iter().take_while(|_| !plan.lost.is_empty()) {
            let ids = self.store.slots.components(local.index());
            lost.extend(ids.filter(|&id| plan.lost.has(entry, id)).map(|id| (entry, id, local)));
        }
        lost.sort_unstable();
        let (mut doomed, mut lost) = (plan.doomed.iter().rev(), lost.into_iter());
        to_the_end(|| {
            doomed.next().map(|&handle| self.erase(handle)).is_some()
                || lost.next().map(|(_, id, owner)| self.store.discard(id, owner)).is_some()
        });
    }

    /// Makes the new objects, and gives all that are placed their places and switches.
    fn arrange(&mut self, plan: &mut Plan, places: &[Place], map: &mut HandleMap) {
        self.carried.list((0..places.len()).filter(|&it| plan.entries[it].local.is_none()));
        self.provenance.welcome(&self.store, map, plan.sender, self.carried.len());
        self.make((None, None), &*plan, |_| ());
        for entry in self.carried.keys() {
            let (Place { handle, birth, .. }, new) =
                (&places[entry], self.carried.counterpart(&self.store, entry));
            let new = *plan.entries[entry].local.insert(new.unwrap_or_default());
            self.provenance.record(&self.store, map, plan.sender, *handle, *birth, new);
        }
        let slot = |entry: usize| plan.entries[entry].local.unwrap_or_default().index();
        for (entry, place) in places.iter().enumerate() {
            let parent = plan.entries[entry].parent.map(|parent| match parent {
                Who::Entry(parent) => slot(parent),
                Who::Other(parent) => parent.index(),
            });
            if let Some(parent) = parent {
                assert!(self.store.attach(slot(entry), parent), "the plan has no cycle");
                let sibling = place
                    .before
                    .and_then(|it| self.provenance.counterpart(&self.store, map, it, None));
                let sibling =
                    sibling.filter(|it| self.store.tree.parent(it.index()) == Some(parent));
                if let Some(sibling) = sibling.map(Handle::index).filter(|&it| it != slot(entry)) {
                    self.store.put_before(slot(entry), sibling);
                }
            }
            self.store.switch_object(slot(entry), Slots::DISALLOWED, !place.is_allowed);
        }
        (0..places.len()).for_each(|it| self.queue.slot_flags.follow_parent(&self.store, slot(it)));
        // Parents go first, or a subtree might be stopped and started over and over.
        let placed = plan.entries[..places.len()].iter().filter_map(|entry| entry.local);
        let unsettled = Vec::from_iter(placed.filter(|it| !self.is_settled(it.index())));
        for object in self.subtrees(unsettled) {
            self.spread_running(object.index());
        }
    }

    /// The objects of some subtrees, each once and parents first.
    fn subtrees(&mut self, roots: Vec<Handle>) -> Vec<Handle> {
        self.carried.select(&self.store, roots, |_| core::iter::empty());
        self.carried.keys().map(|slot| self.store.slots.handle(slot)).collect()
    }

    fn give(&mut self, plan: &Plan, update: &mut Update<Box<dyn Column<R>>>, map: &HandleMap) {
        let Update { outside, pools, .. } = update;
        for (&handle, &mark) in &*outside {
            self.provenance.admit(&self.store, map, plan.sender, handle, Some(mark));
        }
        let pools = pools.iter_mut().zip(&plan.owners);
        let (mut pools, mut at) = (pools.peekable(), 0);
        let mut give_next = |world: &mut Self| {
            let Some((pool, entries)) = pools.peek_mut() else { return false };
            let Some(entry) = entries.get(at) else {
                at = 0;
                return pools.next().is_some();
            };
            let (owner, is_allowed) =
                (entry.and_then(|it| plan.entries[it].local), pool.owners[at].1);
            at += 1;
            let resolve = |world: &Self, old| {
                let mark = outside.get(&old).copied();
                world.provenance.resolve(&world.store, map, plan.sender, old, mark)
            };
            pool.values.deliver(world, owner, &resolve);
            if let Some(owner) = owner.filter(|_| !is_allowed || world.store.any_flags(pool.id))
                && let Some(position) = world.store.find(pool.id, owner)
            {
                world.store.switch_value(pool.id, position, Flags::DISALLOWED, !is_allowed);
            }
            true
        };
        to_the_end(|| give_next(self));
        let mut owners = plan.entries.iter().filter_map(|entry| entry.local);
        to_the_end(|| {
            let Some(owner) = owners.next() else { return false };
            self.store.complete(owner);
            self.queue.room.follow(&self.store, owner);
            true
        });
    }

    /// Runs the hooks that are due now. `running` are the placed objects that ran, with their parents.
    fn start_for(&mut self, plan: &Plan, placed: usize, running: &[(Handle, Option<Handle>)]) {
        let living = |entries: &[Entry]| {
            let all = entries.iter().filter_map(|entry| entry.local);
            Vec::from_iter(all.filter(|&it| self.store.slots.contains(it)))
        };
        let (mut all, placed) = (living(&plan.entries[placed..]), living(&plan.entries[..placed]));
        let moved = running.iter().filter(|&&(object, old_parent)| {
            self.store.slots.flags(object).is_some_and(|flags| flags & Slots::STOPPED == 0)
                && self.parent_of(object) != old_parent
        });
        let moved = moved.map(|it| it.0).collect();
        let moved = self.subtrees(moved);
        all.extend(self.subtrees(placed));

        self.stop(Scope::List(&all));
        self.forward(Scope::List(&moved), Stage::Moved);
        self.start(Scope::List(&all));
    }
}

/// The new objects, by their entries. They get their places and values once all of them exist.
impl<R: Registry> Source<R> for &Plan {
    fn node(&self, _: &Store<R>, entry: usize) -> Node {
        Node { parent: None, is_allowed: true, set: self.entries[entry].set }
    }
}
