//! The name of an object.

use core::fmt;
use core::num::NonZeroU64;

/// Names one object of one manager.
///
/// A handle is 8 bytes, as is `Option<Handle>`. It holds a slot index, that slot's generation and
/// the manager's id, so it stops working for good when its object is destroyed, and another
/// manager refuses it. It prints as index and generation, like `7v1`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Handle(NonZeroU64);

// From the top: 12 bits of manager id, 28 of generation, 24 of index. No generation is 0, so zeroed
// memory matches no handle.
impl Handle {
    pub(crate) const INDEX_BITS: u32 = 24;
    pub(crate) const INDEX_MASK: u64 = (1 << Self::INDEX_BITS) - 1;
    /// One less than the index can count, so that [`Self::DANGLING`] is never in range.
    pub(crate) const MAX_OBJECTS: usize = Self::INDEX_MASK as usize;
    pub(crate) const LAST_GENERATION: u32 = (1 << 28) - 1;
    pub(crate) const MANAGER_IDS: u16 = 1 << 12;
    /// No new manager gets it. It is the id of [`Self::DANGLING`], and of foreign handles' aliases.
    pub(crate) const RESERVED_ID: u16 = Self::MANAGER_IDS - 1;
    pub(super) const MANAGER_SHIFT: u32 = 52;

    /// A handle that names no object in any manager. It is also the `Default`.
    pub const DANGLING: Self = Self(NonZeroU64::MAX);

    /// `None` if a part is out of its range.
    pub(crate) const fn from_parts(index: usize, generation: u32, manager: u16) -> Option<Self> {
        if index > Self::MAX_OBJECTS
            || generation > Self::LAST_GENERATION
            || manager >= Self::MANAGER_IDS
        {
            return None;
        }
        Self::from_bits(
            (manager as u64) << Self::MANAGER_SHIFT
                | (generation as u64) << Self::INDEX_BITS
                | index as u64,
        )
    }

    /// The object's slot: below the registry's `OBJECTS`, and shared with no other living object.
    /// Use it to index tables of your own.
    #[inline(always)]
    pub const fn index(self) -> usize {
        (self.to_bits() & Self::INDEX_MASK) as usize
    }

    /// The handle as a number, for scripts, physics engines and the network.
    #[inline(always)]
    pub const fn to_bits(self) -> u64 {
        // SAFETY: a handle is a transparent `NonZeroU64`. `get` is a call in unoptimized builds.
        unsafe { core::mem::transmute::<Self, u64>(self) }
    }

    /// The reverse of [`to_bits`](Self::to_bits). Any number is safe to pass: it gives `None`, or a
    /// handle that managers check like any other.
    #[inline]
    pub const fn from_bits(bits: u64) -> Option<Self> {
        match NonZeroU64::new(bits) {
            Some(bits) if Self(bits).generation() != 0 => Some(Self(bits)),
            _ => None,
        }
    }

    /// The handle of a slot, given the manager's id in its place and a generation in range. The compiler
    /// can see that the index doesn't depend on those, and so needn't wait for them to be loaded.
    #[inline(always)]
    pub(super) const fn of_slot(manager: u64, generation: u32, index: usize) -> Self {
        let high = (manager | (generation as u64) << Self::INDEX_BITS) & !Self::INDEX_MASK;
        // It can't panic, so it costs nothing in a loop that ignores the handle.
        match NonZeroU64::new(high | index as u64 & Self::INDEX_MASK) {
            Some(bits) => Self(bits),
            None => Self::DANGLING,
        }
    }

    #[inline(always)]
    pub(crate) const fn generation(self) -> u32 {
        (self.to_bits() >> Self::INDEX_BITS) as u32 & Self::LAST_GENERATION
    }

    #[inline(always)]
    pub(crate) const fn manager(self) -> u16 {
        (self.0.get() >> Self::MANAGER_SHIFT) as u16
    }
}

impl Default for Handle {
    fn default() -> Self {
        Self::DANGLING
    }
}

impl fmt::Display for Handle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::DANGLING {
            return f.pad("dangling");
        }
        let text = format_args!("{}v{}", self.index(), self.generation());
        if f.width().is_some() { f.pad(&alloc::fmt::format(text)) } else { f.write_fmt(text) }
    }
}

impl fmt::Debug for Handle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::DANGLING {
            return f.write_str("Handle(dangling)");
        }
        write!(f, "Handle({self}@{})", self.manager())
    }
}
