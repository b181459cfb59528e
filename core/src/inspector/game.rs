//! A manager without its registry's type, so that the rest of the inspector is compiled once.

use std::fmt::Debug;
use std::prelude::rust_2024::*;

use serde::Serialize;

use super::data::DIALECT;
use super::refusal::Refusal;
use crate::api::ObjectManager;
use crate::data::{Address, Codec, Datum, Edit, Fault, Writer};
use crate::error::Error;
use crate::kernel::Handle;
use crate::kernel::table::{AnyTable, Registry, Table};
use crate::kernel::{Flags, Store};
use crate::name::Name;
use crate::schedule::Schedule;
use crate::schedule::outline::Line;
use crate::world::World;

/// How full a pool is, or the manager itself.
#[derive(Serialize)]
pub(super) struct Usage {
    name: &'static str,
    len: usize,
    pub(super) peak: usize,
    capacity: usize,
    bytes: usize,
}

/// An object's place in the tree.
pub(super) struct Relatives {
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
    /// What gives the `MEMORY` of this registry with another table.
    fn memory(&self) -> fn(&AnyTable) -> usize;
    /// `None` if the game polls without one.
    fn schedule(&self) -> Option<Result<Vec<Line<'_>>, Error>>;

    fn slots(&self) -> usize;
    fn relatives(&self, slot: usize) -> Option<Relatives>;
    fn exists(&self, handle: Handle) -> bool;
    fn name(&self, handle: Handle) -> Option<&str>;
    /// The template that it was spawned from and its path there, like `tank/turret`.
    fn template(&self, handle: Handle) -> Option<String>;
    fn has(&self, handle: Handle, id: usize) -> bool;
    fn switch(&self, handle: Handle, component: Option<usize>) -> Switch;
    /// For an `id` that is a link's.
    fn linked_to(&self, id: usize, target: Handle) -> Box<dyn Iterator<Item = Handle> + '_>;
    fn target(&self, id: usize, source: Handle) -> Option<Handle>;

    /// Whether it is an external resource that isn't there.
    fn is_absent(&self, address: Address) -> bool;
    fn debug(&self, address: Address) -> Option<&dyn Debug>;
    /// `None` if the type isn't `Serialize`, or the value isn't there.
    fn capture(&self, address: Address, writer: &Writer) -> Option<Result<Datum, Fault>>;
    /// `None` unless the type is `Serialize` and `Deserialize`.
    fn codec(&self, address: Address) -> Option<Codec>;
    /// The id in the manager's handles.
    fn manager(&self) -> u16;
    /// Changes a value that is there, and runs no hooks.
    fn edit(&mut self, address: Address, edit: &mut Edit) -> Result<(), Error>;

    fn allow(&mut self, handle: Handle, component: Option<usize>, on: bool) -> Result<(), Error>;
    fn add_default(&mut self, handle: Handle, id: usize) -> Result<(), Error>;
    /// For a component that is there, and has hooks.
    fn restart(&mut self, handle: Handle, id: usize);
    fn remove(&mut self, handle: Handle, id: usize) -> Result<(), Error>;
    fn destroy(&mut self, handle: Handle);

    fn require(&self, handle: Handle) -> Result<(), Refusal> {
        if self.exists(handle) { Ok(()) } else { Err(Refusal::gone(handle)) }
    }
}

/// The [`Game`] of one poll.
pub(super) struct Managed<'a, R: Registry> {
    objects: &'a mut ObjectManager<R>,
    schedule: Option<&'a Schedule<R>>,
    name_id: Option<usize>,
}

impl<'a, R: Registry> Managed<'a, R> {
    pub(super) fn new(
        objects: &'a mut ObjectManager<R>,
        schedule: Option<&'a Schedule<R>>,
    ) -> Self {
        Self { name_id: Name::id_in(&R::__LAYOUT.table), objects, schedule }
    }

    fn store(&self) -> &Store<R> {
        &self.objects.world.store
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
            peak: self.objects.peak(),
            capacity: R::OBJECTS,
            bytes: R::MEMORY,
        }
    }

    fn pool_usage(&self, id: usize) -> Usage {
        let factory = &R::FACTORIES[id];
        Usage {
            name: factory.name(),
            len: factory.len(self.objects),
            peak: factory.peak(self.objects),
            capacity: factory.capacity(),
            bytes: factory.info.memory(),
        }
    }

    fn has_default(&self, id: usize) -> bool {
        self.table().ability(R::__DEFAULTS, id).is_some()
    }

    fn memory(&self) -> fn(&AnyTable) -> usize {
        World::<R>::memory
    }

    fn schedule(&self) -> Option<Result<Vec<Line<'_>>, Error>> {
        self.schedule.map(Schedule::outline)
    }

    fn slots(&self) -> usize {
        self.store().slots.used()
    }

    fn relatives(&self, slot: usize) -> Option<Relatives> {
        let (slots, tree) = (&self.store().slots, &self.store().tree);
        let [parent, next_sibling] =
            [tree.parent(slot), tree.next_sibling(slot)].map(|it| slots.occupant(it?));
        Some(Relatives { handle: slots.occupant(slot)?, parent, next_sibling })
    }

    fn exists(&self, handle: Handle) -> bool {
        self.objects.contains(handle)
    }

    fn name(&self, handle: Handle) -> Option<&str> {
        self.store().value::<Name>(self.name_id?, handle).map(Name::as_str)
    }

    #[cfg(feature = "templates")]
    fn template(&self, handle: Handle) -> Option<String> {
        use crate::templates::FromTemplate;

        let id = self.table().components.iter().position(FromTemplate::is)?;
        let origin = self.store().value::<FromTemplate>(id, handle)?;
        Some([origin.template(), origin.path()].concat())
    }

    #[cfg(not(feature = "templates"))]
    fn template(&self, _: Handle) -> Option<String> {
        None
    }

    fn has(&self, handle: Handle, id: usize) -> bool {
        R::FACTORIES.get(id).is_some_and(|factory| factory.has(self.objects, handle))
    }

    fn switch(&self, handle: Handle, component: Option<usize>) -> Switch {
        let (allowed, running) = match component {
            Some(id) => (
                self.store().is_clear(id, handle, Flags::DISALLOWED),
                self.store().is_clear(id, handle, Flags::STOPPED),
            ),
            None => {
                (self.objects.tree().is_allowed(handle), self.objects.tree().is_running(handle))
            }
        };
        Switch { allowed, running }
    }

    fn linked_to(&self, id: usize, target: Handle) -> Box<dyn Iterator<Item = Handle> + '_> {
        Box::new(self.store().view().linked_to(id, target))
    }

    fn target(&self, id: usize, source: Handle) -> Option<Handle> {
        self.store().target(id, source)
    }

    fn is_absent(&self, address: Address) -> bool {
        matches!(address, Address::Resource(id) if self.store().any_resource(id).is_none())
    }

    fn debug(&self, address: Address) -> Option<&dyn Debug> {
        match address {
            Address::Component(handle, id) => R::FACTORIES[id].debug(self.objects, handle),
            Address::Resource(id) => self.store().debug_resource(id),
        }
    }

    fn capture(&self, address: Address, writer: &Writer) -> Option<Result<Datum, Fault>> {
        Some(Codec::writer::<R>(address.position::<R>())?(self.objects.value_at(address)?, writer))
    }

    fn codec(&self, address: Address) -> Option<Codec> {
        Codec::of::<R>(address.position::<R>(), DIALECT).ok()
    }

    fn manager(&self) -> u16 {
        self.store().slots.manager()
    }

    fn edit(&mut self, address: Address, edit: &mut Edit) -> Result<(), Error> {
        edit.apply(&mut self.objects.world, address)
    }

    fn allow(&mut self, handle: Handle, component: Option<usize>, on: bool) -> Result<(), Error> {
        match component {
            Some(id) => self.objects.world.outermost(|it| it.set_component_allowed(id, handle, on)),
            None => self.objects.set_allowed(handle, on),
        }
    }

    fn add_default(&mut self, handle: Handle, id: usize) -> Result<(), Error> {
        R::FACTORIES[id].add_default(self.objects, handle)
    }

    fn restart(&mut self, handle: Handle, id: usize) {
        self.objects.world.outermost(|world| world.restart(id, handle, |_| ()));
    }

    fn remove(&mut self, handle: Handle, id: usize) -> Result<(), Error> {
        R::FACTORIES[id].remove(self.objects, handle)
    }

    fn destroy(&mut self, handle: Handle) {
        self.objects.destroy(handle);
    }
}
