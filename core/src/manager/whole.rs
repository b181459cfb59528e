//! Making, setting up and copying a whole manager.

use core::marker::PhantomData;
use core::sync::atomic::{AtomicU32, Ordering};

use super::ObjectManager;
use crate::apply::World;
use crate::error::Error;
use crate::layout::{Cloneable, Registry};
use crate::storage::Handle;

impl<R: Registry> ObjectManager<R> {
    /// An empty manager with default resources. It allocates at most [`Registry::MEMORY`] bytes,
    /// which most systems commit only as they are used.
    ///
    /// Managers take ids in turn, 3,840 before one repeats, and refuse each other's handles.
    pub fn new() -> Self {
        const CHOSEN_IDS: u16 = 1 << u8::BITS;
        const TURNS: u32 = (Handle::MANAGER_IDS - CHOSEN_IDS) as u32;
        static TURN: AtomicU32 = AtomicU32::new(0);

        let next = |turn| Some((turn + 1) % TURNS);
        let (Ok(turn) | Err(turn)) = TURN.fetch_update(Ordering::Relaxed, Ordering::Relaxed, next);
        Self::with_any_id(CHOSEN_IDS + turn as u16)
    }

    /// Like [`new`](Self::new), with an id from a range that `new` never uses. The same calls then
    /// give the same handles and the same order on every machine. Managers that share an id accept
    /// each other's handles.
    pub fn with_id(id: u8) -> Self {
        Self::with_any_id(id.into())
    }

    pub(crate) fn with_any_id(id: u16) -> Self {
        Self { world: World::new(&R::__LAYOUT.table, id), registry: PhantomData }
    }

    /// Touches all the manager's memory now, so that no later call waits for the system to commit a
    /// page. Call it on a loading screen; it makes all of [`Registry::MEMORY`] resident.
    ///
    /// On Linux it also asks for huge pages, which speeds up random changes to a large manager. That
    /// works best right after `new`.
    pub fn prefault(&mut self) {
        // SAFETY: `&mut self` rules out borrows.
        unsafe { self.world.store.prefault() }
    }

    /// Sets what happens when a queued change fails late, a chain of cues is cut off, or a
    /// schedule's system returns an error. The default panics.
    pub fn set_error_handler(&mut self, handler: fn(&Error)) {
        self.world.on_error = Some(handler);
    }

    /// A manager in the same state: the same id, handles, order, tree, resources and error
    /// handler. It costs a [`new`](Self::new) and a [`clone_from`](Self::clone_from). No hooks run.
    #[allow(
        clippy::should_implement_trait,
        reason = "unlike the trait's, its error names the type"
    )]
    #[must_use]
    pub fn clone(&self) -> Self
    where
        Self: Clone,
    {
        let mut clone = Self::with_any_id(self.world.store.slots.manager());
        clone.clone_from(self);
        clone
    }

    /// Makes this manager equal to `source`, which is how a game rolls back. It reuses the memory,
    /// costs what is in use rather than the capacity, and runs no hooks. Handles that were made
    /// after the snapshot are issued again.
    ///
    /// If a `Clone` or a `Drop` panics, no objects are left.
    pub fn clone_from(&mut self, source: &Self)
    where
        Self: Clone,
    {
        // SAFETY: both worlds are of the registry `R`.
        unsafe { self.world.copy(&source.world, R::__CLONES) }
    }
}

impl<R: Registry> Default for ObjectManager<R> {
    fn default() -> Self {
        Self::new()
    }
}

impl<R: Cloneable> Clone for ObjectManager<R> {
    fn clone(&self) -> Self {
        Self::clone(self)
    }

    fn clone_from(&mut self, source: &Self) {
        Self::clone_from(self, source);
    }
}
