//! The positions of a pool that have a value, whichever kind it is.

use core::iter::FusedIterator;
use core::slice;

use super::Header;
use crate::kernel::bits::{BLOCK, BitSet, Ones, within};

/// Those positions, as a set.
#[derive(Clone, Copy)]
pub(in crate::kernel) struct Occupied<'s> {
    /// A direct pool's words and summary. In a packed pool, all positions before `end` have a value.
    bits: Option<(&'s [u64], &'s [u64])>,
    pub(in crate::kernel) end: usize,
}

impl Header {
    /// # Safety
    /// The pool has at least `end` places, and if it is packed, just so many values.
    #[inline]
    pub(super) unsafe fn occupied(&self, end: usize) -> Occupied<'_> {
        // SAFETY: a direct pool has bits for all its places, which only a change writes.
        let bits = (!self.present.is_null()).then(|| unsafe {
            let present = slice::from_raw_parts(self.present, end.div_ceil(64));
            (present, slice::from_raw_parts(self.summary, end.div_ceil(BLOCK)))
        });
        Occupied { bits, end }
    }
}

impl BitSet for Occupied<'_> {
    #[inline]
    fn summary(&self, block: usize) -> u64 {
        match self.bits {
            Some((_, summary)) => summary.get(block).copied().unwrap_or(0),
            None => within(&(0..self.end.div_ceil(64)), block),
        }
    }

    #[inline]
    fn word(&self, word: usize, among: u64) -> u64 {
        match self.bits {
            Some((words, _)) => among & words.get(word).copied().unwrap_or(0),
            None => among & within(&(0..self.end), word),
        }
    }
}

impl Occupied<'_> {
    /// The last position before `end` that has a value.
    fn last_before(&self, end: usize) -> Option<usize> {
        let last_of = |at: usize, bits: u64| Some(64 * at + bits.checked_ilog2()? as usize);
        let in_word = |word| last_of(word, self.word(word, within(&(0..end), word)));
        let in_block = |block| last_of(block, self.summary(block) & within(&(0..end / 64), block));
        in_word(end / 64).or_else(|| in_word((0..=end / BLOCK).rev().find_map(in_block)?))
    }
}

/// Those positions, in their order. Each comes up once.
#[derive(Clone)]
pub(in crate::kernel) struct Positions<'s> {
    front: Ones<Occupied<'s>>,
    /// Those from here on have been taken from the back.
    back: usize,
    /// It keeps the two ends from passing each other.
    len: usize,
}

impl<'s> Positions<'s> {
    /// `len` is how many the set has.
    #[inline]
    pub(super) fn new(set: Occupied<'s>, len: usize) -> Self {
        Self { front: Ones::new(set, 0..set.end), back: set.end, len }
    }

    /// Those that are left, as a walk from one end.
    #[inline]
    fn rest(mut self) -> Ones<Occupied<'s>> {
        let first = self.next().unwrap_or(self.back);
        Ones::new(self.front.set, first..self.back)
    }

    /// Those that are left, as ranges.
    #[cfg(feature = "serde")]
    pub(in crate::kernel) fn runs(self) -> impl Iterator<Item = core::ops::Range<usize>> {
        let mut rest = self.rest();
        core::iter::from_fn(move || rest.next_run())
    }

    /// Calls `visit` with each position, its place among `values`, and whether the state is known to
    /// be plain, as it is asked before each position of a full word.
    ///
    /// In a full word it moves the pointer on, as only then does the compiler see small structs as one
    /// run of their fields.
    #[inline(always)]
    pub(in crate::kernel) fn fold_values<T, B>(
        self,
        values: *mut T,
        state: B,
        is_plain: impl Fn(&B) -> bool,
        mut visit: impl FnMut(B, usize, *mut T, bool) -> B,
    ) -> B {
        self.rest().fold_words(
            state,
            is_plain,
            |_, first| values.wrapping_add(first),
            #[inline(always)]
            |_, state, position, next| match next {
                Some(next) => {
                    visit(state, position, core::mem::replace(next, next.wrapping_add(1)), true)
                }
                None => visit(state, position, values.wrapping_add(position), false),
            },
        )
    }
}

impl Iterator for Positions<'_> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.len == 0 {
            return None;
        }
        self.len -= 1;
        self.front.next()
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.len, Some(self.len))
    }

    #[inline]
    fn nth(&mut self, skipped: usize) -> Option<usize> {
        if skipped >= self.len {
            self.len = 0;
            return None;
        }
        self.len -= skipped + 1;
        if self.front.set.bits.is_none() {
            self.front = Ones::new(self.front.set, self.back - self.len - 1..self.front.set.end);
            return self.front.next();
        }
        self.front.nth(skipped)
    }

    #[inline]
    fn fold<B, F: FnMut(B, usize) -> B>(self, state: B, f: F) -> B {
        self.rest().fold(state, f)
    }
}

impl DoubleEndedIterator for Positions<'_> {
    fn next_back(&mut self) -> Option<usize> {
        self.len = self.len.checked_sub(1)?;
        self.back = self.front.set.last_before(self.back)?;
        Some(self.back)
    }
}

impl ExactSizeIterator for Positions<'_> {}

impl FusedIterator for Positions<'_> {}
