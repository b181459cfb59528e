//! Cloning a subtree beside itself, now or through the queue.

use super::commit::{Node, Source};
use crate::error::Error;
use crate::kernel::table::Registry;
use crate::kernel::{CheckedBundle, Handle, Store, UntypedStore, guarded};
use crate::world::queue::{Job, Queue};
use crate::world::{World, Writer};

/// The objects of the store itself, by their slots.
struct Originals;

impl<R: Registry> Source<R> for Originals {
    #[inline]
    fn node(&self, store: &Store<R>, slot: usize) -> Node {
        Node::in_slot(store, slot)
    }

    #[inline]
    fn fill(&mut self, store: &mut Store<R>, slot: usize, copy: Handle) {
        store.clone_components(store.slots.handle(slot), copy);
    }
}

impl<R: Registry> Queue<R> {
    /// Plans a copy of these slots, and checks that it can be cloned and fits among `vacant` slots.
    fn plan_copy(
        &mut self,
        (store, vacant): (&UntypedStore, usize),
        slots: impl Iterator<Item = usize>,
    ) -> Result<(), Error> {
        self.census.take_slots(store, slots);
        let plan = &self.census.plan;
        let mut infos = plan.needs.iter().map(|need| need.info);
        match infos.find(|info| store.table.ability(R::__CLONES, info.id).is_none()) {
            Some(info) => Err(info.lacks("Clone")),
            None => plan.check((store, vacant), &self.room, ()),
        }
    }
}

impl<R: Registry> World<R> {
    pub(crate) fn duplicate(&mut self, original: Handle) -> Result<Handle, Error> {
        self.store.living(original)?;
        self.plan_copy(original, self.store.vacancies.room())?;
        let copy = self.store.issue(self.queue.census.plan.root_set());
        self.commit_copy(copy, original);
        Ok(copy)
    }

    fn plan_copy(&mut self, original: Handle, vacant: usize) -> Result<(), Error> {
        self.carried.list(self.store.tree.subtree(original.index()));
        self.queue.plan_copy((&self.store, vacant), self.carried.keys())?;
        self.carried.check_reach(&self.store, &self.queue.census.plan)
    }

    fn commit_copy(&mut self, copy: Handle, original: Handle) {
        let parent = self.store.tree.parent(original.index()).map(|it| self.store.slots.handle(it));
        self.make((Some(copy), parent), Originals, |Self { store, carried, queue, .. }| {
            carried.map_handles((store, &queue.census.plan), |store, old| {
                let new = carried.counterpart(store, old.index());
                new.filter(|_| store.slots.contains(old)).unwrap_or(old)
            });
        });
        self.index_in_order(None);
        self.start_new(copy);
    }

    /// Applies or abandons a queued copy. The subtree may have outgrown what was promised.
    fn finish_copy(
        &mut self,
        target: Option<Handle>,
        job: Job<R>,
        is_applied: bool,
    ) -> Result<(), Error> {
        let (nothing, ()) = self.queue.payloads.take_bundle::<()>(job.ticket);
        let copy = target.unwrap_or_default();
        self.queue.room.release_plan(copy);
        let is_due = self.begin_life(copy, job.other, is_applied, nothing, ()).is_some();
        if let Some(original) = job.other.filter(|_| is_due) {
            let with_its_own = self.store.vacancies.room() + 1;
            let plan = |world: &mut Self| world.plan_copy(original, with_its_own);
            guarded(self, plan, |world| world.take_back(copy))
                .inspect_err(|_| self.take_back(copy))?;
            self.commit_copy(copy, original);
        }
        Ok(())
    }
}

impl<R: Registry> Writer<'_, R> {
    /// Queues a copy of a subtree, and promises it the room that the subtree takes now.
    pub(crate) fn duplicate(&mut self, original: Handle) -> Result<Handle, Error> {
        let (store, original) = (self.store, self.addressee(original)?.unwrap_or_default());
        let room = (store, self.vacancies.room());
        if store.slots.contains(original) {
            self.queue.plan_copy(room, store.tree.subtree(original.index()))?;
        } else {
            self.queue.census.take([[]]);
            self.queue.census.plan.check(room, &self.queue.room, ())?;
        }
        let ticket = self.queue.payloads.push_bundle(const { CheckedBundle::new() }.infos(), ());
        let plan = &mut self.queue.census.plan;
        let set = plan.root_set();
        // The original may lose a type meanwhile, so a later `add` to the copy needs room of its own.
        plan.needs.iter_mut().for_each(|need| need.on_root = false);
        let job = Job::new(World::finish_copy, ticket, Some(original));
        Ok(self.create_planned((None, set), (), job))
    }
}
