//! The one way into a pool, and the one way out. Neither runs the user's code.
//!
//! A new value is first *staged* in a vacant place, where making it may panic and change nothing. A
//! value that leaves is first moved out, or dropped where it is.

use core::mem::MaybeUninit;
use core::ptr;

use super::{Base, Event, Flags, Pool};
use crate::kernel::bits::{BLOCK, ones};
use crate::kernel::slots::Record;
use crate::kernel::table::{ComponentInfo, PoolKind};
use crate::kernel::{Handle, Slots};

impl Pool<'_> {
    /// Where to stage a value for a slot that has none here.
    #[inline(always)]
    pub(in crate::kernel) fn place_for(self, slot: usize) -> *mut u8 {
        self.value(if self.info.is_direct() { slot } else { self.len() })
    }

    /// Where to stage a value for [`put`](Self::put).
    #[inline(always)]
    pub(in crate::kernel) fn staging(self, slot: usize) -> *mut u8 {
        if self.has(slot) { self.value(self.info.layout.places) } else { self.place_for(slot) }
    }

    /// Gives an object the staged value. Returns true if it had one, which is now staged instead.
    ///
    /// # Safety
    /// The record is that of the owner, which is alive in this store, and a value is staged for it.
    ///
    /// # Panics
    /// If the pool is full.
    #[inline(always)]
    pub(in crate::kernel) unsafe fn put(self, record: &mut Record<'_>, owner: Handle) -> bool {
        // SAFETY: the bit says whether the object has a value. If so, the new one is in the spare
        // place, which overlaps no other.
        unsafe {
            if !self.has(owner.index()) {
                assert!(self.has_room());
                record.gain(self.info);
                self.enter(owner, self.first_flags(record.is(Slots::STOPPED)));
                return false;
            }
            let position = self.position(owner.index());
            let spare = self.value(self.info.layout.places) as *mut MaybeUninit<u8>;
            ptr::swap_nonoverlapping(spare, self.value(position).cast(), self.info.value.size);
            self.track(position, Event::Replaced(owner));
            if self.info.has_hooks() {
                let switches = self.flags(position) & Flags::STOPPED;
                self.flags_mut().set(position, switches | Flags::NEW);
            }
        }
        true
    }

    /// The flags that a new value starts with, on an object that is stopped or isn't.
    #[inline(always)]
    pub(in crate::kernel) fn first_flags(self, is_stopped: bool) -> u8 {
        (if self.info.has_hooks() { Flags::NEW } else { 0 })
            | if is_stopped { Flags::ASLEEP } else { 0 }
    }

    /// Gives an object the value that is in [`place_for`](Self::place_for) its slot.
    ///
    /// # Safety
    /// The object is alive and has no value here, its record gains the type, and there is room.
    #[inline(always)]
    pub(in crate::kernel) unsafe fn enter(self, owner: Handle, flags: u8) {
        let (slot, len) = (owner.index(), self.len());
        let position = if self.info.is_direct() { slot } else { len };
        // SAFETY: a living object's slot is below `objects`, and with room so is `len` below the capacity.
        unsafe {
            (*self.header()).len = len as u32 + 1;
            self.flip(slot, true);
            if !self.info.is_direct() {
                self.place(slot, position);
            }
            if flags != 0 {
                self.flags_mut().set(position, flags);
            }
            self.track(position, Event::Entered(owner));
        }
    }

    /// [`enter`](Self::enter) for the objects in a range of slots, in order and with no flags.
    ///
    /// # Safety
    /// As for `enter`. The slots are those of the pool's store, and the range isn't empty.
    #[cfg(feature = "serde")]
    pub(in crate::kernel) unsafe fn enter_all(self, slots: &Slots, range: core::ops::Range<usize>) {
        let (info, layout) = (self.info, &self.info.layout);
        // SAFETY: the slots have objects, so their words and blocks have entries.
        unsafe {
            if !info.is_direct() || info.is_watched || info.is_keyed() {
                return range.for_each(|slot| self.enter(slots.living_handle(slot), 0));
            }
            (*self.header()).len += range.len() as u32;
            for word in range.start / 64..range.end.div_ceil(64) {
                *self.start::<u64, _>(&layout.summary).add(word / 64) |= 1 << (word % 64);
                *self.start::<u64, _>(&layout.present).add(word) |=
                    crate::kernel::bits::within(&range, word);
            }
        }
    }

    /// Forgets an object's value. In a packed pool, the last value fills its gap.
    ///
    /// # Safety
    /// The object has a value here, which is never used again, and its record loses the type.
    #[inline(always)]
    pub(in crate::kernel) unsafe fn leave(self, owner: Handle) {
        let (slot, last) = (owner.index(), self.len() - 1);
        // SAFETY: the slot has a position. In a packed pool so has `last`, and they differ.
        unsafe {
            let (position, any_flags) = (self.position(slot), self.any_flags());
            self.set_len(last);
            self.flip(slot, false);
            if any_flags {
                self.flags_mut().set(position, 0);
            }
            self.track(position, Event::Left(owner));
            if !self.info.is_direct() && position != last {
                self.value(position)
                    .copy_from_nonoverlapping(self.value(last), self.info.value.size);
                self.place(self.slot(last), position);
                self.follow(last, position);
            }
        }
    }

    /// [`leave`](Self::leave), for a type that isn't a constant. Only the usual case is inlined, as
    /// a loop over an object's types is otherwise too long to overlap with the next object's.
    ///
    /// # Safety
    /// As for `leave`.
    #[inline(always)]
    pub(in crate::kernel) unsafe fn leave_any(self, owner: Handle) {
        /// It takes the pool apart, which would otherwise be copied to the stack in the usual case too.
        #[inline(never)]
        unsafe fn unusual(base: Base, info: &ComponentInfo, owner: Handle) {
            // SAFETY: it is called only in place of `leave`.
            unsafe { Pool { base, info }.leave(owner) }
        }

        let info = self.info;
        let is_usual =
            info.is_direct() && !info.is_watched && !info.is_keyed() && !self.any_flags();
        // SAFETY: either way it calls `leave` once, and needs what that does.
        unsafe { if is_usual { self.leave(owner) } else { unusual(self.base, info, owner) } }
    }

    /// # Safety
    /// The pool has or is about to have so many values.
    #[inline(always)]
    unsafe fn set_len(self, len: usize) {
        // SAFETY: the header is in its block, and nothing else borrows it during a change.
        let header = unsafe { &mut *self.header() };
        // A pool is never longer than just before it shrinks, or than it is now.
        if header.len > header.peak {
            header.peak = header.len;
        }
        header.len = len as u32;
    }

    /// Sets or clears a slot's bit, and its word's bit in the summary if that changes too.
    ///
    /// # Safety
    /// The slot is below `objects`, and its bit is not yet as it is to be.
    #[inline(always)]
    unsafe fn flip(self, slot: usize, is_present: bool) {
        let (layout, bit) = (&self.info.layout, 1 << (slot % 64));
        // SAFETY: the slot's word and block have entries.
        unsafe {
            let old = if let PoolKind::Paged = layout.kind {
                let old = self.word(slot / 64);
                self.flip_paged(slot);
                old
            } else {
                let word = self.start::<u64, _>(&layout.present).wrapping_add(slot / 64);
                *word ^= bit;
                *word ^ bit
            };
            if old == if is_present { 0 } else { bit } {
                *self.start::<u64, _>(&layout.summary).wrapping_add(slot / BLOCK) ^=
                    1 << (slot / 64 % 64);
            }
        }
    }

    /// Takes on the owners and the flags of another store's pool.
    ///
    /// # Safety
    /// The pools are of one type of one registry, and neither store has used a slot from `used` on.
    pub(in crate::kernel) unsafe fn copy_owners(self, source: Self, used: usize) {
        /// A block copy moves about this many entries in the time that one takes alone.
        const BLOCK_SPEEDUP: usize = 16;

        let (layout, len) = (&self.info.layout, source.len());
        // SAFETY: the pools have one layout, whose arrays by slot reach to `used`.
        unsafe {
            let bits = |array, at: usize| {
                *self.start::<u64, true>(array).add(at) = *source.start::<u64, true>(array).add(at);
            };
            let entries = |array, count| {
                self.start::<u32, false>(array)
                    .copy_from_nonoverlapping(source.start(array), count);
            };
            self.flags_mut().copy(source, self.end(used).max(len));
            if layout.kind == PoolKind::Paged {
                (0..self.len()).for_each(|position| self.flip(self.slot(position), false));
                (0..len).for_each(|position| self.flip(source.slot(position), true));
            } else {
                for block in 0..used.div_ceil(BLOCK) {
                    let words = ones(block, self.summary(block) | source.summary(block));
                    words.for_each(|word| bits(&layout.present, word));
                    bits(&layout.summary, block);
                }
            }
            if layout.kind == PoolKind::Flat && used <= BLOCK_SPEEDUP * len {
                entries(&layout.owners, len);
                entries(&layout.index, used);
            } else if layout.kind != PoolKind::Direct {
                (0..len).for_each(|position| self.place(source.slot(position), position));
            }
            self.set_len(len);
        }
    }
}
