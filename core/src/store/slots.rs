//! Which objects exist, and which components each has.
#![allow(unsafe_code)]

use core::marker::PhantomData;

use crate::error::Error;
use crate::layout::{Kind, Table};
use crate::storage::{Arena, Block, Handle, prefetch};

/// One record for each slot: a word of state, then one bit for each component type. They lie
/// together so that most changes touch one cache line here.
///
/// The word is a stamp with flags in place of the index. A vacant slot has the stamp of its next
/// object, or zero if it was never used.
pub(crate) struct Slots {
    records: Block<u64>,
    /// Words to a record.
    stride: usize,
    capacity: usize,
    /// No slot from here on was ever used.
    used: usize,
    len: usize,
    /// The stamp of each slot's first object.
    first_stamp: u64,
}

impl Slots {
    const ALIVE: u64 = 1;
    /// The object's own switch is off.
    pub(crate) const DISALLOWED: u64 = 1 << 1;
    /// Its switch, or an ancestor's, is off.
    pub(crate) const STOPPED: u64 = 1 << 2;
    /// It has had a parent or a child. Without this flag its links are zero.
    pub(crate) const LINKED: u64 = 1 << 3;
    /// It has had a component with hooks.
    pub(crate) const HOOKED: u64 = 1 << 4;
    /// Destroying it may affect other objects.
    pub(crate) const INVOLVED: u64 = Self::LINKED | Self::HOOKED;

    const fn stride(table: &Table) -> usize {
        1 + table.components.len().div_ceil(64)
    }

    pub(super) const fn room(table: &Table) -> usize {
        Arena::room_for::<u64>(table.objects.saturating_mul(Self::stride(table)))
    }

    /// # Safety
    /// The arena outlives the slots.
    pub(super) unsafe fn new(table: &Table, manager: u16, arena: &mut Arena) -> Self {
        let stride = Self::stride(table);
        let mut slots = Self {
            // SAFETY: the caller's promise.
            records: unsafe { arena.block(table.objects * stride) },
            stride,
            capacity: table.objects,
            used: 0,
            len: 0,
            first_stamp: 0,
        };
        slots.set_manager(manager);
        slots
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub(crate) fn used(&self) -> usize {
        self.used
    }

    pub(crate) fn manager(&self) -> u16 {
        self.first_handle(0).manager()
    }

    /// Changes the manager's id, before any slot is used.
    pub(crate) fn set_manager(&mut self, manager: u16) {
        assert_eq!(self.used, 0);
        self.first_stamp = Handle::from_parts(0, 1, manager).expect("the id is in range").stamp();
    }

    /// The flags of a living object.
    #[inline(always)]
    pub(crate) fn flags(&self, handle: Handle) -> Option<u64> {
        if handle.index() >= self.capacity {
            return None;
        }
        // SAFETY: the slot is in range.
        let flags = unsafe { self.records.read(handle.index() * self.stride) } ^ handle.stamp();
        let alive = flags & (!Handle::INDEX_MASK | Self::ALIVE) == Self::ALIVE;
        if alive { Some(flags) } else { None }
    }

    /// [`flags`](Self::flags), or why there are none.
    #[inline(always)]
    pub(crate) fn living(&self, handle: Handle) -> Result<u64, Error> {
        match self.flags(handle) {
            Some(flags) => Ok(flags),
            None => Err(self.refusal(handle)),
        }
    }

    #[inline(always)]
    pub(crate) fn contains(&self, handle: Handle) -> bool {
        self.flags(handle).is_some()
    }

    /// Why a handle that isn't alive is refused.
    #[cold]
    pub(crate) fn refusal(&self, handle: Handle) -> Error {
        if handle.manager() == self.manager() || handle == Handle::DANGLING {
            Error::Dead { handle }
        } else {
            Error::Foreign { handle }
        }
    }

    /// Whether the slot has any of these flags.
    #[inline(always)]
    pub(crate) fn is(&self, slot: usize, flags: u64) -> bool {
        self.records[slot * self.stride] & flags != 0
    }

    #[inline]
    pub(crate) fn switch(&mut self, slot: usize, flags: u64, on: bool) {
        let word = &mut self.records[slot * self.stride];
        assert!(*word & Self::ALIVE != 0);
        *word = if on { *word | flags } else { *word & !flags };
    }

    /// The handle of the slot's object: the one that lives there, or else the next.
    #[inline(always)]
    pub(crate) fn handle(&self, slot: usize) -> Handle {
        let word = self.records[slot * self.stride];
        // SAFETY: flags are only set on living objects, so a word is zero or has a handle's stamp.
        unsafe { Handle::of_slot(if word == 0 { self.first_stamp } else { word }, slot) }
    }

    /// The handle of the first object in a slot that was never used.
    #[inline(always)]
    pub(crate) fn first_handle(&self, slot: usize) -> Handle {
        // SAFETY: the stamp is that of generation 1.
        unsafe { Handle::of_slot(self.first_stamp, slot) }
    }

    /// The object that lives in a slot.
    #[inline(always)]
    pub(crate) fn occupant(&self, slot: usize) -> Option<Handle> {
        occupant(self.records[slot * self.stride], slot)
    }

    /// [`occupant`](Self::occupant), for any number at all.
    #[cfg(feature = "serde")]
    #[inline(always)]
    pub(crate) fn living_at(&self, slot: usize) -> Option<Handle> {
        if slot < self.used { self.occupant(slot) } else { None }
    }

    /// The living objects, in slot order.
    pub(crate) fn handles(&self) -> impl DoubleEndedIterator<Item = Handle> + Clone {
        (0..self.used).filter_map(|slot| self.occupant(slot))
    }

    /// Brings a handle from [`Vacancies`](super::Vacancies) to life.
    #[inline(always)]
    pub(crate) fn occupy(&mut self, handle: Handle) {
        self.len += 1;
        self.set_word(handle.index(), handle.stamp() | Self::ALIVE);
    }

    /// [`occupy`](Self::occupy) for each handle, whose record `furnish` then fills in.
    ///
    /// # Safety
    /// The slots are in range.
    #[inline(never)]
    pub(super) unsafe fn occupy_all(&mut self, handles: &[Handle], furnish: impl Fn(&mut Record)) {
        for handle in handles {
            // SAFETY: the caller's promise, and a record starts with its word of state.
            unsafe {
                let mut record = self.record(handle.index());
                *record.word = handle.stamp() | Self::ALIVE;
                furnish(&mut record);
            }
            self.used = self.used.max(handle.index() + 1);
        }
        self.len += handles.len();
    }

    /// Starts to bring a slot's record into the cache. Any number will do.
    #[inline(always)]
    pub(crate) fn prefetch(&self, slot: usize) {
        prefetch(self.records.start().wrapping_add(slot.wrapping_mul(self.stride)));
    }

    /// Ends a living object's handle for good. False if that was the slot's last generation.
    #[inline(always)]
    pub(super) fn vacate(&mut self, handle: Handle) -> bool {
        self.len -= 1;
        self.skip(handle)
    }

    /// The same for a handle that was issued but never lived.
    #[inline(always)]
    pub(super) fn skip(&mut self, handle: Handle) -> bool {
        let reusable = handle.generation() < Handle::LAST_GENERATION;
        let step = (reusable as u64) << Handle::INDEX_BITS;
        self.set_word(handle.index(), handle.stamp() + step);
        reusable
    }

    /// Leaves a slot vacant, with `next` as the handle of its next object.
    #[cfg(any(test, feature = "serde"))]
    pub(crate) fn set_vacant(&mut self, next: Handle) {
        self.set_word(next.index(), next.stamp());
    }

    #[inline(always)]
    fn set_word(&mut self, slot: usize, word: u64) {
        if slot >= self.used {
            assert!(slot < self.capacity);
            self.used = slot + 1;
        }
        // SAFETY: `used` never passes the capacity.
        unsafe { self.records.write(slot * self.stride, word) };
    }

    /// # Safety
    /// The slot is in range.
    #[inline(always)]
    pub(super) unsafe fn record(&mut self, slot: usize) -> Record<'_> {
        debug_assert!(slot < self.capacity);
        // SAFETY: the caller's promise.
        let word = unsafe { self.records.start().cast_mut().add(slot * self.stride) };
        Record { word, stride: self.stride, slots: PhantomData }
    }

    #[inline(always)]
    pub(crate) fn has(&self, slot: usize, id: usize) -> bool {
        self.records[slot * self.stride + 1 + id / 64] & 1 << (id % 64) != 0
    }

    pub(super) fn clear_masks(&mut self) {
        let records = self.records[..self.used * self.stride].chunks_exact_mut(self.stride);
        records.for_each(|record| record[1..].fill(0));
    }

    /// The slot's first component with an id of `from` or more.
    #[inline]
    pub(crate) fn next_component(&self, slot: usize, from: usize) -> Option<usize> {
        let mask = &self.records[slot * self.stride + 1..(slot + 1) * self.stride];
        let mut at = from / 64;
        let mut word = mask.get(at)? & u64::MAX << (from % 64);
        while word == 0 {
            at += 1;
            word = *mask.get(at)?;
        }
        Some(at * 64 + word.trailing_zeros() as usize)
    }

    /// The ids of the slot's components, in list order.
    pub(crate) fn components(&self, slot: usize) -> impl Iterator<Item = usize> + Clone {
        let first = self.next_component(slot, 0);
        core::iter::successors(first, move |id| self.next_component(slot, id + 1))
    }

    pub(super) fn copy(&mut self, source: &Self) {
        self.records.copy_prefix(&source.records, source.used * self.stride);
        if source.used < self.used {
            self.records[source.used * self.stride..self.used * self.stride].fill(0);
        }
        (self.used, self.len, self.first_stamp) = (source.used, source.len, source.first_stamp);
    }
}

/// The object in a slot whose record starts with this word.
#[inline(always)]
fn occupant(word: u64, slot: usize) -> Option<Handle> {
    // SAFETY: a living object's word has its handle's stamp.
    if word & Slots::ALIVE != 0 { Some(unsafe { Handle::of_slot(word, slot) }) } else { None }
}

/// One slot's record. Its `unsafe` methods need the component to be of the store's table.
pub(super) struct Record<'a> {
    word: *mut u64,
    stride: usize,
    slots: PhantomData<&'a mut Slots>,
}

impl Record<'_> {
    #[inline(always)]
    pub(super) fn is(&self, flags: u64) -> bool {
        // SAFETY: a record starts with its word of state.
        unsafe { *self.word & flags != 0 }
    }

    /// [`Slots::occupant`], given the record's slot.
    #[cfg(feature = "serde")]
    #[inline(always)]
    pub(super) fn occupant(&self, slot: usize) -> Option<Handle> {
        // SAFETY: as in `is`.
        occupant(unsafe { *self.word }, slot)
    }

    #[inline(always)]
    pub(super) unsafe fn has(&self, id: usize) -> bool {
        // SAFETY: the mask has a bit for each component.
        unsafe { *self.word.add(1 + id / 64) & 1 << (id % 64) != 0 }
    }

    #[inline(always)]
    pub(super) unsafe fn gain(&mut self, kind: &Kind) {
        // SAFETY: as in `has`.
        unsafe {
            *self.word.add(1 + kind.id / 64) |= 1 << (kind.id % 64);
            if kind.has_hooks() {
                *self.word |= Slots::HOOKED;
            }
        }
    }

    #[inline(always)]
    pub(super) unsafe fn lose(&mut self, id: usize) {
        // SAFETY: as in `has`.
        unsafe { *self.word.add(1 + id / 64) &= !(1 << (id % 64)) }
    }

    /// The start and the end of the mask.
    #[inline(always)]
    pub(super) fn mask(self) -> (*mut u64, *mut u64) {
        // SAFETY: the record has `stride` words, and at least one.
        unsafe { (self.word.add(1), self.word.add(self.stride)) }
    }
}
