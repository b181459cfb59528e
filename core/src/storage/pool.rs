//! The values of one component type, packed densely.
//!
//! A pool doesn't know its type. Every `unsafe` method here needs `format` to be the one that the
//! pool was made with; their docs name only what else they need.
//!
//! Values sit behind a raw pointer, so a reference to the pool says nothing about them: callers
//! decide who may borrow which.
//!
//! The hot methods load all that they need before their first store. A processor may hold a load
//! back until it knows the address of every earlier store, so alternating the two is a serial chain.
#![allow(unsafe_code)]

use core::cell::Cell;
use core::mem::MaybeUninit;
use core::ptr::{self, NonNull};
use core::slice;

use super::index::{Index, prefetch};
use super::order::Twin;
use super::{Arena, Block, Finder, Flags, Format, Handle, Lookahead, to_the_end};

// `repr(C)` keeps what a lookup or a push reads in the first cache line.
#[repr(C, align(64))]
pub(crate) struct Pool {
    values: NonNull<u8>,
    len: u32,
    /// The capacity, less the room promised to queued commands. Never below `len`. Only the holder
    /// of the queue touches it, so it doesn't race with queries on other threads.
    limit: Cell<u32>,
    /// The values before this index belong to objects that have the whole group.
    grouped: u32,
    /// Whether some other type requires this one.
    pub(crate) is_required: bool,
    /// Whether the index is flat, values need no drop, and `size` is their size.
    is_plain: bool,
    size: u16,
    /// `Some` for the first `len`. Stale handles stay behind them, up to the pool's peak. It is
    /// longer than the capacity, so that a join can look ahead unchecked.
    pub(super) owners: Block<Option<Handle>>,
    pub(super) index: Index,
    pub(crate) flags: Flags,
    pub(super) twin: Twin,
}

impl Pool {
    /// The most that a pool takes from the zeroed arena, and from the one for values.
    pub(crate) const fn room(format: &Format) -> (usize, usize) {
        let Format { value, capacity, .. } = *format;
        let bookkeeping = Arena::room_for::<u64>(capacity + Lookahead::DISTANCE)
            + Index::room(format)
            + Arena::room_for::<u8>(capacity)
            + Arena::room_for::<u64>(capacity.div_ceil(64));
        (bookkeeping, Arena::room(capacity + 1, value.size, value.align))
    }

    /// # Safety
    /// The arenas outlive the pool, and the capacity is at most `objects`, which is within its limit.
    pub(crate) unsafe fn new(format: &Format, arena: &mut Arena, values: &mut Arena) -> Self {
        let Format { value, capacity, .. } = *format;
        // SAFETY: the caller's promise.
        unsafe {
            Self {
                values: values.take(capacity + 1, value.size, value.align),
                len: 0,
                limit: Cell::new(capacity as u32),
                grouped: 0,
                is_required: false,
                is_plain: !format.paged && value.drop.is_none() && value.size <= u16::MAX.into(),
                size: value.size as u16,
                twin: Twin::NONE,
                owners: arena.block(capacity + Lookahead::DISTANCE),
                index: Index::new(format, arena),
                flags: Flags::new(arena.block(capacity), arena.block(capacity.div_ceil(64))),
            }
        }
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.len as usize
    }

    #[inline(always)]
    pub(crate) fn grouped(&self) -> usize {
        self.grouped as usize
    }

    fn capacity(&self) -> usize {
        self.owners.len() - Lookahead::DISTANCE
    }

    /// The most values that the pool has held at once.
    #[cfg(feature = "inspector")]
    pub(crate) fn peak(&self) -> usize {
        self.owners.partition_point(Option::is_some)
    }

    #[inline(always)]
    pub(crate) fn owners(&self) -> &[Handle] {
        // SAFETY: the first `len` are `Some`, which has the layout of a handle.
        unsafe { slice::from_raw_parts(self.owners.start().cast(), self.len()) }
    }

    #[inline(always)]
    pub(crate) fn values(&self) -> *mut u8 {
        self.values.as_ptr()
    }

    /// # Safety
    /// `dense` is at most the capacity.
    #[inline(always)]
    pub(crate) unsafe fn value(&self, format: &Format, dense: usize) -> *mut u8 {
        // SAFETY: there is room for one value more than the capacity.
        unsafe { self.values.as_ptr().add(dense * format.value.size) }
    }

    /// An aligned place outside the pool, for a value on its way in or out.
    #[inline(always)]
    pub(crate) unsafe fn spare(&self, format: &Format) -> *mut u8 {
        // SAFETY: the index is the capacity.
        unsafe { self.value(format, format.capacity) }
    }

    #[inline(always)]
    pub(crate) fn finder(&self) -> Finder {
        self.index.finder(self.owners.start().cast())
    }

    /// The dense index of the value that `handle` owns. Any handle will do.
    #[inline(always)]
    pub(crate) unsafe fn find(&self, format: &Format, handle: Handle) -> Option<usize> {
        // SAFETY: the format is the pool's.
        unsafe { self.finder().find(format, handle) }
    }

    /// # Safety
    /// `owner` has a value here.
    #[inline(always)]
    pub(crate) unsafe fn place_of(&self, format: &Format, owner: Handle) -> usize {
        // SAFETY: the caller's promise.
        unsafe { self.find(format, owner).unwrap_unchecked() }
    }

    /// Where these owners stand, if they stand side by side in this order.
    #[inline]
    pub(crate) unsafe fn find_stretch(&self, format: &Format, owners: &[Handle]) -> Option<usize> {
        // SAFETY: the format is the pool's.
        let first = unsafe { self.find(format, *owners.first()?)? };
        let here = self.owners().get(first..first + owners.len())?;
        // No early exit, so that the comparison vectorizes.
        let differences = || here.iter().zip(owners).map(|(a, b)| a.to_bits() ^ b.to_bits());
        (here.last() == owners.last() && differences().fold(0, |a, b| a | b) == 0).then_some(first)
    }

    /// How many more values fit, beside those promised to queued commands.
    #[inline(always)]
    pub(crate) fn room_left(&self) -> usize {
        (self.limit.get() - self.len) as usize
    }

    /// Promises room to a queued command.
    pub(crate) fn reserve(&self, count: usize) {
        assert!(count <= self.room_left());
        self.limit.set(self.limit.get() - count as u32);
    }

    /// Takes back a promise of room.
    pub(crate) fn release(&self, count: usize) {
        assert!(self.limit.get() as usize + count <= self.capacity());
        self.limit.set(self.limit.get() + count as u32);
    }

    pub(crate) fn release_all(&self) {
        self.limit.set(self.capacity() as u32);
    }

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
    unsafe fn place(&mut self, format: &Format, finder: &Finder, owner: Handle, dense: usize) {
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
