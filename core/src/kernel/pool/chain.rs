//! The order that the members of nested groups share.
//!
//! Groups are counted from the smallest, which the most objects have. An object's *depth* is how
//! many it has, and the deepest objects come first. So each group is a prefix of its members' pools.
//! To cross the end of a group, an object trades places with the one that stands there.

use core::ops::Range;

use super::{Blocks, SparseSet};
use crate::kernel::Handle;
use crate::kernel::table::ChainFormat;

/// The owners of the grouped values, and where each group ends.
#[derive(Clone, Copy)]
pub(in crate::kernel) struct Chain<'s> {
    pub(super) blocks: Blocks,
    pub(in crate::kernel) format: &'s ChainFormat,
}

impl<'s> Chain<'s> {
    #[inline(always)]
    pub(super) fn set(self) -> SparseSet<'s> {
        SparseSet { blocks: self.blocks, format: &self.format.set }
    }

    /// How many objects have the group at this level.
    #[inline(always)]
    pub(in crate::kernel) fn end(self, level: usize) -> usize {
        self.set().header().ends[level] as usize
    }

    /// The position of an object that has the group at this level.
    #[inline(always)]
    pub(in crate::kernel) fn find(self, handle: Handle, level: usize) -> Option<usize> {
        let position = self.set().probe(handle);
        if position < self.end(level) as u64 { Some(position as usize) } else { None }
    }

    /// The depth of the object at a position.
    #[inline(always)]
    pub(in crate::kernel) fn depth_at(self, position: usize) -> usize {
        let mut depth = 1;
        while depth < self.format.depth && position < self.end(depth) {
            depth += 1;
        }
        depth
    }

    /// Takes an object into the groups at these levels, after its values have gone the same way.
    ///
    /// # Safety
    /// The object is alive, has just the groups before `levels`, and now has all their members.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::kernel) unsafe fn promote(self, owner: Handle, levels: Range<usize>) {
        let set = self.set();
        // SAFETY: the caller's promise. An end that is before the object is a position in use.
        unsafe {
            let mut at = if levels.start == 0 { self.end(0) } else { set.position(owner) };
            for level in levels {
                let end = self.end(level);
                if end != at {
                    set.end_alignment(end);
                    set.shift(end, at);
                    at = end;
                }
                (*set.header_mut()).ends[level] = end as u32 + 1;
            }
            set.place(owner, at);
        }
    }

    /// Takes an object out of the groups at these levels, after its values have gone the same way.
    ///
    /// # Safety
    /// The object is at this position, and `levels` ends at its depth.
    #[inline(always)]
    pub(in crate::kernel) unsafe fn demote(
        self,
        owner: Handle,
        mut at: usize,
        levels: Range<usize>,
    ) {
        let (set, stays) = (self.set(), levels.start != 0);
        // SAFETY: the caller's promise, so none of these groups is empty.
        unsafe {
            set.end_alignment(at);
            for level in levels.rev() {
                let last = self.end(level) - 1;
                if last != at {
                    set.shift(last, at);
                    at = last;
                }
                (*set.header_mut()).ends[level] = last as u32;
            }
            if stays { set.place(owner, at) } else { set.remove(owner) }
        }
    }

    /// Takes on the order of another store's chain.
    ///
    /// # Safety
    /// The chains have one format, and no object has a slot from `slots` on.
    pub(in crate::kernel) unsafe fn copy(self, source: Self, slots: usize) {
        // SAFETY: the caller's promise, and every owner has the first group.
        unsafe {
            self.set().copy(0..self.end(0), source.set(), 0..source.end(0), slots);
            (*self.set().header_mut()).ends = source.set().header().ends;
        }
    }
}
