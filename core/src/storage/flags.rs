//! The state of each value in a pool.

use super::Block;

/// One byte of state for each dense index.
///
/// The usual state (running, and resumed if it has hooks) is zero, as is every byte past the pool's
/// length. So while no value is [flagged](Self::any), nothing needs to read or move them.
pub(crate) struct Flags {
    flagged: u32,
    stopped: u32,
    bytes: Block<u8>,
    /// Which bytes have a bit of `STOPPED`, so that queries can skip 64 values at a time.
    stopped_bits: Block<u64>,
}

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

    pub(super) fn new(bytes: Block<u8>, stopped_bits: Block<u64>) -> Self {
        Self { flagged: 0, stopped: 0, bytes, stopped_bits }
    }

    #[inline(always)]
    pub(crate) fn any(&self) -> bool {
        self.flagged != 0
    }

    #[inline(always)]
    pub(crate) fn any_stopped(&self) -> bool {
        self.stopped != 0
    }

    #[inline(always)]
    pub(crate) fn get(&self, dense: usize) -> u8 {
        if self.any() { self.bytes[dense] } else { 0 }
    }

    /// The byte of each dense index.
    #[inline(always)]
    pub(crate) fn bytes(&self) -> *const u8 {
        self.bytes.start()
    }

    /// One bit for each of the 64 dense indices from `64 * word`.
    #[inline(always)]
    pub(crate) fn stopped_word(&self, word: usize) -> u64 {
        self.stopped_bits[word]
    }

    #[inline(never)]
    pub(crate) fn set(&mut self, dense: usize, new: u8) {
        let old = core::mem::replace(&mut self.bytes[dense], new);
        self.flagged = self.flagged + u32::from(new != 0) - u32::from(old != 0);
        let (was_stopped, is_stopped) = (old & Self::STOPPED != 0, new & Self::STOPPED != 0);
        if was_stopped != is_stopped {
            self.stopped_bits[dense / 64] ^= 1 << (dense % 64);
            self.stopped = self.stopped + u32::from(is_stopped) - u32::from(was_stopped);
        }
    }

    /// Turns `flag` on or off.
    pub(crate) fn switch(&mut self, dense: usize, flag: u8, on: bool) {
        let others = self.get(dense) & !flag;
        self.set(dense, if on { others | flag } else { others });
    }

    #[inline(always)]
    pub(super) fn swap(&mut self, a: usize, b: usize) {
        if self.any() {
            self.swap_bytes(a, b);
        }
    }

    fn swap_bytes(&mut self, a: usize, b: usize) {
        let (first, second) = (self.bytes[a], self.bytes[b]);
        if first != second {
            self.set(a, second);
            self.set(b, first);
        }
    }

    /// Resets the flags of a pool of `len` values.
    pub(super) fn clear(&mut self, len: usize) {
        if self.any() {
            self.bytes[..len].fill(0);
            self.stopped_bits[..len.div_ceil(64)].fill(0);
            (self.flagged, self.stopped) = (0, 0);
        }
    }

    /// Copies the flags of a pool of `len` values into these, which are clear.
    pub(super) fn copy(&mut self, source: &Self, len: usize) {
        if source.any() {
            self.bytes.copy_prefix(&source.bytes, len);
            self.stopped_bits.copy_prefix(&source.stopped_bits, len.div_ceil(64));
            (self.flagged, self.stopped) = (source.flagged, source.stopped);
        }
    }
}
