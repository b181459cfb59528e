//! From a position to its owner, and from a handle to its position.
//!
//! A *flat* index has an entry for each slot: the owner's handle XOR the position. XOR with a
//! handle gives the position back if the stamps match and a huge number if not, so one load and one
//! comparison both find the value and validate the handle.
//!
//! A *paged* index spends half a bit on each slot, and has one page of entries for each value that
//! the pool can hold. An entry is the position plus one, or zero. It has no stamp, so a hit is
//! checked against the owners. Page 0 stays empty, and serves the slots that have no page.

use core::ops::Range;
use core::{mem, slice};

use super::{Blocks, Header};
use crate::kernel::Handle;
use crate::kernel::memory::prefetch;
use crate::kernel::table::{PAGE, SetFormat};

/// A list of owners, and the index that leads back to it. Its user knows which positions are in it.
#[derive(Clone, Copy)]
pub(in crate::kernel) struct SparseSet<'s> {
    pub(super) blocks: Blocks,
    pub(super) format: &'s SetFormat,
}

#[derive(Clone, Copy)]
pub(super) struct FreePages {
    first: u16,
    /// No later page was ever used.
    last_used: u16,
}

impl<'s> SparseSet<'s> {
    #[inline(always)]
    pub(super) fn header(self) -> &'s Header {
        // SAFETY: it is in the block. Only a change writes it, and holds no such reference meanwhile.
        unsafe { &*self.header_mut() }
    }

    #[inline(always)]
    pub(super) fn header_mut(self) -> *mut Header {
        self.blocks.plain.wrapping_add(self.format.header) as *mut Header
    }

    #[inline(always)]
    pub(super) fn owners(self) -> *mut Handle {
        self.blocks.plain.wrapping_add(self.format.owners.offset) as *mut Handle
    }

    #[inline(always)]
    fn flat(self) -> *mut u64 {
        self.blocks.zeroed.wrapping_add(self.format.index.offset) as *mut u64
    }

    /// The handle's position, or a number above the slot mask. Any handle will do: one whose slot
    /// is out of range differs, in the bits that the mask drops, from the owner that it finds.
    #[inline(always)]
    pub(super) fn probe(self, handle: Handle) -> u64 {
        let (format, zeroed, bits) = (self.format, self.blocks.zeroed, handle.to_bits());
        let slot = bits as usize & format.slot_mask;
        // SAFETY: the slot is masked, the directory holds only pages that exist, and entries hold
        // only positions that have an owner.
        unsafe {
            if !format.is_paged {
                return bits ^ *(zeroed.add(format.index.offset) as *const u64).add(slot);
            }
            let entry = self.paged_entry(slot);
            let found = entry != 0 && (*self.owners().add(entry - 1)).to_bits() == bits;
            if found { entry as u64 - 1 } else { u64::MAX }
        }
    }

    /// # Safety
    /// The index is paged, and the slot is within the mask.
    #[inline(always)]
    unsafe fn paged_entry(self, slot: usize) -> usize {
        let (format, zeroed) = (self.format, self.blocks.zeroed);
        // SAFETY: the caller's promise, and the directory holds only pages that exist.
        unsafe {
            let page = *(zeroed.add(format.index.offset) as *const u16).add(slot / PAGE) as usize;
            *(zeroed.add(format.pages.offset) as *const u16).add(page * PAGE + slot % PAGE) as usize
        }
    }

    /// Where the index says that an owner is. It doesn't consult the list of owners.
    ///
    /// # Safety
    /// The owner is in the set.
    #[inline(always)]
    pub(super) unsafe fn position(self, owner: Handle) -> usize {
        // SAFETY: the caller's promise, so its slot is in range.
        unsafe {
            if self.format.is_paged {
                self.paged_entry(owner.index()) - 1
            } else {
                (*self.flat().add(owner.index()) ^ owner.to_bits()) as usize
            }
        }
    }

    /// Puts an owner at a position, whether or not it was in the set.
    ///
    /// # Safety
    /// The owner is alive, and the position is below the capacity.
    #[inline(always)]
    pub(super) unsafe fn place(self, owner: Handle, position: usize) {
        // SAFETY: the caller's promise.
        unsafe {
            *self.owners().add(position) = owner;
            if self.format.is_paged {
                self.set_paged(owner.index(), position as u16 + 1);
            } else {
                *self.flat().add(owner.index()) = owner.to_bits() ^ position as u64;
            }
        }
    }

    /// Gives the owner at one position another.
    ///
    /// # Safety
    /// `from` has an owner, and `to` is below the capacity.
    #[inline(always)]
    pub(super) unsafe fn shift(self, from: usize, to: usize) {
        // SAFETY: the caller's promise.
        unsafe { self.place(*self.owners().add(from), to) }
    }

    /// Takes an owner out of the index.
    ///
    /// # Safety
    /// The owner is in the set.
    #[inline(always)]
    pub(super) unsafe fn remove(self, owner: Handle) {
        // SAFETY: the caller's promise, so its slot is in range.
        unsafe {
            if self.format.is_paged {
                self.set_paged(owner.index(), 0);
            } else {
                *self.flat().add(owner.index()) = 0;
            }
        }
    }

    /// # Safety
    /// The index is paged, and the slot is in range.
    unsafe fn set_paged(self, slot: usize, new: u16) {
        let Self { format, blocks } = self;
        // SAFETY: these are three arrays of the block, and nothing else borrows them or the header.
        let (free, [directory, entries, counts]) = unsafe {
            let array = |offset, size| {
                slice::from_raw_parts_mut(blocks.zeroed.add(offset).cast::<u16>(), size / 2)
            };
            let arrays = [format.index, format.pages, format.counts];
            (&mut (*self.header_mut()).pages, arrays.map(|it| array(it.offset, it.size)))
        };
        // A page in use counts its entries. A free one holds the next free page there.
        let number = &mut directory[slot / PAGE];
        if *number == 0 && free.first == 0 {
            free.last_used += 1;
            *number = free.last_used;
        } else if *number == 0 {
            *number = free.first;
            free.first = mem::take(&mut counts[usize::from(*number)]);
        }
        let page = usize::from(*number);
        let old = mem::replace(&mut entries[page * PAGE + slot % PAGE], new);
        counts[page] = counts[page] + u16::from(new != 0) - u16::from(old != 0);
        if counts[page] == 0 {
            counts[page] = mem::replace(&mut free.first, mem::take(number));
        }
    }

    /// Replaces the owners at the positions `old` with those at `new` in another store's set.
    ///
    /// # Safety
    /// The sets have one format, and those are all their owners. None has a slot from `slots` on.
    pub(super) unsafe fn copy(
        self,
        old: Range<usize>,
        source: Self,
        new: Range<usize>,
        slots: usize,
    ) {
        // A block copy moves about this many entries in the time that one takes alone.
        const BLOCK_SPEEDUP: usize = 8;
        // SAFETY: the caller's promise.
        unsafe {
            if !self.format.is_paged && slots <= BLOCK_SPEEDUP * new.len() {
                let owners = source.owners().add(new.start);
                self.flat().copy_from_nonoverlapping(source.flat(), slots);
                self.owners().add(new.start).copy_from_nonoverlapping(owners, new.len());
            } else {
                old.for_each(|position| self.remove(*self.owners().add(position)));
                new.for_each(|position| self.place(*source.owners().add(position), position));
            }
            (*self.header_mut()).alignment = source.header().alignment;
        }
    }

    #[inline(always)]
    pub(super) fn lookahead(self) -> Option<Lookahead> {
        if self.format.is_paged { None } else { Some(Lookahead(self.flat())) }
    }
}

/// Brings the entries of a flat index into the cache before they are needed.
#[derive(Clone, Copy)]
pub(in crate::kernel) struct Lookahead(*const u64);

impl Lookahead {
    #[inline(always)]
    pub(in crate::kernel) fn prefetch(self, handle: Handle) {
        prefetch(self.0.wrapping_add(handle.index()));
    }
}
