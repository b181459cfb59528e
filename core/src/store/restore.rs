//! Filling a new store from a save.
//!
//! A save may give a pool's values before it says which objects exist. So values go straight to
//! their places, where they wait behind the pool's length until they get owners.
#![allow(unsafe_code)]

use alloc::vec;
use alloc::vec::Vec;
use core::any::TypeId;

use super::{Slots, Store};
use crate::layout::{Kind, Table};
use crate::storage::{Format, Pool, ValueType, to_the_end};

/// A store that is being filled. Dropping it drops the values that got no owner.
pub(crate) struct Restore<'a> {
    store: &'a mut Store,
    /// By component id, how many places hold a value. Those from the pool's length on are waiting.
    filled: Vec<usize>,
}

impl<'a> Restore<'a> {
    /// # Panics
    /// If the store has ever had an object.
    pub(crate) fn new(store: &'a mut Store) -> Self {
        assert_eq!(store.slots.used(), 0);
        Self { filled: vec![0; store.pools.len()], store }
    }

    pub(crate) fn table(&self) -> &'static Table {
        self.store.table
    }

    pub(crate) fn slots(&mut self) -> &mut Slots {
        &mut self.store.slots
    }

    pub(crate) fn set_resource<T: 'static>(&mut self, id: usize, value: T) {
        let place = typed::<T>(&self.store.table.resources[id].value, self.store.resource(id));
        // SAFETY: the resource is a `T`, and `&mut self` borrows it.
        unsafe { *place = value };
    }

    /// Where the next values of the component `id` go.
    pub(crate) fn column<T: 'static>(&mut self, id: usize) -> Column<'_, T> {
        let format = &self.store.kind(id).format;
        let start = typed(&format.value, self.store.pools[id].values());
        let filled = &mut self.filled[id];
        Column { start, capacity: format.capacity, len: *filled, filled }
    }

    /// How many values of the component `id` wait for an owner.
    pub(crate) fn waiting(&self, id: usize) -> usize {
        self.filled[id] - self.store.pools[id].len()
    }

    /// Gives waiting values to the objects in these runs of slots, while both last.
    /// Stops at a slot that has no object, or has this component already, and returns it.
    pub(crate) fn adopt(
        &mut self,
        id: usize,
        runs: impl Iterator<Item: Iterator<Item = usize>>,
    ) -> Result<(), usize> {
        let kind = self.store.kind(id);
        let Store { slots, pools, .. } = &mut *self.store;
        let adopt = if kind.format.paged { adopt::<true, _> } else { adopt::<false, _> };
        // SAFETY: the pool is of this kind, and this many of its places hold a value.
        unsafe { adopt(&mut pools[id], slots, kind, self.filled[id], runs) }
    }

    /// Forms the groups, once every value has its owner. Pools that were saved with the same groups
    /// keep their order.
    pub(crate) fn finish(self) {
        let kinds = self.store.table.components;
        assert!(kinds.iter().all(|kind| self.waiting(kind.id) == 0));
        for kind in kinds.iter().filter(|kind| kind.group.first() == Some(&kind.id)) {
            // SAFETY: each group comes up once, so it is still empty.
            unsafe { form_group(self.store, kind.group) };
        }
    }
}

/// The loop of [`Restore::adopt`]. As a function of its own, its references are known not to
/// overlap, so their fields stay in registers.
///
/// # Safety
/// The pool is of this kind and belongs with the slots, and its first `filled` places hold values.
/// `PAGED` is from its format.
#[inline(never)]
unsafe fn adopt<const PAGED: bool, I: Iterator<Item: Iterator<Item = usize>>>(
    pool: &mut Pool,
    slots: &mut Slots,
    kind: &Kind,
    filled: usize,
    runs: I,
) -> Result<(), usize> {
    let (format, id) = (Format { paged: PAGED, ..kind.format }, kind.id);
    for run in runs {
        for (slot, _) in run.zip(pool.len()..filled) {
            if slot >= slots.used() {
                return Err(slot);
            }
            // SAFETY: the slot is in range. A value waits at the pool's length, and the owner is
            // alive and has none.
            unsafe {
                let mut record = slots.record(slot);
                let owner = record.occupant(slot).filter(|_| !record.has(id)).ok_or(slot)?;
                record.gain(kind);
                pool.push(&format, owner, 0, false, |_| {});
            }
        }
    }
    Ok(())
}

/// # Safety
/// The group is from the store's table, and no object is in it yet.
unsafe fn form_group(store: &mut Store, group: &[usize]) {
    let owners = |id: usize| store.pools[id].owners();
    let Some(&smallest) = group.iter().min_by_key(|&&id| owners(id).len()) else { return };
    let shared = |&id: &usize| owners(id).iter().zip(owners(smallest)).take_while(|(a, b)| a == b);
    let in_place = group.iter().map(|id| shared(id).count()).min().unwrap_or(0);
    for &id in group {
        let (format, pool) = (&store.kind(id).format, &mut store.pools[id]);
        // SAFETY: these places are in use, and have the same owners in every member's pool.
        (0..in_place).for_each(|_| unsafe { pool.enter_group(format, pool.grouped()) });
    }
    for dense in in_place..store.pools[smallest].len() {
        let owner = store.pools[smallest].owners()[dense];
        // SAFETY: the owner is alive and outside the group. It comes up once, as joining only swaps
        // it with an owner that came up before.
        unsafe { store.join_if_complete(group, owner) };
    }
}

impl Drop for Restore<'_> {
    fn drop(&mut self) {
        let kinds = self.store.table.components;
        let mut pools = self.store.pools.iter().zip(kinds).zip(&self.filled);
        to_the_end(|| {
            let Some(((pool, kind), &filled)) = pools.next() else { return false };
            // SAFETY: these places hold values that the pool doesn't know of.
            unsafe { pool.drop_values(&kind.format, pool.len()..filled) };
            true
        });
    }
}

fn typed<T: 'static>(listed: &ValueType, place: *mut u8) -> *mut T {
    assert!(listed.id == TypeId::of::<T>(), "the registry's tables disagree");
    place.cast()
}

/// The places of one pool. It counts by itself until it is dropped, to keep the count in a register.
pub(crate) struct Column<'a, T> {
    start: *mut T,
    capacity: usize,
    len: usize,
    filled: &'a mut usize,
}

impl<T> Column<'_, T> {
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

impl<T> Drop for Column<'_, T> {
    fn drop(&mut self) {
        *self.filled = self.len;
    }
}
