//! A manager without its registry's type, so that the rest of the inspector is compiled once.

use std::any::Any;
use std::fmt::Debug;
use std::prelude::rust_2024::*;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::data::{Capture, Data, Fault};
use super::refusal::Refusal;
use crate::error::Error;
use crate::layout::{DeserializeVisitor, Registry, SerializeVisitor, Table};
use crate::manager::ObjectManager;
use crate::name::Name;
use crate::storage::Handle;

/// Where a value is: an id among the components or among the resources.
#[derive(Clone, Copy)]
pub(super) enum Place {
    Component(Handle, usize),
    Resource(usize),
}

/// How full a pool is, or the manager itself.
#[derive(Serialize)]
pub(super) struct Usage {
    name: &'static str,
    len: usize,
    peak: usize,
    capacity: usize,
    bytes: usize,
}

/// An object's place in the tree.
pub(super) struct Links {
    pub(super) handle: Handle,
    pub(super) parent: Option<Handle>,
    pub(super) next_sibling: Option<Handle>,
}

/// Whether an object or a component is switched on, and whether it runs.
#[derive(Serialize)]
pub(super) struct Switch {
    allowed: bool,
    running: bool,
}

/// What the inspector does with a manager. An `id` is below the length of its list in the table,
/// except in `has`; a `component` of `None` means the object itself.
pub(super) trait Game {
    fn table(&self) -> &'static Table;
    /// Named after the registry.
    fn usage(&self) -> Usage;
    fn pool_usage(&self, id: usize) -> Usage;
    fn has_default(&self, id: usize) -> bool;

    fn slots(&self) -> usize;
    fn links(&self, slot: usize) -> Option<Links>;
    fn exists(&self, handle: Handle) -> bool;
    fn name(&self, handle: Handle) -> Option<&str>;
    fn has(&self, handle: Handle, id: usize) -> bool;
    fn switch(&self, handle: Handle, component: Option<usize>) -> Switch;

    fn debug(&self, place: Place) -> Option<&dyn Debug>;
    /// `None` if the type isn't `Serialize`, or the value isn't there.
    fn capture(&self, place: Place, capture: &mut Capture) -> Option<Result<Data, Fault>>;
    fn is_deserialize(&self, place: Place) -> bool;
    /// A new value of the place's type. `None` if that isn't `Deserialize`.
    fn restore(&self, place: Place, data: Data) -> Option<Result<Box<dyn Any>, Fault>>;
    /// Takes what `restore` gave for the same place.
    fn replace(&mut self, place: Place, value: Box<dyn Any>) -> Result<(), Error>;

    fn allow(&mut self, handle: Handle, component: Option<usize>, on: bool) -> Result<(), Error>;
    fn add_default(&mut self, handle: Handle, id: usize) -> Result<(), Error>;
    fn remove(&mut self, handle: Handle, id: usize) -> Result<(), Error>;
    fn destroy(&mut self, handle: Handle);

    fn require(&self, handle: Handle) -> Result<(), Refusal> {
        if self.exists(handle) { Ok(()) } else { Err(Refusal::gone(handle)) }
    }
}

/// The [`Game`] of one poll.
pub(super) struct Managed<'a, R: Registry> {
    objects: &'a mut ObjectManager<R>,
    name_id: Option<usize>,
}

impl<'a, R: Registry> Managed<'a, R> {
    pub(super) fn new(objects: &'a mut ObjectManager<R>) -> Self {
        Self { name_id: ObjectManager::<R>::name_id(), objects }
    }
}

impl<R: Registry> Game for Managed<'_, R> {
    fn table(&self) -> &'static Table {
        &R::__LAYOUT.table
    }

    fn usage(&self) -> Usage {
        let path = std::any::type_name::<R>();
        Usage {
            name: path.rsplit("::").next().unwrap_or(path),
            len: self.objects.len(),
            peak: self.objects.slots_used(),
            capacity: R::OBJECTS,
            bytes: R::MEMORY,
        }
    }

    fn pool_usage(&self, id: usize) -> Usage {
        let factory = &R::FACTORIES[id];
        Usage {
            name: factory.name(),
            len: factory.len(self.objects),
            peak: self.objects.peak(id),
            capacity: factory.capacity(),
            bytes: self.objects.pool_memory(id),
        }
    }

    fn has_default(&self, id: usize) -> bool {
        self.table().ability(R::__DEFAULTS, id).is_some()
    }

    fn slots(&self) -> usize {
        self.objects.slots_used()
    }

    fn links(&self, slot: usize) -> Option<Links> {
        let handle = self.objects.handle_at(slot)?;
        let (parent, next_sibling) =
            (self.objects.tree().parent(handle), self.objects.next_sibling(handle));
        Some(Links { handle, parent, next_sibling })
    }

    fn exists(&self, handle: Handle) -> bool {
        self.objects.contains(handle)
    }

    fn name(&self, handle: Handle) -> Option<&str> {
        self.objects.value_of::<Name>(self.name_id?, handle).map(Name::as_str)
    }

    fn has(&self, handle: Handle, id: usize) -> bool {
        R::FACTORIES.get(id).is_some_and(|factory| factory.has(self.objects, handle))
    }

    fn switch(&self, handle: Handle, component: Option<usize>) -> Switch {
        let (allowed, running) = match component {
            Some(id) => (
                self.objects.is_allowed_by_id(handle, id),
                self.objects.is_running_by_id(handle, id),
            ),
            None => {
                (self.objects.tree().is_allowed(handle), self.objects.tree().is_running(handle))
            }
        };
        Switch { allowed, running }
    }

    fn debug(&self, place: Place) -> Option<&dyn Debug> {
        match place {
            Place::Component(handle, id) => R::FACTORIES[id].debug(self.objects, handle),
            Place::Resource(id) => self.objects.debug_resource(id),
        }
    }

    fn capture(&self, place: Place, capture: &mut Capture) -> Option<Result<Data, Fault>> {
        R::__serialize(position::<R>(place), Read { objects: self.objects, place, capture })?
    }

    fn is_deserialize(&self, place: Place) -> bool {
        R::__deserialize(position::<R>(place), Restorer).is_some()
    }

    fn restore(&self, place: Place, data: Data) -> Option<Result<Box<dyn Any>, Fault>> {
        Some(R::__deserialize(position::<R>(place), Restorer)?(data))
    }

    fn replace(&mut self, place: Place, value: Box<dyn Any>) -> Result<(), Error> {
        match place {
            Place::Component(handle, id) => self.objects.add_boxed(handle, id, value),
            Place::Resource(id) => {
                R::__deserialize(position::<R>(place), Assign { objects: self.objects, id, value });
                Ok(())
            }
        }
    }

    fn allow(&mut self, handle: Handle, component: Option<usize>, on: bool) -> Result<(), Error> {
        match component {
            Some(id) => self.objects.set_allowed_by_id(handle, id, on),
            None => self.objects.set_allowed(handle, on),
        }
    }

    fn add_default(&mut self, handle: Handle, id: usize) -> Result<(), Error> {
        R::FACTORIES[id].add_default(self.objects, handle)
    }

    fn remove(&mut self, handle: Handle, id: usize) -> Result<(), Error> {
        R::FACTORIES[id].remove(self.objects, handle)
    }

    fn destroy(&mut self, handle: Handle) {
        self.objects.destroy(handle);
    }
}

/// The registry's visitors count the components and then the resources.
fn position<R: Registry>(place: Place) -> usize {
    match place {
        Place::Component(_, id) => id,
        Place::Resource(id) => R::FACTORIES.len() + id,
    }
}

struct Read<'a, R: Registry> {
    objects: &'a ObjectManager<R>,
    place: Place,
    capture: &'a mut Capture,
}

impl<R: Registry> SerializeVisitor for Read<'_, R> {
    type Output = Option<Result<Data, Fault>>;

    fn visit<T: Serialize + 'static>(self) -> Self::Output {
        let value = match self.place {
            Place::Component(handle, id) => self.objects.value_of::<T>(id, handle)?,
            Place::Resource(id) => self.objects.resource_at::<T>(id),
        };
        Some(self.capture.take(value))
    }
}

/// Finds the function that makes a value from its tree.
struct Restorer;

impl DeserializeVisitor for Restorer {
    type Output = fn(Data) -> Result<Box<dyn Any>, Fault>;

    fn visit<T: DeserializeOwned + 'static>(self) -> Self::Output {
        |data| Ok(Box::new(T::deserialize(data)?))
    }
}

struct Assign<'a, R: Registry> {
    objects: &'a mut ObjectManager<R>,
    id: usize,
    value: Box<dyn Any>,
}

impl<R: Registry> DeserializeVisitor for Assign<'_, R> {
    type Output = ();

    fn visit<T: DeserializeOwned + 'static>(self) {
        let value = self.value.downcast().expect("the registry's tables disagree");
        *self.objects.resource_at_mut::<T>(self.id) = *value;
    }
}
