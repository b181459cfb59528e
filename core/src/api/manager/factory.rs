//! A component type, for code that knows it only by name.

use core::fmt::{self, Debug};

use super::ObjectManager;
use crate::error::Error;
use crate::kernel::table::{Factory, Registry};
use crate::kernel::{Handle, Source};

impl<R: Registry> Factory<R> {
    /// The name in saves, templates and errors.
    pub const fn name(&self) -> &'static str {
        self.info.names.name
    }

    /// The position in the registry's list.
    pub const fn id(&self) -> usize {
        self.info.id
    }

    /// The most values that the pool holds.
    pub const fn capacity(&self) -> usize {
        self.info.capacity
    }

    /// The size of one value, in bytes.
    pub const fn size(&self) -> usize {
        self.info.value.size()
    }

    /// How many objects have this component, in constant time.
    pub fn len(&self, objects: &ObjectManager<R>) -> usize {
        objects.world.store.len(self.id())
    }

    /// The most values that the pool has held or reserved at once, in constant time. It includes
    /// the room that queued commands reserved, so it is the smallest capacity with which the same
    /// calls would succeed. It is not part of the game's state, and a rollback or a load doesn't
    /// lower it.
    pub fn peak(&self, objects: &ObjectManager<R>) -> usize {
        objects.world.peak(self.id())
    }

    /// The objects that have this component, in the order of [`owners`](ObjectManager::owners).
    pub fn owners<'a>(
        &self,
        objects: &'a ObjectManager<R>,
    ) -> impl ExactSizeIterator<Item = Handle> + DoubleEndedIterator + Clone + use<'a, R> {
        objects.world.store.owners(self.id())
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
        let (store, id) = (&objects.world.store, self.id());
        store.living(handle)?;
        store.table.ability(R::__DEFAULTS, id).ok_or_else(|| store.info(id).lacks("Default"))?;
        objects.world.add_from(handle, id, Source::Default(R::__DEFAULTS))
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
        objects.world.store.debug(self.id(), handle)
    }
}

impl<R: Registry> ObjectManager<R> {
    /// A query whose types are chosen at run time. It yields the objects that have all the types in
    /// `with` and none in `without`, in slot order. Like a typed query it skips what is stopped,
    /// and it is about as fast.
    ///
    /// ```
    /// use partwise::prelude::*;
    ///
    /// #[component]
    /// struct Door;
    ///
    /// #[component]
    /// struct Locked;
    ///
    /// register_components! { struct Game { objects: 10, components: [Door, Locked] } }
    ///
    /// let mut objects = ObjectManager::<Game>::new();
    /// let open = objects.create(Door)?;
    /// objects.create((Door, Locked))?;
    /// let [door, locked] = ["Door", "Locked"].map(|name| Game::factory(name).unwrap());
    /// assert!(objects.matching(&[door], &[locked]).eq([open]));
    /// # Ok::<(), partwise::Error>(())
    /// ```
    #[inline]
    pub fn matching<'a>(
        &'a self,
        with: &'a [&'a Factory<R>],
        without: &'a [&'a Factory<R>],
    ) -> impl Iterator<Item = Handle> + use<'a, R> {
        self.world.store.matching(with, without)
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
