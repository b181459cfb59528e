//! The marks that writes leave on a watched pool, until they are *collected* into its logs.
//!
//! A mark is a byte, so that threads can set theirs side by side and a loop can set many at once.
//! Each word of 64 values and each block of 64 words has a byte too, which says that it may hold a
//! mark. Threads share those, so they are set atomically.

use core::ops::Range;
use core::ptr::slice_from_raw_parts_mut;
use core::sync::atomic::AtomicU8;
use core::sync::atomic::Ordering::Relaxed;

use super::Pool;
use crate::kernel::log::ones;
use crate::kernel::table::Format;

/// The three bytes of one value.
#[derive(Clone, Copy)]
pub struct Mark<'w>([&'w AtomicU8; 3]);

impl Mark<'_> {
    #[inline(always)]
    pub(in crate::kernel) fn set(self) {
        self.0[0].store(1, Relaxed);
        self.0[1].store(1, Relaxed);
        self.0[2].store(1, Relaxed);
    }
}

/// The bytes of the values, the words and the blocks.
#[derive(Clone, Copy)]
pub(in crate::kernel) struct Written<B>(pub(super) [B; 3]);

/// A bit for each of the 64 bytes from `64 * at`, which are 0 or 1.
#[inline(always)]
fn gather(bytes: &[u8], at: usize) -> u64 {
    let eights = bytes[64 * at..][..64].as_chunks().0.iter().rev();
    eights.fold(0, |bits, &eight| {
        bits << 8 | u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56
    })
}

impl Written<&[u8]> {
    pub(in crate::kernel) const NOTHING: Self = Self([&[]; 3]);

    /// The words of a block that may have a mark.
    pub(in crate::kernel) fn block(&self, block: usize) -> u64 {
        if self.0[2].get(block).is_some_and(|&any| any != 0) { gather(self.0[1], block) } else { 0 }
    }

    /// The values of such a word that have one.
    pub(in crate::kernel) fn word(&self, word: usize) -> u64 {
        gather(self.0[0], word)
    }
}

impl Written<&mut [u8]> {
    /// Clears the marks of the first `len` values, and gives them to `take` a word at a time.
    #[inline(always)]
    pub(super) fn drain(self, len: usize, mut take: impl FnMut(usize, u64)) {
        let Self([values, words, blocks]) = self;
        let clear = |bytes: &mut [u8], at| {
            let bits = gather(bytes, at);
            bytes[64 * at..][..64].fill(0);
            bits
        };
        for (block, any) in blocks.iter_mut().enumerate().take(len.div_ceil(64 * 64)) {
            if *any != 0 {
                *any = 0;
                ones(block, clear(words, block)).for_each(|word| take(word, clear(values, word)));
            }
        }
    }

    /// Gives a value a mark or takes it away, and says whether it had one.
    #[inline]
    pub(super) fn replace(&mut self, position: usize, is_marked: bool) -> bool {
        let Self([values, words, blocks]) = self;
        words[position / 64] |= u8::from(is_marked);
        blocks[position / (64 * 64)] |= u8::from(is_marked);
        core::mem::replace(&mut values[position], is_marked.into()) != 0
    }
}

impl<'s> Pool<'s> {
    /// They are empty unless the type is watched.
    #[inline(always)]
    pub(super) fn written_arrays(self) -> [*mut [u8]; 3] {
        let capacity = if self.kind.is_watched { self.kind.capacity } else { 0 };
        let [values, words, blocks] = Format::written_lengths(capacity);
        let start = self.blocks.zeroed.wrapping_add(self.kind.format.written.offset);
        [
            slice_from_raw_parts_mut(start, values),
            slice_from_raw_parts_mut(start.wrapping_add(values), words),
            slice_from_raw_parts_mut(start.wrapping_add(values + words), blocks),
        ]
    }

    /// The mark of a value, if the type is watched.
    ///
    /// # Safety
    /// The position is in use, and the mark is set only while that value is borrowed mutably.
    #[inline(always)]
    pub(in crate::kernel) unsafe fn mark_of(self, position: usize) -> Option<Mark<'s>> {
        if !self.kind.is_watched {
            return None;
        }
        let [values, words, blocks] = self.written_arrays();
        // SAFETY: the caller's promise. Nothing collects marks while a value is borrowed mutably.
        unsafe {
            let byte = |array: *mut [u8], at| &*array.cast::<AtomicU8>().add(at);
            let (word, block) = (position / 64, position / (64 * 64));
            Some(Mark([byte(values, position), byte(words, word), byte(blocks, block)]))
        }
    }

    /// Marks a value, if the type is watched.
    ///
    /// # Safety
    /// The value is borrowed mutably.
    #[inline(always)]
    pub(in crate::kernel) unsafe fn mark(self, position: usize) {
        if self.kind.is_watched
            // SAFETY: the caller's promise.
            && let Some(mark) = unsafe { self.mark_of(position) }
        {
            mark.set();
        }
    }

    /// Says that these values may get marks, so that each then needs only its own byte, which is
    /// at [`first_mark`](Self::first_mark) plus its position. With `MARK`, it sets those too.
    ///
    /// # Safety
    /// The values are borrowed mutably.
    #[inline(always)]
    pub(in crate::kernel) unsafe fn announce<const MARK: bool>(self, positions: Range<usize>) {
        if !self.kind.is_watched || positions.is_empty() {
            return;
        }
        let [_, words, blocks] = self.written_arrays();
        // SAFETY: as in `mark_of`, and no one else may set these values' own bytes.
        unsafe {
            for (array, size) in [(words, 64), (blocks, 64 * 64)] {
                let bytes = &*(array as *const [AtomicU8]);
                let covered = &bytes[positions.start / size..positions.end.div_ceil(size)];
                covered.iter().for_each(|byte| byte.store(1, Relaxed));
            }
            if MARK {
                self.first_mark().add(positions.start).write_bytes(1, positions.len());
            }
        }
    }

    #[inline(always)]
    pub(in crate::kernel) fn first_mark(self) -> *mut u8 {
        self.written_arrays()[0].cast()
    }
}
