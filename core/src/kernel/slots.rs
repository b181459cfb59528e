//! Which objects exist, and which components each has.

use alloc::vec::Vec;

use super::Handle;
use super::bundle::Infos;
use super::memory::{prefault, prefetch};
use super::table::{AnyTable, Table};

/// One record for each slot: a word of state, then a *mask* with one bit for each component type.
/// They lie together so that most changes touch one cache line here.
///
/// The word is a stamp with flags in place of the index. A vacant slot has the stamp of its next
/// object, or zero if it was never used, and an empty mask.
pub(crate) struct Slots {
    /// It has room for every slot, and is lengthened with zeros as they come into use.
    records: Vec<u64>,
    /// Words to a record.
    pub(super) stride: usize,
    capacity: usize,
    /// No slot from here on was ever used.
    used: usize,
    len: usize,
    /// The stamp of each slot's first object.
    first_stamp: u64,
}

impl Slots {
    const ALIVE: u64 = 1;
    /// It has had a component with a destructor.
    pub(super) const DROPS: u64 = 1 << 1;
    /// It has had a component with hooks.
    pub(crate) const HOOKED: u64 = 1 << 2;
    /// It has had a parent or a child.
    pub(crate) const IN_TREE: u64 = 1 << 3;
    /// The object's own switch is off.
    pub(crate) const DISALLOWED: u64 = 1 << 4;
    /// Its switch, or an ancestor's, is off.
    pub(crate) const STOPPED: u64 = 1 << 5;
    /// The flags that code outside the kernel may set.
    const SETTABLE: u64 = Self::IN_TREE | Self::DISALLOWED | Self::STOPPED;

    pub(super) const fn stride(table: &AnyTable) -> usize {
        1 + table.components.len().div_ceil(64)
    }

    pub(super) const fn memory(table: &AnyTable) -> usize {
        table.objects.saturating_mul(Self::stride(table) * size_of::<u64>())
    }

    pub(super) fn new(table: &Table, manager: u16) -> Self {
        let (capacity, stride) = (table.objects, Self::stride(table));
        assert!(
            stride.checked_mul(Handle::MAX_OBJECTS + 2).is_some(),
            "too many types for this target"
        );
        let records = Vec::with_capacity(capacity * stride);
        let mut slots = Self { records, stride, capacity, used: 0, len: 0, first_stamp: 0 };
        slots.set_manager(manager);
        slots
    }

    pub(super) fn prefault(&mut self) {
        prefault(self.records.spare_capacity_mut());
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
    pub(super) fn set_manager(&mut self, manager: u16) {
        assert_eq!(self.used, 0);
        self.first_stamp = Handle::from_parts(0, 1, manager).expect("the id is in range").stamp();
    }

    /// The word of state. Any slot will do.
    #[inline(always)]
    fn word(&self, slot: usize) -> u64 {
        match self.records.get(slot.min(Handle::MAX_OBJECTS) * self.stride) {
            Some(&word) => word,
            None => 0,
        }
    }

    /// The flags of a living object.
    #[inline(always)]
    pub(crate) fn flags(&self, handle: Handle) -> Option<u64> {
        let flags = self.word(handle.index()) ^ handle.stamp();
        let alive = flags & (!Handle::INDEX_MASK | Self::ALIVE) == Self::ALIVE;
        if alive { Some(flags) } else { None }
    }

    #[inline(always)]
    pub(crate) fn contains(&self, handle: Handle) -> bool {
        self.flags(handle).is_some()
    }

    /// Whether the slot has any of these flags.
    #[inline(always)]
    pub(crate) fn is(&self, slot: usize, flags: u64) -> bool {
        self.word(slot) & flags != 0
    }

    #[inline]
    pub(super) fn switch(&mut self, slot: usize, flags: u64, on: bool) {
        assert!(self.is(slot, Self::ALIVE) && flags & !Self::SETTABLE == 0);
        let word = &mut self.records[slot * self.stride];
        *word = if on { *word | flags } else { *word & !flags };
    }

    /// The handle of the slot's object: the one that lives there, or else the next.
    #[inline(always)]
    pub(crate) fn handle(&self, slot: usize) -> Handle {
        self.stamped(self.word(slot), slot)
    }

    /// The handle of the first object in a slot that was never used.
    #[inline(always)]
    pub(super) fn first_handle(&self, slot: usize) -> Handle {
        self.stamped(0, slot)
    }

    #[inline(always)]
    fn stamped(&self, word: u64, slot: usize) -> Handle {
        Handle::of_slot(if word & !Handle::INDEX_MASK != 0 { word } else { self.first_stamp }, slot)
    }

    /// The object that lives in a slot. Any slot will do.
    #[inline(always)]
    pub(crate) fn occupant(&self, slot: usize) -> Option<Handle> {
        if self.is(slot, Self::ALIVE) { Some(self.handle(slot)) } else { None }
    }

    /// The living objects, in slot order.
    pub(crate) fn handles(&self) -> impl DoubleEndedIterator<Item = Handle> + Clone {
        (0..self.used).filter_map(|slot| self.occupant(slot))
    }

    /// Starts to bring a slot's record into the cache. Any slot will do.
    #[inline(always)]
    pub(super) fn prefetch(&self, slot: usize) {
        prefetch(self.records.as_ptr().wrapping_add(slot.wrapping_mul(self.stride)));
    }

    /// Brings a handle to life, with no components.
    ///
    /// # Panics
    /// If its slot is out of range or taken.
    #[inline(always)]
    pub(super) fn occupy(&mut self, handle: Handle, flags: u64) -> Record<'_> {
        let (stride, start) = (self.stride, self.use_vacant(handle.index()));
        self.len += 1;
        let record = &mut self.records[start..start + stride];
        record[0] = handle.stamp() | Self::ALIVE | flags & Self::SETTABLE;
        Record(record)
    }

    /// Ends the life of an object whose mask is empty. False if that was the slot's last generation.
    #[inline(always)]
    pub(super) fn vacate(&mut self, handle: Handle) -> bool {
        self.len -= 1;
        let (word, is_reusable) = Self::word_after(handle);
        self.records[handle.index() * self.stride] = word;
        is_reusable
    }

    /// The same for a handle that was issued but never lived.
    pub(super) fn retire_unborn(&mut self, handle: Handle) -> bool {
        let start = self.use_vacant(handle.index());
        let (word, is_reusable) = Self::word_after(handle);
        self.records[start] = word;
        is_reusable
    }

    #[inline(always)]
    fn word_after(handle: Handle) -> (u64, bool) {
        let is_reusable = handle.generation() < Handle::LAST_GENERATION;
        (handle.stamp() + ((is_reusable as u64) << Handle::INDEX_BITS), is_reusable)
    }

    /// Leaves a vacant slot with `next` as the handle of its next object.
    #[cfg(any(test, feature = "serde"))]
    #[inline]
    pub(super) fn set_next(&mut self, next: Handle) {
        let start = self.use_vacant(next.index());
        self.records[start] = next.stamp();
    }

    /// Counts a vacant slot as used, and gives the start of its record.
    #[inline(always)]
    fn use_vacant(&mut self, slot: usize) -> usize {
        let start = slot * self.stride;
        if slot >= self.used {
            if start >= self.records.len() {
                self.lengthen(slot);
            }
            self.used = slot + 1;
        }
        assert!(self.records[start] & Self::ALIVE == 0);
        start
    }

    #[cold]
    fn lengthen(&mut self, slot: usize) {
        const WORDS_AT_ONCE: usize = 512;
        assert!(slot < self.capacity);
        let slots = self.capacity.min(slot + WORDS_AT_ONCE.div_ceil(self.stride));
        self.records.resize(slots * self.stride, 0);
    }

    /// The record of a living object.
    #[inline(always)]
    pub(super) fn record(&mut self, slot: usize) -> Record<'_> {
        let start = slot * self.stride;
        Record(&mut self.records[start..start + self.stride])
    }

    /// Whether the object in a slot below the capacity has this component.
    #[inline(always)]
    pub(crate) fn has(&self, slot: usize, id: usize) -> bool {
        match self.records.get(slot.wrapping_mul(self.stride).wrapping_add(1 + id / 64)) {
            Some(word) => word & 1 << (id % 64) != 0,
            None => false,
        }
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
        self.records.clone_from(&source.records);
        (self.used, self.len, self.first_stamp) = (source.used, source.len, source.first_stamp);
    }
}

/// A living object's word of state and its mask.
pub(super) struct Record<'a>(&'a mut [u64]);

impl Record<'_> {
    #[inline(always)]
    pub(super) fn is(&self, flags: u64) -> bool {
        self.0[0] & flags != 0
    }

    #[inline(always)]
    pub(super) fn mask(&self) -> &[u64] {
        &self.0[1..]
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.mask().iter().all(|&word| word == 0)
    }

    #[inline(always)]
    pub(super) fn has(&self, id: usize) -> bool {
        self.0[1 + id / 64] & 1 << (id % 64) != 0
    }

    #[inline(always)]
    pub(super) fn gain(&mut self, infos: impl Infos) {
        infos.each(
            #[inline(always)]
            |info, _| {
                self.0[1 + info.id / 64] |= 1 << (info.id % 64);
                if info.has_hooks() {
                    self.0[0] |= Slots::HOOKED;
                }
                if info.value.needs_drop() {
                    self.0[0] |= Slots::DROPS;
                }
            },
        );
    }

    #[inline(always)]
    pub(super) fn lose(&mut self, id: usize) {
        self.0[1 + id / 64] &= !(1 << (id % 64));
    }
}
