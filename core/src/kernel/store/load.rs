//! Filling a new store from a save.
//!
//! A save may give a pool's values before it says which objects exist. So they are staged side by side
//! at the front of the pool, and go to their owners' places once those are known.

use alloc::vec;
use alloc::vec::Vec;
use core::any::TypeId;
use core::mem::MaybeUninit;
use core::ops::{Deref, Range};
use core::slice;

use super::untyped::drop_values;
use super::{Store, UntypedStore};
use crate::kernel::Handle;
use crate::kernel::log::Seen;
use crate::kernel::pool::Pool;
use crate::kernel::table::Registry;
use crate::kernel::unwind::in_destructor;
use crate::kernel::vacancies::Placement;

/// A store that is being filled. Dropping it drops the values that got no owner.
pub(crate) struct Loader<'a, R> {
    store: &'a mut Store<R>,
    /// By component id, how many values wait at the front of a pool that is otherwise empty.
    staged: Vec<usize>,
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
        Self { staged: vec![0; store.table.components.len()], store }
    }

    pub(crate) fn set_manager(&mut self, manager: u16) {
        self.store.untyped.slots.set_manager(manager);
    }

    /// Brings a handle to life, with no components.
    #[inline]
    pub(crate) fn create(&mut self, handle: Handle) {
        self.store.slots_mut().vacant(handle.index()).occupy(handle, 0);
        self.store.each_object_log(|log| log.set(handle.index(), Seen::Nothing));
    }

    /// Leaves a slot vacant, after an object of this generation. With 0 it has had none.
    #[inline]
    pub(crate) fn skip_past(&mut self, slot: usize, generation: u32) {
        self.store.skip_past(slot, generation);
    }

    /// Works out the vacancies, once every slot is set.
    pub(crate) fn place(&mut self, placement: Placement<impl Iterator<Item = usize>>) {
        self.store.vacancies.restore(&self.store.untyped.slots, placement);
    }

    pub(crate) fn set_resource<T: 'static>(&mut self, id: usize, value: T) {
        self.store.replace_resource(id, Some(alloc::boxed::Box::new(value)));
    }

    /// Where the next values of the component `id`, which is `T`, go.
    ///
    /// # Panics
    /// If its values have their owners already.
    pub(crate) fn staging<T: 'static>(&mut self, id: usize) -> Staging<'_, T> {
        let (start, capacity, staged) = self.free_places(id, const { TypeId::of::<T>() });
        Staging { start: start as *mut T, capacity, len: *staged, staged }
    }

    fn free_places(&mut self, id: usize, of: TypeId) -> (*mut u8, usize, &mut usize) {
        let pool = self.store.pool(id);
        pool.info.value.expect(of);
        assert_eq!(pool.len(), 0);
        (pool.values(), pool.info.capacity, &mut self.staged[id])
    }

    /// How many values of the component `id` wait for an owner.
    pub(crate) fn staged(&self, id: usize) -> usize {
        self.staged[id]
    }

    /// Gives the staged values to the objects in these ranges of slots, in order.
    ///
    /// # Errors
    /// A slot that has no object, or comes up twice. Nothing has changed then.
    ///
    /// # Panics
    /// Unless there is a slot for each value, and no range is empty.
    pub(crate) fn adopt(&mut self, id: usize, owners: &[Range<usize>]) -> Result<(), usize> {
        let count = owners.iter().try_fold(0, |count, range| range.len().checked_add(count));
        assert!(count == Some(self.staged[id]) && !owners.iter().any(Range::is_empty));
        let (info, (pools, slots)) = (self.info(id), self.store.pools_and_slots());
        for (at, range) in owners.iter().enumerate() {
            if let Err(slot) = slots.gain_all(range.clone(), info) {
                owners[..at].iter().cloned().flatten().for_each(|slot| slots.record(slot).lose(id));
                return Err(slot);
            }
        }
        // SAFETY: the slots are distinct and have objects. There is a value for each, within the
        // capacity, and in a packed pool each is in its place when its turn comes.
        unsafe {
            let pool = pools.get(id);
            let count = core::mem::take(&mut self.staged[id]);
            if info.is_direct() {
                spread(pool, count, owners);
            }
            owners.iter().for_each(|range| pool.enter_all(slots, range.clone()));
        }
        Ok(())
    }
}

/// Moves values from the front of a direct pool to these slots.
///
/// # Safety
/// There are `count` values and as many distinct slots, which are below `objects`. No range is empty.
unsafe fn spread(pool: Pool<'_>, mut count: usize, slots: &[Range<usize>]) {
    let (size, mut source) = (pool.info.value.size, pool.values().cast_const());
    // SAFETY: where the slots ascend, no value moves down, so going backward overwrites none that
    // waits. Otherwise they are read from a copy.
    unsafe {
        let copy: Vec<MaybeUninit<u8>>;
        if !slots.is_sorted_by(|a, b| a.end <= b.start) {
            copy = slice::from_raw_parts(source.cast(), count * size).to_vec();
            source = copy.as_ptr().cast();
        }
        for range in slots.iter().rev() {
            count -= range.len();
            let (from, to) = (source.add(count * size), pool.value(range.start));
            if from != to {
                to.copy_from(from, range.len() * size);
            }
        }
    }
}

impl<R> Drop for Loader<'_, R> {
    fn drop(&mut self) {
        let staged = self.pools().zip(&self.staged).map(|(pool, &count)| (pool, 0..count));
        // SAFETY: these places hold values that the pools don't know of.
        in_destructor(&mut || unsafe { drop_values(staged.clone()) });
    }
}

/// The free places of a pool. It counts by itself until it is dropped, to keep the count in a register.
pub(crate) struct Staging<'a, T> {
    start: *mut T,
    capacity: usize,
    len: usize,
    staged: &'a mut usize,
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
        *self.staged = self.len;
    }
}
