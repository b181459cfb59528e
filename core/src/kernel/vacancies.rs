//! Which slot the next object gets.

use alloc::vec::Vec;

use super::memory::prefault;
use super::{Handle, Slots};

/// The free slots. They are kept apart from [`Slots`], so that a command can take a handle while
/// queries read the slots on other threads.
pub(crate) struct Vacancies {
    /// A stack of the slots that were used before. The top one is reused first, as it is in cache.
    /// Those that were taken stay behind `freed_len`, for a [`Batch`] to list.
    freed: Vec<u32>,
    freed_len: usize,
    /// The first slot that was never handed out.
    fresh: usize,
    capacity: usize,
}

/// Slots that were taken one after another. They can be listed until a slot is freed.
#[derive(Clone, Copy)]
pub(crate) struct Batch {
    freed_len: usize,
    fresh: usize,
    pub(crate) len: usize,
}

impl Vacancies {
    pub(super) const fn memory(objects: usize) -> usize {
        objects * size_of::<u32>()
    }

    pub(super) fn new(objects: usize) -> Self {
        Self { freed: Vec::with_capacity(objects), freed_len: 0, fresh: 0, capacity: objects }
    }

    pub(super) fn prefault(&mut self) {
        prefault(self.freed.spare_capacity_mut());
    }

    /// How many more objects fit.
    #[inline(always)]
    pub(crate) fn room(&self) -> usize {
        self.capacity - self.fresh + self.freed_len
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

    #[inline(always)]
    pub(super) fn free(&mut self, slot: usize) {
        match self.freed.get_mut(self.freed_len) {
            Some(top) => *top = slot as u32,
            None => self.freed.push(slot as u32),
        }
        self.freed_len += 1;
    }

    /// An empty batch, which starts at the next slot.
    pub(crate) fn batch(&self) -> Batch {
        Batch { freed_len: self.freed_len, fresh: self.fresh, len: 0 }
    }

    /// The slot at a position in a batch.
    pub(crate) fn slot_in(&self, batch: Batch, at: usize) -> usize {
        match at.checked_sub(batch.freed_len) {
            Some(beyond) => batch.fresh + beyond,
            None => self.freed[batch.freed_len - 1 - at] as usize,
        }
    }

    /// The slots that wait to be used again, the next one last.
    pub(crate) fn freed(&self) -> &[u32] {
        &self.freed[..self.freed_len]
    }

    /// Starts over, with `used` slots handed out and these among them free again.
    pub(crate) fn restore(&mut self, used: usize, freed: &[u32]) {
        self.freed.clear();
        self.freed.extend_from_slice(freed);
        (self.freed_len, self.fresh) = (freed.len(), used);
    }
}
