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

/// Slots that were taken one after another. They can be listed until a slot is freed.
#[derive(Clone, Copy)]
pub(crate) struct Batch {
    freed_len: usize,
    fresh: usize,
    pub(crate) len: usize,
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

    /// The handles that [`take`](Self::take) would give. The caller has seen that there is room.
    #[inline]
    pub(crate) fn peek(&self, slots: &Slots, handles: &mut [Handle]) {
        let (reused, fresh) = handles.split_at_mut(handles.len().min(self.freed_len));
        for (handle, &slot) in reused.iter_mut().zip(self.freed().iter().rev()) {
            *handle = slots.handle(slot as usize);
        }
        for (handle, slot) in fresh.iter_mut().zip(self.fresh..) {
            *handle = slots.first_handle(slot);
        }
    }

    /// Takes this many of the handles that [`peek`](Self::peek) showed.
    pub(crate) fn skip(&mut self, count: usize) {
        let reused = count.min(self.freed_len);
        self.freed_len -= reused;
        self.fresh += count - reused;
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
