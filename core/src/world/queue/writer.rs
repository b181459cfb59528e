//! Putting commands on the queue.

use core::cell::Cell;
use core::marker::PhantomData;

use super::{Action, Cause, Command, Job, Queue};
use crate::error::{Error, Rejected};
use crate::kernel::table::{HasCue, Registry, TypeSet};
use crate::kernel::{
    Bundle, BundleInfo, CheckedBundle, Handle, Store, UntypedStore, Vacancies, ViewMut,
    drop_bundle, guarded,
};
use crate::world::carry::Plan;
use crate::world::rules::Added;
use crate::world::{Spread, World};

/// A queue, with what it needs of its store. It borrows no values, so it works beside queries.
pub(crate) struct Writer<'w, R> {
    pub(in crate::world) store: &'w UntypedStore,
    pub(in crate::world) vacancies: &'w mut Vacancies,
    pub(in crate::world) queue: &'w mut Queue<R>,
    /// Leaves room for methods on `&self` that write.
    not_sync: PhantomData<Cell<()>>,
}

impl<'w, R: Registry> Writer<'w, R> {
    /// The two halves of a pass: the values, and the means to queue changes.
    #[inline(always)]
    pub(crate) fn split(
        store: &'w mut Store<R>,
        queue: &'w mut Queue<R>,
    ) -> (ViewMut<'w, R>, Self) {
        let (view, vacancies) = store.split();
        let store = view.untyped();
        (view, Self { store, vacancies, queue, not_sync: PhantomData })
    }

    #[inline(always)]
    pub(crate) fn reborrow(&mut self) -> Writer<'_, R> {
        Writer {
            store: self.store,
            vacancies: self.vacancies,
            queue: self.queue,
            not_sync: PhantomData,
        }
    }

    #[inline]
    pub(crate) fn push(&mut self, target: impl Into<Option<Handle>>, action: Action<R>) {
        self.queue.stack.push(Command { target: target.into(), action, cause: Cause::default() });
    }

    #[inline]
    pub(crate) fn create<B: Bundle<R>>(
        &mut self,
        parent: Option<Handle>,
        infos: BundleInfo<R, B>,
        bundle: B,
    ) -> Result<Handle, Rejected<B>> {
        let bundle = self.check_targets(infos, bundle)?;
        let checked = self.parent(parent).and_then(|it| self.check_room(1, infos).map(|()| it));
        let parent = match checked {
            Ok(parent) => parent,
            Err(error) => return Err(Rejected { error, value: bundle }),
        };
        let (handle, ticket) =
            (self.issue(infos.type_set(), infos), self.queue.payloads.push_bundle(infos, bundle));
        self.push(handle, Action::Create(Job::new(World::finish_create::<B>, ticket, parent)));
        Ok(handle)
    }

    /// Queues an object for each item, of `count` at most, as one change. If `make` panics, those
    /// before stay queued, and the handle that it was given never comes to life. If it gives a link to
    /// a dead target, none does.
    #[inline]
    pub(crate) fn create_many<B: Bundle<R>, I>(
        &mut self,
        (count, items): (usize, impl Iterator<Item = I>),
        infos: BundleInfo<R, B>,
        mut make: impl FnMut(I, Handle) -> B,
    ) -> Result<(), Error> {
        self.check_room(count, infos)?;
        let nothing = const { CheckedBundle::<R, ()>::new() }.infos();
        let start = self.queue.len();
        let join = |(writer, unmade): &mut (&mut Self, Option<Handle>)| {
            for item in items.take(count) {
                let handle = *unmade.insert(writer.issue(infos.type_set(), ()));
                let bundle = writer.check_targets(infos, make(item, handle))?;
                let ticket = writer.queue.payloads.push_bundle(infos, bundle);
                infos.each(|info| writer.queue.room.claim(writer.store, handle, info.id));
                let job = Job::new(World::finish_join::<B>, ticket, None);
                writer.push(unmade.take(), Action::JoinBatch(job));
            }
            Ok(())
        };
        // An object whose parent is dead never comes to life.
        let end = |(writer, unmade): &mut (&mut Self, Option<Handle>)| {
            writer.push(None, Action::StartBatch);
            if let Some(handle) = *unmade {
                let ticket = writer.queue.payloads.push_bundle(nothing, ());
                let orphan = Job::new(World::finish_create::<()>, ticket, Some(Handle::DANGLING));
                writer.push(handle, Action::Create(orphan));
            }
        };
        let state = &mut (&mut *self, None);
        let joined: Result<(), Rejected<B>> = guarded(state, join, end);
        end(state);
        joined.map_err(|Rejected { error, value }| {
            for command in &mut self.queue.stack[start..] {
                if let Action::JoinBatch(job) = &mut command.action {
                    job.other = Some(Handle::DANGLING);
                }
            }
            drop_bundle(value);
            error
        })
    }

    /// Checks that `count` objects with these types fit, beside what is promised.
    #[inline]
    fn check_room(&self, count: usize, infos: impl Added) -> Result<(), Error> {
        let (store, room) = (self.store, &self.queue.room);
        if self.vacancies.room() - room.promised_objects < count {
            return Err(store.objects_full());
        }
        let full = infos.first(|info| room.left(store, info.id) < count);
        full.map_or(Ok(()), |info| Err(info.full()))
    }

    /// Queues the job that makes a plan's objects, with more types on their root, and promises it
    /// their room. Without a plan it takes that of the queue's census.
    #[inline]
    pub(in crate::world) fn create_planned(
        &mut self,
        (plan, set): (Option<&Plan>, TypeSet),
        added: impl Added,
        job: Job<R>,
    ) -> Handle {
        let root = self.issue(set, ());
        let Queue { room, census, .. } = self.queue;
        room.reserve_plan(self.store, root, plan.unwrap_or(&census.plan));
        added.each(|info| room.claim(self.store, root, info.id));
        self.push(root, Action::Create(job));
        root
    }

    /// Gives the bundle back, unless one of its links points at an object that is neither alive nor queued.
    #[inline(always)]
    pub(in crate::world) fn check_targets<B: Bundle<R>>(
        &self,
        infos: BundleInfo<R, B>,
        bundle: B,
    ) -> Result<B, Rejected<B>> {
        if !const { BundleInfo::<R, B>::HAS_LINKS } {
            return Ok(bundle);
        }
        match self.queue.payloads.find_target(infos, bundle, |target| !self.knows(target)) {
            (bundle, None) => Ok(bundle),
            (value, Some(target)) => Err(Rejected { error: self.store.refusal(target), value }),
        }
    }

    /// The parent to queue a new object with. One that is dead stays so, even if its slot is reused.
    #[inline]
    pub(in crate::world) fn parent(&self, parent: Option<Handle>) -> Result<Option<Handle>, Error> {
        parent.map(|parent| Ok(self.addressee(parent)?.unwrap_or_default())).transpose()
    }

    /// Issues the handle of a queued object, and promises it room for these types.
    #[inline]
    fn issue(&mut self, set: TypeSet, infos: impl Added) -> Handle {
        let handle = self.vacancies.take(&self.store.slots, set);
        self.queue.slot_flags.set_pending(handle, true);
        infos.each(|info| self.queue.room.claim(self.store, handle, info.id));
        handle
    }

    #[inline]
    pub(crate) fn add<B: Bundle<R>>(
        &mut self,
        handle: Handle,
        infos: BundleInfo<R, B>,
        bundle: B,
    ) -> Result<(), Rejected<B>> {
        let refusal = match self.addressee(handle) {
            Ok(Some(_)) => {
                let full = infos.first(|info| !self.queue.room.fits(self.store, handle, info.id));
                full.map(|info| info.full())
            }
            Ok(None) => {
                drop_bundle(bundle);
                return Ok(());
            }
            Err(error) => Some(error),
        };
        if let Some(error) = refusal {
            return Err(Rejected { error, value: bundle });
        }
        let bundle = self.check_targets(infos, bundle)?;
        infos.each(|info| self.queue.room.claim(self.store, handle, info.id));
        let ticket = self.queue.payloads.push_bundle(infos, bundle);
        self.push(handle, Action::Typed(Job::new(World::finish_add::<B>, ticket, None)));
        Ok(())
    }

    /// Whether the object is alive, or is queued to be.
    #[inline]
    pub(crate) fn knows(&self, handle: Handle) -> bool {
        self.queue.slot_flags.knows(self.store, handle)
    }

    /// The handle, unless its object is dead. Only a foreign one is an error.
    #[inline]
    pub(in crate::world) fn addressee(&self, handle: Handle) -> Result<Option<Handle>, Error> {
        if self.knows(handle) {
            return Ok(Some(handle));
        }
        match self.store.refusal(handle) {
            Error::Dead { .. } => Ok(None),
            error => Err(error),
        }
    }

    #[inline]
    pub(crate) fn destroy(&mut self, handle: Handle) -> bool {
        let slot_flags = &mut self.queue.slot_flags;
        if !slot_flags.knows(self.store, handle) || slot_flags.is_condemned(handle) {
            return false;
        }
        // It is queued even below a doomed ancestor, from which it may yet be moved away.
        let is_news = !slot_flags.is_doomed(handle);
        slot_flags.condemn(self.store, handle, true);
        self.push(handle, Action::Destroy);
        is_news
    }

    #[inline(always)]
    pub(crate) fn any_doomed(&self) -> bool {
        self.queue.slot_flags.any_doomed()
    }

    #[inline]
    pub(crate) fn is_doomed(&self, handle: Handle) -> bool {
        self.any_doomed() && self.queue.slot_flags.dooms(self.store, handle)
    }

    #[inline]
    pub(crate) fn cue<C: 'static, S: Spread>(
        &mut self,
        cue: C,
        target: Option<Handle>,
        sender: Option<Handle>,
    ) where
        R: HasCue<C>,
    {
        let ticket = self.queue.payloads.push_cue(cue);
        self.push(target, Action::Typed(Job::new(World::finish_cue::<C, S>, ticket, sender)));
    }
}
