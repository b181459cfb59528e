//! Reaching a component or a resource whose type is known only by its position.

use core::any::Any;
use core::mem;

use serde::Serialize;

use crate::kernel::table::{Registry, SerializeVisitor};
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
        let exchange = Exchange { world, address: self, new, keep };
        R::__serialize(self.position::<R>(), exchange).expect("the type is `Serialize`")
    }
}

impl<R: Registry> ObjectManager<R> {
    /// `None` if the value isn't there, or its type isn't `Serialize`.
    pub(crate) fn value_at(&self, address: Address) -> Option<&dyn Any> {
        R::__serialize(address.position::<R>(), Lend(self, address))?
    }
}

struct Lend<'a, R>(&'a ObjectManager<R>, Address);

impl<'a, R: Registry> SerializeVisitor for Lend<'a, R> {
    type Output = Option<&'a dyn Any>;

    fn visit<T: Serialize + 'static>(self) -> Self::Output {
        let store = &self.0.world.store;
        Some(match self.1 {
            Address::Component(handle, id) => store.value::<T>(id, handle)?,
            Address::Resource(id) => store.resource::<T>(id)?,
        })
    }
}

struct Exchange<'a, R> {
    world: &'a mut World<R>,
    address: Address,
    new: &'a mut dyn Any,
    keep: &'a dyn Fn(&mut dyn Any, &mut dyn Any),
}

impl<R: Registry> SerializeVisitor for Exchange<'_, R> {
    type Output = Result<(), Error>;

    fn visit<T: Serialize + 'static>(self) -> Self::Output {
        let Self { world, address, new, keep } = self;
        let new = new.downcast_mut::<T>().expect("the registry's tables disagree");
        let mut exchange = |old: &mut T| {
            keep(new, old);
            mem::swap(new, old);
        };
        match address {
            Address::Component(handle, id) => world.modify(id, handle, exchange),
            Address::Resource(id) => {
                exchange(world.store.resource_mut(id).expect("it is there"));
                Ok(())
            }
        }
    }
}
