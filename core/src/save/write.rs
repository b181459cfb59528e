//! From a manager to a save.

use alloc::vec::Vec;

use serde::ser::{Error, SerializeMap, SerializeStruct};
use serde::{Serialize, Serializer};

use super::format::{
    Document, Lifecycle, Objects, Ownership, PoolField, Provenance, Regions, SaveField,
};
use super::numbers::Numbers;
use super::record::{self, Field};
use super::tracking::{lookups, watchers};
use crate::api::ObjectManager;
use crate::kernel::table::{Registry, SerializeVisitor};
use crate::kernel::{Flags, Handle, Placement, Slots, UntypedStore};

pub(super) fn write<R: Registry, S: Serializer>(
    manager: &ObjectManager<R>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let store = &manager.world.store;
    record::write(serializer, |save, field: SaveField| {
        let name = field.key().name;
        match field {
            SaveField::Format => save.serialize_field(name, &Document::Save.format()),
            SaveField::Version => save.serialize_field(name, &store.table.version),
            SaveField::Manager => save.serialize_field(name, &store.slots.manager()),
            SaveField::Objects => {
                save.serialize_field(name, &objects(store, manager.world.provenance.slots_beyond))
            }
            SaveField::Pools => save.serialize_field(name, &Pools(manager)),
            SaveField::Resources => save.serialize_field(name, &Resources(manager)),
            SaveField::Step => save.serialize_field(name, &store.step),
            SaveField::Lookups => save.serialize_field(name, &lookups(store)),
            SaveField::Watchers => save.serialize_field(name, &watchers(store)),
            SaveField::Provenance => save.serialize_field(name, &Provenance::of(&manager.world)),
            SaveField::Placement => {
                save.serialize_field(name, &regions(store.vacancies.placement()))
            }
        }
    })
}

fn objects(store: &UntypedStore, (beyond, next): (usize, usize)) -> Objects {
    let (slots, tree, used) = (&store.slots, &store.tree, 0..store.slots.used());
    let generations = used.clone().map(|slot| slots.handle(slot).generation() as usize);
    let generations = generations.chain(core::iter::repeat_n(next, beyond)).collect();
    let vacant = used.clone().filter(|&slot| slots.occupant(slot).is_none());
    let (spent, free): (Vec<_>, Vec<_>) = vacant.partition(|&slot| slots.is_spent(slot));
    let free = free.into_iter().chain(used.end..used.end + beyond).collect();
    let spent = Numbers::from_iter(spent);
    let special = used.filter(|&slot| slots.is(slot, Slots::IN_TREE | Slots::DISALLOWED));
    let special: Numbers = special.collect();
    let children = special.iter().flat_map(|slot| tree.children(slot)).collect();
    let parents = special.iter().flat_map(|slot| tree.children(slot).map(move |_| slot)).collect();
    let disallowed = special.iter().filter(|&slot| slots.is(slot, Slots::DISALLOWED)).collect();
    Objects { generations, free, spent, children, parents, disallowed }
}

fn regions(Placement { sizes, holders, sets }: Placement<Vec<usize>>) -> Regions {
    let [sizes, holders, sets] = [sizes, holders, sets].map(Numbers::from_iter);
    Regions { sizes, holders, sets }
}

fn ownership(store: &UntypedStore, id: usize) -> Ownership {
    let flagged = store.positions(id).take(if store.any_flags(id) { usize::MAX } else { 0 });
    let those = |mask: u8, flags: u8| {
        let matching =
            flagged.clone().filter(|&position| store.flags(id, position) & mask == flags);
        matching.map(|position| store.owner(id, position).index()).collect()
    };
    let lifecycle = || Lifecycle::from_stages(|stage| those(!Flags::STOPPED, stage));
    Ownership {
        owners: match store.owner_ranges(id) {
            Some(ranges) => Numbers::from_ranges(ranges),
            None => store.owners(id).map(Handle::index).collect(),
        },
        disallowed: those(Flags::DISALLOWED, Flags::DISALLOWED),
        lifecycle: store.info(id).has_hooks().then(lifecycle),
    }
}

struct Pools<'a, R>(&'a ObjectManager<R>);

impl<R: Registry> Serialize for Pools<'_, R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let store = &self.0.world.store;
        let infos = store.table.components.iter();
        let saved = infos.filter(|info| !info.transient && store.len(info.id) != 0);
        let mut pools = serializer.serialize_map(Some(saved.clone().count()))?;
        for info in saved {
            pools.serialize_entry(info.names.name, &Pool(self.0, info.id))?;
        }
        pools.end()
    }
}

struct Pool<'a, R>(&'a ObjectManager<R>, usize);

impl<R: Registry> Serialize for Pool<'_, R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(manager, id) = *self;
        let Ownership { owners, disallowed, lifecycle } = ownership(&manager.world.store, id);
        record::write(serializer, |pool, field: PoolField| {
            let name = field.key().name;
            match field {
                PoolField::Owners => pool.serialize_field(name, &owners),
                PoolField::Disallowed => pool.serialize_field(name, &disallowed),
                PoolField::Lifecycle => pool.serialize_field(name, &lifecycle),
                PoolField::Values => pool.serialize_field(name, &Data(manager, id)),
            }
        })
    }
}

struct Resources<'a, R>(&'a ObjectManager<R>);

impl<R: Registry> Serialize for Resources<'_, R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let table = self.0.world.store.table;
        let positions = table.resources.iter().zip(table.components.len()..);
        let saved = positions.filter(|(resource, _)| !resource.transient);
        let mut resources = serializer.serialize_map(Some(saved.clone().count()))?;
        for (resource, position) in saved {
            resources.serialize_entry(resource.names.name, &Data(self.0, position))?;
        }
        resources.end()
    }
}

/// The values of a pool, or a resource, by its position in the registry.
struct Data<'a, R>(&'a ObjectManager<R>, usize);

impl<R: Registry> Serialize for Data<'_, R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        R::__serialize(self.1, Writing(self, serializer))
            .unwrap_or_else(|| Err(Error::custom("a type that isn't transient lacks `Serialize`")))
    }
}

struct Writing<'a, R, S>(&'a Data<'a, R>, S);

impl<R: Registry, S: Serializer> SerializeVisitor for Writing<'_, R, S> {
    type Output = Result<S::Ok, S::Error>;

    fn visit<T: Serialize + 'static>(self) -> Self::Output {
        let Self(&Data(manager, position), serializer) = self;
        manager.world.store.all::<T>(position).serialize(serializer)
    }

    fn visit_resource<T: Serialize + 'static>(self) -> Self::Output {
        let Self(&Data(manager, position), serializer) = self;
        let resource = manager.world.store.any_resource(position - R::FACTORIES.len());
        let resource = resource.expect("only an external resource is absent").downcast_ref::<T>();
        resource.expect("the registry's tables disagree").serialize(serializer)
    }
}
