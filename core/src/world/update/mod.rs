//! Bringing objects up to date with a piece or a delta: all of it, or none.
//!
//! An [`Update`] speaks of the sender's handles. A `plan` finds what they are here and checks every
//! rule without changing anything, and `commit` then can't fail. Counting room, making objects and
//! mapping handles are done as for any other source; see `carry`.

mod commit;
mod follow;
mod plan;

use alloc::boxed::Box;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

pub(crate) use self::follow::OUT_OF_STEP;
use super::World;
use crate::handles::origin::Sender;
use crate::handles::receipt::Stamp;
use crate::handles::{BirthMark, HandleMap, Table};
use crate::kernel::table::Registry;
use crate::kernel::{Handle, Store};

/// What is to change. `V` stands for the values of one pool.
pub(crate) struct Update<V> {
    /// Whether the objects are to lose the components that it doesn't give them.
    pub(crate) is_whole: bool,
    /// The sender's, if it was read from a format that has one.
    pub(crate) origin: Option<u64>,
    /// If it is a replicator's delta.
    pub(crate) stamp: Option<Stamp>,
    pub(crate) destroyed: Vec<Handle>,
    /// The objects that are new, or whose place or switch may have changed. Neighbours come in order.
    pub(crate) objects: Vec<Place>,
    /// The marks of the sender's living objects that it points to and doesn't place.
    pub(crate) outside: Table<Handle, BirthMark>,
    /// No type is there twice.
    pub(crate) pools: Vec<PoolUpdate<V>>,
}

impl<V> Default for Update<V> {
    fn default() -> Self {
        let (destroyed, objects, outside, pools) = Default::default();
        Self { is_whole: false, origin: None, stamp: None, destroyed, objects, outside, pools }
    }
}

impl<V> Update<V> {
    /// Its handles tell the id. `None` if it names no object.
    pub(crate) fn sender(&self) -> Option<Sender> {
        let owners = self
            .pools
            .iter()
            .flat_map(|it| it.removed.iter().chain(it.owners.iter().map(|it| &it.0)));
        let mut all = self.objects.iter().map(|it| &it.handle).chain(&self.destroyed).chain(owners);
        let id = all.next()?.manager();
        Some(self.origin.map_or(Sender::with_id(id), |origin| Sender { id, origin }))
    }
}

/// An object's place in the tree.
pub(crate) struct Place {
    pub(crate) handle: Handle,
    pub(crate) parent: Option<Handle>,
    /// The first later sibling that the update doesn't place.
    pub(crate) before: Option<Handle>,
    pub(crate) is_allowed: bool,
    /// Its birth mark, as the sender tells it. A delta's is explained in `follow`.
    pub(crate) birth: Option<BirthMark>,
}

pub(crate) struct PoolUpdate<V> {
    pub(crate) id: usize,
    /// The objects that lose the component, if only to get another.
    pub(crate) removed: Vec<Handle>,
    /// For each value, its object and whether its switch is on.
    pub(crate) owners: Vec<(Handle, bool)>,
    pub(crate) values: V,
}

/// What a handle of the sender's becomes in a world.
pub(crate) type Resolve<'a, R> = &'a dyn Fn(&World<R>, Handle) -> Handle;

/// Values that have been read, of a type that only it knows.
pub(crate) trait Column<R>: core::any::Any {
    /// Where the value at a position points, if it is a link.
    fn target(&self, store: &Store<R>, at: usize) -> Option<Handle>;

    /// Takes the next value, and gives it, with its handles mapped, to an object or to no one.
    fn deliver(&mut self, world: &mut World<R>, owner: Option<Handle>, map: Resolve<'_, R>);
}

impl<R: Registry> World<R> {
    /// Makes the changes, and applies all that they cause.
    pub(crate) fn update(
        &mut self,
        update: &mut Update<Box<dyn Column<R>>>,
        map: &mut HandleMap,
    ) -> Result<(), String> {
        let Some(sender) = update.sender() else { return Ok(()) };
        let plan = plan::Plan::new(self, update, (map, sender))?;
        plan.check(self).map_err(|it| it.to_string())?;
        self.outermost(|world| world.commit(plan, update, map));
        Ok(())
    }

    /// The same for a consistent update that speaks of this world's own objects. Any other handle
    /// that it places stands for a new object.
    #[cfg(feature = "templates")]
    pub(crate) fn update_own(
        &mut self,
        update: &mut Update<Box<dyn Column<R>>>,
    ) -> Result<(), crate::Error> {
        let mut map = HandleMap::keeping();
        map.is_own = true;
        let plan = plan::Plan::new(self, update, (&map, self.sender())).expect("it is consistent");
        plan.check(self)?;
        self.outermost(|world| world.commit(plan, update, &mut map));
        Ok(())
    }
}
