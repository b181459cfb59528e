//! The values of one component type, packed densely.
//!
//! A pool doesn't know its type. Every `unsafe` method in this folder needs `format` to be the one that the
//! pool was made with; their docs name only what else they need.
//!
//! Values sit behind a raw pointer, so a reference to the pool says nothing about them: callers
//! decide who may borrow which.
#![allow(unsafe_code)]

mod bulk;
mod changes;
mod order;

use core::cell::Cell;
use core::ptr::NonNull;
use core::slice;

use self::order::Twin;
use super::index::Index;
use super::{Arena, Block, Finder, Flags, Format, Handle, Lookahead};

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
    owners: Block<Option<Handle>>,
    index: Index,
    pub(crate) flags: Flags,
    twin: Twin,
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
}
