//! Looking at the handles of a value that can't be changed.

use alloc::vec::Vec;

use super::Handle;

/// What each handle becomes.
pub type Mapping<'a> = &'a mut dyn FnMut(Handle) -> Handle;

/// The bits that say what is known of a type's handles at compile time.
pub mod facts {
    /// Its walk may reach a handle.
    pub const REACHES: u8 = 1;
    /// `Handle` is the type, or is among its arguments.
    pub const SPELLS: u8 = 1 << 1;
    /// Its walk may miss a handle that a field's type spells.
    pub const MISSES: u8 = 1 << 2;
}

/// Spreads each bit over the whole word, in the same way on every platform.
#[inline]
pub(crate) fn scramble(mut bits: u64) -> u64 {
    for _ in 0..2 {
        bits = (bits ^ bits >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }
    bits ^ bits >> 29
}

/// What the walks over some values would reach, and what they would miss.
#[derive(Default)]
pub struct Survey {
    /// A checksum of the handles that are reached, in any order.
    pub(crate) sum: u64,
    /// Those handles, if they are asked for.
    pub(crate) reached: Option<Vec<Handle>>,
    /// The outermost field around a handle that is spelt in a type, and that no walk reaches.
    pub(crate) missed: Option<&'static str>,
    /// Whether there are handles of which it can't tell, such as behind a hand-written impl.
    pub(crate) is_partial: bool,
}

impl Survey {
    #[inline]
    pub(crate) fn reach(&mut self, handle: Handle) {
        if handle == Handle::DANGLING {
            return;
        }
        self.sum = self.sum.wrapping_add(scramble(handle.to_bits()));
        if let Some(reached) = &mut self.reached {
            reached.push(handle);
        }
    }

    /// Starts over, and says whether `look` may come to a handle that passes the test.
    #[cfg(feature = "serde")]
    pub(crate) fn may_find(
        &mut self,
        look: impl FnOnce(&mut Self),
        test: impl Fn(Handle) -> bool,
    ) -> bool {
        self.reached.get_or_insert_default().clear();
        self.is_partial = false;
        look(self);
        self.is_partial || self.reached.iter().flatten().any(|&it| test(it))
    }

    pub(crate) fn trust(&mut self) {
        self.is_partial = true;
    }

    pub(crate) fn miss(&mut self) {
        self.missed.get_or_insert("");
    }

    /// Surveys one field. With no name, its handles are meant to stay as they are.
    #[inline]
    pub(crate) fn field(&mut self, name: Option<&'static str>, look: impl FnOnce(&mut Self)) {
        let earlier = self.missed.take();
        look(self);
        self.is_partial |= name.is_none() && self.missed.is_some();
        self.missed = earlier.or(self.missed.and(name));
    }
}
