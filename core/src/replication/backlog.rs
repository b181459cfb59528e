//! The changes that a client has yet to acknowledge.

use alloc::vec::Vec;
use core::cmp::Reverse;

use super::news::Word;
use super::sight::SlotSet;

/// Words of changes, each with its tick.
///
/// Once it is [settled](Self::settle) they are sorted by subject and place, and each bit is only in
/// the word of its latest change. So it has at most an entry for each subject of each object in sight.
#[derive(Default)]
pub(super) struct Backlog(Vec<(Word, u64)>);

fn key(word: &Word) -> (usize, usize) {
    (word.subject, word.at)
}

impl Backlog {
    #[inline]
    pub(super) fn push(&mut self, word: Word, tick: u64) {
        match self.0.last_mut() {
            Some((last, then)) if (key(last), *then) == (key(&word), tick) => {
                last.bits |= word.bits
            }
            _ => self.0.push((word, tick)),
        }
    }

    /// Drops the changes that later ones cover, and those of slots that are out of sight.
    pub(super) fn settle(&mut self, in_sight: &SlotSet) {
        // It is a few sorted runs, which this sort merges.
        self.0.sort_by_key(|(word, tick)| (key(word), Reverse(*tick)));
        let (mut current, mut open) = (None, 0);
        self.0.retain_mut(|(word, _)| {
            if current.replace(key(word)) != Some(key(word)) {
                open = in_sight.word(word.at);
            }
            word.bits &= open;
            open &= !word.bits;
            word.bits != 0
        });
    }

    /// Drops the changes up to a tick.
    pub(super) fn acknowledge(&mut self, tick: u64) {
        self.0.retain(|&(_, then)| then > tick);
    }

    /// Each subject that changed, with its slots in order.
    pub(super) fn subjects(&self) -> impl Iterator<Item = (usize, impl Iterator<Item = usize>)> {
        self.0.chunk_by(|a, b| a.0.subject == b.0.subject).map(|words| {
            let united = words.chunk_by(|a, b| a.0.at == b.0.at).map(|alike| Word {
                bits: alike.iter().fold(0, |bits, (word, _)| bits | word.bits),
                ..alike[0].0
            });
            (words[0].0.subject, united.flat_map(Word::slots))
        })
    }
}
