//! A component type, for code that knows it only by name.

use core::fmt::{self, Debug};

use super::ObjectManager;
use crate::error::Error;
use crate::layout::{Factory, Registry};
use crate::storage::Handle;
use crate::store::Loose;

impl<R: Registry> Factory<R> {
    /// The name in saves, templates and errors.
    pub const fn name(&self) -> &'static str {
        self.kind.names.name
    }

    /// The position in the registry's list.
    pub const fn id(&self) -> usize {
        self.kind.id
    }

    /// The most values that the pool holds.
    pub const fn capacity(&self) -> usize {
        self.kind.format.capacity
    }

    /// The size of one value, in bytes.
    pub const fn size(&self) -> usize {
        self.kind.format.value.size
    }

    /// How many objects have this component, in constant time.
    pub fn len(&self, objects: &ObjectManager<R>) -> usize {
        objects.world.store.pool(self.id()).len()
    }

    /// Whether the object is alive and has this component, in constant time.
    pub fn has(&self, objects: &ObjectManager<R>, handle: Handle) -> bool {
        objects.world.store.find(self.id(), handle).is_some()
    }

    /// Adds the default value, or replaces the present one with it, as
    /// [`add`](ObjectManager::add) does.
    ///
    /// # Errors
    /// Those of `add`, or `Unsupported` if the type isn't `Default`.
    pub fn add_default(&self, objects: &mut ObjectManager<R>, handle: Handle) -> Result<(), Error> {
        objects.world.outermost(|world| {
            world.store.slots.living(handle)?;
            let (kind, spare) = (world.store.kind(self.id()), world.store.spare(self.id()));
            let default = world.store.table.ability(R::__DEFAULTS, kind.id);
            let default = default.ok_or_else(|| kind.lacks("Default"))?;
            // SAFETY: the spare place is for this type, and is free until the queue is drained.
            unsafe {
                (default.write)(spare);
                Ok(world.add(handle, &mut [Loose::new(kind, spare)][..])?)
            }
        })
    }

    /// Removes and drops the object's component, as [`remove`](ObjectManager::remove) does.
    ///
    /// # Errors
    /// Those of `remove`.
    pub fn remove(&self, objects: &mut ObjectManager<R>, handle: Handle) -> Result<(), Error> {
        objects.world.outermost(|world| world.discard(self.id(), handle))
    }

    /// The object's component, for printing. `None` if it has none, or the type isn't `Debug`.
    pub fn debug<'a>(
        &self,
        objects: &'a ObjectManager<R>,
        handle: Handle,
    ) -> Option<&'a dyn Debug> {
        let store = &objects.world.store;
        let debugger = store.table.ability(R::__DEBUGS, self.id())?;
        // SAFETY: the value is of the debugger's type, and `objects` borrows it.
        Some(unsafe { &*(debugger.cast)(store.value(self.id(), handle)?) })
    }
}

impl<R: Registry> Debug for Factory<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Factory")
            .field("name", &self.name())
            .field("id", &self.id())
            .field("capacity", &self.capacity())
            .field("size", &self.size())
            .finish_non_exhaustive()
    }
}
