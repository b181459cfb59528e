//! Checking what a save says of its objects, and making it so.
//!
//! Each loop over a list stops at the first slot that is repeated or has no object, or runs over a
//! list whose length was checked. So a short file that claims long runs is refused quickly.

use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};

use super::format::STAGES;
use super::numbers::Numbers;
use super::record::{Objects, Ownership};
use crate::apply::World;
use crate::storage::{Flags, Handle};
use crate::store::{Restore, Slots, Store, Vacancies};

/// Returns the reason why a save contradicts itself.
macro_rules! inconsistent {
    ($($cause:tt)*) => {
        return Err(format!("the save is inconsistent: {}", format_args!($($cause)*)))
    };
}

/// All of a save but its values, as the file has it.
#[derive(Default)]
pub(super) struct Outline {
    pub(super) manager: u16,
    pub(super) objects: Objects,
    /// With the id of each, and none twice.
    pub(super) pools: Vec<(usize, Ownership)>,
    pub(super) step: Option<f32>,
}

impl Outline {
    /// Brings the objects to life, and gives them the values that wait.
    pub(super) fn fill(
        &self,
        restore: &mut Restore<'_>,
        vacancies: &mut Vacancies,
    ) -> Result<(), String> {
        if self.manager >= Handle::MANAGER_IDS {
            inconsistent!("no manager has the id {}", self.manager);
        }
        restore.slots().set_manager(self.manager);
        let capacity = restore.table().objects;
        self.fill_slots(restore.slots(), vacancies, capacity)?;
        for &(id, Ownership { ref owners, .. }) in &self.pools {
            let name = restore.table().components[id].names.name;
            let (listed, values) = (owners.len(), restore.waiting(id));
            if listed != values as u64 {
                inconsistent!("the owners of `{name}` number {listed}, but its values {values}");
            }
            if let Err(slot) = restore.adopt(id, owners.runs()) {
                match restore.slots().living_at(slot) {
                    Some(owner) => inconsistent!("object {owner} has `{name}` twice"),
                    None => inconsistent!("slot {slot} owns `{name}`, but has no object"),
                }
            }
        }
        Ok(())
    }

    /// Vacant slots past the capacity are forgotten, so that a save fits whenever its objects do.
    fn fill_slots(
        &self,
        slots: &mut Slots,
        vacancies: &mut Vacancies,
        capacity: usize,
    ) -> Result<(), String> {
        let [generations, free, spent, ..] = &self.objects.0;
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
        if let Err((slot, generation)) = set_slots(slots, &states, generations) {
            inconsistent!("slot {slot} can't have generation {generation}");
        }
        if slots.len() != living {
            return Err(format!(
                "the save has objects in slots that `objects` of {capacity} doesn't reach, and \
                 their handles can't change; it fits {used}"
            ));
        }
        let mut freed: Vec<_> =
            free.iter().filter(|&slot| slot < capacity).map(|slot| slot as u32).collect();
        freed.reverse();
        vacancies.restore(slots.used(), &freed);
        Ok(())
    }

    /// Restores the tree, the switches and the lifecycle, once every value has its owner.
    pub(super) fn connect(&self, world: &mut World) -> Result<(), String> {
        let store = &mut world.store;
        let [.., children, parents, disallowed] = &self.objects.0;
        link(store, children, parents)?;
        for (id, ownership) in &self.pools {
            check_requires(store, *id)?;
            flag(store, *id, ownership)?;
        }
        for slot in disallowed.iter() {
            if store.slots.living_at(slot).is_none() || store.slots.is(slot, Slots::DISALLOWED) {
                inconsistent!("slot {slot} is disallowed twice, or has no object");
            }
            store.slots.switch(slot, Slots::DISALLOWED, true);
            store.spread_running(slot);
        }
        if let Some(step) = self.step.filter(|step| !step.is_finite() || *step < 0.0) {
            inconsistent!("a time step can't be {step}");
        }
        store.dt = self.step;
        // A component without flags is running and resumed, so no hook is owed to it.
        let may_be_owed = |id| store.kind(id).has_hooks() && store.pool(id).flags.any();
        world.unsettled = self.pools.iter().any(|&(id, _)| may_be_owed(id));
        Ok(())
    }
}

#[derive(Clone, Copy)]
enum State {
    Alive,
    Free,
    Spent,
}

/// Gives each slot its state and generation. Fails with a slot and a generation that it can't have.
fn set_slots(
    slots: &mut Slots,
    states: &[State],
    generations: &Numbers,
) -> Result<(), (usize, usize)> {
    let (manager, mut states) = (slots.manager(), states.iter().enumerate());
    for run in generations.runs() {
        for (generation, (slot, state)) in run.zip(&mut states) {
            let is_last = generation == Handle::LAST_GENERATION as usize;
            match (Handle::from_parts(slot, generation as u32, manager), state) {
                (Some(handle), State::Alive) => slots.occupy(handle),
                (Some(next), State::Free) => slots.set_vacant(next),
                (Some(next), State::Spent) if is_last => slots.set_vacant(next),
                _ => return Err((slot, generation)),
            }
        }
    }
    Ok(())
}

fn link(store: &mut Store, children: &Numbers, parents: &Numbers) -> Result<(), String> {
    if children.len() != parents.len() {
        inconsistent!("the tree has {} children, but {} parents", children.len(), parents.len());
    }
    for (child, parent) in children.iter().zip(parents.iter()) {
        if let Some(slot) = [child, parent].iter().find(|&&it| store.slots.living_at(it).is_none())
        {
            inconsistent!("slot {slot} is in the tree, but has no object");
        } else if store.links.parent(child).is_some() {
            inconsistent!("object {} is a child twice", store.slots.handle(child));
        }
        store.link(child, parent);
    }
    // With one parent each, the children that no root leads to are those in or below a cycle.
    let links = &store.links;
    let tops = children.iter().zip(parents.iter()).filter(|&(_, it)| links.parent(it).is_none());
    let reached: usize = tops.map(|(child, _)| links.subtree(child).count()).sum();
    if reached as u64 != children.len() {
        inconsistent!("the tree has a cycle");
    }
    Ok(())
}

fn check_requires(store: &Store, id: usize) -> Result<(), String> {
    let kind = store.kind(id);
    for &required in kind.requires {
        let mut owners = store.pool(id).owners().iter();
        if let Some(owner) = owners.find(|owner| !store.slots.has(owner.index(), required)) {
            let (name, required) = (kind.names.name, store.kind(required).names.name);
            return Err(format!(
                "`{name}` requires `{required}`, which the saved object {owner} lacks"
            ));
        }
    }
    Ok(())
}

fn flag(store: &mut Store, id: usize, ownership: &Ownership) -> Result<(), String> {
    set_flags(store, id, &ownership.disallowed, Flags::DISALLOWED, Flags::DISALLOWED)?;
    match (store.kind(id).has_hooks(), &ownership.lifecycle) {
        (true, Some(lifecycle)) => (lifecycle.0.iter().zip(STAGES))
            .try_for_each(|(owners, stage)| set_flags(store, id, owners, stage, !Flags::STOPPED)),
        (true, None) => set_flags(store, id, &ownership.owners, Flags::NEW, !Flags::STOPPED),
        (false, _) => Ok(()),
    }
}

/// Gives `flags` to these owners' components, which must have none of `rivals` yet.
fn set_flags(
    store: &mut Store,
    id: usize,
    owners: &Numbers,
    flags: u8,
    rivals: u8,
) -> Result<(), String> {
    let name = store.kind(id).names.name;
    for slot in owners.iter() {
        let Some(dense) = store.slots.living_at(slot).and_then(|it| store.find(id, it)) else {
            inconsistent!("slot {slot} has flags for `{name}`, but doesn't own one");
        };
        let all = &mut store.pool_mut(id).flags;
        if all.get(dense) & rivals != 0 {
            inconsistent!("the `{name}` of slot {slot} is flagged twice");
        }
        all.switch(dense, flags, true);
    }
    Ok(())
}
