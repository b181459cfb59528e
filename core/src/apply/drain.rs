//! Applying the queue, or throwing it away.
#![allow(unsafe_code)]

use alloc::vec::Vec;
use core::mem;
use core::ops::Range;

use super::World;
use crate::commands::{Action, Cause, Command};
use crate::context::Delivery;
use crate::error::Error;
use crate::storage::{Handle, guarded, to_the_end};
use crate::store::Loose;

impl World {
    /// Applies every command, and whatever each causes before the next.
    pub(super) fn drain(&mut self, cause: Option<Cause>) {
        let limit = 10_000 + 4 * self.store.table.objects;
        self.queue.seal(0, cause);
        while let Some(command) = self.queue.pop(&self.store) {
            let cause = command.cause;
            if cause.depth as usize > limit {
                self.abandon(command);
                self.abandon_all(Some(cause.origin));
                self.report(format_args!("a queued change"), &Error::Runaway { limit });
                continue;
            }
            if let (Action::Create { .. }, Some(handle)) = (&command.action, command.target) {
                self.queue.wake(handle);
            }
            let start = self.queue.len();
            let result = self.apply(command);
            self.queue.seal(start, Some(cause.next()));
            match result {
                Ok(()) | Err(Error::Dead { .. }) => {}
                Err(error) => self.report(format_args!("a queued change"), &error),
            }
        }
    }

    fn apply(&mut self, Command { target, action, .. }: Command) -> Result<(), Error> {
        let handle = target.unwrap_or_default();
        match action {
            Action::Create { parent, plan, parts } => {
                self.queue.release_new(&self.store, handle, plan.as_deref());
                self.with_cargo(handle, parts, |world, cargo| {
                    // SAFETY: the queue was given a plan and a cargo that are fit to create.
                    let made =
                        unsafe { world.create(Some(handle), parent, plan.as_deref(), cargo) };
                    made.map(drop).map_err(Error::from).inspect_err(|_| world.take_back(handle))
                })
            }
            Action::Add { parts } => self.with_cargo(handle, parts, |world, cargo| {
                // SAFETY: the queue was given a cargo of this registry.
                Ok(unsafe { world.add(handle, cargo) }?)
            }),
            Action::Remove { id } => match self.discard(id, handle) {
                Err(Error::Missing { .. }) => Ok(()),
                result => result,
            },
            Action::Destroy => {
                self.destroy(handle);
                Ok(())
            }
            Action::SetParent { parent } => self.set_parent(handle, parent),
            Action::SetAllowed { allowed } => self.set_allowed(handle, allowed),
            Action::SetComponentAllowed { id, allowed } => {
                self.set_component_allowed(id, handle, allowed)
            }
            Action::Cue { id, offset, sender } => {
                self.with_cue(id, offset, |world, cue| {
                    // SAFETY: the cue is of this type.
                    unsafe { world.deliver(id, &Delivery { cue, target, sender }) }
                });
                Ok(())
            }
        }
    }

    /// Unloads the parts of a command that was just taken off the queue, and then drops what `work`
    /// leaves of them.
    fn with_cargo<T>(
        &mut self,
        handle: Handle,
        parts: Range<usize>,
        work: impl FnOnce(&mut Self, &mut [Loose]) -> T,
    ) -> T {
        let mut cargo: Vec<Loose> = mem::take(&mut self.unloaded);
        // SAFETY: a command is taken off once, and one is handled at a time.
        unsafe { self.queue.unload(&self.store, handle, parts, &mut cargo) };
        let result = work(self, &mut cargo);
        to_the_end(|| cargo.pop().is_some());
        self.unloaded = cargo;
        result
    }

    /// The same for a cue. It moves out first, as its listeners may make the queue's buffer grow.
    fn with_cue(&mut self, id: usize, offset: usize, work: impl FnOnce(&mut Self, *const u8)) {
        let (value, place) = (self.store.table.cues[id].value, self.store.cue_place(id));
        // SAFETY: the place is for this type and is free, as one command is handled at a time. The
        // cue is dropped once, whether or not `work` panics.
        unsafe {
            self.queue.fetch_bytes(offset, value.size, place);
            guarded(self, |world| work(world, place), |_| value.drop_at(place));
            value.drop_at(place);
        }
    }

    /// Frees a handle whose object will never be made.
    fn take_back(&mut self, handle: Handle) {
        self.queue.marks.forget(handle);
        self.queue.vacancies.take_back(&mut self.store.slots, handle);
    }

    /// Drops a command's values, and frees its room, its handle and its mark.
    fn abandon(&mut self, Command { target, action, .. }: Command) {
        let handle = target.unwrap_or_default();
        match action {
            Action::Create { plan, parts, .. } => {
                self.queue.wake(handle);
                self.queue.release_new(&self.store, handle, plan.as_deref());
                self.take_back(handle);
                self.with_cargo(handle, parts, |_, _| {});
            }
            Action::Add { parts } => self.with_cargo(handle, parts, |_, _| {}),
            Action::Destroy if self.queue.is_doomed(&self.store, handle) => {
                self.queue.marks.condemn(&self.store, handle, false);
            }
            Action::Cue { id, offset, .. } => self.with_cue(id, offset, |_, _| {}),
            _ => {}
        }
    }

    fn abandon_all(&mut self, origin: Option<u32>) {
        to_the_end(|| self.queue.take_caused_by(origin).map(|it| self.abandon(it)).is_some());
    }

    /// Puts the world in order while a panic passes through.
    #[cold]
    pub(super) fn recover(&mut self) {
        self.abandon_all(None);
        self.queue.reset(&self.store);
        self.unsettled = true;
    }
}
