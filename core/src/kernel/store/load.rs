//! Filling a new store from a save.
//!
//! A save may give a pool's values before it says which objects exist. So all its values are staged
//! one behind the other, and then enter in their order.

use alloc::vec;
use alloc::vec::Vec;
use core::any::TypeId;
use core::ops::Deref;

use super::enter::{OneKind, enter};
use super::members::Listed;
use super::selection::Selection;
use super::untyped::drop_values;
use super::{Store, UntypedStore};
use crate::kernel::bundle::Infos;
use crate::kernel::log::Seen;
use crate::kernel::pool::{Blocks, Pool};
use crate::kernel::table::Registry;
use crate::kernel::unwind::in_destructor;
use crate::kernel::{Handle, guarded};

/// A store that is being filled. Dropping it drops the values that got no owner.
pub(crate) struct Loader<'a, R> {
    store: &'a mut Store<R>,
    /// By component id, how many places hold a value. Those from the pool's length on are staged.
    filled: Vec<usize>,
}

impl<R> Deref for Loader<'_, R> {
    type Target = UntypedStore;

    fn deref(&self) -> &UntypedStore {
        self.store
    }
}

impl<'a, R: Registry> Loader<'a, R> {
    /// # Panics
    /// If the store has ever had an object.
    pub(crate) fn new(store: &'a mut Store<R>) -> Self {
        assert_eq!(store.slots.used(), 0);
        Self { filled: vec![0; store.table.components.len()], store }
    }

    pub(crate) fn set_manager(&mut self, manager: u16) {
        self.store.untyped.slots.set_manager(manager);
    }

    /// Brings a handle to life, or makes it the next of its vacant slot.
    #[inline]
    pub(crate) fn set_slot(&mut self, handle: Handle, is_alive: bool) {
        if is_alive {
            self.store.slots_mut().occupy(handle, 0);
            self.store.each_object_log(|log| log.set(handle.index(), Seen::Nothing));
        } else {
            self.store.set_next(handle);
        }
    }

    /// Says which of the slots are free, the next one last.
    pub(crate) fn set_freed(&mut self, freed: &[u32]) {
        let used = self.slots.used();
        self.store.vacancies.restore(used, freed);
    }

    pub(crate) fn set_resource<T: 'static>(&mut self, id: usize, value: T) {
        self.store.replace_resource(id, Some(alloc::boxed::Box::new(value)));
    }

    /// Where the next values of the component `id`, which is `T`, go.
    pub(crate) fn staging<T: 'static>(&mut self, id: usize) -> Staging<'_, T> {
        let (pool, filled) = (self.store.pool(id), &mut self.filled[id]);
        pool.info.value.expect(TypeId::of::<T>());
        Staging { start: pool.values().cast(), capacity: pool.info.capacity, len: *filled, filled }
    }

    /// How many values of the component `id` wait for an owner.
    pub(crate) fn staged(&self, id: usize) -> usize {
        self.filled[id] - self.len(id)
    }

    /// Gives staged values to the objects in these runs of slots, while both last.
    /// Stops at a slot that has no object, or has this component already, and returns it.
    pub(crate) fn adopt(&mut self, id: usize, runs: impl Runs) -> Result<(), usize> {
        let (table, info, staged) = (self.table, self.info(id), self.staged(id));
        if info.format.chain.is_none() {
            return self.adopt_all(&[id], &[id], runs);
        }
        let untyped = &mut self.store.untyped;
        for slot in runs.flatten().take(staged) {
            let owner = untyped.slots.occupant(slot).ok_or(slot)?;
            let mut record = untyped.slots.record(slot);
            if record.has(id) {
                return Err(slot);
            }
            let single = OneKind::new(info, Listed(table, info), &record);
            record.gain(single);
            // SAFETY: the type is from the table, and a value is staged, within the capacity.
            unsafe { enter(untyped.blocks, owner, single, 0) };
        }
        Ok(())
    }

    /// The same for the whole of one group at a time: the last that an object of this depth has, in
    /// the chain of the component `id`. Stops at a slot that has any member of that chain.
    pub(crate) fn adopt_group(
        &mut self,
        id: usize,
        depth: usize,
        runs: impl Runs,
    ) -> Result<(), usize> {
        let members = self.info(id).members();
        let mut group = members.to_vec();
        group.retain(|&member| self.info(member).format.level < depth);
        group.sort_unstable();
        self.adopt_all(&group, members, runs)
    }

    /// Gives each object all of `ids`, unless it has any of `must_lack`: those, and their chains' members.
    fn adopt_all(
        &mut self,
        ids: &[usize],
        must_lack: &[usize],
        runs: impl Runs,
    ) -> Result<(), usize> {
        let mut staged = ids.iter().map(|&id| self.staged(id)).min().unwrap_or(0);
        let (infos, blocks) = (&Selection::<R>::new(ids), self.blocks);
        let words = const { R::__LAYOUT.table.components.len().div_ceil(64) };
        let mut mask = vec![0; words];
        must_lack.iter().for_each(|id| mask[id / 64] |= 1 << (id % 64));
        let mut collect = |(owners, len): &mut ([Handle; MANY], usize), slot| {
            let slots = self.store.slots_mut();
            let owner = slots.occupant(slot).ok_or(slot)?;
            let mut record = slots.record(slot);
            if (0..words).any(|word| record.mask()[word] & mask[word] != 0) {
                return Err(slot);
            }
            record.gain(infos);
            (owners[*len], *len) = (owner, *len + 1);
            Ok(())
        };
        // SAFETY: the types are of this registry, with a value staged for each owner that was
        // collected. Those had no member of their chains, and enter whether or not anything panics.
        let finish = |(owners, len): &mut ([Handle; MANY], usize)| unsafe {
            enter_many(blocks, &owners[..core::mem::take(len)], infos);
        };
        let mut collected = ([Handle::DANGLING; MANY], 0);
        let all = |collected: &mut _| {
            for run in runs {
                for slot in run {
                    let Some(left) = staged.checked_sub(1) else { return Ok(()) };
                    staged = left;
                    collect(collected, slot)?;
                    if collected.1 == MANY {
                        finish(collected);
                    }
                }
            }
            Ok(())
        };
        let outcome = guarded(&mut collected, all, finish);
        finish(&mut collected);
        outcome
    }
}

/// [`enter`] for each owner in turn, with no flags. It is one step for each pool if no value has to move.
///
/// # Safety
/// As for `enter`, with a value staged for each owner. The types aren't a [`OneKind`].
#[inline(always)]
unsafe fn enter_many(blocks: Blocks, owners: &[Handle], infos: impl Infos) {
    let mut are_in_place = true;
    // SAFETY: the caller's promise.
    unsafe {
        infos.each(
            #[inline(always)]
            |info, depth| are_in_place &= Pool::new(blocks, info).stages_in_place(depth),
        );
        if are_in_place {
            infos.each(
                #[inline(always)]
                |info, depth| Pool::new(blocks, info).extend(owners, depth),
            );
        } else {
            for &owner in owners {
                enter(blocks, owner, infos, 0);
            }
        }
    }
}

/// How many owners are collected for [`enter_many`].
const MANY: usize = 64;

/// Slots, a run at a time, which makes for a tighter loop.
pub(crate) trait Runs: Iterator<Item: Iterator<Item = usize>> {}

impl<I: Iterator<Item: Iterator<Item = usize>>> Runs for I {}

impl<R> Drop for Loader<'_, R> {
    fn drop(&mut self) {
        let staged =
            self.pools().zip(&self.filled).map(|(pool, &filled)| (pool, pool.len()..filled));
        // SAFETY: these places hold values that the pools don't know of.
        in_destructor(&mut || unsafe { drop_values(staged.clone()) });
    }
}

/// The free places of a pool. It counts by itself until it is dropped, to keep the count in a register.
pub(crate) struct Staging<'a, T> {
    start: *mut T,
    capacity: usize,
    len: usize,
    filled: &'a mut usize,
}

impl<T> Staging<'_, T> {
    /// Drops the value and returns false if the pool is full.
    #[inline(always)]
    pub(crate) fn push(&mut self, value: T) -> bool {
        if self.len == self.capacity {
            return false;
        }
        // SAFETY: the place is within the pool, and empty.
        unsafe { self.start.add(self.len).write(value) };
        self.len += 1;
        true
    }
}

impl<T> Drop for Staging<'_, T> {
    fn drop(&mut self) {
        *self.filled = self.len;
    }
}
