//! From a manager to a save.

use alloc::vec;

use serde::ser::{Error, SerializeMap, SerializeStruct};
use serde::{Serialize, Serializer};

use super::format::{POOL, SAVE, STAGES, fields_of, version_for};
use super::numbers::Numbers;
use super::record::{Lifecycle, Objects, Ownership};
use super::tracking::{lookups, watchers};
use crate::api::ObjectManager;
use crate::kernel::table::{Registry, SerializeVisitor};
use crate::kernel::{Flags, Slots, UntypedStore};

pub(super) fn write<R: Registry, S: Serializer>(
    manager: &ObjectManager<R>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let store = &manager.world.store;
    let format = version_for(store.table);
    let mut save = serializer.serialize_struct(SAVE.name, fields_of(format).len())?;
    for (at, name) in fields_of(format).iter().map(|&at| (at, SAVE.fields[at])) {
        match at {
            0 => save.serialize_field(name, &format),
            1 => save.serialize_field(name, &store.slots.manager()),
            2 => save.serialize_field(name, &objects(store, store.vacancies.freed())),
            3 => save.serialize_field(name, &Pools(manager)),
            4 => save.serialize_field(name, &Resources(manager)),
            5 => save.serialize_field(name, &store.step),
            6 => save.serialize_field(name, &lookups(store)),
            7 => save.serialize_field(name, &watchers(store)),
            _ => save.serialize_field(name, &store.table.version),
        }?;
    }
    save.end()
}

fn objects(store: &UntypedStore, freed: &[u32]) -> Objects {
    let (slots, tree, used) = (&store.slots, &store.tree, 0..store.slots.used());
    let generations = used.clone().map(|slot| slots.handle(slot).generation() as usize).collect();
    let free = freed.iter().rev().map(|&slot| slot as usize).collect();
    let special = used.filter(|&slot| slots.is(slot, Slots::IN_TREE | Slots::DISALLOWED));
    let special: Numbers = special.collect();
    let children = special.iter().flat_map(|slot| tree.children(slot)).collect();
    let parents = special.iter().flat_map(|slot| tree.children(slot).map(move |_| slot)).collect();
    let disallowed = special.iter().filter(|&slot| slots.is(slot, Slots::DISALLOWED)).collect();
    Objects([generations, free, spent(slots, freed), children, parents, disallowed])
}

/// The slots whose generations have run out: those that are vacant, but not free.
fn spent(slots: &Slots, freed: &[u32]) -> Numbers {
    if slots.len() + freed.len() == slots.used() {
        return Numbers::default();
    }
    let mut is_free = vec![false; slots.used()];
    freed.iter().for_each(|&slot| is_free[slot as usize] = true);
    (0..slots.used()).filter(|&slot| !is_free[slot] && slots.occupant(slot).is_none()).collect()
}

fn ownership(store: &UntypedStore, id: usize) -> Ownership {
    let owners = store.owners(id);
    let flagged = if store.any_flags(id) { owners.len() } else { 0 };
    let those = |mask: u8, flags: u8| {
        let matching = (0..flagged).filter(|&position| store.flags(id, position) & mask == flags);
        matching.map(|position| owners.get(position).index()).collect()
    };
    let lifecycle = || Lifecycle(STAGES.map(|stage| those(!Flags::STOPPED, stage)));
    Ownership {
        owners: match owners.from(0) {
            all if all.len() == owners.len() => Numbers::pack(all, |owner| owner.index() as u32),
            _ => owners.iter().map(|owner| owner.index()).collect(),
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
        let (Self(manager, id), names) = (self, POOL.fields);
        let Ownership { owners, disallowed, lifecycle } = ownership(&manager.world.store, *id);
        let mut pool = serializer.serialize_struct(POOL.name, names.len())?;
        pool.serialize_field(names[0], &owners)?;
        pool.serialize_field(names[1], &disallowed)?;
        pool.serialize_field(names[2], &lifecycle)?;
        pool.serialize_field(names[3], &Data(manager, *id))?;
        pool.end()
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
        match position.checked_sub(R::FACTORIES.len()) {
            None => manager.world.store.all::<T>(position).serialize(serializer),
            Some(id) => {
                let resource = manager.world.store.resource::<T>(id);
                resource.expect("only an external resource is absent").serialize(serializer)
            }
        }
    }
}
