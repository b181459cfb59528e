//! Making an object of components that were collected at run time, now or through the queue.

use core::mem::{replace, take};

use crate::error::Error;
use crate::kernel::table::Registry;
use crate::kernel::{CheckedBundle, Handle, Loose, UntypedStore};
use crate::world::queue::{Job, Queue};
use crate::world::{World, Writer};

impl<R: Registry> Queue<R> {
    /// Plans an object of these values, and checks that it is whole and fits among `vacant` slots.
    #[inline]
    fn plan_build(
        &mut self,
        (store, vacant): (&UntypedStore, usize),
        values: &Loose<R>,
    ) -> Result<(), Error> {
        self.census.take([values.infos()]);
        let plan = &self.census.plan;
        store.check_requires(plan, |_| false)?;
        if let Some(dead) = values.targets(store).find(|&it| !self.slot_flags.knows(store, it)) {
            return Err(store.refusal(dead));
        }
        plan.check((store, vacant), &self.room, ())
    }
}

impl<R: Registry> World<R> {
    /// Takes the values for a new object, and applies all that causes.
    #[inline]
    pub(crate) fn build(
        &mut self,
        parent: Option<Handle>,
        values: &mut Loose<R>,
    ) -> Result<Handle, Error> {
        parent.map_or(Ok(()), |parent| self.store.living(parent))?;
        self.queue.plan_build((&self.store, self.store.vacancies.room()), values)?;
        let handle = self.store.issue(self.queue.census.plan.root_set());
        self.outermost(|world| world.commit_build(handle, parent, values));
        Ok(handle)
    }

    #[inline]
    fn commit_build(&mut self, handle: Handle, parent: Option<Handle>, values: &mut Loose<R>) {
        self.make_one((handle, parent), true, |store| values.give(store, handle));
        self.start_new(handle);
    }

    /// Applies or abandons a queued build.
    fn finish_build(
        &mut self,
        target: Option<Handle>,
        job: Job<R>,
        is_applied: bool,
    ) -> Result<(), Error> {
        let (mut values, handle) =
            (self.queue.payloads.take::<Loose<R>>(job.ticket), target.unwrap_or_default());
        self.queue.room.release_plan(handle);
        let nothing = const { CheckedBundle::new() }.infos();
        if self.begin_life(handle, job.other, is_applied, nothing, ()).is_some() {
            self.commit_build(handle, job.other, &mut values);
        }
        values.clear();
        self.queue.spare_builders.push(values);
        Ok(())
    }
}

impl<R: Registry> Writer<'_, R> {
    /// Takes the values for a queued object. Their place is taken by the memory of earlier ones.
    pub(crate) fn build(
        &mut self,
        parent: Option<Handle>,
        values: &mut Loose<R>,
    ) -> Result<Handle, Error> {
        let parent = self.parent(parent)?;
        self.queue.plan_build((self.store, self.vacancies.room()), values)?;
        let values = match self.queue.spare_builders.pop() {
            Some(spare) => replace(values, spare),
            None => take(values),
        };
        let ticket = self.queue.payloads.push_loose(values);
        let set = self.queue.census.plan.root_set();
        Ok(self.create_planned((None, set), (), Job::new(World::finish_build, ticket, parent)))
    }
}
