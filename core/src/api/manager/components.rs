//! Adding and removing components.

use super::ObjectManager;
use crate::error::{Error, Rejected};
use crate::kernel::table::{Component, Factory, Has, Registry, info_of};
use crate::kernel::{Bundle, CheckedBundle, DropEach, Handle};

/// # Adding and removing components
impl<R: Registry> ObjectManager<R> {
    /// Gives the object a component, in constant time, and returns the one that it replaced.
    ///
    /// Replacing works even in a full pool. The old value is suspended and disassembled, the new
    /// one is assembled and resumed, and the component's switch stays as it was.
    ///
    /// ```
    #[doc = example_game!()]
    /// let ship = objects.create(())?;
    /// assert_eq!(objects.add(ship, Health(3))?, None);
    /// assert_eq!(objects.add(ship, Health(5))?, Some(Health(3)));
    /// # Ok::<(), partwise::Error>(())
    /// ```
    ///
    /// # Errors
    /// `Dead` or `Foreign` for the object or a link's target, `Requires`, `Excludes` or `PoolFull`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn add<T: Component>(&mut self, handle: Handle, value: T) -> Result<Option<T>, Rejected<T>>
    where
        R: Has<T>,
    {
        let infos = const { CheckedBundle::<R, T>::new() }.infos();
        self.world.outermost_if(
            infos.has_effects(),
            #[inline(always)]
            |world| world.add::<T, false>(handle, infos, value),
        )
    }

    /// Adds or replaces several components in one step, and drops those that it replaced. A bundle
    /// that holds a type twice is an error in `cargo build`.
    ///
    /// # Errors
    /// Those of [`add`](Self::add).
    #[inline]
    pub fn add_all<B: Bundle<R>>(&mut self, handle: Handle, bundle: B) -> Result<(), Rejected<B>> {
        let infos = const { CheckedBundle::new() }.infos();
        self.world.outermost_if(
            infos.has_effects(),
            #[inline(always)]
            |world| world.add::<B, false>(handle, infos, bundle).map(DropEach::drop_each),
        )
    }

    /// Takes a component off the object, after its hooks have run, in constant time.
    ///
    /// ```
    #[doc = example_game!()]
    /// let ship = objects.create(Health(3))?;
    /// assert_eq!(objects.remove::<Health>(ship)?, Health(3));
    /// assert!(objects.remove::<Health>(ship).is_err());
    /// # Ok::<(), partwise::Error>(())
    /// ```
    ///
    /// # Errors
    /// `Dead`, `Foreign`, `Missing` or `RequiredBy`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn remove<T: 'static>(&mut self, handle: Handle) -> Result<T, Error>
    where
        R: Has<T>,
    {
        self.world.outermost_if(
            info_of::<R, T>().has_hooks(),
            #[inline(always)]
            |world| world.remove(handle),
        )
    }

    /// Removes and drops every `T`, and returns how many there were. The time is linear in that
    /// number. If `T` has hooks, it also walks the whole tree to run them in order.
    ///
    /// # Errors
    /// `RequiredBy`, if another component requires one of them.
    pub fn remove_all<T: 'static>(&mut self) -> Result<usize, Error>
    where
        R: Has<T>,
    {
        self.world.outermost(|world| world.discard_all(info_of::<R, T>().id))
    }

    /// The types of the object's components, in list order. A dead object has none. It takes a step
    /// for each component, and one for each 64 types in the registry.
    pub fn components(&self, handle: Handle) -> impl Iterator<Item = &'static Factory<R>> {
        let slot = self.contains(handle).then_some(handle.index());
        let ids = slot.into_iter().flat_map(|slot| self.world.store.slots.components(slot));
        ids.map(|id| &R::__LAYOUT.factories[id])
    }
}
