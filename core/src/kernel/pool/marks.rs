//! The marks that writes leave on a watched pool, until they are *collected* into its logs.
//!
//! A mark is a byte, so that threads can set theirs side by side and a loop can set many at once.
//! Each *word* of 64 values has a byte too, which says that it may hold a mark. Threads share those,
//! so they are set atomically. 64 words are a *block*.

use core::sync::atomic::AtomicU8;
use core::sync::atomic::Ordering::Relaxed;

use super::Pool;
use crate::kernel::bits::ones;

/// The byte of one value, and that of its word.
#[derive(Clone, Copy)]
pub struct Mark<'w>(&'w AtomicU8, &'w AtomicU8);

impl Mark<'_> {
    #[inline(always)]
    pub(in crate::kernel) fn set(self) {
        self.0.store(1, Relaxed);
        self.1.store(1, Relaxed);
    }
}

/// The bytes of the values, and those of the words.
#[derive(Clone, Copy)]
pub(in crate::kernel) struct Marks<B>(pub(super) [B; 2]);

/// A bit for each of the 64 bytes from `64 * at`, which are 0 or 1.
#[inline(always)]
fn gather(bytes: &[u8], at: usize) -> u64 {
    let eights = bytes[64 * at..][..64].as_chunks().0.iter().map(|&it| u64::from_le_bytes(it));
    // Each byte then has a bit of every eight, and the transposition puts them in order.
    let bits = eights.zip(0..).fold(0, |bits, (eight, shift)| bits | eight << shift);
    let swaps = [(7, 0x00aa_00aa_00aa_00aa), (14, 0x0000_cccc_0000_cccc), (28, 0xf0f0_f0f0)];
    swaps.into_iter().fold(bits, |bits, (distance, mask): (u32, u64)| {
        let differing = (bits ^ bits >> distance) & mask;
        bits ^ differing ^ differing << distance
    })
}

impl Marks<&[u8]> {
    pub(in crate::kernel) const NOTHING: Self = Self([&[]; 2]);

    /// The words of a block that may have a mark.
    pub(in crate::kernel) fn block(&self, block: usize) -> u64 {
        if self.0[1].is_empty() { 0 } else { gather(self.0[1], block) }
    }

    /// The values of such a word that have one.
    pub(in crate::kernel) fn word(&self, word: usize) -> u64 {
        gather(self.0[0], word)
    }
}

impl Marks<&mut [u8]> {
    /// Clears the marks before the position `len`, and gives them to `take` a word at a time.
    #[inline(always)]
    pub(super) fn drain(self, len: usize, mut take: impl FnMut(usize, u64)) {
        let Self([values, words]) = self;
        for block in 0..len.div_ceil(64 * 64).min(words.len() / 64) {
            let marked = gather(words, block);
            if marked != 0 {
                words[64 * block..][..64].fill(0);
            }
            for word in ones(block, marked) {
                take(word, gather(values, word));
                values[64 * word..][..64].fill(0);
            }
        }
    }

    /// Gives a value a mark or takes it away, and says whether it had one.
    #[inline]
    pub(super) fn replace(&mut self, position: usize, is_marked: bool) -> bool {
        let Self([values, words]) = self;
        words[position / 64] |= u8::from(is_marked);
        core::mem::replace(&mut values[position], is_marked.into()) != 0
    }
}

impl Pool<'_> {
    /// They are empty unless the type is watched.
    #[inline(always)]
    pub(super) fn mark_arrays(self) -> [*mut [u8]; 2] {
        [self.array(&self.info.layout.marks), self.array(&self.info.layout.marked_words)]
    }

    /// The mark of a value, if the type is watched.
    ///
    /// # Safety
    /// The position is in use, and the mark is set only while that value is borrowed mutably.
    #[inline(always)]
    pub(in crate::kernel) unsafe fn mark_of<'m>(self, position: usize) -> Option<Mark<'m>> {
        if !self.info.is_watched {
            return None;
        }
        let [values, words] = self.mark_arrays();
        // SAFETY: a position in use has both bytes, and nothing collects marks while a value is borrowed mutably.
        let byte = |array: *mut [u8], at| unsafe { &*array.cast::<AtomicU8>().add(at) };
        Some(Mark(byte(values, position), byte(words, position / 64)))
    }

    /// Marks `count` values from a position on, if the type is watched.
    ///
    /// # Safety
    /// There is at least one, and they are borrowed mutably.
    #[inline(always)]
    pub(in crate::kernel) unsafe fn mark(self, position: usize, count: usize) {
        if self.info.is_watched {
            let [values, words] = self.mark_arrays();
            // SAFETY: no one else may set these values' own bytes, and those of words are set atomically.
            unsafe {
                (values as *mut u8).add(position).write_bytes(1, count);
                let mut word = position / 64;
                while word <= (position + (count - 1)) / 64 {
                    (*(words as *const AtomicU8).add(word)).store(1, Relaxed);
                    word += 1;
                }
            }
        }
    }
}
