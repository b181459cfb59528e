//! The only implementation of each change, of hook passes and of draining the queue.
//!
//! A change runs its hooks but leaves what they queue alone. The manager wraps each call in
//! [`World::outermost`], which drains the queue; draining applies commands through the same changes.

mod added;
#[cfg(feature = "serde")]
mod audit;
mod carry;
mod components;
mod drain;
mod hierarchy;
mod hooks;
mod lifecycle;
mod links;
mod objects;
mod passes;
mod queue;
mod rules;
#[cfg(feature = "serde")]
mod update;

use alloc::vec::Vec;

#[cfg(feature = "serde")]
pub(crate) use self::audit::Audit;
use self::carry::Carried;
pub(crate) use self::carry::Provenance;
#[cfg(feature = "templates")]
pub(crate) use self::carry::{Blueprint, BlueprintNode, Route};
use self::hooks::Behaviours;
pub(crate) use self::hooks::{Delivery, Hooks, Listening, Stage, Tick};
pub(crate) use self::passes::{Down, NoFurther, Spread, Up};
use self::queue::Cause;
pub(crate) use self::queue::{Action, Queue, Writer};
#[cfg(feature = "serde")]
pub(crate) use self::update::{Column, OUT_OF_STEP, Place, PoolUpdate, Resolve, Update};
use crate::error::{Error, ErrorHandler};
use crate::handles::origin::Sender;
use crate::kernel::table::{AnyTable, Registry};
use crate::kernel::{Handle, Store, guarded};

/// A store, and what gives its objects a life: hooks, and the changes that they queue.
pub(crate) struct World<R> {
    pub(crate) store: Store<R>,
    queue: Queue<R>,
    behaviours: Behaviours<R>,
    /// By component id, whether some other type requires it.
    required: Vec<bool>,
    /// Room to sort one object's behaviours in.
    sorted: Vec<u16>,
    carried: Carried,
    /// Room to list the roots of a transfer.
    tops: Vec<Handle>,
    pub(crate) provenance: Provenance,
    /// Whether some hooks may be owed, because a panic cut a pass short or a save was loaded.
    pub(crate) has_pending_hooks: bool,
    pub(crate) on_error: ErrorHandler,
}

impl<R> World<R> {
    /// The most that `new` allocates.
    pub(crate) const fn memory(table: &AnyTable) -> usize {
        let lists = Behaviours::<R>::memory(table)
            + table.components.len() * size_of::<(bool, u16)>()
            + Carried::memory(table.objects);
        Store::<R>::memory(table).saturating_add(Queue::<R>::memory(table)).saturating_add(lists)
    }
}

impl<R: Registry> World<R> {
    pub(crate) fn new(Sender { id, origin }: Sender) -> Result<Self, Error> {
        let store = Store::new(id)?;
        let behaviours = Behaviours::new(store.table);
        let (queue, sorted) = (Queue::new(&store)?, Vec::with_capacity(behaviours.all.len()));
        let mut required = alloc::vec![false; store.table.components.len()];
        for info in store.table.components {
            info.requires.iter().for_each(|&id| required[id] |= id != info.id);
        }
        Ok(Self {
            carried: Carried::new(store.table.objects)?,
            provenance: Provenance {
                origin,
                first_epoch: store.slots.epoch(),
                ..Default::default()
            },
            store,
            queue,
            behaviours,
            required,
            sorted,
            tops: Vec::new(),
            has_pending_hooks: false,
            on_error: ErrorHandler::NONE,
        })
    }

    pub(crate) fn prefault(&mut self) {
        self.store.prefault();
        self.queue.prefault();
        self.carried.prefault();
    }

    /// The most that a pool has held or reserved at once, or with the id after the last the manager.
    pub(crate) fn peak(&self, id: usize) -> usize {
        let is_pool = id < self.store.table.components.len();
        let held = if is_pool { self.store.peak(id) } else { self.store.vacancies.peak() };
        held.max(self.queue.room.peak(id))
    }

    /// Makes one change, and then applies all that it caused. A panic discards the queue.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn outermost<T>(&mut self, change: impl FnOnce(&mut Self) -> T) -> T {
        self.then_drain(Some(Cause { origin: 0, depth: 1 }), change)
    }

    /// [`outermost`](Self::outermost), unless the change can't queue anything or leave links to clean up.
    #[inline(always)]
    pub(crate) fn outermost_if<T>(
        &mut self,
        has_effects: bool,
        change: impl FnOnce(&mut Self) -> T,
    ) -> T {
        if has_effects { self.outermost(change) } else { change(self) }
    }

    /// Runs the user's code over the store, and then applies what it queued. Each of those commands
    /// starts a chain of causes of its own.
    #[inline(always)]
    pub(crate) fn pass<T>(&mut self, pass: impl FnOnce(&mut Store<R>, &mut Queue<R>) -> T) -> T {
        self.then_drain(None, |world| pass(&mut world.store, &mut world.queue))
    }

    #[inline(always)]
    fn then_drain<T>(&mut self, cause: Option<Cause>, work: impl FnOnce(&mut Self) -> T) -> T {
        guarded(
            self,
            #[inline(always)]
            |world| {
                let result = work(world);
                if world.queue.len() == 0 && world.links_are_clean() {
                    return result;
                }
                world.holding(result, drop, |world, _| world.drain(cause))
            },
            Self::recover,
        )
    }

    /// Runs the user's code while some values wait. If it panics, dropping them can't abort.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn holding<V>(&mut self, values: V, drop: fn(V), work: impl FnOnce(&mut Self, &V)) -> V {
        let mut values = Some(values);
        let work = |values: &mut Option<V>| values.as_ref().map(|values| work(self, values));
        guarded(&mut values, work, |values| values.take().map_or((), drop));
        values.expect("only a panic takes them")
    }

    /// Makes this world equal to another. If a `Clone` or a `Drop` panics, no objects are left.
    pub(crate) fn copy(&mut self, source: &Self) {
        self.store.copy(&source.store);
        self.provenance.copy(&source.provenance);
        (self.has_pending_hooks, self.on_error) =
            (source.has_pending_hooks, source.on_error.clone());
    }

    /// Trades all but what is external, and the error handler, with a world that is then dropped.
    #[cfg(feature = "serde")]
    pub(crate) fn swap_state(&mut self, other: &mut Self) {
        for id in 0..=self.store.table.components.len() {
            self.queue.room.note(id, self.peak(id));
        }
        other.store.inherit_watchers(&mut self.store, |old, new, handle| {
            self.provenance.outlives_load(old, (&other.provenance, new), handle)
        });
        self.store.swap_external(&mut other.store);
        core::mem::swap(&mut self.store, &mut other.store);
        core::mem::swap(&mut self.provenance, &mut other.provenance);
        core::mem::swap(&mut self.has_pending_hooks, &mut other.has_pending_hooks);
    }
}
