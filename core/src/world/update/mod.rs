//! Bringing objects up to date with a piece or a delta: all of it, or none.
//!
//! An [`Update`] speaks of the sender's handles. A `plan` finds what they are here and checks every
//! rule without changing anything, and `commit` then can't fail.

mod commit;
mod plan;

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

use super::World;
use crate::handles::HandleMap;
use crate::kernel::table::Registry;
use crate::kernel::{Handle, Store};

/// What is to change. `V` stands for the values of one pool.
pub(crate) struct Update<V> {
    /// Whether the objects are to lose the components that it doesn't give them.
    pub(crate) is_whole: bool,
    pub(crate) destroyed: Vec<Handle>,
    /// The objects that are new, or whose place or switch may have changed. Neighbours come in order.
    pub(crate) objects: Vec<Place>,
    /// No type is there twice.
    pub(crate) pools: Vec<PoolUpdate<V>>,
}

/// An object's place in the tree.
pub(crate) struct Place {
    pub(crate) handle: Handle,
    pub(crate) parent: Option<Handle>,
    /// The first later sibling that the update doesn't place.
    pub(crate) before: Option<Handle>,
    pub(crate) is_allowed: bool,
}

pub(crate) struct PoolUpdate<V> {
    pub(crate) id: usize,
    /// The objects that lose the component, if only to get another.
    pub(crate) removed: Vec<Handle>,
    /// For each value, its object and whether its switch is on.
    pub(crate) owners: Vec<(Handle, bool)>,
    pub(crate) values: V,
}

/// Values that have been read, of a type that only it knows.
pub(crate) trait Column<R> {
    /// Where the value at a position points, if it is a link.
    fn target(&self, store: &Store<R>, at: usize) -> Option<Handle>;

    /// Takes the next value, and gives it, with its handles mapped, to an object or to no one.
    fn deliver(&mut self, world: &mut World<R>, owner: Option<Handle>, map: &HandleMap);
}

impl<R: Registry> World<R> {
    /// Makes the changes, and applies all that they cause.
    pub(crate) fn update(
        &mut self,
        update: &mut Update<Box<dyn Column<R>>>,
        map: &mut HandleMap,
    ) -> Result<(), String> {
        let plan = plan::Plan::new(&self.store, update, map)?;
        self.outermost(|world| world.commit(plan, update, map));
        Ok(())
    }
}
