//! Which slot the next object gets.

use super::Slots;
use crate::storage::{Block, Handle};

/// The free slots. They are kept apart from [`Slots`], so that a command can take a handle while
/// queries read the slots on other threads.
pub(crate) struct Vacancies {
    /// A stack of the slots that were used before. The top one is reused first, as it is in cache.
    freed: Block<u32>,
    freed_len: usize,
    /// The first slot that was never handed out.
    fresh: usize,
    /// Free slots that are promised to queued commands.
    promised: usize,
}

impl Vacancies {
    /// `freed` has one element for each slot.
    pub(crate) fn new(freed: Block<u32>) -> Self {
        Self { freed, freed_len: 0, fresh: 0, promised: 0 }
    }

    /// How many more objects fit.
    #[inline(always)]
    pub(crate) fn room_left(&self) -> usize {
        self.freed.len() - self.fresh + self.freed_len - self.promised
    }

    /// The next object's handle. The caller has seen that there is room.
    #[inline(always)]
    pub(crate) fn take(&mut self, slots: &Slots) -> Handle {
        if self.freed_len == 0 {
            self.fresh += 1;
            return slots.first_handle(self.fresh - 1);
        }
        self.freed_len -= 1;
        slots.handle(self.freed[self.freed_len] as usize)
    }

    /// Frees the slot of a living object.
    #[inline(always)]
    pub(crate) fn recycle(&mut self, slots: &mut Slots, handle: Handle) {
        if slots.vacate(handle) {
            self.push(handle.index());
        }
    }

    /// Frees the slot of a handle that was taken, but never lived.
    pub(crate) fn take_back(&mut self, slots: &mut Slots, handle: Handle) {
        if slots.skip(handle) {
            self.push(handle.index());
        }
    }

    #[inline(always)]
    fn push(&mut self, slot: usize) {
        self.freed[self.freed_len] = slot as u32;
        self.freed_len += 1;
    }

    pub(crate) fn reserve(&mut self, count: usize) {
        self.promised += count;
    }

    pub(crate) fn release(&mut self, count: usize) {
        self.promised -= count;
    }

    /// The slots that wait to be used again, the next one last.
    pub(crate) fn freed(&self) -> &[u32] {
        &self.freed[..self.freed_len]
    }

    /// Starts over, with `used` slots handed out and these among them free again. The caller has
    /// checked that they are vacant and distinct.
    pub(crate) fn restore(&mut self, used: usize, freed: &[u32]) {
        self.freed[..freed.len()].copy_from_slice(freed);
        (self.freed_len, self.fresh, self.promised) = (freed.len(), used, 0);
    }
}
