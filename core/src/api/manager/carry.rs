//! Moving objects between managers.

use super::ObjectManager;
use crate::error::Error;
use crate::handles::HandleMap;
use crate::kernel::Handle;
use crate::kernel::table::Registry;

/// # Between managers
impl<R: Registry> ObjectManager<R> {
    /// Moves an object and its subtree to another manager, where it is a root, and returns its new
    /// handle. The objects whose cascading links point at what moves come along, with their subtrees. The
    /// values are moved, so they need neither serde nor `Clone`. It costs what those objects have.
    ///
    /// The components' lives end here as for [`destroy`](Self::destroy), and start there as new ones'
    /// do. The map learns the objects, and the [handles](trait@crate::MapHandles) inside them go through
    /// it. A link whose target isn't there is left off, and a plain link that stays behind is removed.
    /// Those that move keep their order in `linked_to` and `with_value`.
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
    /// link that would be left off is required, `Unreached` for a handle that can't follow, or
    /// `OtherOrigin`. Neither manager nor the map has changed then.
    pub fn transfer(
        &mut self,
        root: Handle,
        other: &mut Self,
        map: &mut HandleMap,
    ) -> Result<Handle, Error> {
        self.transfer_many(&[root], other, map).map(|()| map.get(root).unwrap_or_default())
    }

    /// [Transfers](Self::transfer) several subtrees at once, so the links among them hold. The map tells
    /// their new handles. An object that is named twice, or is below another, counts once.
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

    /// Mends the foreign handles in all components and resources whose objects have arrived through this
    /// map. Watchers and indexes follow. It costs every value whose type has handles.
    pub fn remap(&mut self, map: &HandleMap) {
        self.world.outermost(|world| world.remap(map));
    }
}
