//! Checking what a save says of its objects, and making it so.
//!
//! Each loop over a list stops at the first slot that is repeated or has no object, or runs over a
//! list whose length was checked. So a short file that claims long runs is refused quickly.

use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};

use super::format::{ByName, Objects, Ownership, Provenance, Regions, Watcher};
use super::numbers::Numbers;
use super::tracking::{restore_lookups, restore_watchers};
use crate::error::Error;
use crate::kernel::table::Registry;
use crate::kernel::{Flags, Handle, Loader, Placement, Slots, Store};
use crate::world::World;

/// All of a save but its values, as the file has it.
#[derive(Default)]
pub(super) struct Outline {
    pub(super) format: u32,
    pub(super) version: u32,
    pub(super) manager: u16,
    pub(super) objects: Objects,
    pub(super) regions: Regions,
    pub(super) provenance: Option<Provenance>,
    /// With the id of each, and none twice.
    pub(super) pools: Vec<(usize, Ownership)>,
    pub(super) step: Option<f32>,
    pub(super) lookups: ByName<Numbers>,
    pub(super) watchers: ByName<Watcher>,
}

impl Outline {
    /// Brings the objects to life, and gives them the values that wait.
    pub(super) fn fill<R: Registry>(&self, loader: &mut Loader<'_, R>) -> Result<(), String> {
        if self.manager >= Handle::MANAGER_IDS {
            inconsistent!("no manager has the id {}", self.manager);
        }
        loader.set_manager(self.manager);
        self.fill_slots(loader)?;
        for (id, ownership) in &self.pools {
            let (name, listed, values) =
                (loader.info(*id).names.name, ownership.owners.len(), loader.staged(*id));
            if listed != values as u64 {
                inconsistent!("the owners of `{name}` number {listed}, but its values {values}");
            }
        }
        for (id, ownership) in &self.pools {
            if let Err(slot) = loader.adopt(*id, &ownership.owners.to_ranges()) {
                let name = loader.info(*id).names.name;
                match loader.slots.occupant(slot) {
                    Some(owner) => inconsistent!("object {owner} has `{name}` twice"),
                    None => inconsistent!("slot {slot} owns `{name}`, but has no object"),
                }
            }
        }
        Ok(())
    }

    /// Vacant slots past the capacity are passed over, so that a save fits whenever its objects do.
    fn fill_slots<R: Registry>(&self, loader: &mut Loader<'_, R>) -> Result<(), String> {
        let capacity = loader.table.objects;
        let Objects { generations, free, spent, .. } = &self.objects;
        let (used, vacant) = (generations.len(), free.len() + spent.len());
        if used > Handle::MAX_OBJECTS as u64 {
            inconsistent!("it has {used} slots, and no manager has over {}", Handle::MAX_OBJECTS);
        } else if vacant > used {
            inconsistent!("it has {used} slots, of which {vacant} are vacant");
        }
        let (used, living) = (used as usize, (used - vacant) as usize);
        if living > capacity {
            return Err(format!("the save has {living} objects, but `objects` is {capacity}"));
        }
        let mut states = vec![State::Alive; used.min(capacity)];
        for (list, state) in [(free, State::Free), (spent, State::Spent)] {
            for slot in list.iter() {
                match states.get_mut(slot) {
                    Some(old @ State::Alive) => *old = state,
                    Some(_) => inconsistent!("slot {slot} is vacant twice"),
                    None if slot < used => {}
                    None => inconsistent!("slot {slot} is vacant, but has no generation"),
                }
            }
        }
        if let Err((slot, generation)) = set_slots(loader, &states, generations) {
            inconsistent!("slot {slot} can't have generation {generation}");
        }
        if loader.slots.len() != living {
            return Err(format!(
                "the save has objects in slots that `objects` of {capacity} doesn't reach, and \
                 their handles can't change; it fits {used}"
            ));
        }
        let Regions { sizes, holders, sets } = &self.regions;
        let [sizes, holders, sets] = [sizes, holders, sets].map(Numbers::iter);
        loader.place(Placement { sizes, holders, sets });
        Ok(())
    }

    /// Restores the tree, the switches, the lifecycle, the watchers and the lookups, once every value has its owner.
    pub(super) fn connect<R: Registry>(&self, world: &mut World<R>) -> Result<(), String> {
        super::provenance::restore(world, self.provenance.as_ref())?;
        let Objects { generations, children, parents, disallowed, .. } = &self.objects;
        if let Some(count @ 1..) = (generations.len() as usize).checked_sub(R::OBJECTS) {
            let next = generations.iter().skip(R::OBJECTS).fold(1, usize::max);
            world.provenance.slots_beyond = (count, next.min(Handle::LAST_GENERATION as usize));
        }
        let store = &mut world.store;
        attach(store, children, parents)?;
        for (id, ownership) in &self.pools {
            flag(store, *id, ownership)?;
        }
        for slot in disallowed.iter() {
            let store = &mut world.store;
            if store.slots.occupant(slot).is_none() || store.slots.is(slot, Slots::DISALLOWED) {
                inconsistent!("slot {slot} is disallowed twice, or has no object");
            }
            store.switch_object(slot, Slots::DISALLOWED, true);
            world.spread_running(slot);
        }
        if let Some(step) = self.step.filter(|step| !step.is_finite() || *step < 0.0) {
            inconsistent!("a time step can't be {step}");
        }
        let store = &mut world.store;
        store.set_step(self.step);
        // A component without flags is running and resumed, so no hook is owed to it.
        let may_be_owed = |id| store.info(id).has_hooks() && store.any_flags(id);
        world.has_pending_hooks = self.pools.iter().any(|&(id, _)| may_be_owed(id));
        restore_watchers(store, &self.watchers)?;
        restore_lookups(world, &self.lookups)
    }
}

#[derive(Clone, Copy)]
enum State {
    Alive,
    Free,
    Spent,
}

/// Gives each slot its state and generation. Fails with a slot and a generation that it can't have.
fn set_slots<R: Registry>(
    loader: &mut Loader<'_, R>,
    states: &[State],
    generations: &Numbers,
) -> Result<(), (usize, usize)> {
    let (manager, mut states) = (loader.slots.manager(), states.iter().enumerate());
    for run in generations.runs() {
        for (generation, (slot, state)) in run.zip(&mut states) {
            let is_last = generation == Handle::LAST_GENERATION as usize;
            match (Handle::from_parts(slot, generation as u32, manager), state) {
                (Some(handle), State::Alive) => loader.create(handle),
                (Some(next), State::Free) => loader.skip_past(slot, next.generation() - 1),
                (Some(last), State::Spent) if is_last => loader.skip_past(slot, last.generation()),
                _ => return Err((slot, generation)),
            }
        }
    }
    Ok(())
}

fn attach<R: Registry>(
    store: &mut Store<R>,
    children: &Numbers,
    parents: &Numbers,
) -> Result<(), String> {
    if children.len() != parents.len() {
        inconsistent!("the tree has {} children, but {} parents", children.len(), parents.len());
    }
    for (child, parent) in children.iter().zip(parents.iter()) {
        if let Some(slot) = [child, parent].iter().find(|&&it| store.slots.occupant(it).is_none()) {
            inconsistent!("slot {slot} is in the tree, but has no object");
        } else if store.tree.parent(child).is_some() {
            inconsistent!("object {} is a child twice", store.slots.handle(child));
        } else if !store.attach(child, parent) {
            inconsistent!("the tree has a cycle");
        }
    }
    Ok(())
}

pub(super) fn check_rules<R: Registry>(world: &mut World<R>) -> Result<(), String> {
    world.complete_loaded().map_err(|(owner, error)| match error {
        Error::Requires { component, required } => {
            format!("`{component}` requires `{required}`, which the saved object {owner} lacks")
        }
        Error::Excludes { component, excluded } => format!(
            "`{component}` and `{excluded}` exclude each other, but the saved object {owner} has both"
        ),
        error => format!("the saved object {owner} can't get its defaults: {error}"),
    })
}

fn flag<R: Registry>(store: &mut Store<R>, id: usize, ownership: &Ownership) -> Result<(), String> {
    set_flags(store, id, &ownership.disallowed, Flags::DISALLOWED, Flags::DISALLOWED)?;
    match (store.info(id).has_hooks(), &ownership.lifecycle) {
        (true, Some(lifecycle)) => lifecycle
            .stages()
            .into_iter()
            .try_for_each(|(owners, stage)| set_flags(store, id, owners, stage, !Flags::STOPPED)),
        (true, None) => set_flags(store, id, &ownership.owners, Flags::NEW, !Flags::STOPPED),
        (false, _) => Ok(()),
    }
}

/// Gives `flags` to these owners' components, which must have none of `rivals` yet.
fn set_flags<R: Registry>(
    store: &mut Store<R>,
    id: usize,
    owners: &Numbers,
    flags: u8,
    rivals: u8,
) -> Result<(), String> {
    let name = store.info(id).names.name;
    for slot in owners.iter() {
        let Some(position) = store.slots.occupant(slot).and_then(|it| store.find(id, it)) else {
            inconsistent!("slot {slot} has flags for `{name}`, but doesn't own one");
        };
        if store.flags(id, position) & rivals != 0 {
            inconsistent!("the `{name}` of slot {slot} is flagged twice");
        }
        store.switch_value(id, position, flags, true);
    }
    Ok(())
}
