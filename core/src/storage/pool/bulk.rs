//! Emptying and copying a whole pool.
#![allow(unsafe_code)]

use super::{Pool, Twin};
use crate::storage::{Format, to_the_end};

impl Pool {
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
