//! Reordering a pool in place, with no memory to spare.

use core::cmp::Ordering;
use core::ops::Range;
use core::slice;

use super::{Pool, SparseSet};
use crate::kernel::table::ComponentInfo;
use crate::kernel::{Handle, guarded};

/// What a set knows of the one that it was last aligned with, in either direction.
#[derive(Clone, Copy)]
pub(super) struct Alignment {
    /// That set's header.
    with: u32,
    /// How many owners at the front were the same in both, and haven't moved here since.
    len: u32,
}

impl SparseSet<'_> {
    /// Notes that the owner at a position is to move or go.
    ///
    /// # Safety
    /// Only what every change needs.
    #[inline(always)]
    pub(super) unsafe fn end_alignment(self, position: usize) {
        if position < self.header().alignment.len as usize {
            // SAFETY: the caller's promise.
            unsafe { (*self.header_mut()).alignment.len = position as u32 };
        }
    }

    /// Sorts a range of positions. It rearranges the list of owners alone. The index then still
    /// says where each owner's values are, and `swap` moves those after them, also after a panic.
    ///
    /// # Safety
    /// Those positions are in the set, and `swap` swaps all the values at two of them.
    unsafe fn sort(
        self,
        range: Range<usize>,
        compare: &mut dyn FnMut(usize, usize) -> Ordering,
        swap: &dyn Fn(usize, usize),
    ) {
        // SAFETY: the caller's promise. The index doesn't depend on the order of the list.
        unsafe {
            self.end_alignment(range.start);
            let sort = |(): &mut ()| {
                let owners = slice::from_raw_parts_mut(self.owners().add(range.start), range.len());
                owners.sort_unstable_by(|&a, &b| {
                    compare(self.position(a), self.position(b)).then(a.index().cmp(&b.index()))
                });
            };
            let follow = |(): &mut ()| {
                for start in range.clone() {
                    // Walks one cycle of the permutation, carrying the values from `start` along.
                    let mut at = start;
                    loop {
                        let owner = *self.owners().add(at);
                        let source = self.position(owner);
                        self.place(owner, at);
                        if source == start || source == at {
                            break;
                        }
                        swap(at, source);
                        at = source;
                    }
                }
            };
            guarded(&mut (), sort, follow);
            follow(&mut ());
        }
    }
}

impl Pool<'_> {
    /// How many positions the set that orders the pool's front has in it.
    #[inline(always)]
    fn front_len(self) -> usize {
        if self.info.is_grouped() { self.lengths().inside } else { self.len() }
    }

    /// How many owners at the front of two pools of one store are known to be the same.
    #[inline(always)]
    pub(in crate::kernel) fn shared_front(self, other: Self) -> usize {
        let (a, b) = (self.front(), other.front());
        let (left, right) = (a.header().alignment, b.header().alignment);
        let known = if a.format.header == b.format.header {
            usize::MAX
        } else if left.with as usize == b.format.header && right.with as usize == a.format.header {
            left.len.min(right.len) as usize
        } else {
            return 0;
        };
        known.min(self.front_len()).min(other.front_len())
    }

    /// Where these owners stand, if they stand side by side in this order.
    #[inline]
    pub(in crate::kernel) fn find_stretch(self, owners: &[Handle]) -> Option<usize> {
        let first = self.find(*owners.first()?)?;
        let here = self.owners().from(first).get(..owners.len())?;
        // No early exit, so that the comparison vectorizes.
        let differences = || here.iter().zip(owners).map(|(a, b)| a.to_bits() ^ b.to_bits());
        (here.last() == owners.last() && differences().fold(0, |a, b| a | b) == 0).then_some(first)
    }

    /// Sorts the objects of each depth, whose other grouped values follow, and then those outside.
    /// Ties go by slot. If `compare` panics, every value stays with its owner.
    ///
    /// # Safety
    /// `infos` is the store's table.
    pub(in crate::kernel) unsafe fn sort(
        self,
        infos: &[ComponentInfo],
        compare: &mut dyn FnMut(*const u8, *const u8) -> Ordering,
    ) {
        // SAFETY: each range is in its set, and in the pool of each member that the objects have.
        unsafe {
            let compare = &mut |a, b| compare(self.value(a), self.value(b));
            let mut start = 0;
            if let Some(chain) = self.chain() {
                for level in (self.info.format.level..chain.format.depth).rev() {
                    let members = chain.format.members.iter().map(|&member| &infos[member]);
                    let members = members.filter(|info| info.format.level <= level);
                    let pools = members.map(|info| Pool::new(self.blocks, info));
                    let swap = |a, b| pools.clone().for_each(|pool| pool.shift::<true>(a, b));
                    chain.set().sort(start..chain.end(level), compare, &swap);
                    start = chain.end(level);
                }
            }
            self.own().sort(start..self.len(), compare, &|a, b| self.shift::<true>(a, b));
        }
    }

    /// Moves the values of another pool's owners to the front, in its order.
    ///
    /// # Safety
    /// This pool is in no group, and the model is another pool of its store.
    pub(in crate::kernel) unsafe fn align(self, model: Self) {
        let (own, front) = (self.own(), model.front());
        // SAFETY: the model's owners are distinct, so `next` is in use and not past `at`.
        unsafe {
            let found = model.owners().iter().filter_map(|it| Some((it, self.find(it)?)));
            for (next, (owner, at)) in found.enumerate().filter(|&(next, (_, at))| next != at) {
                self.shift::<true>(next, at);
                own.shift(next, at);
                own.place(owner, next);
            }
            let pairs = self.owners().iter().zip(model.owners().iter()).take(model.front_len());
            let len = pairs.take_while(|(a, b)| a == b).count() as u32;
            (*own.header_mut()).alignment = Alignment { with: front.format.header as u32, len };
            (*front.header_mut()).alignment = Alignment { with: own.format.header as u32, len };
        }
    }
}
