//! Moving objects between managers.

use super::ObjectManager;
use crate::error::Error;
use crate::handles::HandleMap;
use crate::kernel::Handle;
use crate::kernel::table::Registry;

/// # Between managers
impl<R: Registry> ObjectManager<R> {
    /// Moves an object and its subtree to another manager, where it is a root, and returns its new
    /// handle. Objects whose cascading links point at a moved object move too, with their subtrees.
    /// The values are moved, so they need neither serde nor `Clone`. The time is linear in the
    /// number of components that move.
    ///
    /// Hooks run in this manager as for [`destroy`](Self::destroy), and in the other as for new
    /// objects. The map records each object's new handle, and the
    /// [handles](trait@crate::MapHandles) inside the components are translated through it. A link
    /// is removed if it and its target would end up in different managers. Moved objects keep their
    /// order in `linked_to` and `with_value`.
    ///
    /// ```
    /// use partwise::HandleMap;
    /// use partwise::prelude::*;
    ///
    /// #[component]
    /// struct Wields(Handle);
    /// # register_components! { struct Game { objects: 100, components: [Wields] } }
    ///
    /// let (mut cave, mut town) = (ObjectManager::<Game>::new(), ObjectManager::<Game>::new());
    /// let hero = cave.create(())?;
    /// let sword = cave.create_child(hero, ())?;
    /// cave.add(hero, Wields(sword))?;
    ///
    /// let mut map = HandleMap::new();
    /// let hero = cave.transfer(hero, &mut town, &mut map)?;
    /// assert_eq!(town.get::<Wields>(hero).map(|it| it.0), map.get(sword));
    /// assert!(cave.is_empty());
    /// # Ok::<(), partwise::Error>(())
    /// ```
    ///
    /// # Errors
    /// `Dead` or `Foreign`, `ObjectsFull` or `PoolFull` for the other manager, `Requires` if a
    /// required link would have to be removed, `Unreached` for a handle that can't be translated,
    /// or `OtherOrigin`. Neither manager nor the map has changed then.
    pub fn transfer(
        &mut self,
        root: Handle,
        other: &mut Self,
        map: &mut HandleMap,
    ) -> Result<Handle, Error> {
        self.transfer_many(&[root], other, map).map(|()| map.get(root).unwrap_or_default())
    }

    /// [Transfers](Self::transfer) several subtrees at once, so that the links between them
    /// survive. Look up their new handles in the map. An object that is named twice, or is below
    /// another, counts once.
    ///
    /// # Errors
    /// Those of `transfer`. None has moved then.
    pub fn transfer_many(
        &mut self,
        roots: &[Handle],
        other: &mut Self,
        map: &mut HandleMap,
    ) -> Result<(), Error> {
        self.world.transfer(roots, &mut other.world, map)
    }

    /// Translates the handles, in all components and resources, that still name another manager's
    /// objects which have since arrived through this map. Watchers and indexes see the changes. It
    /// visits every value whose type can hold handles.
    pub fn remap(&mut self, map: &HandleMap) {
        self.world.outermost(|world| world.remap(map));
    }
}
