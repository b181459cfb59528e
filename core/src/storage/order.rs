//! Reordering a pool in place, with no memory to spare.
//!
//! A sort rearranges the list of owners alone. The index then still says where each owner's value
//! is, and [`Pool::follow_owners`] moves the values after them. As in `pool`, `format` is always the
//! pool's own.
#![allow(unsafe_code)]

use core::cmp::Ordering;
use core::ops::Range;

use super::{Format, Handle, Pool};

impl Pool {
    /// Sorts the owners of `range` by their values, with ties by slot.
    ///
    /// # Safety
    /// The range is in use, and `follow_owners` is called next, also if `compare` panics.
    pub(crate) unsafe fn sort_owners(
        &mut self,
        format: &Format,
        range: Range<usize>,
        mut compare: impl FnMut(*const u8, *const u8) -> Ordering,
    ) {
        let (values, index) = (self.values(), &self.index);
        let value = |owner| values.wrapping_add(index.entry(format, owner) * format.value.size);
        self.owners[range].sort_unstable_by(|a, b| {
            let (a, b) = (a.unwrap_or_default(), b.unwrap_or_default());
            compare(value(a), value(b)).then(a.index().cmp(&b.index()))
        });
    }

    /// Takes on the order of another member of the group.
    ///
    /// # Safety
    /// The two are in one group, and no value is borrowed.
    pub(crate) unsafe fn follow_group(&mut self, format: &Format, leader: &Self) {
        self.owners.copy_prefix(&leader.owners, leader.grouped());
        // SAFETY: the members' grouped parts have the same owners.
        unsafe { self.follow_owners(format, 0..leader.grouped()) };
    }

    /// Moves each value in `range` to the place where its owner now stands.
    ///
    /// # Safety
    /// The owners of `range` were only rearranged, and no value is borrowed.
    pub(crate) unsafe fn follow_owners(&mut self, format: &Format, range: Range<usize>) {
        for start in range {
            // Walks one cycle of the permutation, carrying the value from `start` along.
            let mut place = start;
            loop {
                let owner = self.owners()[place];
                let source = self.index.entry(format, owner);
                // SAFETY: an owner's slot is in range.
                unsafe { self.index.set(format, owner, place) };
                if source == start || source == place {
                    break;
                }
                // SAFETY: both places are in the range.
                unsafe { self.swap_values(format, place, source) };
                place = source;
            }
        }
    }

    /// Moves the values of these owners to the front, in this order.
    ///
    /// # Safety
    /// The pool is in no group, no value is borrowed, and no owner is listed twice.
    pub(crate) unsafe fn align(&mut self, format: &Format, order: &[Handle]) {
        let mut next = 0;
        for &owner in order {
            // SAFETY: `next` counts owners that were found, so it is in use as well.
            unsafe {
                if let Some(dense) = self.find(format, owner) {
                    self.swap(format, next, dense);
                    next += 1;
                }
            }
        }
    }
}
