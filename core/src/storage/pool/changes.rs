//! Adding, removing and swapping single values.
//!
//! These methods load all that they need before their first store. A processor may hold a load
//! back until it knows the address of every earlier store, so alternating the two is a serial chain.
#![allow(unsafe_code)]

use core::mem::MaybeUninit;
use core::ptr;

use super::Pool;
use crate::storage::index::prefetch;
use crate::storage::{Finder, Format, Handle};

impl Pool {
    /// Appends a value, which `write` puts in place. If that panics, nothing has changed.
    ///
    /// # Safety
    /// There is room, `write` initializes the place, and `owner`'s slot is in range and has no value
    /// here. With `joins`, the other members of the group get their values too.
    #[inline(always)]
    pub(crate) unsafe fn push(
        &mut self,
        format: &Format,
        owner: Handle,
        flags: u8,
        joins: bool,
        write: impl FnOnce(*mut u8),
    ) {
        let (dense, grouped, finder) = (self.len as usize, self.grouped, self.finder());
        // SAFETY: the caller's promise.
        unsafe {
            write(self.value(format, dense));
            self.len = dense as u32 + 1;
            self.place(format, &finder, owner, dense);
            if flags != 0 {
                cold_path();
                self.flags.set(dense, flags);
            }
            if joins {
                self.join_at(format, dense, grouped);
            }
        }
    }

    /// # Safety
    /// `finder` is the pool's, `dense` is below the capacity, and `owner`'s slot is in range.
    #[inline(always)]
    pub(super) unsafe fn place(
        &mut self,
        format: &Format,
        finder: &Finder,
        owner: Handle,
        dense: usize,
    ) {
        // SAFETY: the caller's promise.
        unsafe {
            *finder.owners.add(dense).cast_mut() = owner;
            self.index.set(format, finder, owner, dense);
        }
    }

    /// Starts to fetch what [`try_discard`](Self::try_discard) would touch.
    ///
    /// # Safety
    /// The slot is in range.
    #[inline(always)]
    pub(crate) unsafe fn prepare_discard(&self, owner: Handle) {
        let (finder, size) = (self.finder(), self.size as usize);
        // SAFETY: the index is flat, the slot is in range, and a pool with a value has a last owner.
        unsafe {
            if self.is_plain
                && let Some(dense) = finder.find(&Format::of_bytes(size), owner)
            {
                prefetch(self.values().add(dense * size));
                prefetch(finder.owners.add(dense));
                finder.prefetch((*finder.owners.add(self.len() - 1)).index());
            }
        }
    }

    /// Removes a value, if that is all there is to do: no drop, no pages and no flags.
    ///
    /// # Safety
    /// As for [`vacate`](Self::vacate), and `owner` has a value here.
    #[inline(always)]
    pub(crate) unsafe fn try_discard(&mut self, owner: Handle) -> bool {
        if !self.is_plain || self.flags.any() {
            return false;
        }
        let format = Format::of_bytes(self.size as usize);
        // SAFETY: the caller's promise. `vacate` reads only the size and the kind of index.
        unsafe { self.vacate(&format, owner, self.place_of(&format, owner)) };
        true
    }

    /// Closes the gap left by a value that was moved out or dropped. If it was in the group, so
    /// must the other members' values leave it.
    ///
    /// # Safety
    /// `owner` has the place `dense`.
    #[inline(always)]
    pub(crate) unsafe fn vacate(&mut self, format: &Format, owner: Handle, dense: usize) {
        let (values, finder, size) = (self.values(), self.finder(), format.value.size);
        let (last, grouped, is_flagged) = (self.len() - 1, self.grouped(), self.flags.any());
        self.len = last as u32;
        self.twin.disturb(dense);
        if is_flagged {
            cold_path();
            self.flags.set(dense, 0);
        }
        let mut gap = dense;
        // The group's last value fills the gap, and the pool's last fills the one that this leaves.
        let mut from = if dense < grouped { grouped - 1 } else { last };
        if dense < grouped {
            self.grouped = from as u32;
        }
        // SAFETY: the gap is empty, and is filled from places in use.
        unsafe {
            self.index.remove(format, &finder, owner);
            while gap != last {
                if from != gap {
                    let moved = *finder.owners.add(from);
                    move_value(values.add(from * size), values.add(gap * size), size);
                    self.place(format, &finder, moved, gap);
                    if is_flagged {
                        cold_path();
                        self.flags.swap(gap, from);
                    }
                }
                (gap, from) = (from, last);
            }
        }
    }

    /// # Safety
    /// `dense` is in use, and outside the group.
    #[inline(always)]
    pub(crate) unsafe fn enter_group(&mut self, format: &Format, dense: usize) {
        // SAFETY: the caller's promise.
        unsafe { self.join_at(format, dense, self.grouped) }
    }

    /// [`enter_group`](Self::enter_group), given the size of the group.
    #[inline(always)]
    unsafe fn join_at(&mut self, format: &Format, dense: usize, grouped: u32) {
        self.grouped = grouped + 1;
        if dense != grouped as usize {
            cold_path();
            // SAFETY: the boundary is below `dense`, so it is in use too.
            unsafe { self.swap(format, dense, grouped as usize) };
        }
    }

    /// # Safety
    /// `dense` is in the group.
    #[inline]
    pub(crate) unsafe fn leave_group(&mut self, format: &Format, dense: usize) {
        self.grouped -= 1;
        // SAFETY: both places were in the group.
        unsafe { self.swap(format, dense, self.grouped()) };
    }

    /// # Safety
    /// Both places are in use, and no value is borrowed.
    #[inline(never)]
    pub(super) unsafe fn swap(&mut self, format: &Format, a: usize, b: usize) {
        let (first, second) = (self.owners()[a], self.owners()[b]);
        // SAFETY: the caller's promise.
        unsafe {
            self.swap_values(format, a, b);
            self.place(format, &self.finder(), first, b);
            self.place(format, &self.finder(), second, a);
        }
    }

    /// Swaps two values and their flags, but not their owners.
    ///
    /// # Safety
    /// As for [`swap`](Self::swap).
    pub(super) unsafe fn swap_values(&mut self, format: &Format, a: usize, b: usize) {
        if a != b {
            self.twin.disturb(a.min(b));
            // SAFETY: two different places in use.
            unsafe { format.value.swap(self.value(format, a), self.value(format, b)) };
            self.flags.swap(a, b);
        }
    }
}

/// Copies a value. For the usual sizes, two overlapping moves beat a call to `memcpy`.
///
/// # Safety
/// As for [`ptr::copy_nonoverlapping`].
#[inline(always)]
unsafe fn move_value(from: *const u8, to: *mut u8, size: usize) {
    #[inline(always)]
    unsafe fn both_ends<const N: usize>(from: *const u8, to: *mut u8, size: usize) {
        type Bytes<const N: usize> = MaybeUninit<[u8; N]>;
        // SAFETY: `N <= size`, so both ends lie within the value.
        unsafe {
            *to.cast::<Bytes<N>>() = *from.cast::<Bytes<N>>();
            *to.add(size - N).cast::<Bytes<N>>() = *from.add(size - N).cast::<Bytes<N>>();
        }
    }

    // SAFETY: each arm's `N` is at least half the size and at most all of it.
    unsafe {
        match size {
            0 => {}
            4..8 => both_ends::<4>(from, to, size),
            8..=16 => both_ends::<8>(from, to, size),
            17..=32 => both_ends::<16>(from, to, size),
            33..=64 => both_ends::<32>(from, to, size),
            _ => ptr::copy_nonoverlapping(from, to, size),
        }
    }
}

/// Keeps the registers of the path that doesn't call this from being spilled.
#[cold]
#[inline(always)]
fn cold_path() {}
