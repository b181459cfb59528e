//! What an update means in one store, and whether it is allowed there.

use alloc::boxed::Box;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use alloc::{format, vec};

use super::{Column, Place, PoolUpdate, Update};
use crate::error::Error;
use crate::handles::origin::Sender;
use crate::handles::{HandleMap, Table, reserve};
use crate::kernel::table::{Registry, TypeSet};
use crate::kernel::{Handle, Store, UntypedStore};
use crate::world::carry::{self, Need};
use crate::world::{Provenance, World};

/// An object that is there afterwards.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Who {
    /// The entry at this position.
    Entry(usize),
    /// One that the update doesn't place.
    Other(Handle),
}

/// An object that changes. Those that the update places come first, in its order.
pub(super) struct Entry {
    /// `None` until a new one has been made.
    pub(super) local: Option<Handle>,
    pub(super) parent: Option<Who>,
    /// The types that it is given.
    pub(super) set: TypeSet,
}

#[derive(Default)]
pub(super) struct Plan {
    pub(super) sender: Sender,
    pub(super) entries: Vec<Entry>,
    /// The entry of each object that exists already.
    pub(super) by_local: Table<Handle, usize>,
    /// The destroyed objects and what stays below them, parents first.
    pub(super) doomed: Vec<Handle>,
    pub(super) is_doomed: Table<Handle, ()>,
    /// For each pool and each of its values, the entry that gets it.
    pub(super) owners: Vec<Vec<Option<usize>>>,
    /// The components that the entries lose, and those that they get or keep in place.
    pub(super) lost: Bits,
    given: Bits,
    /// How many more objects there are afterwards, and by id how many more values.
    growth: (isize, Vec<isize>),
    /// The room that this growth takes.
    pub(super) room: carry::Plan,
}

/// A set of components for each entry.
#[derive(Default)]
pub(super) struct Bits {
    words: Vec<u64>,
    stride: usize,
}

impl Bits {
    fn new(types: usize) -> Self {
        Self { words: Vec::new(), stride: types.div_ceil(64) }
    }

    #[inline]
    pub(super) fn has(&self, entry: usize, id: usize) -> bool {
        self.words.get(entry * self.stride + id / 64).is_some_and(|word| word >> (id % 64) & 1 != 0)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// False if it was there.
    #[inline]
    fn insert(&mut self, entry: usize, id: usize) -> bool {
        let (at, is_new) = (entry * self.stride + id / 64, !self.has(entry, id));
        if self.words.len() <= at {
            self.words.resize(2 * at + 1, 0);
        }
        self.words[at] |= 1 << (id % 64);
        is_new
    }
}

/// Returns the reason why a piece contradicts itself.
macro_rules! inconsistent {
    ($($cause:tt)*) => {
        return Err(format!("the piece is inconsistent: {}", format_args!($($cause)*)))
    };
}

struct Planner<'a, R> {
    store: &'a Store<R>,
    provenance: &'a Provenance,
    map: &'a HandleMap,
    update: &'a Update<Box<dyn Column<R>>>,
    /// By the sender's handle: its entry if it is placed, or else `None` if it is destroyed.
    named: Table<Handle, Option<usize>>,
    plan: Plan,
}

impl Plan {
    pub(super) fn new<R: Registry>(
        World { store, provenance, .. }: &World<R>,
        update: &Update<Box<dyn Column<R>>>,
        (map, sender): (&HandleMap, Sender),
    ) -> Result<Self, String> {
        map.check_sender(sender).map_err(|it| it.to_string())?;
        let types = store.table.components.len();
        let (lost, given, growth) = (Bits::new(types), Bits::new(types), (0, vec![0; types]));
        let plan = Self { sender, lost, given, growth, ..Self::default() };
        let mut planner = Planner { store, provenance, map, update, named: Table::default(), plan };
        planner.place()?;
        planner.check_tree()?;
        update.pools.iter().try_for_each(|pool| planner.assign(pool))?;
        let mut plan = planner.plan;
        if update.is_whole {
            plan.lose_the_rest(store);
        }
        plan.lose_leftovers(store);
        plan.bring_defaults(store);
        plan.room = plan.room_for_growth(store);
        Ok(plan)
    }

    /// Checks that the result keeps the manager's rules.
    pub(super) fn check<R: Registry>(
        &self,
        World { store, queue, .. }: &World<R>,
    ) -> Result<(), Error> {
        self.check_rules(store)?;
        self.room.check((store, store.vacancies.room()), &queue.room, ())
    }

    /// Takes a component from an entry, if it would have kept it.
    fn lose(&mut self, store: &UntypedStore, entry: usize, id: usize) {
        if self.keeps(store, entry, id) {
            self.lost.insert(entry, id);
            self.growth.1[id] -= 1;
        }
    }

    fn lose_the_rest(&mut self, store: &UntypedStore) {
        for entry in 0..self.entries.len() {
            let Some(local) = self.entries[entry].local else { continue };
            for id in store.slots.components(local.index()) {
                if !store.info(id).transient && !self.given.has(entry, id) {
                    self.lose(store, entry, id);
                }
            }
        }
    }

    /// Whether an entry has a component now, and doesn't lose it.
    #[inline]
    fn keeps(&self, store: &UntypedStore, entry: usize, id: usize) -> bool {
        let local = self.entries[entry].local;
        local.is_some_and(|it| store.slots.has(it.index(), id)) && !self.lost.has(entry, id)
    }

    /// Whether an entry has a component afterwards.
    fn has(&self, store: &UntypedStore, entry: usize, id: usize) -> bool {
        self.given.has(entry, id) || self.keeps(store, entry, id)
    }

    /// A default stays when what brought it goes, and the sender may have no way to say that it went
    /// too. So one that the update doesn't give is removed if it would break a rule.
    fn lose_leftovers(&mut self, store: &UntypedStore) {
        let bringers = store.table.components.iter().filter(|info| !info.brings.is_empty());
        let bringers = Vec::from_iter(bringers);
        let mut defaults = Vec::from_iter(bringers.iter().flat_map(|it| it.brings).copied());
        defaults.retain(|&id| store.info(id).has_rules());
        defaults.sort_unstable();
        defaults.dedup();
        for entry in (0..self.entries.len()).take_while(|_| !defaults.is_empty()) {
            while let Some(&id) = defaults.iter().find(|&&id| {
                let (info, has) = (store.info(id), |id| self.has(store, entry, id));
                let gets =
                    |id| has(id) || bringers.iter().any(|it| it.brings.contains(&id) && has(it.id));
                self.keeps(store, entry, id)
                    && !self.given.has(entry, id)
                    && (!info.requires.iter().all(|&it| has(it))
                        || info.excludes.iter().any(|&it| gets(it)))
            }) {
                self.lose(store, entry, id);
            }
        }
    }

    /// Counts what the entries' types bring and they would lack.
    fn bring_defaults(&mut self, store: &UntypedStore) {
        for info in store.table.components.iter().filter(|info| !info.brings.is_empty()) {
            for entry in 0..self.entries.len() {
                for &id in info.brings {
                    if self.has(store, entry, info.id) && !self.has(store, entry, id) {
                        self.given.insert(entry, id);
                        self.growth.1[id] += 1;
                    }
                }
            }
        }
    }

    fn check_rules(&self, store: &UntypedStore) -> Result<(), Error> {
        for info in store.table.components.iter().filter(|info| info.has_rules()) {
            for entry in (0..self.entries.len()).filter(|&it| self.has(store, it, info.id)) {
                info.check_rules(store.table, |id| self.has(store, entry, id))?;
            }
        }
        Ok(())
    }

    fn room_for_growth(&self, store: &UntypedStore) -> carry::Plan {
        // A slot in its last generation is not used again.
        let spent = self.doomed.iter().filter(|it| it.generation() == Handle::LAST_GENERATION);
        let needs = store.table.components.iter().zip(&self.growth.1).filter(|it| *it.1 > 0);
        carry::Plan {
            objects: spent.count().saturating_add_signed(self.growth.0),
            needs: needs
                .map(|(info, &it)| Need { info, count: it as usize, on_root: false })
                .collect(),
        }
    }
}

impl<R: Registry> Planner<'_, R> {
    /// The living object that the map has for a handle.
    #[inline]
    fn local(&self, handle: Handle) -> Option<Handle> {
        self.provenance.counterpart(self.store, self.map, handle, None)
    }

    /// What a handle will name, if anything.
    fn who(&self, handle: Handle) -> Option<Who> {
        let local = match self.named.get(&handle) {
            Some(&Some(entry)) => return Some(Who::Entry(entry)),
            Some(None) => return None,
            None => {
                let mark = self.update.outside.get(&handle).copied();
                self.provenance.resolve(self.store, self.map, self.plan.sender, handle, mark)
            }
        };
        let survives =
            self.store.slots.contains(local) && !self.plan.is_doomed.contains_key(&local);
        survives
            .then(|| self.plan.by_local.get(&local).map_or(Who::Other(local), |&it| Who::Entry(it)))
    }

    /// Finds the objects that are placed, and those that go.
    fn place(&mut self) -> Result<(), String> {
        let update = self.update;
        reserve(&mut self.named, update.objects.len() + update.destroyed.len());
        let most =
            update.pools.iter().map(|it| it.owners.len()).fold(update.objects.len(), usize::max);
        self.plan.entries.reserve(most);
        reserve(&mut self.plan.by_local, most.min(self.map.len()));
        self.named.extend(update.destroyed.iter().map(|&handle| (handle, None)));
        for (entry, &Place { handle, birth, .. }) in update.objects.iter().enumerate() {
            let local = match self.named.insert(handle, Some(entry)) {
                Some(Some(_)) => inconsistent!("it has object {handle} twice"),
                // A rollback has issued the handle again.
                Some(None) => None,
                None if self.map.entry(handle).is_some_and(|it| it.is_for_another(birth)) => None,
                None => self.local(handle),
            };
            self.plan.by_local.extend(local.map(|local| (local, entry)));
            self.plan.growth.0 += isize::from(local.is_none());
            self.plan.entries.push(Entry { local, parent: None, set: TypeSet::EMPTY });
        }
        let gone: Vec<_> = update.destroyed.iter().filter_map(|&it| self.local(it)).collect();
        // The tops come first, so that hooks end a subtree as `destroy` does. Any of the others
        // may lie below an object that gets a new place, where `doom` stops.
        let is_gone = Table::from_iter(gone.iter().map(|it| (it.index(), ())));
        let tree = &self.store.tree;
        let is_top =
            |it: &&Handle| tree.parent(it.index()).is_none_or(|up| !is_gone.contains_key(&up));
        for root in gone.iter().filter(is_top).chain(&gone) {
            self.doom(root.index());
        }
        for (entry, place) in update.objects.iter().enumerate() {
            self.plan.entries[entry].parent = place.parent.and_then(|parent| self.who(parent));
        }
        Ok(())
    }

    /// Dooms a subtree, but for the parts of it that get a place of their own.
    fn doom(&mut self, root: usize) {
        let (UntypedStore { slots, tree, .. }, plan) = (&**self.store, &mut self.plan);
        let mut next = Some(root);
        while let Some(slot) = next {
            let handle = slots.handle(slot);
            if plan.by_local.contains_key(&handle) || plan.is_doomed.insert(handle, ()).is_some() {
                next = tree.after_subtree(slot, root);
                continue;
            }
            plan.doomed.push(handle);
            plan.growth.0 -= 1;
            slots.components(slot).for_each(|id| plan.growth.1[id] -= 1);
            next = tree.after(slot, root);
        }
    }

    /// Checks that no object would be its own ancestor. Each is passed once.
    fn check_tree(&self) -> Result<(), String> {
        let placed = self.update.objects.len();
        let (Plan { entries, by_local, .. }, store) = (&self.plan, self.store);
        // A cycle through the other objects needs one of their ancestors to get another parent.
        let moves_others = entries.iter().any(|entry| {
            let slot =
                entry.local.map(Handle::index).filter(|&it| store.tree.first_child(it).is_some());
            let parent = entry.parent.map(|parent| match parent {
                Who::Entry(parent) => entries[parent].local.map(Handle::index),
                Who::Other(parent) => Some(parent.index()),
            });
            slot.is_some_and(|slot| parent != store.tree.parent(slot).map(Some))
        });
        let parent = |who: &Who| match *who {
            Who::Other(_) if !moves_others => None,
            Who::Entry(entry) => entries[entry].parent,
            Who::Other(local) => {
                let parent = store.slots.handle(store.tree.parent(local.index())?);
                Some(by_local.get(&parent).map_or(Who::Other(parent), |&it| Who::Entry(it)))
            }
        };
        // The entry from which each was first reached.
        let (mut of_entries, mut of_others) = (vec![None; placed], Table::default());
        for start in 0..placed {
            for who in core::iter::successors(Some(Who::Entry(start)), parent) {
                let reached = match who {
                    Who::Entry(entry) => &mut of_entries[entry],
                    Who::Other(local) => of_others.entry(local).or_default(),
                };
                match *reached {
                    Some(from) if from == start => inconsistent!("the tree would have a cycle"),
                    Some(_) => break,
                    None => *reached = Some(start),
                }
            }
        }
        Ok(())
    }

    /// The entry of an object whose components change, unless that is gone from here.
    #[inline]
    fn entry(&mut self, handle: Handle) -> Option<usize> {
        match self.named.get(&handle) {
            Some(&entry) => entry,
            None => {
                let local =
                    self.local(handle).filter(|it| !self.plan.is_doomed.contains_key(it))?;
                let Plan { entries, by_local, .. } = &mut self.plan;
                Some(*by_local.entry(local).or_insert_with(|| {
                    entries.push(Entry { local: Some(local), parent: None, set: TypeSet::EMPTY });
                    entries.len() - 1
                }))
            }
        }
    }

    /// Finds who loses and who gets one type.
    fn assign(&mut self, pool: &PoolUpdate<Box<dyn Column<R>>>) -> Result<(), String> {
        let Update { objects: places, stamp, .. } = self.update;
        let (id, info) = (pool.id, self.store.info(pool.id));
        for &handle in &pool.removed {
            self.entry(handle).into_iter().for_each(|entry| self.plan.lose(self.store, entry, id));
        }
        let mut owners = Vec::with_capacity(pool.owners.len());
        let (mut seen, mut next) = (Bits::new(1), 0);
        for (at, &(handle, _)) in pool.owners.iter().enumerate() {
            // Owners mostly come in the order of the places.
            let is_next = places.get(next).is_some_and(|place| place.handle == handle);
            let mut owner = if is_next { Some(next) } else { self.entry(handle) };
            next = owner.map_or(next, |entry| entry + 1);
            match owner {
                // A replica that is in step lacks only the objects that it has destroyed itself.
                None if stamp.is_none() && self.map.get(handle).is_none() => {
                    return Err(format!(
                        "the piece changes object {handle}, which the map doesn't know; \
                         apply the pieces before it first"
                    ));
                }
                None => {}
                Some(entry) if !seen.insert(entry, 0) => {
                    inconsistent!("object {handle} has `{}` twice", info.names.name);
                }
                Some(entry)
                    if info.is_link()
                        && pool
                            .values
                            .target(self.store, at)
                            .and_then(|it| self.who(it))
                            .is_none() =>
                {
                    self.plan.lose(self.store, entry, id);
                    owner = None;
                }
                Some(entry) => {
                    self.plan.given.insert(entry, id);
                    let set = &mut self.plan.entries[entry].set;
                    *set = set.and(info.set);
                    self.plan.growth.1[id] += isize::from(!self.plan.keeps(self.store, entry, id));
                }
            }
            owners.push(owner);
        }
        self.plan.owners.push(owners);
        Ok(())
    }
}
