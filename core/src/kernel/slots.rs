//! Which objects exist, and which components each has.

use core::sync::atomic::AtomicU32;
use core::sync::atomic::Ordering::Relaxed;

use super::Handle;
use super::bits::ones;
use super::memory::{Zeroed, prefetch};
use super::table::{AnyTable, ComponentInfo, Table};
use crate::kernel::OutOfMemory;

/// A generation and a *record* for each slot. They lie apart, as a lookup needs only the first.
///
/// ```text
/// generations   7 | -7 | 0          alive; vacant after its 7th object; never used
/// a record      flags | birth | type 0 | ..      8 bits, 24 bits, and a bit for each component type
/// ```
///
/// A vacant slot's record is zero. An object's *birth mark* is the epoch in which it was created.
/// Within an epoch no handle is issued twice, so the two together identify an object.
pub(crate) struct Slots {
    generations: Zeroed<i32>,
    records: Zeroed<u64>,
    /// Words to a record.
    pub(super) stride: usize,
    /// No slot from here on was ever used.
    used: usize,
    len: usize,
    /// The manager's id, in its place in a handle's bits.
    manager: u64,
    /// In its place in a record.
    epoch: u64,
}

/// The flags and the birth mark.
const FLAG_BITS: usize = 32;
const BIRTH_SHIFT: u32 = 8;
const FLAGS: u64 = (1 << FLAG_BITS) - 1;
/// What a slot is left with by an object of the last generation.
const SPENT: i32 = -(Handle::LAST_GENERATION as i32);

impl Slots {
    /// It has had a component with a destructor.
    pub(super) const DROPS: u64 = 1;
    /// It has had a component with hooks.
    pub(crate) const HOOKED: u64 = 1 << 1;
    /// It has had a parent or a child.
    pub(crate) const IN_TREE: u64 = 1 << 2;
    /// The object's own switch is off.
    pub(crate) const DISALLOWED: u64 = 1 << 3;
    /// Its switch, or an ancestor's, is off.
    pub(crate) const STOPPED: u64 = 1 << 4;
    /// The flags that code outside the kernel may set.
    const SETTABLE: u64 = Self::IN_TREE | Self::DISALLOWED | Self::STOPPED;

    pub(super) const fn stride(table: &AnyTable) -> usize {
        (FLAG_BITS + table.components.len()).div_ceil(64)
    }

    pub(super) const fn memory(table: &AnyTable) -> usize {
        table.objects.saturating_mul(size_of::<i32>() + Self::stride(table) * size_of::<u64>())
    }

    pub(super) fn new(table: &Table, manager: u16) -> Result<Self, OutOfMemory> {
        let stride = Self::stride(table);
        let (generations, records) =
            (Zeroed::new(table.objects)?, Zeroed::new(table.objects.saturating_mul(stride))?);
        let mut slots =
            Self { generations, records, stride, used: 0, len: 0, manager: 0, epoch: 0 };
        slots.start_epoch();
        slots.set_manager(manager);
        Ok(slots)
    }

    pub(super) fn prefault(&mut self) {
        self.generations.prefault();
        self.records.prefault();
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub(crate) fn used(&self) -> usize {
        self.used
    }

    #[cfg(not(debug_assertions))]
    #[inline(always)]
    pub(super) fn capacity(&self) -> usize {
        self.generations.len()
    }

    pub(crate) fn manager(&self) -> u16 {
        (self.manager >> Handle::MANAGER_SHIFT) as u16
    }

    /// Changes the manager's id, before any slot is used.
    pub(super) fn set_manager(&mut self, manager: u16) {
        assert!(self.used == 0 && manager < Handle::MANAGER_IDS);
        self.manager = u64::from(manager) << Handle::MANAGER_SHIFT;
    }

    #[inline(always)]
    pub(crate) fn contains(&self, handle: Handle) -> bool {
        // This is the handle's generation if the manager is right, and else larger than any. It is
        // never zero or negative, as a vacant slot's is.
        let wanted = (handle.to_bits() ^ self.manager) >> Handle::INDEX_BITS;
        matches!(self.generations.at(handle.index()), Some(generation) if generation as i64 == wanted as i64)
    }

    /// The flags of a living object.
    #[inline(always)]
    pub(crate) fn flags(&self, handle: Handle) -> Option<u64> {
        if self.contains(handle) { Some(self.record_word(handle.index(), 0) & FLAGS) } else { None }
    }

    /// The birth mark of a living object. It is never zero.
    #[inline]
    pub(crate) fn birth(&self, handle: Handle) -> Option<u32> {
        self.flags(handle).map(|flags| (flags >> BIRTH_SHIFT) as u32)
    }

    pub(crate) fn epoch(&self) -> u32 {
        (self.epoch >> BIRTH_SHIFT) as u32
    }

    /// Takes the process's next epoch. They come round again after 16 million.
    pub(super) fn start_epoch(&mut self) {
        static EPOCHS: AtomicU32 = AtomicU32::new(0);
        let turn = u64::from(EPOCHS.fetch_add(1, Relaxed));
        self.epoch = (1 + turn % (FLAGS >> BIRTH_SHIFT)) << BIRTH_SHIFT;
    }

    /// One word of a slot's record, or zero past the capacity.
    #[inline(always)]
    #[allow(
        clippy::manual_unwrap_or,
        clippy::manual_unwrap_or_default,
        reason = "those are calls unless optimized"
    )]
    fn record_word(&self, slot: usize, word: usize) -> u64 {
        match self.records.at(slot.wrapping_mul(self.stride).wrapping_add(word)) {
            Some(word) => word,
            None => 0,
        }
    }

    /// Whether a slot below the capacity has any of these flags.
    #[inline(always)]
    pub(crate) fn is(&self, slot: usize, flags: u64) -> bool {
        self.record_word(slot, 0) & flags != 0
    }

    #[inline]
    pub(super) fn switch(&mut self, slot: usize, flags: u64, on: bool) {
        assert!(self.generations[slot] > 0 && flags & !Self::SETTABLE == 0);
        let word = &mut self.records[slot * self.stride];
        *word = if on { *word | flags } else { *word & !flags };
    }

    /// The handle of the slot's object: the one that lives there, or else the next. A slot whose
    /// generations have run out gives its last.
    #[inline(always)]
    pub(crate) fn handle(&self, slot: usize) -> Handle {
        let generation = match self.generations.at(slot) {
            Some(living @ 1..) => living,
            Some(SPENT) => -SPENT,
            Some(vacant) => 1 - vacant,
            None => 1,
        };
        Handle::of_slot(self.manager, generation as u32, slot)
    }

    /// [`handle`](Self::handle), in fewer steps, for a slot that has an object.
    #[inline(always)]
    pub(super) fn living_handle(&self, slot: usize) -> Handle {
        let generation = match self.generations.at(slot) {
            Some(living) if living > 0 => living,
            _ => 1,
        };
        Handle::of_slot(self.manager, generation as u32, slot)
    }

    /// The object that lives in a slot. Any slot will do.
    #[inline(always)]
    pub(crate) fn occupant(&self, slot: usize) -> Option<Handle> {
        match self.generations.at(slot) {
            Some(living @ 1..) => Some(Handle::of_slot(self.manager, living as u32, slot)),
            _ => None,
        }
    }

    /// Whether a slot's generations have run out, so that it stays vacant for good.
    #[cfg(feature = "serde")]
    pub(crate) fn is_spent(&self, slot: usize) -> bool {
        self.generations[slot] == SPENT
    }

    /// Those of a word's slots `among` that have an object with none of these flags.
    #[inline]
    pub(super) fn living_among(&self, word: usize, among: u64, flags: u64) -> u64 {
        let passes = |slot| self.generations[slot] > 0 && (flags == 0 || !self.is(slot, flags));
        ones(word, among).fold(0, |bits, slot| bits | u64::from(passes(slot)) << (slot % 64))
    }

    /// The living objects, in slot order.
    pub(crate) fn handles(&self) -> impl DoubleEndedIterator<Item = Handle> + Clone {
        (0..self.used).filter_map(|slot| self.occupant(slot))
    }

    /// Starts to bring a slot into the cache. Any slot will do.
    #[inline(always)]
    pub(crate) fn prefetch(&self, slot: usize) {
        prefetch(self.generations.start().wrapping_add(slot));
        prefetch(self.records.start().wrapping_add(slot.wrapping_mul(self.stride)));
    }

    /// # Panics
    /// If the slot is out of range or has an object.
    #[inline(always)]
    pub(super) fn vacant(&mut self, slot: usize) -> Vacant<'_> {
        assert!(self.generations[slot] <= 0);
        if slot >= self.used {
            self.used = slot + 1;
        }
        Vacant { slots: self, slot }
    }

    /// Ends the life of an object, and gives `leave` the id of each component that it had.
    #[inline(always)]
    pub(super) fn vacate(&mut self, handle: Handle, mut leave: impl FnMut(usize)) {
        let (slot, mut word) = (handle.index(), 0);
        self.len -= 1;
        self.generations[slot] = -(handle.generation() as i32);
        while word < self.stride {
            let bits = core::mem::take(&mut self.records[slot * self.stride + word]);
            let mut ids = if word == 0 { bits & !FLAGS } else { bits };
            while ids != 0 {
                leave(64 * word + ids.trailing_zeros() as usize - FLAG_BITS);
                ids &= ids - 1;
            }
            word += 1;
        }
    }

    /// The record of a living object.
    #[inline(always)]
    pub(super) fn record(&mut self, slot: usize) -> Record<'_> {
        let start = slot * self.stride;
        Record(&mut self.records[start..start + self.stride])
    }

    /// Notes a component in the records of a range of slots.
    ///
    /// # Errors
    /// A slot that has no object, or has the component already. Nothing has changed then.
    #[cfg(feature = "serde")]
    #[inline]
    pub(super) fn gain_all(
        &mut self,
        slots: core::ops::Range<usize>,
        info: &ComponentInfo,
    ) -> Result<(), usize> {
        let is_refused = |slot| self.occupant(slot).is_none() || self.has(slot, info.id);
        if let Some(slot) = slots.clone().find(|&slot| is_refused(slot)) {
            return Err(slot);
        }
        let records = &mut self.records[slots.start * self.stride..slots.end * self.stride];
        records.chunks_exact_mut(self.stride).for_each(|record| Record(record).gain(info));
        Ok(())
    }

    /// Whether the object in a slot below the capacity has this component.
    #[inline(always)]
    pub(crate) fn has(&self, slot: usize, id: usize) -> bool {
        let (word, bit) = place_of(id);
        self.record_word(slot, word) & bit != 0
    }

    /// The slot's first component with an id of `from` or more.
    #[inline]
    pub(crate) fn next_component(&self, slot: usize, from: usize) -> Option<usize> {
        self.components_from(slot, from).next()
    }

    /// The ids of the slot's components, in list order.
    #[inline]
    pub(crate) fn components(&self, slot: usize) -> impl Iterator<Item = usize> + Clone {
        self.components_from(slot, 0)
    }

    #[inline(always)]
    fn components_from(&self, slot: usize, from: usize) -> impl Iterator<Item = usize> + Clone {
        let (mut word, first) = place_of(from);
        let mut bits =
            if word < self.stride { self.record_word(slot, word) & !(first - 1) } else { 0 };
        core::iter::from_fn(move || {
            while bits == 0 {
                word += 1;
                bits = (word < self.stride).then(|| self.record_word(slot, word))?;
            }
            let id = 64 * word + bits.trailing_zeros() as usize - FLAG_BITS;
            bits &= bits - 1;
            Some(id)
        })
    }

    pub(super) fn copy(&mut self, source: &Self) {
        let used = self.used.max(source.used);
        self.generations[..used].copy_from_slice(&source.generations[..used]);
        self.records[..used * self.stride].copy_from_slice(&source.records[..used * self.stride]);
        (self.used, self.len, self.manager) = (source.used, source.len, source.manager);
        self.start_epoch();
    }
}

/// The word of a record that has a component's bit, and that bit.
#[inline(always)]
const fn place_of(id: usize) -> (usize, u64) {
    ((id + FLAG_BITS) / 64, 1 << ((id + FLAG_BITS) % 64))
}

/// Proof that a slot is in range and has no object.
pub(super) struct Vacant<'a> {
    slots: &'a mut Slots,
    slot: usize,
}

impl<'a> Vacant<'a> {
    /// Brings an object of this handle's generation to life, with no components.
    #[inline(always)]
    pub(super) fn occupy(self, handle: Handle, flags: u64) -> Record<'a> {
        self.slots.len += 1;
        self.slots.generations[self.slot] = handle.generation() as i32;
        let (epoch, record) = (self.slots.epoch, self.slots.record(self.slot));
        record.0[0] = flags & Slots::SETTABLE | epoch;
        record
    }

    /// Leaves the slot as if an object of this generation had been its last. With 0 it had none.
    #[inline]
    pub(super) fn skip_past(self, generation: u32) {
        self.slots.generations[self.slot] = -(generation.min(Handle::LAST_GENERATION) as i32);
    }
}

/// A living object's flags, and which components it has.
pub struct Record<'a>(&'a mut [u64]);

impl Record<'_> {
    #[inline(always)]
    pub(super) fn is(&self, flags: u64) -> bool {
        self.0[0] & flags != 0
    }

    #[inline(always)]
    pub(super) fn gain(&mut self, info: &ComponentInfo) {
        let (word, bit) = place_of(info.id);
        self.0[word] |= bit;
        if info.has_hooks() {
            self.0[0] |= Slots::HOOKED;
        }
        if info.value.needs_drop() {
            self.0[0] |= Slots::DROPS;
        }
    }

    #[inline(always)]
    pub(super) fn lose(&mut self, id: usize) {
        let (word, bit) = place_of(id);
        self.0[word] &= !bit;
    }
}
