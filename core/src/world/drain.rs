//! Applying the queue, or throwing it away.

use super::lifecycle::Scope;
use super::queue::{Action, Cause, Command, Job};
use super::rules::Added;
use super::{Spread, World};
use crate::error::Error;
use crate::kernel::table::{HasCue, Registry};
use crate::kernel::{Bundle, BundleInfo, DropEach, Handle, drop_bundle, guarded, to_the_end};

impl<R: Registry> World<R> {
    /// Applies every command, and whatever each causes before the next.
    pub(super) fn drain(&mut self, cause: Option<Cause>) {
        let objects = self.store.table.objects;
        let (deepest, backlog) = (10_000 + 4 * objects, 100_000 + 16 * objects);
        self.clean_up_links();
        let mut largest_pass = self.queue.seal(0, cause);
        while let Some(command) = self.queue.pop(&self.store) {
            let cause = command.cause;
            // A chain that widens at each step would fill the memory long before it got too deep.
            let is_too_wide = cause.depth > 0 && self.queue.backlog() > backlog + 4 * largest_pass;
            if cause.depth as usize > deepest || is_too_wide {
                self.abandon(command);
                self.abandon_all(Some(cause.origin));
                let limit = cause.depth as usize - 1;
                self.on_error.report(format_args!("a queued change"), &Error::Runaway { limit });
                let start = self.queue.len();
                self.clean_up_links();
                self.queue.seal(start, Some(cause.next()));
                continue;
            }
            self.queue.wake(&command);
            let (start, joins) = (self.queue.len(), matches!(command.action, Action::JoinBatch(_)));
            let result = self.apply(command);
            if !joins {
                self.clean_up_links();
            }
            largest_pass = largest_pass.max(self.queue.seal(start, Some(cause.next())));
            match result {
                Ok(()) | Err(Error::Dead { .. }) => {}
                Err(error) => self.on_error.report(format_args!("a queued change"), &error),
            }
        }
    }

    fn apply(&mut self, Command { target, action, .. }: Command<R>) -> Result<(), Error> {
        let handle = target.unwrap_or_default();
        match action {
            Action::Create(job) | Action::JoinBatch(job) | Action::Typed(job) => {
                (job.finish)(self, target, job, true)
            }
            Action::StartBatch => {
                self.start(Scope::Batch);
                self.queue.batch.clear();
                Ok(())
            }
            Action::Remove { id } => match self.discard(id, handle) {
                Err(Error::Missing { .. }) => Ok(()),
                result => result,
            },
            Action::RemoveAll { id } => self.discard_all(id).map(drop),
            Action::Destroy => {
                self.destroy(handle);
                Ok(())
            }
            Action::SetParent { parent } => self.set_parent(handle, parent),
            Action::DetachChildren => {
                self.store.living(handle).map(|()| self.detach_children(handle))
            }
            Action::SetAllowed { allowed } => self.set_allowed(handle, allowed),
            Action::SetComponentAllowed { id, allowed } => {
                self.set_component_allowed(id, handle, allowed)
            }
        }
    }

    /// Drops a command's values, and frees its room, its handle and its mark.
    fn abandon(&mut self, command: Command<R>) {
        self.queue.wake(&command);
        match (command.action, command.target) {
            (Action::Create(job) | Action::JoinBatch(job) | Action::Typed(job), target) => {
                let abandoned = (job.finish)(self, target, job, false);
                debug_assert!(abandoned.is_ok());
            }
            (Action::StartBatch, _) => self.queue.batch.clear(),
            (Action::Destroy, Some(handle)) if self.queue.slot_flags.dooms(&self.store, handle) => {
                self.queue.slot_flags.condemn(&self.store, handle, false);
            }
            _ => {}
        }
    }

    /// Abandons what one outermost item caused, or with `None` every command.
    fn abandon_all(&mut self, origin: Option<u32>) {
        let mut search = self.queue.search(origin);
        to_the_end(|| self.queue.take_next(&mut search).map(|it| self.abandon(it)).is_some());
    }

    /// Puts the world in order while a panic passes through.
    #[cold]
    pub(super) fn recover(&mut self) {
        self.has_pending_hooks = true;
        let reset = |world: &mut Self| world.queue.reset(&world.store);
        // Cleaning up runs hooks, which may queue more, and abandoning a creation may break links.
        let finish = |world: &mut Self| {
            to_the_end(|| {
                world.abandon_all(None);
                world.clean_up_one_link()
            });
        };
        guarded(self, finish, reset);
        reset(self);
    }

    pub(super) fn finish_create<B: Bundle<R>>(
        &mut self,
        target: Option<Handle>,
        Job { ticket, other: parent, .. }: Job<R>,
        is_applied: bool,
    ) -> Result<(), Error> {
        let (infos, bundle) = self.queue.payloads.take_bundle::<B>(ticket);
        let handle = target.unwrap_or_default();
        if let Some(bundle) = self.begin_life(handle, parent, is_applied, infos, bundle) {
            self.create_as(handle, parent, infos, bundle);
            self.queue.room.follow(&self.store, handle);
        }
        Ok(())
    }

    pub(super) fn finish_join<B: Bundle<R>>(
        &mut self,
        target: Option<Handle>,
        job: Job<R>,
        is_applied: bool,
    ) -> Result<(), Error> {
        let (infos, bundle) = self.queue.payloads.take_bundle::<B>(job.ticket);
        let handle = target.unwrap_or_default();
        self.queue.batch.push(handle.index() as u32);
        if let Some(bundle) = self.begin_life(handle, job.other, is_applied, infos, bundle) {
            self.store.create(handle, 0, infos, bundle);
            self.queue.room.follow(&self.store, handle);
        }
        Ok(())
    }

    /// Ends the wait of a queued object. Gives the bundle back if the object is now to be made.
    #[inline]
    pub(super) fn begin_life<B: Bundle<R>>(
        &mut self,
        handle: Handle,
        parent: Option<Handle>,
        is_applied: bool,
        infos: BundleInfo<R, B>,
        bundle: B,
    ) -> Option<B> {
        self.queue.slot_flags.set_pending(handle, false);
        infos.each(|info| self.queue.room.release(handle, info.id));
        if is_applied && parent.is_none_or(|parent| self.store.slots.contains(parent)) {
            return Some(bundle);
        }
        self.take_back(handle);
        drop_bundle(bundle);
        None
    }

    /// Frees a handle whose object will never be made.
    pub(super) fn take_back(&mut self, handle: Handle) {
        self.queue.slot_flags.forget(handle);
        self.store.take_back(handle);
    }

    pub(super) fn finish_add<B: Bundle<R>>(
        &mut self,
        target: Option<Handle>,
        job: Job<R>,
        is_applied: bool,
    ) -> Result<(), Error> {
        let (infos, bundle) = self.queue.payloads.take_bundle::<B>(job.ticket);
        let handle = target.unwrap_or_default();
        infos.each(|info| self.queue.room.release(handle, info.id));
        if !is_applied {
            drop_bundle(bundle);
            return Ok(());
        }
        self.add::<B, true>(handle, infos, bundle).map(DropEach::drop_each).map_err(|rejected| {
            drop_bundle(rejected.value);
            rejected.error
        })
    }

    pub(super) fn finish_cue<C: 'static, S: Spread>(
        &mut self,
        target: Option<Handle>,
        Job { ticket, other: sender, .. }: Job<R>,
        is_applied: bool,
    ) -> Result<(), Error>
    where
        R: HasCue<C>,
    {
        let cue: C = self.queue.payloads.take(ticket);
        if is_applied {
            self.deliver::<C, S>(cue, target, sender);
        }
        Ok(())
    }
}
