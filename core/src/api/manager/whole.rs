//! Making, setting up and copying a whole manager.

use super::{ObjectManager, ids};
use crate::error::{Error, ErrorHandler};
use crate::handles::origin::Sender;
use crate::kernel::table::Registry;
use crate::registry::Cloneable;
use crate::world::World;

impl<R: Registry> ObjectManager<R> {
    /// An empty manager with default resources. It allocates at most [`Registry::MEMORY`] bytes,
    /// which most systems commit only as they are used.
    ///
    /// Each new manager gets the next of 3,839 ids, and managers with different ids refuse each
    /// other's handles. The ids of saves that this process has loaded are skipped. A save that is
    /// loaded *later* may still have this manager's id, and the two then accept each other's
    /// handles.
    ///
    /// A manager also gets an *origin*, by which a [`HandleMap`](crate::HandleMap) tells such
    /// managers apart. It is 64 bits, random where the target has a source of randomness, and
    /// clones and saves keep it.
    ///
    /// # Panics
    /// If the system refuses the memory.
    pub fn new() -> Self {
        Self::try_new().unwrap_or_else(|error| panic!("{error}"))
    }

    /// Like [`new`](Self::new), but returns an error if there isn't enough memory.
    ///
    /// A system that commits memory only as it is used may grant more than it has, and kill the
    /// program later. Call [`prefault`](Self::prefault) to find that out at once.
    ///
    /// # Errors
    /// `OutOfMemory`, if the system refuses any of the blocks that grow with `objects` and the
    /// capacities. The others are freed again.
    pub fn try_new() -> Result<Self, Error> {
        Ok(Self { world: World::new(Sender { id: ids::next(), origin: ids::origin() })? })
    }

    /// Like [`new`](Self::new), with an id from a range that `new` never uses. The same calls then
    /// give the same handles and the same order on every machine. Managers that share an id accept
    /// each other's handles, and have one origin.
    pub fn with_id(id: u8) -> Self {
        Self::with_any_id(id.into())
    }

    pub(crate) fn with_any_id(id: u16) -> Self {
        Self { world: World::new(Sender::with_id(id)).unwrap_or_else(|error| panic!("{error}")) }
    }

    /// Keeps [`new`](Self::new) from giving this manager's id to another.
    #[cfg(feature = "serde")]
    pub(crate) fn keep_id(&self) {
        ids::avoid(self.world.store.slots.manager());
    }

    /// Touches all the manager's memory now, so that no later call waits for the system to commit a
    /// page. Call it on a loading screen; it makes all of [`Registry::MEMORY`] resident.
    ///
    /// On Linux it also asks for huge pages, which speeds up random changes to a large manager. That
    /// works best right after `new`.
    pub fn prefault(&mut self) {
        self.world.prefault();
    }

    /// Sets what happens when a queued change fails as it is applied, a chain of cues is cut off,
    /// or a schedule's system returns an error. The default panics.
    ///
    /// The handler is a function or a closure. Clones of the manager share it, so a closure that
    /// collects errors needs a lock or a channel. Where an `if` or a `match` chooses between
    /// closures, write their parameter as `|error: &Error|`.
    pub fn set_error_handler(&mut self, handler: impl Fn(&Error) + Send + Sync + 'static) {
        self.world.on_error = ErrorHandler::new(handler);
    }

    /// A manager in the same state: the same id, handles, order, tree, resources and error
    /// handler. It costs a [`new`](Self::new) and a [`clone_from`](Self::clone_from). No hooks run.
    /// It lacks the external resources.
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
    /// copies only what is in use, and runs no hooks. Handles that were made after the snapshot are
    /// issued again. Each manager keeps its own external resources, and its external watchers are
    /// told of the difference.
    ///
    /// If a `Clone` or a `Drop` panics, no objects are left.
    ///
    /// ```
    /// # use partwise::prelude::*;
    /// # #[component] #[derive(Clone)] struct Health(u32);
    /// # register_components! { struct Game { objects: 100, components: [Health] } }
    /// # let mut objects = ObjectManager::<Game>::new();
    /// let ship = objects.create(Health(3))?;
    /// let snapshot = objects.clone();
    /// objects.destroy(ship);
    /// objects.clone_from(&snapshot);
    /// assert!(objects.contains(ship));
    /// # Ok::<(), partwise::Error>(())
    /// ```
    pub fn clone_from(&mut self, source: &Self)
    where
        Self: Clone,
    {
        self.world.copy(&source.world);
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
