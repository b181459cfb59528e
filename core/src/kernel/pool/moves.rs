//! How one pool's values move when an object gains or loses a component.
//!
//! A grouped value goes the way that its [`Chain`](super::Chain) then takes its owner. So these
//! methods see the ends of the groups as they were before the change.

use core::mem::MaybeUninit;
use core::ops::Range;
use core::ptr;

use super::{Event, Lengths, Pool};
use crate::kernel::Handle;

impl Pool<'_> {
    /// Gives the staged value to an object, which then has this depth in the type's chain.
    ///
    /// # Safety
    /// A value is staged, there is room, and the object is alive and has none here.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::kernel) unsafe fn push(self, owner: Handle, depth: usize, flags: u8) {
        let Lengths { inside, outside } = self.lengths();
        // SAFETY: the caller's promise.
        unsafe {
            if flags != 0 {
                cold_path();
                self.flags_mut().set(inside + outside, flags);
            }
            self.track(inside + outside, Event::Entered(owner));
            if self.info.format.level < depth {
                self.join(inside + outside, inside, depth);
            } else {
                (*self.own().header_mut()).outside = outside as u32 + 1;
                self.own().place(owner, inside + outside);
            }
        }
    }

    /// Whether values that are staged for objects of this depth are where they will stay, and
    /// nothing needs to be told of each.
    #[cfg(feature = "serde")]
    #[inline(always)]
    pub(in crate::kernel) fn stages_in_place(self, depth: usize) -> bool {
        match self.chain() {
            _ if self.info.is_watched || self.info.is_keyed() => false,
            Some(chain) if self.info.format.level < depth => chain.end(depth - 1) == self.len(),
            _ => true,
        }
    }

    /// [`push`](Self::push) for many, with no flags. A chain's first member takes the chain along.
    ///
    /// # Safety
    /// As for `push`, and every value that these objects get was staged in place.
    #[cfg(feature = "serde")]
    #[inline(always)]
    pub(in crate::kernel) unsafe fn extend(self, owners: &[Handle], depth: usize) {
        let (start, count) = (self.len(), owners.len() as u32);
        // SAFETY: the caller's promise.
        unsafe {
            let set = match self.chain() {
                Some(chain) if self.info.format.level < depth => {
                    if chain.format.first != self.info.id {
                        return;
                    }
                    (&mut (*chain.set().header_mut()).ends)[..depth].fill(start as u32 + count);
                    chain.set()
                }
                _ => {
                    (*self.own().header_mut()).outside += count;
                    self.own()
                }
            };
            for (at, &owner) in owners.iter().enumerate() {
                set.place(owner, start + at);
            }
        }
    }

    /// Moves a value along with an object that gains the groups at these levels.
    ///
    /// # Safety
    /// The object has a value here, and the type is in the last of those groups.
    #[inline]
    pub(in crate::kernel) unsafe fn promote(self, owner: Handle, levels: Range<usize>) {
        // SAFETY: the value is inside just if the type is in a group that the object had.
        unsafe {
            if self.info.format.level < levels.start {
                return self.rise(self.front().position(owner), levels);
            }
            let at = self.own().position(owner);
            self.own().remove(owner);
            self.join(at, self.lengths().inside, levels.end);
            (*self.own().header_mut()).outside -= 1;
        }
    }

    /// Brings a value that has no owner here into the groups up to `depth`.
    ///
    /// # Safety
    /// The value is outside or staged, and the first position outside is `inside`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    unsafe fn join(self, at: usize, inside: usize, depth: usize) {
        // SAFETY: the caller's promise. If they differ, `inside` is before `at`, so it has an owner.
        unsafe {
            if at != inside {
                self.shift::<true>(at, inside);
                self.own().shift(inside, at);
            }
            self.rise(inside, self.info.format.level + 1..depth);
        }
    }

    /// # Safety
    /// The value has got as far as the group before these levels.
    #[inline(always)]
    unsafe fn rise(self, mut at: usize, levels: Range<usize>) {
        let Some(chain) = self.chain() else { return };
        for level in levels {
            let end = chain.end(level);
            if end != at {
                // SAFETY: the end is before the value, so it is in use.
                unsafe { self.shift::<true>(at, end) };
                at = end;
            }
        }
    }

    /// Moves a value along with an object that loses the groups at these levels, and keeps it.
    ///
    /// # Safety
    /// The object is at this position, `levels` ends at its depth, and the type's level is less.
    #[inline]
    pub(in crate::kernel) unsafe fn demote(
        self,
        owner: Handle,
        mut at: usize,
        levels: Range<usize>,
    ) {
        let (Some(chain), level) = (self.chain(), self.info.format.level) else { return };
        // SAFETY: the caller's promise, so none of these groups is empty.
        unsafe {
            for level in (level.max(levels.start)..levels.end).rev() {
                let last = chain.end(level) - 1;
                if last != at {
                    self.shift::<true>(at, last);
                    at = last;
                }
            }
            if level >= levels.start {
                (*self.own().header_mut()).outside += 1;
                self.own().place(owner, at);
            }
        }
    }

    /// Forgets a value that is outside the type's groups, and closes its gap.
    ///
    /// # Safety
    /// The object has such a value here.
    #[inline(always)]
    pub(in crate::kernel) unsafe fn remove_outside(self, owner: Handle) {
        let own = self.own();
        // SAFETY: the caller's promise.
        unsafe {
            let at = own.position(owner);
            own.remove(owner);
            own.end_alignment(at);
            self.close(owner, at, 0);
            (*own.header_mut()).outside -= 1;
        }
    }

    /// Forgets the value at a position, whose object has this depth, and closes its gap. The last
    /// value of each group fills the gap before it, and the pool's last fills the final one.
    ///
    /// # Safety
    /// The position is in use. The depth is 0 if it is outside the type's groups.
    #[inline(always)]
    pub(in crate::kernel) unsafe fn close(self, owner: Handle, mut gap: usize, mut depth: usize) {
        let len = self.len();
        // SAFETY: the caller's promise. The gap is empty, and is filled from positions in use.
        unsafe {
            // A pool is never longer than just before a value leaves, or than it is now.
            if cfg!(feature = "inspector") && len > self.own().header().peak as usize {
                (*self.own().header_mut()).peak = len as u32;
            }
            if self.any_flags() {
                cold_path();
                self.flags_mut().set(gap, 0);
            }
            self.track(gap, Event::Left(owner));
            if let Some(chain) = self.chain() {
                while depth > self.info.format.level {
                    depth -= 1;
                    let last = chain.end(depth) - 1;
                    if last != gap {
                        self.shift::<false>(last, gap);
                        gap = last;
                    }
                }
            }
            if gap != len - 1 {
                self.shift::<false>(len - 1, gap);
                self.own().shift(len - 1, gap);
            }
        }
    }

    /// Moves a value with its flags and marks to another position, but not its owner. With `SWAP`, the value
    /// that was there comes back; without, it is overwritten.
    ///
    /// # Safety
    /// The positions differ, and are below the capacity.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) unsafe fn shift<const SWAP: bool>(self, from: usize, to: usize) {
        // SAFETY: the caller's promise.
        unsafe {
            move_value::<SWAP>(self.value(from), self.value(to), self.info.value.size);
            if self.any_flags() {
                cold_path();
                self.flags_mut().swap(from, to);
            }
            self.track(from, Event::Moved(to));
        }
    }

    /// Takes on the owners outside the groups, and the flags, of another store's pool.
    ///
    /// # Safety
    /// The pools are of one type, no object has a slot from `slots` on, and the chain is copied next.
    pub(in crate::kernel) unsafe fn copy_owners(self, source: Self, slots: usize) {
        let outside = |pool: Self| pool.lengths().inside..pool.len();
        // SAFETY: the caller's promise.
        unsafe {
            let len = self.len().max(source.len());
            self.flags_mut().copy(source, len);
            self.own().copy(outside(self), source.own(), outside(source), slots);
            let peak = self.own().header().peak.max(self.len() as u32);
            let header = &mut *self.own().header_mut();
            (header.peak, header.outside) = (peak, source.own().header().outside);
        }
    }
}

/// Copies a value, or with `SWAP` exchanges two. For the usual sizes, two overlapping pieces beat
/// a call.
///
/// # Safety
/// As for [`ptr::swap_nonoverlapping`].
#[inline(always)]
pub(in crate::kernel) unsafe fn move_value<const SWAP: bool>(
    from: *mut u8,
    to: *mut u8,
    size: usize,
) {
    /// `MaybeUninit` carries padding and pointers across.
    type Bytes<const N: usize> = MaybeUninit<[u8; N]>;

    macro_rules! both_ends {
        ($n:literal) => {{
            let (from_end, to_end) =
                (from.add(size - $n) as *mut Bytes<$n>, to.add(size - $n) as *mut Bytes<$n>);
            let (from, to) = (from as *mut Bytes<$n>, to as *mut Bytes<$n>);
            let moved = (*from, *from_end);
            if SWAP {
                (*from, *from_end) = (*to, *to_end);
            }
            (*to, *to_end) = moved;
        }};
    }

    // SAFETY: each piece is at least half the value and at most all of it.
    unsafe {
        match size {
            0 => {}
            4..8 => both_ends!(4),
            8..=16 => both_ends!(8),
            17..=32 => both_ends!(16),
            33..=64 => both_ends!(32),
            _ if SWAP => ptr::swap_nonoverlapping(from as *mut Bytes<1>, to.cast(), size),
            _ => ptr::copy_nonoverlapping(from, to, size),
        }
    }
}

/// Keeps the registers of the path that doesn't call this from being spilled.
#[cold]
#[inline(always)]
fn cold_path() {}
