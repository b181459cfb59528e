//! Which slot the next object gets.
//!
//! Objects that are created with one [`TypeSet`] share *regions*, so that the words of their pools
//! fill up. A region is 1 to 64 words of slots within one block, and has one *holder*:
//!
//! ```text
//! word      0 1 2 3 | 4     | 5       | 6 7   | 8 9     | 10 ..
//! holder    common  | props | bullets | props | bullets | nobody
//! ```
//!
//! A set starts out in the common regions, and becomes a holder once it has proved numerous. It takes
//! its lowest vacant slot. A region that empties goes back to nobody, and a set that loses its last
//! region has to prove itself again. No pool relies on any of this.

#[cfg(feature = "serde")]
mod saved;

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::Range;

#[cfg(feature = "serde")]
pub(crate) use self::saved::Placement;
use super::bits::{BLOCK, within};
use super::memory::prefault;
use super::table::TypeSet;
use super::{Handle, Slots};
use crate::kernel::{OutOfMemory, reserved};

/// A holder is a number below this. All but the first two are sets.
const HOLDERS: usize = 64;
const NOBODY: usize = 0;
const COMMON: usize = 1;

/// A set is numerous once it has put so many objects in the common regions.
const NUMEROUS: u8 = 32;
/// Objects count toward that once a manager has so many. With one set, it gets its first region just as
/// the fifth word is full, and so leaves no gap.
const COUNTED_FROM: usize = 5 * 64 + 1 - NUMEROUS as usize;
/// Each holder has a word that is partly vacant. Allowing one for so many objects keeps the highest
/// slot in use near their number.
const OBJECTS_PER_HOLDER: usize = 128;
/// For the same reason, a new region is at most this share of the words that are held, and of those
/// that aren't.
const LARGEST_SHARE: usize = 32;

const NO_WORD: usize = usize::MAX;

/// The state of 64 words of slots.
#[derive(Clone, Copy)]
struct Block {
    /// A bit for each slot that has an object, is promised to one, is spent, or is past the capacity.
    taken: [u64; 64],
    /// For each holder, its words that have a vacant slot.
    open: [u64; HOLDERS],
    holders: [u8; 64],
    /// The words that are in the same region as the word before.
    continued: u64,
}

#[derive(Clone, Copy)]
struct Holder {
    /// Its first word that has a vacant slot, or `NO_WORD`.
    lowest: usize,
    words: usize,
    /// The number of its [`TypeSet`].
    set: usize,
}

/// The vacant slots. They are kept apart from [`Slots`], so that a command can take a handle while
/// queries read the slots on other threads.
pub(crate) struct Vacancies {
    /// It has room for all of them, and is lengthened as they come into use.
    blocks: Vec<Block>,
    /// For each 64 blocks and each holder, the blocks in which it has a vacant slot.
    open_blocks: Vec<[u64; HOLDERS]>,
    holders: [Holder; HOLDERS],
    /// The holders that have a vacant slot.
    open_holders: u64,
    /// For each set, [`NUMEROUS`] plus its holder, or else how far it has got to being numerous.
    sets: Box<[u8; TypeSet::COUNT]>,
    room: usize,
    capacity: usize,
    least_room: usize,
}

impl Vacancies {
    pub(super) const fn memory(objects: usize) -> usize {
        let blocks = objects.div_ceil(BLOCK);
        blocks * size_of::<Block>() + blocks.div_ceil(64) * 8 * HOLDERS + TypeSet::COUNT
    }

    pub(super) fn new(objects: usize) -> Result<Self, OutOfMemory> {
        let mut holders = [Holder { lowest: NO_WORD, words: 0, set: 0 }; HOLDERS];
        holders[NOBODY].words = objects.div_ceil(64);
        Ok(Self {
            blocks: reserved(objects.div_ceil(BLOCK))?,
            open_blocks: alloc::vec![[0; HOLDERS]; objects.div_ceil(64 * BLOCK)],
            holders,
            open_holders: 0,
            sets: Box::new([0; TypeSet::COUNT]),
            room: objects,
            capacity: objects,
            least_room: objects,
        })
    }

    pub(super) fn prefault(&mut self) {
        prefault(self.blocks.spare_capacity_mut());
    }

    /// How many more objects fit.
    #[inline(always)]
    pub(crate) fn room(&self) -> usize {
        self.room
    }

    /// The most slots that were taken at once.
    pub(crate) fn peak(&self) -> usize {
        self.capacity - self.least_room.min(self.room)
    }

    /// The handle for the next object of a set. The caller has seen that there is room.
    #[inline(always)]
    pub(crate) fn take(&mut self, slots: &Slots, set: TypeSet) -> Handle {
        let holder = match self.sets[set.number()] {
            state @ NUMEROUS.. => (state - NUMEROUS) as usize % HOLDERS,
            _ => self.count(set.number()),
        };
        let word = match self.holders[holder].lowest {
            NO_WORD => self.find_room(holder),
            word => word,
        };
        let taken = &mut self.blocks[word / 64].taken[word % 64];
        let slot = 64 * word + (!*taken).trailing_zeros() as usize;
        *taken |= *taken + 1;
        if *taken == u64::MAX {
            self.close(word, 1 << (word % 64));
        }
        self.room -= 1;
        slots.handle(slot)
    }

    #[inline(always)]
    pub(super) fn free(&mut self, slot: usize) {
        if self.room < self.least_room {
            self.least_room = self.room;
        }
        self.room += 1;
        let word = slot / 64;
        let taken = &mut self.blocks[word / 64].taken[word % 64];
        let (before, after) = (*taken, *taken & !(1 << (slot % 64)));
        *taken = after;
        if before == u64::MAX {
            self.open(word, 1 << (word % 64));
        }
        if after == 0 || word == self.capacity / 64 {
            self.release_if_empty(word);
        }
    }

    /// Counts an object of a set that holds no region, and gives the holder to place it with.
    #[inline]
    fn count(&mut self, set: usize) -> usize {
        if self.capacity - self.room < COUNTED_FROM {
            return COMMON;
        }
        self.sets[set] += 1;
        if self.sets[set] < NUMEROUS { COMMON } else { self.promote(set) }
    }

    /// Makes a set a holder, if there may be another. If not, its count starts again.
    #[cold]
    fn promote(&mut self, set: usize) -> usize {
        let mut unused = (COMMON + 1..HOLDERS).filter(|&holder| self.holders[holder].words == 0);
        let in_use = HOLDERS - (COMMON + 1) - unused.clone().count();
        let is_allowed = in_use < (self.capacity - self.room) / OBJECTS_PER_HOLDER
            && self.holders[NOBODY].words != 0;
        let Some(holder) = unused.next().filter(|_| is_allowed) else {
            self.sets[set] = 0;
            return COMMON;
        };
        (self.sets[set], self.holders[holder].set) = (NUMEROUS + holder as u8, set);
        holder
    }

    /// A word with a vacant slot, for a holder that has none: in a new region, or else anyone's.
    #[inline(never)]
    fn find_room(&mut self, holder: usize) -> usize {
        let free = self.holders[NOBODY].words;
        if free == 0 {
            return self.holders[self.open_holders.trailing_zeros() as usize].lowest;
        } else if self.holders[NOBODY].lowest == NO_WORD {
            self.add_block();
        }
        let (first, held) = (self.holders[NOBODY].lowest, self.capacity.div_ceil(64) - free);
        let wanted = self.holders[holder].words.min(held.min(free) / LARGEST_SHARE).max(1);
        let in_a_row = (self.blocks[first / 64].open[NOBODY] >> (first % 64)).trailing_ones();
        self.hand_over(first..first + wanted.min(in_a_row as usize), holder);
        first
    }

    fn add_block(&mut self) {
        let first = 64 * self.blocks.len();
        let taken = core::array::from_fn(|at| self.past_capacity(first + at));
        let holders = [NOBODY as u8; 64];
        self.blocks.push(Block { taken, open: [0; HOLDERS], holders, continued: 0 });
        self.open(first, within(&(0..self.capacity.div_ceil(64)), first / 64));
    }

    /// The bits of a word that stand for no slot.
    fn past_capacity(&self, word: usize) -> u64 {
        !within(&(0..self.capacity), word)
    }

    /// Gives a word's region back to nobody, if none of its slots is taken.
    #[inline(never)]
    fn release_if_empty(&mut self, word: usize) {
        let (block, holder, region) =
            (&self.blocks[word / 64], self.holder(word), self.region(word));
        if region.clone().all(|word| block.taken[word % 64] == self.past_capacity(word)) {
            self.hand_over(region, NOBODY);
            if holder > COMMON && self.holders[holder].words == 0 {
                self.sets[self.holders[holder].set] = 0;
            }
        }
    }

    #[inline]
    fn holder(&self, word: usize) -> usize {
        usize::from(self.blocks[word / 64].holders[word % 64]) % HOLDERS
    }

    /// The words of the region that has this one. Nobody's words stand alone.
    fn region(&self, word: usize) -> Range<usize> {
        let (continued, at) = (self.blocks[word / 64].continued, word % 64);
        let before = (continued << (63 - at)).leading_ones() as usize;
        word - before..word + 1 + (continued >> at >> 1).trailing_ones() as usize
    }

    /// Passes empty words of one block and one holder to another.
    fn hand_over(&mut self, words: Range<usize>, holder: usize) {
        let all = within(&words, words.start / 64);
        self.close(words.start, all);
        self.holders[self.holder(words.start)].words -= words.len();
        self.holders[holder].words += words.len();
        let block = &mut self.blocks[words.start / 64];
        block.holders[words.start % 64..][..words.len()].fill(holder as u8);
        let later = all & (all - 1);
        block.continued =
            if holder == NOBODY { block.continued & !later } else { block.continued | later };
        self.open(words.start, all);
    }

    /// Notes that some words of one holder have vacant slots. They are given by the first, and as bits
    /// of its block.
    #[inline]
    fn open(&mut self, first: usize, words: u64) {
        let (block, holder) = (first / 64, self.holder(first));
        self.blocks[block].open[holder] |= words;
        self.open_blocks[block / 64][holder] |= 1 << (block % 64);
        self.open_holders |= 1 << holder;
        self.holders[holder].lowest = self.holders[holder].lowest.min(first);
    }

    /// The reverse. Finding the holder's next word takes a step for each 262,144 slots at most.
    #[inline(never)]
    fn close(&mut self, first: usize, words: u64) {
        let (block, holder) = (first / 64, self.holder(first));
        let open = &mut self.blocks[block].open[holder];
        let lowest_of = |at: usize, bits: u64| 64 * at + bits.trailing_zeros() as usize;
        *open &= !words;
        if *open == 0 {
            self.open_blocks[block / 64][holder] &= !(1 << (block % 64));
        } else if self.holders[holder].lowest == first {
            return self.holders[holder].lowest = lowest_of(block, *open);
        }
        self.holders[holder].lowest = match self.open_blocks.iter().position(|it| it[holder] != 0) {
            Some(at) => {
                let block = lowest_of(at, self.open_blocks[at][holder]);
                lowest_of(block, self.blocks[block].open[holder])
            }
            None => {
                self.open_holders &= !(1 << holder);
                NO_WORD
            }
        };
    }

    pub(super) fn copy(&mut self, source: &Self) {
        self.least_room = self.least_room.min(self.room);
        self.blocks.clone_from(&source.blocks);
        self.open_blocks.clone_from(&source.open_blocks);
        self.sets.clone_from(&source.sets);
        (self.holders, self.open_holders) = (source.holders, source.open_holders);
        self.room = source.room;
    }
}
