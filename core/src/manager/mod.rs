//! The one type that users hold: a typed facade over a [`World`].
//!
//! The world of an `ObjectManager<R>` is always made from `R`'s table. Every `unsafe` block in this
//! folder rests on that, and on the borrow of the manager.
#![allow(unsafe_code)]

mod components;
mod debug;
#[cfg(any(feature = "templates", feature = "inspector"))]
mod editing;
mod factory;
mod hierarchy;
mod objects;
mod pools;
mod running;
mod untyped;

use core::marker::PhantomData;
use core::sync::atomic::{AtomicU32, Ordering};

use crate::apply::World;
use crate::context::access_methods;
use crate::error::Error;
use crate::layout::{Cloneable, Layout, Registry, Sendable, Shareable};
use crate::query::{Lent, View};
use crate::storage::Handle;

/// Holds the objects of the registry `R`, their components, and its resources.
///
/// It takes all its memory in [`new`](Self::new). After that only cloning and a growing queue of
/// commands allocate. A call that returns an error has changed nothing. If a hook, a closure or a
/// component's `Drop` or `Clone` panics, nothing is dropped twice and the manager stays usable.
///
/// It is `Send`, `Sync` and `Clone` when the registry's types are. Generic code asks for that
/// as in `where ObjectManager<R>: Clone`. Dropping it runs no hooks.
///
/// ```
/// use partwise::prelude::*;
///
/// #[component]
/// struct Health(u32);
///
/// register_components! { struct Game { objects: 100, components: [Health] } }
///
/// let mut objects = ObjectManager::<Game>::new();
/// let hero = objects.create(Health(10))?;
/// objects.get_mut::<Health>(hero).unwrap().0 -= 3;
/// assert_eq!(objects.remove::<Health>(hero)?.0, 7);
///
/// objects.destroy(hero);
/// assert!(objects.add(hero, Health(1)).is_err());
/// # Ok::<(), partwise::Error>(())
/// ```
pub struct ObjectManager<R> {
    pub(crate) world: World,
    registry: PhantomData<fn(R) -> R>,
}

// SAFETY: the world owns only plain data and values of the registry's types, and the table's
// constructors hold each of those to `__Threads`. The bound on `__Types` is for the error message.
unsafe impl<R: Registry<__Types: Send, __Threads: Sendable>> Send for ObjectManager<R> {}
// SAFETY: the same, and `&self` writes nothing: only the holder of the queue sets a pool's limit.
unsafe impl<R: Registry<__Types: Sync, __Threads: Shareable>> Sync for ObjectManager<R> {}

/// The most that [`ObjectManager::new`] allocates.
pub const fn memory<R>(layout: &Layout<R>) -> usize {
    World::memory(&layout.table)
}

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

    #[inline(always)]
    fn view(&self) -> View<'_> {
        View { store: &self.world.store, lent: Lent::NOTHING }
    }
}

/// # Reaching components and resources
impl<R: Registry> ObjectManager<R> {
    access_methods!();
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
