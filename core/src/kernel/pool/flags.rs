//! The state of each value in a pool.

use super::Pool;

/// The bits of the byte that each value has.
///
/// The usual state (running, and resumed if it has hooks) is zero, as is the byte of a place
/// that has no value. So while no value has a flag, nothing needs to read or move them.
pub(crate) enum Flags {}

impl Flags {
    /// The component's own switch is off.
    pub(crate) const DISALLOWED: u8 = 1;
    /// Its object doesn't run.
    pub(crate) const ASLEEP: u8 = 1 << 1;
    pub(crate) const UNASSEMBLED: u8 = 1 << 2;
    /// It was never resumed, or was suspended since.
    pub(crate) const SUSPENDED: u8 = 1 << 3;
    /// It was disassembled. It outlasts the change only if a hook panicked, and is then inert.
    pub(crate) const FINISHED: u8 = 1 << 4;

    pub(crate) const STOPPED: u8 = Self::DISALLOWED | Self::ASLEEP;
    /// A component with hooks, of which none has run.
    pub(crate) const NEW: u8 = Self::UNASSEMBLED | Self::SUSPENDED;
}

/// How many of a pool's values have any flag, and how many are stopped.
#[derive(Clone, Copy)]
pub(super) struct Counts {
    flagged: u32,
    stopped: u32,
}

impl<'s> Pool<'s> {
    #[inline(always)]
    pub(in crate::kernel) fn any_flags(self) -> bool {
        self.counts().flags.flagged != 0
    }

    #[inline(always)]
    pub(in crate::kernel) fn any_stopped(self) -> bool {
        self.counts().flags.stopped != 0
    }

    /// The byte of each position, and a bit for each that is stopped, so that queries can skip 64
    /// values at a time.
    #[inline(always)]
    fn flag_arrays(self) -> (*mut [u8], *mut [u64]) {
        (self.array(&self.info.layout.flags), self.array(&self.info.layout.stopped))
    }

    #[inline(always)]
    fn all_flags(self) -> (&'s [u8], &'s [u64]) {
        let (bytes, bits) = self.flag_arrays();
        // SAFETY: the arrays are in the block, and only a change writes them.
        unsafe { (&*bytes, &*bits) }
    }

    /// The positions of one word whose values are stopped.
    #[inline(always)]
    pub(in crate::kernel) fn stopped(self, word: usize) -> u64 {
        self.entry(&self.info.layout.stopped, word)
    }

    #[inline(always)]
    pub(in crate::kernel) fn flags(self, position: usize) -> u8 {
        if self.any_flags() { self.entry(&self.info.layout.flags, position) } else { 0 }
    }

    /// # Safety
    /// Nothing else uses the pool until the result is dropped.
    #[inline(always)]
    pub(in crate::kernel) unsafe fn flags_mut(self) -> FlagsMut<'s> {
        let ((bytes, bits), header) = (self.flag_arrays(), self.header());
        // SAFETY: the three are apart, and nothing else uses the pool.
        unsafe {
            FlagsMut { bytes: &mut *bytes, stopped_bits: &mut *bits, counts: &mut (*header).flags }
        }
    }
}

/// A pool's flags, for changing.
pub(in crate::kernel) struct FlagsMut<'s> {
    bytes: &'s mut [u8],
    stopped_bits: &'s mut [u64],
    counts: &'s mut Counts,
}

impl FlagsMut<'_> {
    #[cold]
    #[inline(never)]
    pub(in crate::kernel) fn set(&mut self, position: usize, new: u8) {
        let (old, counts) = (core::mem::replace(&mut self.bytes[position], new), &mut *self.counts);
        counts.flagged = counts.flagged + u32::from(new != 0) - u32::from(old != 0);
        let (was_stopped, is_stopped) = (old & Flags::STOPPED != 0, new & Flags::STOPPED != 0);
        if was_stopped != is_stopped {
            self.stopped_bits[position / 64] ^= 1 << (position % 64);
            counts.stopped = counts.stopped + u32::from(is_stopped) - u32::from(was_stopped);
        }
    }

    #[cold]
    #[inline(never)]
    pub(super) fn swap(&mut self, a: usize, b: usize) {
        let (first, second) = (self.bytes[a], self.bytes[b]);
        if first != second {
            self.set(a, second);
            self.set(b, first);
        }
    }

    /// Takes on the flags of another store's pool. Neither has a value from the position `len` on.
    pub(super) fn copy(&mut self, source: Pool<'_>, len: usize) {
        if self.counts.flagged != 0 || source.any_flags() {
            let ((bytes, bits), words) = (source.all_flags(), len.div_ceil(64));
            self.bytes[..len].copy_from_slice(&bytes[..len]);
            self.stopped_bits[..words].copy_from_slice(&bits[..words]);
            *self.counts = source.counts().flags;
        }
    }
}
