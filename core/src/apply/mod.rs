//! The only implementation of each change, of hook passes and of draining the queue.
//!
//! A change runs its hooks but leaves what they queue alone. The manager wraps each call in
//! [`World::outermost`], which drains the queue; draining applies commands through the same changes.
#![allow(unsafe_code)]

mod batch;
mod components;
mod drain;
#[cfg(test)]
mod generations;
mod hierarchy;
mod lifecycle;
mod objects;
mod passes;

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;

use crate::commands::{Cause, Queue};
use crate::context::{Hooks, Listening};
use crate::error::Error;
use crate::layout::{Abilities, Cloner, Table};
use crate::storage::guarded;
use crate::store::{Loose, Store};

/// A manager without its registry's type. Holding it mutably means that no value is borrowed.
pub(crate) struct World {
    pub(crate) store: Store,
    pub(crate) queue: Queue,
    /// By component id.
    hooks: Box<[Option<&'static Hooks>]>,
    /// In the order of a phase.
    behaviours: Vec<&'static Hooks>,
    /// By cue id.
    listeners: Box<[Box<[Listening]>]>,
    /// Room to sort one object's behaviours in.
    sorted: Vec<&'static Hooks>,
    /// Room to list one command's components in.
    unloaded: Vec<Loose>,
    /// Whether some hooks may be owed, because a panic cut a pass short or a save was loaded.
    pub(crate) unsettled: bool,
    pub(crate) on_error: Option<fn(&Error)>,
}

impl World {
    /// The most that `new` allocates.
    pub(crate) const fn memory(table: &Table) -> usize {
        let mut lists = 3 * table.components.len() * size_of::<&Hooks>();
        let mut cues = table.cues;
        while let [cue, rest @ ..] = cues {
            lists += size_of::<Box<[Listening]>>() + cue.routes.len() * size_of::<Listening>();
            cues = rest;
        }
        Store::memory(table, Queue::room(table.objects)).saturating_add(lists)
    }

    pub(crate) fn new(table: &'static Table, manager: u16) -> Self {
        const FOREIGN: &str = "the registry's hooks are misplaced: it was not made by the macro";

        let mut store = Store::new(table, manager, Queue::room(table.objects));
        // SAFETY: the two stay together in this struct.
        let queue = unsafe { Queue::new(&mut store) };
        let hooks = table.components.iter().map(|kind| {
            let hooks = (kind.hooks? as &dyn core::any::Any).downcast_ref::<Hooks>();
            Some(hooks.filter(|hooks| hooks.id == kind.id).expect(FOREIGN))
        });
        let hooks: Box<[_]> = hooks.collect();
        let count = hooks.iter().flatten().count();
        let mut behaviours = Vec::with_capacity(count);
        behaviours.extend(hooks.iter().flatten());
        behaviours.sort_unstable_by_key(|hooks: &&Hooks| hooks.rank());
        let listeners = table.cues.iter().map(|cue| {
            let routes = cue.routes.iter().map(|route| route.listener as &dyn core::any::Any);
            routes.map(|listener| *listener.downcast_ref::<Listening>().expect(FOREIGN)).collect()
        });
        Self {
            store,
            queue,
            hooks,
            behaviours,
            listeners: listeners.collect(),
            sorted: Vec::with_capacity(count),
            unloaded: Vec::new(),
            unsettled: false,
            on_error: None,
        }
    }

    /// Hands an error that no caller can receive to the handler, or panics if there is none.
    #[cold]
    pub(crate) fn report(&self, what: fmt::Arguments<'_>, error: &Error) {
        match self.on_error {
            Some(handler) => handler(error),
            None => panic!("{what} failed: {error}"),
        }
    }

    /// Makes one change, and then applies all that it caused. A panic discards the queue.
    #[inline(always)]
    pub(crate) fn outermost<T>(&mut self, change: impl FnOnce(&mut Self) -> T) -> T {
        self.then_drain(Some(Cause { origin: 0, depth: 1 }), change)
    }

    /// [`outermost`](Self::outermost), unless the change has no hooks and so can't queue anything.
    #[inline(always)]
    pub(crate) fn outermost_if<T>(
        &mut self,
        has_hooks: bool,
        change: impl FnOnce(&mut Self) -> T,
    ) -> T {
        if has_hooks { self.outermost(change) } else { change(self) }
    }

    /// Like [`outermost`](Self::outermost), for a pass: each command that it queues starts a chain
    /// of causes of its own.
    #[inline(always)]
    pub(crate) fn pass<T>(&mut self, pass: impl FnOnce(&mut Self) -> T) -> T {
        self.then_drain(None, pass)
    }

    #[inline(always)]
    fn then_drain<T>(&mut self, cause: Option<Cause>, work: impl FnOnce(&mut Self) -> T) -> T {
        guarded(
            self,
            #[inline(always)]
            |world| {
                let result = work(world);
                if world.queue.len() != 0 {
                    world.drain(cause);
                }
                result
            },
            Self::recover,
        )
    }

    /// Makes this world equal to another. If a `Clone` or a `Drop` panics, no objects are left.
    ///
    /// # Safety
    /// The two are of one registry.
    pub(crate) unsafe fn copy(&mut self, source: &Self, cloners: Abilities<Cloner>) {
        // SAFETY: the caller's promise, and the references rule out mutable borrows.
        let copy = |world: &mut Self| unsafe { world.store.copy(&source.store, cloners) };
        guarded(self, copy, Self::erase_all);
        self.queue.vacancies.restore(source.store.slots.used(), source.queue.vacancies.freed());
        (self.unsettled, self.on_error) = (source.unsettled, source.on_error);
    }
}
