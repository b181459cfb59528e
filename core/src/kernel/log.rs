//! What one watcher has yet to see of one type.

use alloc::collections::VecDeque;

use super::bits::ones;
use super::table::Pair;
use super::{Handle, Zeroed};
use crate::kernel::{OutOfMemory, reserved};

/// What a watcher knows of a value that exists.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Seen {
    All,
    Outdated,
    Nothing,
}

/// The state of each value, by its position, and the values that are gone.
///
/// It can't overflow. A removal is kept only if the watcher knew of the value, and the watcher is
/// told of all removals before any addition. So it never knows of more values than the pool holds.
pub(crate) struct Log {
    pub(crate) pair: Pair,
    /// A bit for each value that is outdated or new.
    unseen: Zeroed<u64>,
    /// A bit for each word of `unseen` that isn't zero.
    blocks: Zeroed<u64>,
    /// All blocks before this one are zero.
    first_block: usize,
    /// A bit for each value that is new.
    added: Zeroed<u64>,
    /// The oldest first.
    pub(crate) removed: VecDeque<Handle>,
    /// How often it has been lent to a reader or cleared, so that one reader can notice another.
    pub(crate) readings: u64,
}

impl Log {
    /// The subject has so many positions, of which `capacity` can be in use at once.
    pub(super) const fn memory((places, capacity): (usize, usize)) -> usize {
        size_of::<Self>() + 8 * (capacity + 2 * places.div_ceil(64) + places.div_ceil(64 * 64))
    }

    pub(super) fn new(pair: Pair, (places, capacity): (usize, usize)) -> Result<Self, OutOfMemory> {
        Ok(Self {
            pair,
            unseen: Zeroed::new(places.div_ceil(64))?,
            blocks: Zeroed::new(places.div_ceil(64 * 64))?,
            first_block: usize::MAX,
            added: Zeroed::new(places.div_ceil(64))?,
            removed: reserved(capacity)?.into(),
            readings: 0,
        })
    }

    pub(super) fn prefault(&mut self) {
        [&mut self.unseen, &mut self.blocks, &mut self.added]
            .into_iter()
            .for_each(Zeroed::prefault);
        let len = self.removed.len();
        self.removed.resize(self.removed.capacity(), Handle::DANGLING);
        self.removed.truncate(len);
    }

    #[inline]
    pub(crate) fn get(&self, position: usize) -> Seen {
        let bit = |words: &[u64]| words[position / 64] >> (position % 64) & 1 != 0;
        match (bit(&self.unseen), bit(&self.added)) {
            (false, _) => Seen::All,
            (true, false) => Seen::Outdated,
            (true, true) => Seen::Nothing,
        }
    }

    #[inline]
    pub(crate) fn set(&mut self, position: usize, known: Seen) {
        let (word, bit) = (position / 64, 1 << (position % 64));
        self.added[word] &= !bit;
        if known != Seen::All {
            return self.raise(word, bit, if known == Seen::Nothing { bit } else { 0 });
        }
        self.unseen[word] &= !bit;
        self.blocks[word / 64] &= !(u64::from(self.unseen[word] == 0) << (word % 64));
    }

    /// Notes that some values of one word are unseen, and some of those new.
    #[inline]
    pub(super) fn raise(&mut self, word: usize, unseen: u64, added: u64) {
        self.unseen[word] |= unseen;
        self.added[word] |= added;
        self.blocks[word / 64] |= u64::from(unseen != 0) << (word % 64);
        self.first_block = self.first_block.min(word / 64);
    }

    #[inline]
    pub(super) fn note_write(&mut self, position: usize) {
        self.raise(position / 64, 1 << (position % 64), 0);
    }

    #[inline]
    pub(super) fn note_exit(&mut self, owner: Handle, position: usize) {
        if self.get(position) != Seen::Nothing {
            self.removed.push_back(owner);
        }
        self.set(position, Seen::All);
    }

    #[inline]
    pub(super) fn swap(&mut self, a: usize, b: usize) {
        let (first, second) = (self.get(a), self.get(b));
        if first != second {
            self.set(a, second);
            self.set(b, first);
        }
    }

    /// The words of one block that have an unseen value.
    pub(super) fn block(&self, block: usize) -> u64 {
        self.blocks[block]
    }

    /// The values of one word that are unseen, and those that are new.
    pub(super) fn word(&self, word: usize) -> (u64, u64) {
        (self.unseen[word], self.added[word])
    }

    /// Takes the first position that is unseen, and says whether its value is new.
    #[inline]
    pub(super) fn take(&mut self) -> Option<(usize, bool)> {
        while *self.blocks.get(self.first_block)? == 0 {
            self.first_block += 1;
        }
        let block = &mut self.blocks[self.first_block];
        let word = 64 * self.first_block + block.trailing_zeros() as usize;
        let (unseen, added) = (&mut self.unseen[word], &mut self.added[word]);
        let (position, bit) =
            (64 * word + unseen.trailing_zeros() as usize, *unseen & unseen.wrapping_neg());
        let is_new = *added & bit != 0;
        *unseen ^= bit;
        *added &= !bit;
        *block ^= u64::from(*unseen == 0) << (word % 64);
        Some((position, is_new))
    }

    /// Takes everything.
    pub(crate) fn clear(&mut self) {
        self.readings += 1;
        self.removed.clear();
        for block in core::mem::replace(&mut self.first_block, usize::MAX)..self.blocks.len() {
            for word in ones(block, core::mem::take(&mut self.blocks[block])) {
                (self.unseen[word], self.added[word]) = (0, 0);
            }
        }
    }
}
