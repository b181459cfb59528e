//! Changing many of a pool's values at once.
#![allow(unsafe_code)]

use super::{Pool, Twin};
use crate::storage::{Bits, Format, Handle, prefetch, to_the_end};

impl Pool {
    /// [`push`](Self::push) for each owner, whose values stand behind the pool's end already.
    ///
    /// # Safety
    /// As for `push`, with room for all the owners and none listed twice. With `joins`, every pool
    /// of the group gets the same owners in the same order.
    #[inline(never)]
    pub(crate) unsafe fn extend(
        &mut self,
        format: &Format,
        owners: &[Handle],
        flags: u8,
        joins: bool,
    ) {
        let (start, finder) = (self.len(), self.finder());
        let places = start..start + owners.len();
        // SAFETY: the caller's promise.
        unsafe {
            finder.owners.add(start).cast_mut().copy_from(owners.as_ptr(), owners.len());
            for (&owner, dense) in owners.iter().zip(places.clone()) {
                self.index.set(format, &finder, owner, dense);
            }
            self.len = places.end as u32;
            if flags != 0 {
                places.clone().for_each(|dense| self.flags.set(dense, flags));
            }
            if joins && self.grouped() == start {
                self.grouped = self.len;
            } else if joins {
                places.for_each(|dense| self.enter_group(format, dense));
            }
        }
    }

    /// [`try_discard`](Self::try_discard) for the owners at these positions, all or none.
    ///
    /// # Safety
    /// As for `try_discard`. The positions are in range, and no owner comes up twice. Every pool
    /// of a group loses its grouped owners in the same order.
    #[inline(never)]
    pub(crate) unsafe fn try_discard_many(&mut self, owners: &[Handle], positions: Bits) -> bool {
        if !self.is_plain || self.flags.any() {
            return false;
        }
        let (format, finder) = (Format::of_bytes(self.size as usize), self.finder());
        // SAFETY: the caller's promise. The pool has a value for each position, so `last` is in use.
        unsafe {
            let mut last = self.len();
            for at in positions {
                let dense = self.place_of(&format, *owners.get_unchecked(at));
                prefetch(self.value(&format, dense));
                prefetch(finder.owners.add(dense));
                last -= 1;
                finder.prefetch((*finder.owners.add(last)).index());
            }
            for at in positions {
                let owner = *owners.get_unchecked(at);
                self.vacate(&format, owner, self.place_of(&format, owner));
            }
        }
        true
    }

    /// Empties the pool, and drops the first `live` values.
    ///
    /// # Safety
    /// Those places hold values, and none is borrowed.
    pub(crate) unsafe fn clear(&mut self, format: &Format, live: usize) {
        // SAFETY: the caller's promise.
        unsafe {
            self.forget_owners(format);
            self.drop_values(format, 0..live);
        }
    }

    unsafe fn forget_owners(&mut self, format: &Format) {
        for dense in 0..self.len() {
            // SAFETY: every owner has an entry.
            unsafe { self.index.remove(format, &self.finder(), self.owners()[dense]) };
        }
        self.flags.clear(self.len());
        (self.len, self.grouped, self.twin) = (0, 0, Twin::NONE);
    }

    /// # Safety
    /// The places hold values, which are never used again.
    pub(crate) unsafe fn drop_values(&self, format: &Format, mut places: core::ops::Range<usize>) {
        if let Some(drop) = format.value.drop {
            to_the_end(|| {
                // SAFETY: the caller's promise. Each place comes up once, even after a panic.
                places.next().map(|at| unsafe { drop(self.value(format, at)) }).is_some()
            });
        }
    }

    /// Copies everything but the values, which the caller has made equal.
    ///
    /// # Safety
    /// `source` has the same format, no room is promised, and neither pool has an owner in a slot
    /// from `slots` on.
    pub(crate) unsafe fn copy_owners(&mut self, format: &Format, source: &Self, slots: usize) {
        // A block copy moves about this many entries in the time that one takes alone.
        const BLOCK_SPEEDUP: usize = 8;
        if !format.paged && slots <= BLOCK_SPEEDUP * source.len() {
            self.flags.clear(self.len());
            self.index.copy_flat(&source.index, slots);
            self.owners.copy_prefix(&source.owners, source.len());
        } else {
            // SAFETY: the source's owners fit, as the formats are the same.
            unsafe {
                self.forget_owners(format);
                for (dense, &owner) in source.owners().iter().enumerate() {
                    self.place(format, &self.finder(), owner, dense);
                }
            }
        }
        self.flags.copy(&source.flags, source.len());
        (self.len, self.grouped, self.twin) = (source.len, source.grouped, source.twin);
    }
}
