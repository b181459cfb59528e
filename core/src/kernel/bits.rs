//! Walking a set of numbers that is stored as bits.
//!
//! A *word* is 64 numbers, and a *block* is 64 words. A block's *summary* has a bit for each of its
//! words that isn't empty, so a walk passes over 4,096 absent numbers in one step.

use core::iter::successors;
use core::ops::Range;

/// How many numbers a block has.
pub(super) const BLOCK: usize = 64 * 64;

/// The numbers of the bits that are set, plus 64 times `word`.
#[inline]
pub(crate) fn ones(word: usize, bits: u64) -> impl Iterator<Item = usize> {
    let nonzero = |bits: u64| (bits != 0).then_some(bits);
    successors(nonzero(bits), move |bits| nonzero(bits & (bits - 1)))
        .map(move |bits| 64 * word + bits.trailing_zeros() as usize)
}

/// The bits of one word for the numbers that are in a range.
#[inline(always)]
pub(super) fn within(range: &Range<usize>, word: usize) -> u64 {
    let below = |end: usize| match end.saturating_sub(64 * word) {
        64.. => u64::MAX,
        count => (1 << count) - 1,
    };
    below(range.end) & !below(range.start)
}

/// [`within`] for `first..=last`, in fewer steps. The word must not be wholly before or after those.
#[inline(always)]
fn between(first: usize, last: usize, word: usize) -> u64 {
    let from_first = if word == first / 64 { u64::MAX << (first % 64) } else { u64::MAX };
    if word == last / 64 { from_first & u64::MAX >> (63 - last % 64) } else { from_first }
}

/// A set that [`Ones`] can walk. It is asked only about words and blocks that meet the walk's range.
pub(super) trait BitSet {
    /// The words of a block that may have members.
    fn summary(&self, block: usize) -> u64;

    /// Those of the bits `among` that are members.
    fn word(&self, word: usize, among: u64) -> u64;
}

/// The members of a set that are in a range, from the lowest.
#[derive(Clone)]
pub(super) struct Ones<S> {
    pub(super) set: S,
    range: Range<usize>,
    next_block: usize,
    /// The words of the present block that are still to come.
    words: u64,
    /// The first number of the present word.
    first: usize,
    /// What is left of that word is in `run` if its members start it and have no gap, and else in
    /// `bits`. Counting through them is faster than finding each bit.
    run: Range<usize>,
    bits: u64,
}

impl<S: BitSet> Ones<S> {
    #[inline(always)]
    pub(super) fn new(set: S, range: Range<usize>) -> Self {
        let range = if range.start < range.end { range } else { 0..0 };
        let next_block = range.start / BLOCK;
        Self { set, range, next_block, words: 0, first: 0, run: 0..0, bits: 0 }
    }

    /// No member is outside this range.
    pub(super) fn range(&self) -> Range<usize> {
        self.range.clone()
    }

    /// Takes all the members that are left in the next word that has any, as bits from `first`.
    #[inline(always)]
    fn take_word(&mut self) -> u64 {
        if self.run.start < self.run.end {
            self.bits = within(&self.run, self.first / 64);
            self.run.start = self.run.end;
        }
        match self.bits {
            0 => self.fetch_word(),
            _ => core::mem::take(&mut self.bits),
        }
    }

    /// Moves on to the next word that has members, and gives its bits. Zero is the end.
    #[inline(always)]
    fn fetch_word(&mut self) -> u64 {
        let (start, last) = (self.range.start, self.range.end.wrapping_sub(1));
        let blocks = self.range.end.div_ceil(BLOCK);
        loop {
            if self.words == 0 {
                // A loop of its own, as most blocks of a rare type are empty.
                while self.words == 0 {
                    if self.next_block >= blocks {
                        return 0;
                    }
                    self.words = self.set.summary(self.next_block);
                    self.next_block += 1;
                }
                self.words &= between(start / 64, last / 64, self.next_block - 1);
                continue;
            }
            let word = 64 * (self.next_block - 1) + self.words.trailing_zeros() as usize;
            self.words &= self.words - 1;
            self.first = 64 * word;
            let bits = self.set.word(word, between(start, last, word));
            if bits != 0 {
                return bits;
            }
        }
    }

    /// The next member, which stays.
    #[inline]
    pub(super) fn peek(&mut self) -> Option<usize> {
        self.bits = self.take_word();
        (self.bits != 0).then(|| self.first + self.bits.trailing_zeros() as usize)
    }

    /// Takes the next members for as long as each is one more than the last.
    #[inline]
    pub(super) fn next_run(&mut self) -> Option<Range<usize>> {
        let mut run: Option<Range<usize>> = None;
        loop {
            self.bits = self.take_word();
            let skipped = self.bits.trailing_zeros();
            let start = self.first + skipped as usize;
            if self.bits == 0 || run.as_ref().is_some_and(|run| run.end != start) {
                return run;
            }
            run.get_or_insert(start..start).end += (self.bits >> skipped).trailing_ones() as usize;
            self.bits &= self.bits.wrapping_add(1 << skipped);
        }
    }

    /// Calls `visit` with each member. A full word is a counted loop, which the compiler can vectorize.
    /// For such a word, `begin` gets the first member, and `visit` gets what that returned, for as long
    /// as the state `is_plain`.
    #[inline(always)]
    pub(super) fn fold_words<B, Full>(
        mut self,
        mut state: B,
        is_plain: impl Fn(&B) -> bool,
        mut begin: impl FnMut(&S, usize) -> Full,
        mut visit: impl FnMut(&S, B, usize, Option<&mut Full>) -> B,
    ) -> B {
        let mut bits = self.take_word();
        while bits != 0 {
            let first = self.first;
            if bits == u64::MAX {
                let (mut full, mut offset) = (begin(&self.set, first), 0);
                while offset < 64 && is_plain(&state) {
                    state = visit(&self.set, state, first + offset, Some(&mut full));
                    offset += 1;
                }
                bits = if offset == 64 { 0 } else { u64::MAX << offset };
            }
            while bits != 0 {
                state = visit(&self.set, state, first + bits.trailing_zeros() as usize, None);
                bits &= bits - 1;
            }
            bits = self.fetch_word();
        }
        state
    }
}

impl<S: BitSet> Iterator for Ones<S> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.run.start < self.run.end {
            self.run.start += 1;
            return Some(self.run.start - 1);
        }
        if self.bits == 0 {
            match self.fetch_word() {
                0 => return None,
                bits if bits & bits.wrapping_add(1) == 0 => {
                    self.run = self.first + 1..self.first + bits.trailing_ones() as usize;
                    return Some(self.first);
                }
                bits => self.bits = bits,
            }
        }
        let member = self.first + self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        Some(member)
    }

    /// It counts a word at a time.
    fn nth(&mut self, mut skipped: usize) -> Option<usize> {
        loop {
            let bits = self.take_word();
            match skipped.checked_sub(bits.count_ones() as usize) {
                _ if bits == 0 => return None,
                Some(left) => skipped = left,
                None => {
                    self.bits = (0..skipped).fold(bits, |bits, _| bits & (bits - 1));
                    return self.next();
                }
            }
        }
    }

    fn count(mut self) -> usize {
        let counts = core::iter::repeat_with(|| self.take_word().count_ones() as usize);
        counts.take_while(|&count| count != 0).sum()
    }

    #[inline(always)]
    fn fold<B, F: FnMut(B, usize) -> B>(self, state: B, mut f: F) -> B {
        self.fold_words(
            state,
            |_| true,
            |_, _| {},
            #[inline(always)]
            |_, state, member, _| f(state, member),
        )
    }
}
