//! From a slot to its position in a packed pool, and back.
//!
//! A *flat* index has an entry for each slot. A *paged* one spends half a bit on each slot, and has a
//! page of entries for each value that the pool can hold. A page has the `present` bits of its slots
//! too. Page 0 stays empty, and serves the slots that have no page.
//!
//! An entry means something only while its slot's bit is set.

use core::cmp::Ordering;
use core::{mem, ptr, slice};

use super::{Event, Pool};
use crate::kernel::bits::ones;
use crate::kernel::guarded;
use crate::kernel::table::{PAGE, PoolKind};

const _: () = assert!(PAGE == u32::BITS as usize);

/// A free page has the number of the next in place of its bits.
#[derive(Clone, Copy)]
pub(super) struct FreePages {
    first: u16,
    /// No later page was ever used.
    last_used: u16,
}

impl Pool<'_> {
    /// The page of the 32 slots from `32 * half`, in a paged pool.
    #[inline(always)]
    fn page(self, half: usize) -> usize {
        self.entry::<u16>(&self.info.layout.pages, half) as usize
    }

    /// Their bits.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn half(self, half: usize) -> u64 {
        self.entry::<u32>(&self.info.layout.present, self.page(half)) as u64
    }

    #[inline(always)]
    fn paged_entry(self, slot: usize) -> *mut u16 {
        let entries = self.start::<u16, _>(&self.info.layout.index);
        entries.wrapping_add(self.page(slot / PAGE) * PAGE + slot % PAGE)
    }

    /// # Safety
    /// The slot has a value here.
    #[inline(always)]
    pub(in crate::kernel) unsafe fn position(&self, slot: usize) -> usize {
        // SAFETY: so it is below `objects`.
        unsafe {
            match self.info.layout.kind {
                PoolKind::Direct => slot,
                PoolKind::Flat => *self.start::<u32, _>(&self.info.layout.index).add(slot) as usize,
                PoolKind::Paged => *self.paged_entry(slot) as usize,
            }
        }
    }

    /// The slot whose value is at a position.
    ///
    /// # Safety
    /// The position has a value.
    #[inline(always)]
    pub(in crate::kernel) unsafe fn slot(self, position: usize) -> usize {
        if self.info.is_direct() {
            return position;
        }
        // SAFETY: so it is below the capacity.
        unsafe { *self.start::<u32, _>(&self.info.layout.owners).add(position) as usize }
    }

    /// Those of a word's slots `among` that have a value whose position passes a test.
    #[inline(always)]
    pub(in crate::kernel) fn keep_slots(
        self,
        word: usize,
        among: u64,
        test: impl Fn(usize) -> bool,
    ) -> u64 {
        ones(word, among & self.word(word)).fold(0, |bits, slot| {
            // SAFETY: the slot's bit is set.
            bits | u64::from(test(unsafe { self.position(slot) })) << (slot % 64)
        })
    }

    /// Says that a slot's value is at a position.
    ///
    /// # Safety
    /// The pool is packed, the slot's bit is set, and the position is below the capacity.
    #[inline(always)]
    pub(super) unsafe fn place(self, slot: usize, position: usize) {
        let layout = &self.info.layout;
        // SAFETY: both are in range, and a slot whose bit is set has a page of its own.
        unsafe {
            *self.start::<u32, _>(&layout.owners).add(position) = slot as u32;
            match layout.kind {
                PoolKind::Paged => *self.paged_entry(slot) = position as u16,
                _ => *self.start::<u32, _>(&layout.index).add(slot) = position as u32,
            }
        }
    }

    /// Flips a slot's bit, and takes or frees its page as needed.
    ///
    /// # Safety
    /// The pool is paged.
    pub(super) unsafe fn flip_paged(self, slot: usize) {
        let layout = &self.info.layout;
        // SAFETY: these are three parts of a block, which nothing else borrows during a change.
        let (free, pages, present): (_, &mut [u16], &mut [u32]) = unsafe {
            let free = &mut (*self.header()).pages;
            (free, &mut *self.array(&layout.pages), &mut *self.array(&layout.present))
        };
        let page = &mut pages[slot / PAGE];
        if *page == 0 && free.first == 0 {
            free.last_used += 1;
            *page = free.last_used;
        } else if *page == 0 {
            *page = free.first;
            free.first = mem::take(&mut present[usize::from(*page)]) as u16;
        }
        let bits = &mut present[usize::from(*page)];
        *bits ^= 1 << (slot % PAGE);
        if *bits == 0 {
            *bits = mem::replace(&mut free.first, mem::take(page)).into();
        }
    }

    /// Takes the flags and the marks of a value along to another position, whose own come back.
    ///
    /// # Safety
    /// Both positions are below the capacity.
    #[inline(always)]
    pub(super) unsafe fn follow(self, from: usize, to: usize) {
        // SAFETY: the store is borrowed mutably.
        unsafe {
            if self.any_flags() {
                self.flags_mut().swap(from, to);
            }
            self.track(from, Event::Moved(to));
        }
    }

    /// Sorts the values, with ties by slot and no memory to spare. It sorts the owners alone. The index
    /// then still says where each one's value is, and the values follow, also if `compare` panics.
    ///
    /// # Safety
    /// The pool is packed.
    pub(in crate::kernel) unsafe fn sort(
        self,
        compare: &mut dyn FnMut(*const u8, *const u8) -> Ordering,
    ) {
        // SAFETY: the owners are the slots that have a value, in whatever order they are left.
        unsafe {
            let value = |slot: u32| self.value(self.position(slot as usize));
            let sort = |(): &mut ()| {
                slice::from_raw_parts_mut(
                    self.start::<u32, _>(&self.info.layout.owners),
                    self.len(),
                )
                .sort_unstable_by(|&a, &b| compare(value(a), value(b)).then(a.cmp(&b)));
            };
            let move_values = |(): &mut ()| {
                for start in 0..self.len() {
                    // Walks one cycle of the permutation, carrying the value from `start` along.
                    let mut at = start;
                    loop {
                        let source = self.position(self.slot(at));
                        self.place(self.slot(at), at);
                        if source == start || source == at {
                            break;
                        }
                        let (a, b) =
                            (self.value(at).cast::<mem::MaybeUninit<u8>>(), self.value(source));
                        ptr::swap_nonoverlapping(a, b.cast(), self.info.value.size);
                        self.follow(at, source);
                        at = source;
                    }
                }
            };
            guarded(&mut (), sort, move_values);
            move_values(&mut ());
        }
    }
}
