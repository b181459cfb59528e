//! The values of one component type, packed densely.
//!
//! A value's *position* is its index in its pool. The values of grouped objects come first, in the
//! order of their [`Chain`], which knows their owners. The pool's own [`SparseSet`] knows the rest:
//!
//! ```text
//! groups: [(Pos, Sprite), (Pos, Sprite, Vel)]
//!
//! chain's owners  | a b c | d e |
//! Pos             | a b c | d e | x y |     x and y lack a Sprite
//! Sprite          | a b c | d e |
//! Vel             | a b c | x |
//! ```
//!
//! The types here are views: a store's blocks, and a format that says where to look. Values sit
//! behind raw pointers, so a view says nothing about who may borrow them. An `unsafe` method that
//! changes anything needs the store to be borrowed mutably; its doc names only what else it needs.

mod chain;
mod flags;
mod moves;
mod order;
mod sparse_set;
mod tracking;
mod written;

use core::hint::select_unpredictable;
use core::slice;

pub(super) use self::chain::Chain;
pub(crate) use self::flags::Flags;
pub(super) use self::moves::move_value;
pub(super) use self::sparse_set::{Lookahead, SparseSet};
pub(super) use self::tracking::{Event, Trackers};
pub(super) use self::written::{Mark, Written};
use super::Handle;
use super::memory::prefetch;
use super::table::{ComponentInfo, HEADER, MAX_DEPTH};

/// The starts of a store's two blocks.
#[derive(Clone, Copy)]
pub struct Blocks {
    pub(super) plain: *mut u8,
    pub(super) zeroed: *mut u8,
}

impl Blocks {
    /// Starts to fetch a handle's entry in the index of a type's chain. Any type will do.
    #[inline(always)]
    pub(super) fn prefetch_grouped(self, info: &ComponentInfo, handle: Handle) {
        if let Some(chain) = &info.format.chain
            && let Some(index) = (SparseSet { blocks: self, format: &chain.set }).lookahead()
        {
            index.prefetch(handle);
        }
    }
}

/// The counts of a pool or a chain. All zeros means that it is empty.
#[derive(Clone, Copy)]
#[repr(C)]
struct Header {
    /// In a pool, how many values are outside the type's groups.
    outside: u32,
    flags: flags::Counts,
    /// In a pool, the greatest length that a value has left at.
    peak: u32,
    alignment: order::Alignment,
    pages: sparse_set::FreePages,
    /// In a chain, how many objects have each group.
    ends: [u32; MAX_DEPTH],
    trackers: Trackers,
}

const _: () = assert!(size_of::<Header>() <= HEADER);

/// One type's part of a store.
#[derive(Clone, Copy)]
pub struct Pool<'s> {
    blocks: Blocks,
    pub(super) info: &'s ComponentInfo,
}

impl<'s> Pool<'s> {
    /// # Safety
    /// The blocks are those of a store that lasts for `'s`, and `info` equals an entry of its table.
    #[inline(always)]
    pub(super) unsafe fn new(blocks: Blocks, info: &'s ComponentInfo) -> Self {
        Self { blocks, info }
    }

    #[inline(always)]
    fn own(self) -> SparseSet<'s> {
        SparseSet { blocks: self.blocks, format: &self.info.format.own }
    }

    #[inline(always)]
    pub(super) fn chain(self) -> Option<Chain<'s>> {
        match &self.info.format.chain {
            Some(format) => Some(Chain { blocks: self.blocks, format }),
            None => None,
        }
    }

    /// How many values are inside the type's groups, and how many outside.
    #[inline(always)]
    pub(super) fn lengths(self) -> Lengths {
        let (format, plain) = (&self.info.format, self.blocks.plain);
        // SAFETY: the format's headers are in the block, and the level is that of a group.
        unsafe {
            let outside = (*(plain.add(format.own.header) as *const Header)).outside as usize;
            let inside = match &format.chain {
                Some(chain) => {
                    let ends = &raw const (*(plain.add(chain.set.header) as *const Header)).ends;
                    *(ends as *const u32).add(format.level) as usize
                }
                None => 0,
            };
            Lengths { inside, outside }
        }
    }

    #[inline(always)]
    pub(super) fn len(self) -> usize {
        let Lengths { inside, outside } = self.lengths();
        inside + outside
    }

    /// The most values that the pool has held at once.
    #[cfg(feature = "inspector")]
    pub(super) fn peak(self) -> usize {
        self.len().max(self.own().header().peak as usize)
    }

    #[inline(always)]
    pub(super) fn values(self) -> *mut u8 {
        self.blocks.plain.wrapping_add(self.info.format.values.offset)
    }

    /// The place at a position. There is one more than the capacity.
    #[inline(always)]
    pub(super) fn value(self, position: usize) -> *mut u8 {
        self.values().wrapping_add(position * self.info.value.size)
    }

    /// The place behind the pool's end, where a new value is *staged* until it has an owner.
    #[inline(always)]
    pub(super) fn staging(self) -> *mut u8 {
        self.value(self.len())
    }

    #[inline(always)]
    pub(super) fn owners(self) -> Owners<'s> {
        let Lengths { inside, outside } = self.lengths();
        let front = self.front().owners();
        // SAFETY: each set has owners at just these positions, which only a change writes.
        unsafe {
            Owners {
                inside: slice::from_raw_parts(front, inside),
                outside: slice::from_raw_parts(self.own().owners().add(inside), outside),
            }
        }
    }

    /// The set that orders the front of the pool.
    #[inline(always)]
    fn front(self) -> SparseSet<'s> {
        match self.chain() {
            Some(chain) => chain.set(),
            None => self.own(),
        }
    }

    /// The position of the value that `handle` owns. Any handle will do.
    #[inline(always)]
    pub(super) fn find(self, handle: Handle) -> Option<usize> {
        let (position, end) = self.probe(self.lengths(), handle);
        if position < end { Some(position as usize) } else { None }
    }

    /// Whether `handle` owns a value, with no branch that depends on it. Any handle will do.
    #[inline(always)]
    pub(super) fn contains(self, handle: Handle) -> bool {
        let format = &self.info.format;
        let Some(_) = &format.chain else {
            let own = SparseSet { blocks: self.blocks, format: &format.own };
            return own.probe(handle) <= format.own.slot_mask as u64;
        };
        let (position, end) = self.probe(self.lengths(), handle);
        position < end
    }

    /// A number that is the position of the handle's value if it is below the second. `lengths` are
    /// the pool's present ones.
    #[inline(always)]
    pub(super) fn probe(self, Lengths { inside, outside }: Lengths, handle: Handle) -> (u64, u64) {
        let (format, blocks) = (&self.info.format, self.blocks);
        let own = SparseSet { blocks, format: &format.own };
        let Some(chain) = &format.chain else {
            return (own.probe(handle), format.own.slot_mask as u64 + 1);
        };
        let shared = SparseSet { blocks, format: &chain.set };
        let mut position = if inside == 0 { u64::MAX } else { shared.probe(handle) };
        if outside != 0 {
            // Asking both costs less than guessing wrong.
            position = select_unpredictable(position < inside as u64, position, own.probe(handle));
        }
        (position, (inside + outside) as u64)
    }

    /// Starts to fetch a handle's value, and its place among the pool's owners or the chain's.
    #[inline(always)]
    pub(super) fn prefetch(self, handle: Handle, leads_chain: bool) {
        let position =
            self.probe(self.lengths(), handle).0 as usize & self.info.format.own.slot_mask;
        prefetch(self.values().wrapping_add(position.wrapping_mul(self.info.value.size)));
        if leads_chain || !self.info.is_grouped() {
            prefetch(self.front().owners().wrapping_add(position));
        }
    }

    /// The flat index that most lookups in this pool end in.
    #[inline(always)]
    pub(super) fn lookahead(self) -> Option<Lookahead> {
        let Lengths { inside, outside } = self.lengths();
        if inside > outside { self.front() } else { self.own() }.lookahead()
    }
}

/// How many values of a pool are inside its type's groups, and how many come after those.
#[derive(Clone, Copy)]
pub(super) struct Lengths {
    pub(super) inside: usize,
    pub(super) outside: usize,
}

/// The owners of a pool's values, by position.
#[derive(Clone, Copy)]
pub struct Owners<'s> {
    inside: &'s [Handle],
    outside: &'s [Handle],
}

impl<'s> Owners<'s> {
    pub(super) const NONE: Self = Self { inside: &[], outside: &[] };

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.inside.len() + self.outside.len()
    }

    #[inline(always)]
    pub(crate) fn get(&self, position: usize) -> Handle {
        let split = self.inside.len();
        if position < split { self.inside[position] } else { self.outside[position - split] }
    }

    /// # Safety
    /// The position is below the length.
    #[inline(always)]
    pub(super) unsafe fn get_unchecked(&self, position: usize) -> Handle {
        let split = self.inside.len();
        // SAFETY: the caller's promise. The second list is at the same positions in its array.
        unsafe {
            let start = if position < split {
                self.inside.as_ptr()
            } else {
                self.outside.as_ptr().wrapping_sub(split)
            };
            *start.wrapping_add(position)
        }
    }

    /// The owners from this position to the end of the list that has it.
    #[inline(always)]
    pub(crate) fn from(&self, position: usize) -> &'s [Handle] {
        let split = self.inside.len();
        if position < split { &self.inside[position..] } else { &self.outside[position - split..] }
    }

    pub(crate) fn iter(
        self,
    ) -> impl ExactSizeIterator<Item = Handle> + DoubleEndedIterator + Clone + use<'s> {
        (0..self.len()).map(move |position| self.get(position))
    }
}
