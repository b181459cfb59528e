//! Putting components on many new objects, and taking them off many dead ones.
//!
//! The slots and each pool get a loop of their own, which keeps its counts in registers. So new
//! values are first written behind the ends of their pools, and get their owners afterwards.
#![allow(unsafe_code)]

use core::{mem, ptr};

use super::{Bundle, Cargo, Store, Typed};
use crate::layout::Registry;
use crate::storage::{Bits, Handle, Pool, to_the_end};

impl Store {
    /// Writes a bundle for each handle behind the ends of its pools, until `make` has no more.
    /// `written` counts them, also if `make` panics.
    ///
    /// # Safety
    /// The store is of the registry `R`, the bundle was checked, and each of its pools has room for
    /// all the handles.
    #[inline(always)]
    pub(crate) unsafe fn stage<R: Registry, B: Bundle<R>>(
        &mut self,
        handles: &[Handle],
        written: &mut usize,
        make: &mut impl FnMut(Handle) -> Option<B>,
    ) {
        // SAFETY: the caller's promise.
        unsafe { stage(&mut self.pools, handles, written, make) }
    }

    /// Brings objects to life, and gives them the bundles that were staged for them.
    ///
    /// # Safety
    /// The store is of the registry `R`, and the handles are the vacancies' next.
    /// [`stage`](Self::stage) wrote a `B` for each, and no pool has changed since.
    #[inline(always)]
    pub(crate) unsafe fn admit<R: Registry, B: Bundle<R>>(&mut self, handles: &[Handle]) {
        // SAFETY: the caller's promise. Each pool of a whole group gets the same owners, in order.
        unsafe {
            self.slots.occupy_all(
                handles,
                #[inline(always)]
                |record| {
                    Typed::<R, B>::each_kind(
                        #[inline(always)]
                        |kind| record.gain(kind),
                    )
                },
            );
            Typed::<R, B>::each_kind(|kind| {
                let joins = B::__SHAPE.covers(kind.group);
                self.pool_of_mut(kind).extend(&kind.format, handles, kind.first(0), joins);
            });
        }
    }

    /// [`strip`](Self::strip) for each object. It goes pool by pool, so that cache misses overlap.
    ///
    /// # Safety
    /// As for `strip`. There are at most [`Bits::WIDTH`] handles, and none twice.
    pub(crate) unsafe fn strip_many(&mut self, handles: &[Handle]) {
        // These are sets of objects, with a bit for each position in `handles`.
        let (mut owners_of, mut unfinished) = ([0_u64; Bits::WIDTH], 0);
        for (word, pools) in self.pools.chunks_mut(Bits::WIDTH).enumerate() {
            // SAFETY: the slot is in range, and its mask has a word for each such chunk of pools.
            let mut mask =
                |it: &Handle| unsafe { self.slots.record(it.index()).mask().0.add(word) };
            let (mut visited, mut kept) = (0, 0);
            for (at, handle) in handles.iter().enumerate() {
                // SAFETY: nothing else borrows the mask.
                let components = unsafe { *mask(handle) };
                visited |= components;
                for bit in Bits(components) {
                    owners_of[bit] |= 1 << at;
                    pools[bit].finder().prefetch(handle.index());
                }
            }
            for bit in Bits(visited) {
                let owners = mem::take(&mut owners_of[bit]);
                // SAFETY: by their masks, these objects have a value here. Every pool of a group
                // loses its grouped owners in the order of `handles`, here or below, so they match
                // again at the end.
                if !unsafe { pools[bit].try_discard_many(handles, Bits(owners)) } {
                    kept |= 1 << bit;
                    unfinished |= owners;
                }
            }
            if visited != 0 {
                // SAFETY: nothing else borrows the masks.
                handles.iter().for_each(|handle| unsafe { *mask(handle) &= kept });
            }
        }
        let mut unfinished = Bits(unfinished);
        // SAFETY: the caller's promise, and the masks list what is left.
        let mut finish = |at: usize| unsafe { self.strip_with_care(handles[at]) };
        to_the_end(|| unfinished.next().map(&mut finish).is_some());
    }
}

/// The loop of [`Store::stage`]. As a function of its own, its references are known not to overlap
/// the values, so what it reads through them stays in registers.
///
/// # Safety
/// As for [`Store::stage`], whose pools these are.
#[inline(never)]
unsafe fn stage<R: Registry, B: Bundle<R>>(
    pools: &mut [Pool],
    handles: &[Handle],
    written: &mut usize,
    make: &mut impl FnMut(Handle) -> Option<B>,
) {
    let pools = pools.as_ptr();
    while *written < handles.len() {
        let Some(bundle) = make(handles[*written]) else { return };
        // SAFETY: the kinds are from the store's table, and each pool has room for every handle.
        unsafe {
            Typed::<R, B>::new(bundle).unload(
                #[inline(always)]
                |kind, _, value| {
                    let pool = &*pools.add(kind.id);
                    let place = pool.value(&kind.format, pool.len() + *written);
                    ptr::copy_nonoverlapping(value, place, kind.format.value.size);
                    false
                },
            );
        }
        *written += 1;
    }
}
