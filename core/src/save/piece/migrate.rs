//! Migrating a piece that an older version of the game wrote.
//!
//! Its objects are loaded into a scratch manager as if they were a save: under their own handles, and
//! without hooks. So no handle needs mapping, and those to objects outside the piece stay what they
//! are. After the migration, all that the scratch manager has is taken out as a new piece.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};
use core::any::Any;

use serde::de::DeserializeOwned;

use super::gather;
use super::read::Owned;
use super::values::Values;
use crate::api::ObjectManager;
use crate::handles::{BirthMark, HandleMap, Table};
use crate::kernel::table::{DeserializeVisitor, Registry, Walk};
use crate::kernel::{Handle, Loader, Mapping, Store, scramble};
use crate::save::format::{Document, Lifecycle, Objects, Ownership};
use crate::save::migrate;
use crate::save::numbers::Numbers;
use crate::save::rebuild::Outline;
use crate::world::{Column, PoolUpdate, Update, World};

/// The generations of the scratch manager's vacant slots start here. That is far past any that a game
/// reaches, so no handle of the source names an object that the migration creates.
const UNUSED_GENERATION: u32 = Handle::LAST_GENERATION - (1 << 24);

fn unused_generation(fingerprint: u64) -> u32 {
    UNUSED_GENERATION + fingerprint as u32 % (1 << 23)
}

/// A hash of the piece's objects. It goes into the handles and marks of the objects that the migration
/// creates, so a map knows those when this piece comes again, and doesn't take them for another's.
fn fingerprint<V>(piece: &Update<V>) -> u64 {
    piece.objects.iter().fold(0, |hash, place| scramble(hash ^ place.handle.to_bits()))
}

pub(super) fn apply<R: Registry>(
    objects: &mut ObjectManager<R>,
    (piece, version): (&mut Owned<R>, u32),
    map: &mut HandleMap,
) -> Result<(), String> {
    let removes =
        !piece.destroyed.is_empty() || piece.pools.iter().any(|it| !it.removed.is_empty());
    if !piece.is_whole || removes {
        return Err(format!(
            "the delta is from version {version} of the game, and only whole objects can be migrated"
        ));
    }
    let Some(first) = piece.objects.first() else { return objects.world.update(piece, map) };
    let mut scratch = ObjectManager::with_any_id(first.handle.manager());
    load(piece, &mut scratch)
        .map_err(|cause| format!("the piece of version {version} can't be migrated: {cause}"))?;
    migrate::with_externals(objects, &mut scratch, |scratch| {
        migrate::run(Document::Piece, (scratch, version), |_, _| Ok(()))
    })?;
    take(&mut scratch.world, piece)?;
    drop(scratch);
    objects.world.update(piece, map)
}

/// Moves the piece's values into a new manager.
fn load<R: Registry>(piece: &mut Owned<R>, scratch: &mut ObjectManager<R>) -> Result<(), String> {
    let outline = outline(piece, scratch.world.store.slots.manager(), R::OBJECTS)?;
    let mut loader = Loader::new(&mut scratch.world.store);
    for pool in &mut piece.pools {
        R::__deserialize(pool.id, Stage(&mut loader, pool)).expect("the values were read");
    }
    outline.fill(&mut loader)?;
    drop(loader);
    outline.connect(&mut scratch.world)?;
    // Stopped components count as resumed here. They get their hooks when they arrive.
    scratch.world.has_pending_hooks = false;
    Ok(())
}

/// The piece as a save would describe it.
fn outline<V>(piece: &Update<V>, manager: u16, capacity: usize) -> Result<Outline, String> {
    let mut occupants = vec![None; capacity];
    for place in &piece.objects {
        match occupants.get_mut(place.handle.index()) {
            Some(slot @ None) if place.handle.manager() == manager => *slot = Some(place.handle),
            Some(_) => inconsistent!("piece": "its objects are not those of one manager"),
            None => return Err(format!("`objects` of {capacity} doesn't reach {}", place.handle)),
        }
    }
    let slots = |handles: &mut dyn Iterator<Item = Handle>| -> Result<Numbers, String> {
        let slot = |handle: Handle| match occupants.get(handle.index()) {
            Some(&occupant) if occupant == Some(handle) => Ok(handle.index()),
            _ => inconsistent!("piece": "it lacks the object {handle}"),
        };
        handles.map(slot).collect()
    };
    let unused = unused_generation(fingerprint(piece));
    let generation = |it: &Option<Handle>| it.map_or(unused, Handle::generation) as usize;
    let places = || piece.objects.iter();
    let objects = Objects {
        generations: occupants.iter().map(generation).collect(),
        free: (0..capacity).filter(|&slot| occupants[slot].is_none()).collect(),
        spent: Numbers::default(),
        children: slots(&mut places().filter(|it| it.parent.is_some()).map(|it| it.handle))?,
        parents: slots(&mut places().filter_map(|it| it.parent))?,
        disallowed: slots(&mut places().filter(|it| !it.is_allowed).map(|it| it.handle))?,
    };
    let mut pools = Vec::new();
    for PoolUpdate { id, owners, .. } in &piece.pools {
        let ownership = Ownership {
            owners: slots(&mut owners.iter().map(|&(owner, _)| owner))?,
            disallowed: slots(&mut owners.iter().filter(|it| !it.1).map(|&(owner, _)| owner))?,
            lifecycle: Some(Lifecycle::default()),
        };
        pools.push((*id, ownership));
    }
    Ok(Outline { manager, objects, pools, ..Outline::default() })
}

/// Refills the piece with all that the scratch manager has.
fn take<R: Registry>(world: &mut World<R>, piece: &mut Owned<R>) -> Result<(), String> {
    let store = &world.store;
    let births = Table::from_iter(piece.objects.iter().map(|it| (it.handle, it.birth)));
    let created = store.slots.handles().filter(|it| !births.contains_key(it));
    let survivors = piece.objects.iter().map(|it| it.handle).filter(|&it| store.slots.contains(it));
    let all = Vec::from_iter(survivors.chain(created));
    let Update { mut objects, pools, .. } = gather::subtrees(world, &all).expect("they are alive");
    let hash = fingerprint(piece);
    // One that took the slot of a destroyed object has a handle that the source may have issued too.
    let reused = objects.iter().map(|it| it.handle);
    let reused =
        reused.filter(|it| !births.contains_key(it) && it.generation() < UNUSED_GENERATION);
    let unused = |it: Handle| Handle::from_parts(it.index(), unused_generation(hash), it.manager());
    let renamed = Table::from_iter(reused.filter_map(|it| Some((it, unused(it)?))));
    let mut rename = |handle| renamed.get(&handle).copied().unwrap_or(handle);
    for place in &mut objects {
        place.birth =
            births.get(&place.handle).copied().unwrap_or(Some(BirthMark((hash >> 32) as u32)));
        (place.handle, place.parent) = (rename(place.handle), place.parent.map(&mut rename));
    }

    piece.objects = objects;
    piece.pools.clear();
    let store = &mut world.store;
    for PoolUpdate { id, removed, mut owners, .. } in pools {
        let values = R::__deserialize(id, Take(store, id, &owners, &mut rename));
        owners.iter_mut().for_each(|(owner, _)| *owner = rename(*owner));
        let values = values.ok_or_else(|| format!("{}", store.info(id).lacks("Deserialize")))?;
        piece.pools.push(PoolUpdate { id, removed, owners, values });
    }
    Ok(())
}

struct Stage<'a, 'b, R>(&'a mut Loader<'b, R>, &'a mut PoolUpdate<Box<dyn Column<R>>>);

impl<R: Registry> DeserializeVisitor for Stage<'_, '_, R> {
    type Output = ();

    fn visit<T: DeserializeOwned + 'static>(self) {
        let Self(loader, PoolUpdate { id, values, .. }) = self;
        let values: &mut dyn Any = &mut **values;
        let values = values.downcast_mut::<Values<T>>().expect("they are of this type");
        let mut staging = loader.staging::<T>(*id);
        while let Some(value) = values.all.pop_front() {
            assert!(staging.push(value), "no more were read than fit");
        }
    }
}

struct Take<'a, R>(&'a mut Store<R>, usize, &'a [(Handle, bool)], Mapping<'a>);

impl<R: Registry> DeserializeVisitor for Take<'_, R> {
    type Output = Box<dyn Column<R>>;

    fn visit<T: DeserializeOwned + 'static>(self) -> Self::Output {
        let Self(store, id, owners, rename) = self;
        let mut values = Values::<T>::new::<R>(store.info(id));
        values.all.extend(owners.iter().filter_map(|&(owner, _)| store.remove_by_id(id, owner)));
        if let Some(walk) = Walk::of::<R>(id) {
            values.all.iter_mut().for_each(|value| walk.map(value, rename));
        }
        Box::new(values)
    }
}
