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

use core::marker::PhantomData;
use core::ptr;

pub use self::all::{All, AllIter, AllIterMut};
pub(crate) use self::flags::Flags;
pub(super) use self::marks::{Mark, Marks};
pub(super) use self::positions::{Occupied, Positions};
pub(super) use self::tracking::{Event, Trackers};
use super::memory::Zeroable;
use super::table::{Array, ComponentInfo, HEADER, Has, PoolKind, Registry, claimed_info};
use super::{Handle, Invariant, Slots};

/// The starts of the two blocks of memory that have a store's pools.
#[derive(Clone, Copy)]
pub(super) struct Base {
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

/// The pools of a store of the registry `R`.
pub struct Pools<'s, R>(Base, PhantomData<(&'s (), Invariant<R>)>);

impl<R> Clone for Pools<'_, R> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<R> Copy for Pools<'_, R> {}

impl<'s, R> Pools<'s, R> {
    /// # Safety
    /// The base is that of a store of `R`, which lasts while the result is used.
    #[inline(always)]
    pub(super) unsafe fn new(base: Base) -> Self {
        Self(base, PhantomData)
    }

    /// The pool that the registry claims is `T`'s, whose layout is a constant. It may be another type's.
    #[inline(always)]
    pub(super) fn claimed<T>(self) -> Pool<'s>
    where
        R: Has<T>,
    {
        Pool { base: self.0, info: claimed_info::<R, T>() }
    }

    #[inline(always)]
    pub(super) fn get(self, id: usize) -> Pool<'s>
    where
        R: Registry,
    {
        Pool { base: self.0, info: &R::__LAYOUT.table.components[id] }
    }
}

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
    fn start<T, const IS_ZEROED: bool>(&self, array: &Array<IS_ZEROED>) -> *mut T {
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
    pub(super) fn peak(self) -> usize {
        self.len().max(self.counts().peak as usize)
    }

    #[inline(always)]
    pub(super) fn values(&self) -> *mut u8 {
        self.start(&self.info.layout.values)
    }

    #[inline(always)]
    pub(super) fn value(self, position: usize) -> *mut u8 {
        self.values().wrapping_add(position * self.info.value.size)
    }

    /// An entry of an array of numbers, or zero past its end.
    #[inline(always)]
    fn entry<T: Zeroable>(self, array: &Array<true>, at: usize) -> T {
        if at < array.size / size_of::<T>() {
            // SAFETY: the entry is in the zeroed block, which holds only numbers there, and only a change writes it.
            unsafe { *self.start::<T, _>(array).wrapping_add(at) }
        } else {
            T::ZERO
        }
    }

    /// The words of a block of slots that have a value.
    #[inline(always)]
    pub(super) fn summary(self, block: usize) -> u64 {
        self.entry(&self.info.layout.summary, block)
    }

    /// The slots of a word that have a value.
    #[inline(always)]
    pub(super) fn word(self, word: usize) -> u64 {
        match self.info.layout.kind {
            PoolKind::Paged => self.half(2 * word) | self.half(2 * word + 1) << 32,
            _ => self.entry(&self.info.layout.present, word),
        }
    }

    #[inline(always)]
    fn has(self, slot: usize) -> bool {
        match self.info.layout.kind {
            PoolKind::Paged => self.half(slot / 32) >> (slot % 32) & 1 != 0,
            _ => self.word(slot / 64) & 1 << (slot % 64) != 0,
        }
    }

    /// Whether a handle owns a value, given the slots of the pool's store.
    #[inline(always)]
    pub(super) fn contains(self, slots: &Slots, handle: Handle) -> bool {
        let slot = handle.index();
        match self.info.layout.kind {
            // Few objects have such a type, so most lookups needn't load a generation.
            PoolKind::Paged => self.has(slot) && slots.contains(handle),
            _ => slots.contains(handle) && self.has(slot),
        }
    }

    /// The position of that value.
    #[inline(always)]
    pub(super) fn find(self, slots: &Slots, handle: Handle) -> Option<usize> {
        if self.contains(slots, handle) {
            // SAFETY: `contains` saw that the slot has a value.
            Some(unsafe { self.position(handle.index()) })
        } else {
            None
        }
    }

    /// The position of a slot's value, if it has one.
    #[inline(always)]
    pub(super) fn find_slot(self, slot: usize) -> Option<usize> {
        // SAFETY: `has` saw that the slot has a value.
        if self.has(slot) { Some(unsafe { self.position(slot) }) } else { None }
    }

    /// The slot whose value is at a position, if it has one.
    #[inline(always)]
    pub(super) fn owner(self, position: usize) -> Option<usize> {
        let is_in_use =
            if self.info.is_direct() { self.has(position) } else { position < self.len() };
        // SAFETY: the position has a value.
        if is_in_use { Some(unsafe { self.slot(position) }) } else { None }
    }

    #[inline(always)]
    pub(super) fn is_in_use(self, position: usize) -> bool {
        self.owner(position).is_some()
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
