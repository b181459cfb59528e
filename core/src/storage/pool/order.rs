//! Reordering a pool in place, with no memory to spare.
//!
//! A sort rearranges the list of owners alone. The index then still says where each owner's value
//! is, and [`Pool::follow_owners`] moves the values after them.
#![allow(unsafe_code)]

use core::cmp::Ordering;
use core::ops::Range;

use super::Pool;
use crate::storage::{Format, Handle};

/// The pool that this one was last aligned with, in either direction.
#[derive(Clone, Copy)]
pub(super) struct Twin {
    id: u32,
    /// How many owners at the front were the same in both, and haven't moved here since.
    steady: u32,
}

impl Twin {
    pub(super) const NONE: Self = Self { id: u32::MAX, steady: 0 };

    /// Notes that the owner at `dense` has moved or gone.
    #[inline(always)]
    pub(super) fn disturb(&mut self, dense: usize) {
        if dense < self.steady as usize {
            self.steady = dense as u32;
        }
    }
}

impl Pool {
    /// How many owners at the front of two pools, given with their ids, are known to be the same.
    #[inline(always)]
    pub(crate) fn shared_front((a, a_id): (&Self, usize), (b, b_id): (&Self, usize)) -> usize {
        let are_twins = a.twin.id as usize == b_id && b.twin.id as usize == a_id;
        if are_twins { a.twin.steady.min(b.twin.steady) as usize } else { 0 }
    }

    /// Records how many owners at the front of two pools are the same.
    pub(crate) fn pair((a, a_id): (&mut Self, usize), (b, b_id): (&mut Self, usize)) {
        let steady = a.owners().iter().zip(b.owners()).take_while(|(a, b)| a == b).count() as u32;
        a.twin = Twin { id: b_id as u32, steady };
        b.twin = Twin { id: a_id as u32, steady };
    }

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
                unsafe { self.index.set(format, &self.finder(), owner, place) };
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
