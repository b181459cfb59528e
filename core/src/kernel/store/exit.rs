//! Taking components off objects, and destroying objects.

use super::Store;
use super::untyped::drop_values;
use crate::kernel::table::{Has, Registry, info_of};
use crate::kernel::{Handle, Slots, guarded};

impl<R: Registry> Store<R> {
    /// Takes a component off an object.
    #[inline(always)]
    pub(crate) fn remove<T: 'static>(&mut self, handle: Handle) -> Option<T>
    where
        R: Has<T>,
    {
        let (id, (pools, slots)) = (info_of::<R, T>().id, self.pools_and_slots());
        let pool = pools.claimed::<T>();
        let Some(position) = pool.find(slots, handle) else { return None };
        slots.record(handle.index()).lose(id);
        // SAFETY: `info_of` saw that the pool holds `T`s. This one is moved out.
        unsafe {
            let value = (pool.value(position) as *const T).read();
            pool.leave(handle);
            Some(value)
        }
    }

    /// Removes and drops an object's component. False if it has none.
    pub(crate) fn discard(&mut self, id: usize, handle: Handle) -> bool {
        let Some(position) = self.find(id, handle) else { return false };
        // SAFETY: the object has this value, which is forgotten whether or not its drop panics.
        unsafe {
            let forget = |store: &mut Self| {
                let (pool, mut record) = store.pool_and_record(id, handle);
                record.lose(id);
                pool.leave(handle);
            };
            if let Some(drop) = self.info(id).value.drop {
                guarded(self, |store| drop(store.pool(id).value(position)), forget);
            }
            forget(self);
        }
        true
    }

    /// Drops an object's components and frees its slot, also if some of those panic. Its place in
    /// the tree is left to the caller.
    ///
    /// # Panics
    /// If it isn't alive.
    #[inline(always)]
    pub(crate) fn destroy(&mut self, handle: Handle) {
        let flags = self.slots.flags(handle).expect("the object is alive");
        // SAFETY: the object is alive, and is erased whether or not a drop panics.
        unsafe {
            if flags & Slots::DROPS != 0 {
                let drop = |store: &mut Self| {
                    let ids = store.slots.components(handle.index());
                    drop_values(ids.map(|id| (store.pool(id), store.find(id, handle))));
                };
                guarded(self, drop, |store| store.erase(handle));
            }
            self.erase(handle);
        }
    }

    /// Ends a living object's life, and frees its slot.
    ///
    /// # Safety
    /// Its values are never used again.
    #[inline(never)]
    pub(super) unsafe fn erase(&mut self, owner: Handle) {
        let (pools, slots) = self.pools_and_slots();
        slots.vacate(
            owner,
            // SAFETY: the object has a value of each type that its record had.
            #[inline(always)]
            |id| unsafe { pools.get(id).leave_any(owner) },
        );
        self.each_object_log(|log| log.note_exit(owner, owner.index()));
        self.free(owner);
    }

    /// Retires a handle that was issued but never lived, and frees its slot.
    pub(crate) fn take_back(&mut self, handle: Handle) {
        self.slots_mut().vacant(handle.index()).skip_past(handle.generation());
        self.free(handle);
    }

    /// Breaks the links to an object that is gone, and frees its slot unless that is spent.
    #[inline(always)]
    fn free(&mut self, last: Handle) {
        self.break_links(last);
        if last.generation() < Handle::LAST_GENERATION {
            self.vacancies.free(last.index());
        }
    }

    /// Makes every object a root.
    pub(crate) fn detach_all(&mut self) {
        self.untyped.tree.clear();
    }
}
