//! Reaching a component or a resource whose type is known only by its position.

use core::any::Any;

use crate::kernel::table::{AnyCast, Registry, swap_values};
use crate::world::World;
use crate::{Error, Handle, ObjectManager};

/// Where a value is: an id among the components or among the resources.
#[derive(Clone, Copy)]
pub(crate) enum Address {
    Component(Handle, usize),
    Resource(usize),
}

impl Address {
    /// The registry's tables count the components and then the resources.
    pub(crate) fn position<R: Registry>(self) -> usize {
        match self {
            Self::Component(_, id) => id,
            Self::Resource(id) => R::FACTORIES.len() + id,
        }
    }

    /// Swaps `new` with a value that [`value_at`](ObjectManager::value_at) finds, after `keep` has
    /// swapped some of their fields. Every write in place by name comes through here, so that
    /// watchers, links and indexes follow it.
    pub(super) fn exchange<R: Registry>(
        self,
        world: &mut World<R>,
        new: &mut dyn Any,
        keep: &dyn Fn(&mut dyn Any, &mut dyn Any),
    ) -> Result<(), Error> {
        let mut exchange = |old: &mut dyn Any| {
            keep(new, old);
            swap_values(new, old);
        };
        match self {
            Self::Component(handle, id) => {
                let cast = AnyCast::of_listed::<R>(id).expect("the type is `Serialize`");
                world.modify((id, handle, cast), &mut exchange)
            }
            Self::Resource(id) => {
                exchange(world.store.resource_mut(id).expect("it is there"));
                Ok(())
            }
        }
    }
}

impl<R: Registry> ObjectManager<R> {
    /// `None` if the value isn't there, or its type isn't `Serialize`.
    pub(crate) fn value_at(&self, address: Address) -> Option<&dyn Any> {
        let cast = AnyCast::of_listed::<R>(address.position::<R>())?;
        let store = &self.world.store;
        match address {
            Address::Component(handle, id) => {
                Some(store.any_value(id, store.find(id, handle)?, cast))
            }
            Address::Resource(id) => store.any_resource(id),
        }
    }
}
