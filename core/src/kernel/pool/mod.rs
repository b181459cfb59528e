//! The values of one component type.
//!
//! A value's *position* is its place in its pool. In a *direct* pool that is its object's slot, so
//! values never move. A *packed* pool keeps its values side by side, with the slot of each in
//! `owners`, and an index that leads back.
//!
//! ```text
//! slot       0 1 2 3 4 5 6 7
//! present    1 1 0 0 1 0 0 1        both kinds have a bit for each slot, and a summary of those
//!
//! direct     a b . . c . . d        values
//!
//! packed     c a d b                values
//!            4 0 7 1                owners
//!            1 3 . . 0 . . 2        index
//! ```
//!
//! A [`Pool`] is a view: the start of a store's memory, and a layout that says where to look. Values
//! sit behind raw pointers, so a view says nothing about who may borrow them. An `unsafe` method that
//! changes anything needs the store to be borrowed mutably; its doc names only what else it needs.

mod all;
mod changes;
mod flags;
mod marks;
mod packed;
mod positions;
mod tracking;

use core::ptr;

pub use self::all::{All, AllIter, AllIterMut};
pub(crate) use self::flags::Flags;
pub(super) use self::marks::{Mark, Marks};
pub(super) use self::positions::{Occupied, Positions};
pub(super) use self::tracking::{Event, Trackers};
use super::table::{Array, ComponentInfo, HEADER, PoolKind};
use super::{Handle, Slots};

/// The starts of the two blocks of memory that have a store's pools.
#[derive(Clone, Copy)]
pub struct Base {
    pub(super) zeroed: *mut u8,
    pub(super) plain: *mut u8,
}

/// The counts of a pool, and the pointers that [`All`] and its trackers are reached through.
#[repr(C)]
struct Header {
    len: u32,
    flags: flags::Counts,
    /// The greatest length that a value has left at.
    peak: u32,
    pages: packed::FreePages,
    values: *mut u8,
    /// The bits and the summary of a direct pool. They are null in a packed one.
    present: *const u64,
    summary: *const u64,
    trackers: Trackers,
}

const _: () = assert!(size_of::<Header>() <= HEADER && HEADER.is_multiple_of(align_of::<Header>()));

/// One type's part of a store.
#[derive(Clone, Copy)]
pub struct Pool<'s> {
    base: Base,
    pub(super) info: &'s ComponentInfo,
}

impl<'s> Pool<'s> {
    /// # Safety
    /// The base is that of a store that lasts for `'s`, and `info` equals an entry of its table.
    #[inline(always)]
    pub(super) unsafe fn new(base: Base, info: &'s ComponentInfo) -> Self {
        Self { base, info }
    }

    /// Fills in the header of a new pool.
    ///
    /// # Safety
    /// The trackers are this type's, and last as long as the store.
    pub(super) unsafe fn connect(self, trackers: Trackers) {
        let layout = &self.info.layout;
        let bits = |array| if self.info.is_direct() { self.start(array) } else { ptr::null_mut() };
        // SAFETY: the header is in the block, and zeros are a valid one.
        let header = unsafe { &mut *self.header() };
        (header.values, header.trackers) = (self.values(), trackers);
        (header.present, header.summary) = (bits(&layout.present), bits(&layout.summary));
    }

    #[inline(always)]
    fn start<T, const IS_ZEROED: bool>(self, array: &Array<IS_ZEROED>) -> *mut T {
        (if IS_ZEROED { self.base.zeroed } else { self.base.plain }).wrapping_add(array.offset)
            as *mut T
    }

    #[inline(always)]
    fn array<T>(self, array: &Array<true>) -> *mut [T] {
        ptr::slice_from_raw_parts_mut(self.start(array), array.size / size_of::<T>())
    }

    #[inline(always)]
    fn header(self) -> *mut Header {
        self.base.zeroed.wrapping_add(self.info.layout.header) as *mut Header
    }

    #[inline(always)]
    fn counts(self) -> &'s Header {
        // SAFETY: it is in the block. Only a change writes it, and holds no such reference meanwhile.
        unsafe { &*self.header() }
    }

    #[inline(always)]
    pub(super) fn len(self) -> usize {
        self.counts().len as usize
    }

    /// Whether an object that lacks a value can get one.
    #[inline(always)]
    pub(super) fn has_room(self) -> bool {
        !self.info.can_fill() || self.len() < self.info.capacity
    }

    /// The most values that the pool has held at once.
    #[cfg(feature = "inspector")]
    pub(super) fn peak(self) -> usize {
        self.len().max(self.counts().peak as usize)
    }

    #[inline(always)]
    pub(super) fn values(self) -> *mut u8 {
        self.start(&self.info.layout.values)
    }

    #[inline(always)]
    pub(super) fn value(self, position: usize) -> *mut u8 {
        self.values().wrapping_add(position * self.info.value.size)
    }

    /// The words of a block of slots that have a value.
    ///
    /// # Safety
    /// The block has a slot below `objects`.
    #[inline(always)]
    pub(super) unsafe fn summary(self, block: usize) -> u64 {
        // SAFETY: each such block has an entry.
        unsafe { *self.start::<u64, _>(&self.info.layout.summary).wrapping_add(block) }
    }

    /// The slots of a word that have a value.
    ///
    /// # Safety
    /// The word has a slot below `objects`.
    #[inline(always)]
    pub(super) unsafe fn word(self, word: usize) -> u64 {
        // SAFETY: each such word has an entry, or in a paged pool an entry for each half.
        unsafe {
            match self.info.layout.kind {
                PoolKind::Paged => self.half(2 * word) | self.half(2 * word + 1) << 32,
                _ => *self.start::<u64, _>(&self.info.layout.present).wrapping_add(word),
            }
        }
    }

    /// # Safety
    /// The slot is below `objects`.
    #[inline(always)]
    pub(super) unsafe fn has(self, slot: usize) -> bool {
        // SAFETY: so its word and its half of that have entries.
        unsafe {
            match self.info.layout.kind {
                PoolKind::Paged => self.half(slot / 32) >> (slot % 32) & 1 != 0,
                _ => self.word(slot / 64) & 1 << (slot % 64) != 0,
            }
        }
    }

    /// Whether a handle owns a value. Any handle will do.
    ///
    /// # Safety
    /// The slots are those of the pool's store.
    #[inline(always)]
    pub(super) unsafe fn contains(self, slots: &Slots, handle: Handle) -> bool {
        let slot = handle.index();
        // SAFETY: the slots' capacity is `objects`, and a living object's slot is below that.
        unsafe {
            match self.info.layout.kind {
                // Few objects have such a type, so most lookups needn't load a generation.
                PoolKind::Paged => {
                    slot < slots.capacity() && self.has(slot) && slots.contains(handle)
                }
                _ => slots.contains(handle) && self.has(slot),
            }
        }
    }

    /// The position of that value.
    ///
    /// # Safety
    /// As for [`contains`](Self::contains).
    #[inline(always)]
    pub(super) unsafe fn find(self, slots: &Slots, handle: Handle) -> Option<usize> {
        // SAFETY: the handle's slot has a value if `contains` says so.
        unsafe {
            if self.contains(slots, handle) { Some(self.position(handle.index())) } else { None }
        }
    }

    /// Whether a position has a value. Any position will do.
    #[inline(always)]
    pub(super) fn is_in_use(self, position: usize) -> bool {
        if !self.info.is_direct() {
            return position < self.len();
        }
        // SAFETY: a direct pool's positions are slots, and it has `objects` places.
        position < self.info.layout.places && unsafe { self.has(position) }
    }

    /// No position from here on has a value, if no slot from `used` on has an object.
    #[inline(always)]
    pub(super) fn end(self, used: usize) -> usize {
        if self.info.is_direct() { used.min(self.info.layout.places) } else { self.len() }
    }

    /// The positions that have a value. No slot from `used` on has an object.
    #[inline]
    pub(super) fn positions(self, used: usize) -> Positions<'s> {
        Positions::new(self.occupied(used), self.len())
    }

    #[inline]
    pub(super) fn occupied(self, used: usize) -> Occupied<'s> {
        // SAFETY: the header is this pool's, whose places `end` stays within.
        unsafe { self.counts().occupied(self.end(used)) }
    }
}
