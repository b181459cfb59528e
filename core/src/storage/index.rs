//! From a handle to a place in a pool.
//!
//! A *flat* index has an entry for each slot: the owner's handle XOR the dense index. XOR with a
//! handle gives the dense index back if the stamps match and a huge number if not, so one load and
//! one comparison both find the value and validate the handle.
//!
//! A *paged* index spends half a bit on each slot, and has one page of entries for each value that
//! the pool can hold. Its entries have no stamp, so a hit is checked against the pool's owners.
#![allow(unsafe_code)]

use super::{Arena, Block, Format, Handle};

/// Slots to a page, which makes a page one cache line.
const PAGE: usize = 32;

#[repr(C)]
pub(super) struct Index {
    flat: Block<u64>,
    pages: Pages,
}

struct Pages {
    /// The page of each run of slots. Page 0 stays empty, and serves the runs that have no values.
    directory: Block<u16>,
    /// The dense index plus one, or zero.
    entries: Block<[u16; PAGE]>,
    /// For a page in use, its number of entries. For a free one, the next free page.
    tallies: Block<u16>,
    first_free: u16,
    last_used: u16,
}

impl Index {
    /// The lengths of the flat index, the directory and the list of pages.
    const fn lengths(format: &Format) -> (usize, usize, usize) {
        if format.paged {
            (0, format.slot_mask / PAGE + 1, format.capacity + 1)
        } else {
            (format.slot_mask + 1, 0, 0)
        }
    }

    pub(super) const fn room(format: &Format) -> usize {
        let (flat, directory, pages) = Self::lengths(format);
        Arena::room_for::<u64>(flat)
            + Arena::room_for::<u16>(directory)
            + Arena::room_for::<[u16; PAGE]>(pages)
            + Arena::room_for::<u16>(pages)
    }

    /// # Safety
    /// The arena outlives the index.
    pub(super) unsafe fn new(format: &Format, arena: &mut Arena) -> Self {
        let (flat, directory, pages) = Self::lengths(format);
        // SAFETY: the caller's promise.
        let (flat, directory, entries, tallies) = unsafe {
            (arena.block(flat), arena.block(directory), arena.block(pages), arena.block(pages))
        };
        Self { flat, pages: Pages { directory, entries, tallies, first_free: 0, last_used: 0 } }
    }

    #[inline(always)]
    pub(super) fn finder(&self, owners: *const Handle) -> Finder {
        Finder {
            flat: self.flat.start(),
            directory: self.pages.directory.start(),
            entries: self.pages.entries.start(),
            owners,
        }
    }

    /// Adds an entry for `owner`, or changes it.
    ///
    /// # Safety
    /// `format` and `finder` are the pool's, and the slot is in range.
    #[inline(always)]
    pub(super) unsafe fn set(
        &mut self,
        format: &Format,
        finder: &Finder,
        owner: Handle,
        dense: usize,
    ) {
        if format.paged {
            self.pages.set(owner.index(), dense);
        } else {
            // SAFETY: the caller's promise.
            unsafe { *finder.flat.add(owner.index()).cast_mut() = owner.to_bits() ^ dense as u64 }
        }
    }

    /// # Safety
    /// `format` and `finder` are the pool's, and `owner` has an entry.
    #[inline(always)]
    pub(super) unsafe fn remove(&mut self, format: &Format, finder: &Finder, owner: Handle) {
        if format.paged {
            self.pages.remove(owner.index());
        } else {
            // SAFETY: a slot with an entry is in range.
            unsafe { *finder.flat.add(owner.index()).cast_mut() = 0 }
        }
    }

    /// The entry of an owner that has one. It doesn't consult the pool's list of owners.
    pub(super) fn entry(&self, format: &Format, owner: Handle) -> usize {
        let slot = owner.index();
        if format.paged {
            let page = usize::from(self.pages.directory[slot / PAGE]);
            usize::from(self.pages.entries[page][slot % PAGE]) - 1
        } else {
            (self.flat[slot] ^ owner.to_bits()) as usize
        }
    }

    /// Copies the first `slots` entries of a flat index.
    pub(super) fn copy_flat(&mut self, source: &Self, slots: usize) {
        self.flat.copy_prefix(&source.flat, slots);
    }
}

impl Pages {
    fn set(&mut self, slot: usize, dense: usize) {
        if self.directory[slot / PAGE] == 0 {
            self.directory[slot / PAGE] = self.take_page();
        }
        let page = usize::from(self.directory[slot / PAGE]);
        let entry = &mut self.entries[page][slot % PAGE];
        self.tallies[page] += u16::from(*entry == 0);
        *entry = dense as u16 + 1;
    }

    fn take_page(&mut self) -> u16 {
        let page = self.first_free;
        if page == 0 {
            self.last_used += 1;
            return self.last_used;
        }
        self.first_free = core::mem::take(&mut self.tallies[usize::from(page)]);
        page
    }

    fn remove(&mut self, slot: usize) {
        let number = self.directory[slot / PAGE];
        let page = usize::from(number);
        self.entries[page][slot % PAGE] = 0;
        self.tallies[page] -= 1;
        if self.tallies[page] == 0 {
            self.directory[slot / PAGE] = 0;
            self.tallies[page] = core::mem::replace(&mut self.first_free, number);
        }
    }
}

/// The pointers that a lookup needs. A loop keeps a copy, so that they stay in registers.
#[derive(Clone, Copy)]
pub(crate) struct Finder {
    flat: *const u64,
    directory: *const u16,
    entries: *const [u16; PAGE],
    pub(crate) owners: *const Handle,
}

impl Finder {
    /// The dense index of the value that `handle` owns. Any handle will do: one whose slot is out of
    /// range differs, in the bits that the mask drops, from the owner that it finds.
    ///
    /// # Safety
    /// The pool is alive, and `format` is its own.
    #[inline(always)]
    pub(crate) unsafe fn find(&self, format: &Format, handle: Handle) -> Option<usize> {
        if format.paged {
            let bits = handle.to_bits();
            let slot = bits as usize & format.slot_mask;
            // SAFETY: the slot is masked, the directory holds only pages that exist, and entries
            // hold only dense indices in use.
            unsafe {
                let page = *self.directory.add(slot / PAGE) as usize;
                let entry = (*self.entries.add(page))[slot % PAGE] as usize;
                let found = entry != 0 && (*self.owners.add(entry - 1)).to_bits() == bits;
                if found { Some(entry - 1) } else { None }
            }
        } else {
            // SAFETY: the caller's promise.
            let dense = unsafe { self.flat_place(format, handle) };
            if dense <= format.slot_mask as u64 { Some(dense as usize) } else { None }
        }
    }

    /// Whether [`find`](Self::find) would. A flat index answers with no branch, also unoptimized.
    ///
    /// # Safety
    /// As for `find`.
    #[inline(always)]
    pub(crate) unsafe fn contains(&self, format: &Format, handle: Handle) -> bool {
        // SAFETY: the caller's promise.
        unsafe {
            if format.paged {
                self.find(format, handle).is_some()
            } else {
                self.flat_place(format, handle) <= format.slot_mask as u64
            }
        }
    }

    /// The handle's dense index, or a number above the slot mask if it owns no value.
    ///
    /// # Safety
    /// As for `find`, and the index is flat.
    #[inline(always)]
    unsafe fn flat_place(&self, format: &Format, handle: Handle) -> u64 {
        let bits = handle.to_bits();
        // SAFETY: the slot is masked.
        bits ^ unsafe { *self.flat.add(bits as usize & format.slot_mask) }
    }

    /// Starts to bring a slot's flat entry into the cache.
    #[inline(always)]
    pub(crate) fn prefetch(&self, slot: usize) {
        prefetch(self.flat.wrapping_add(slot));
    }
}

/// Brings the entries that a join is about to need into the cache. Without it, a loop that writes
/// to the values that it finds waits for one entry after another.
#[derive(Clone, Copy)]
pub(crate) struct Lookahead {
    flat: *const u64,
}

impl Lookahead {
    /// How many objects ahead it looks.
    pub(super) const DISTANCE: usize = 16;

    pub(crate) const NOWHERE: Self = Self { flat: core::ptr::null() };

    /// Settles on this flat index, unless it has one.
    #[inline(always)]
    pub(crate) fn or_in(&mut self, finder: &Finder) {
        if self.flat.is_null() {
            self.flat = finder.flat;
        }
    }

    /// # Safety
    /// `owner` points to a place in use in a pool's list of owners.
    #[inline(always)]
    pub(crate) unsafe fn prefetch(self, owner: *const Handle) {
        // SAFETY: the list goes on that far, with zeros where it has no handles.
        let slot = unsafe { *owner.cast::<u64>().add(Self::DISTANCE) } & Handle::INDEX_MASK;
        prefetch(self.flat.wrapping_add(slot as usize));
    }
}

/// Whether [`prefetch`] does anything. In an unoptimized build, its calls cost more than they save.
pub(crate) const CAN_PREFETCH: bool =
    cfg!(all(target_arch = "x86_64", target_feature = "sse", not(debug_assertions)));

/// Starts to bring a line into the cache, where the target can be asked to. Any address will do.
#[inline(always)]
pub(crate) fn prefetch<T>(_address: *const T) {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse", not(debug_assertions)))]
    // SAFETY: a prefetch reads nothing.
    unsafe {
        core::arch::x86_64::_mm_prefetch(_address.cast(), core::arch::x86_64::_MM_HINT_T0);
    }
}
