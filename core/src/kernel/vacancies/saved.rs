//! The regions, into a save and out of it.

use alloc::vec::Vec;
use core::iter::successors;

use super::{COMMON, HOLDERS, NOBODY, NUMEROUS, Vacancies};
use crate::kernel::Slots;
use crate::kernel::bits::{ones, within};

/// What decides the slots of later objects, as three lists of numbers.
pub(crate) struct Placement<L> {
    /// How many words each region has, from the first.
    pub(crate) sizes: L,
    /// The holder of each.
    pub(crate) holders: L,
    /// The state of each set, by its number. Those past the end are zero.
    pub(crate) sets: L,
}

impl Vacancies {
    pub(crate) fn placement(&self) -> Placement<Vec<usize>> {
        let end = (0..64 * self.blocks.len()).rfind(|&word| self.holder(word) != NOBODY);
        let region = |word| (Some(word) <= end).then(|| self.region(word));
        let regions = successors(region(0), |before| region(before.end));
        let (sizes, holders) = regions.map(|words| (words.len(), self.holder(words.start))).unzip();
        let sets = self.sets.iter().rposition(|&state| state != 0).map_or(0, |last| last + 1);
        Placement { sizes, holders, sets: self.sets[..sets].iter().map(|&it| it.into()).collect() }
    }

    /// Takes the slots of a save, before any other. Any numbers will do: it drops what doesn't fit, and
    /// objects that are in no region get common ones.
    pub(in crate::kernel) fn restore(
        &mut self,
        slots: &Slots,
        Placement { sizes, holders, sets }: Placement<impl Iterator<Item = usize>>,
    ) {
        let mut set_of = [None; HOLDERS];
        for (set, state) in sets.take(self.sets.len()).enumerate() {
            match state.checked_sub(NUMEROUS.into()) {
                None => self.sets[set] = state as u8,
                Some(holder) if holder < HOLDERS => set_of[holder] = Some(set),
                Some(_) => {}
            }
        }
        let (words, mut first) = (slots.used().div_ceil(64), 0);
        while 64 * self.blocks.len() < words {
            self.add_block();
        }
        for (size, mut holder) in sizes.zip(holders).take_while(|&(size, _)| size != 0) {
            if first >= words {
                break;
            }
            let end = ((first | 63) + 1).min(self.capacity.div_ceil(64));
            let region = first..first + size.min(end - first);
            first = region.end;
            match set_of.get(holder) {
                _ if holder == NOBODY => continue,
                Some(&Some(set)) if holder != COMMON => {
                    (self.sets[set], self.holders[holder].set) = (NUMEROUS + holder as u8, set);
                }
                _ => holder = COMMON,
            }
            self.hand_over(region, holder);
        }
        (0..words).for_each(|word| self.take_word(slots, word));
        for word in 0..words {
            if self.holder(word) != NOBODY && self.region(word).start == word {
                self.release_if_empty(word);
            }
        }
    }

    /// Takes the slots of one word that have an object or are spent.
    fn take_word(&mut self, slots: &Slots, word: usize) {
        let used = within(&(0..slots.used()), word);
        let living = slots.living_among(word, used, 0);
        let spent = ones(word, used & !living).filter(|&slot| slots.is_spent(slot));
        let bits = spent.fold(living, |bits, slot| bits | 1 << (slot % 64));
        if bits != 0 && self.holder(word) == NOBODY {
            self.hand_over(word..word + 1, COMMON);
        }
        self.room -= bits.count_ones() as usize;
        let taken = &mut self.blocks[word / 64].taken[word % 64];
        *taken |= bits;
        if *taken == u64::MAX {
            self.close(word, 1 << (word % 64));
        }
    }
}
