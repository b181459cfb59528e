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
    /// Managers take ids in turn, 3,839 before one repeats, and refuse each other's handles. It passes
    /// over the id of every save that this process has loaded. A save that is loaded *later* may
    /// still have this manager's id, and the two then accept each other's handles. Pieces tell
    /// them apart by their *origins*: 64 bits that are random where the target has entropy, and that
    /// clones and saves keep.
    pub fn new() -> Self {
        Self { world: World::new(Sender { id: ids::next(), origin: ids::origin() }) }
    }

    /// Like [`new`](Self::new), with an id from a range that `new` never uses. The same calls then
    /// give the same handles and the same order on every machine. Managers that share an id accept
    /// each other's handles, and have one origin.
    pub fn with_id(id: u8) -> Self {
        Self::with_any_id(id.into())
    }

    pub(crate) fn with_any_id(id: u16) -> Self {
        Self { world: World::new(Sender::with_id(id)) }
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

    /// Sets what happens when a queued change fails late, a chain of cues is cut off, or a
    /// schedule's system returns an error. The default panics.
    ///
    /// The handler is a function or a closure. It moves to the heap, and clones of the manager share
    /// it, so a closure keeps what it collects behind a lock or sends it down a channel. Where an
    /// `if` or a `match` chooses between closures, write their parameter as `|error: &Error|`.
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
    /// costs what is in use rather than the capacity, and runs no hooks. Handles that were made
    /// after the snapshot are issued again. Each manager keeps its own external resources, and
    /// its external watchers are told of the difference.
    ///
    /// If a `Clone` or a `Drop` panics, no objects are left.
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
