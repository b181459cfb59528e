//! What the queue has in store for each slot.

use crate::error::Error;
use crate::kernel::{Handle, UntypedStore, Zeroed};

/// A few bits for each slot. All are zero while the queue is empty.
pub(in crate::world) struct SlotFlags {
    bytes: Zeroed<u8>,
    pending: usize,
    doomed: usize,
}

impl SlotFlags {
    /// Its handle was issued, and its creation is queued.
    const PENDING: u8 = 1;
    /// Its destruction is queued, or under way.
    const CONDEMNED: u8 = 1 << 1;
    /// So is an ancestor's. Keeping this up to date makes the question cheap in a deep tree.
    const INHERITED: u8 = 1 << 2;
    const DOOMED: u8 = Self::CONDEMNED | Self::INHERITED;

    pub(super) const fn memory(slots: usize) -> usize {
        Zeroed::<u8>::memory(slots)
    }

    pub(super) fn new(slots: usize) -> Result<Self, Error> {
        Ok(Self { bytes: Zeroed::new(slots)?, pending: 0, doomed: 0 })
    }

    pub(super) fn prefault(&mut self) {
        self.bytes.prefault();
    }

    #[inline]
    fn is(&self, slot: usize, slot_flags: u8) -> bool {
        self.bytes.get(slot).is_some_and(|byte| byte & slot_flags != 0)
    }

    /// Returns whether that changed if the slot is doomed.
    #[inline]
    fn switch(&mut self, slot: usize, slot_flags: u8, on: bool) -> bool {
        let byte = &mut self.bytes[slot];
        let was_doomed = *byte & Self::DOOMED != 0;
        *byte = if on { *byte | slot_flags } else { *byte & !slot_flags };
        let is_doomed = *byte & Self::DOOMED != 0;
        self.doomed = self.doomed + usize::from(is_doomed) - usize::from(was_doomed);
        is_doomed != was_doomed
    }

    #[inline]
    pub(in crate::world) fn set_pending(&mut self, handle: Handle, is_pending: bool) {
        self.switch(handle.index(), Self::PENDING, is_pending);
        self.pending = if is_pending { self.pending + 1 } else { self.pending - 1 };
    }

    #[inline]
    pub(super) fn is_pending(&self, store: &UntypedStore, handle: Handle) -> bool {
        self.pending != 0
            && self.is(handle.index(), Self::PENDING)
            && store.slots.handle(handle.index()) == handle
    }

    /// Whether the object is alive, or will be.
    #[inline]
    pub(in crate::world) fn knows(&self, store: &UntypedStore, handle: Handle) -> bool {
        store.slots.contains(handle) || self.is_pending(store, handle)
    }

    #[inline(always)]
    pub(super) fn any_doomed(&self) -> bool {
        self.doomed != 0
    }

    /// Whether an object that is alive or pending is doomed.
    #[inline]
    pub(super) fn is_doomed(&self, handle: Handle) -> bool {
        self.any_doomed() && self.is(handle.index(), Self::DOOMED)
    }

    /// The same for any handle.
    pub(in crate::world) fn dooms(&self, store: &UntypedStore, handle: Handle) -> bool {
        self.knows(store, handle) && self.is_doomed(handle)
    }

    #[inline]
    pub(super) fn is_condemned(&self, handle: Handle) -> bool {
        self.is(handle.index(), Self::CONDEMNED)
    }

    /// Marks an object that is alive or pending for destruction, or takes the mark back.
    #[inline]
    pub(in crate::world) fn condemn(
        &mut self,
        store: &UntypedStore,
        handle: Handle,
        condemned: bool,
    ) {
        if self.switch(handle.index(), Self::CONDEMNED, condemned) {
            self.spread(store, handle.index());
        }
    }

    /// Brings a subtree up to date with its root's parent.
    #[inline]
    pub(in crate::world) fn follow_parent(&mut self, store: &UntypedStore, root: usize) {
        if self.any_doomed() && self.inherit(store, root) {
            self.spread(store, root);
        }
    }

    fn inherit(&mut self, store: &UntypedStore, slot: usize) -> bool {
        let inherits = store.tree.parent(slot).is_some_and(|up| self.is(up, Self::DOOMED));
        self.switch(slot, Self::INHERITED, inherits)
    }

    /// Passes a change on to the descendants, as far as it makes a difference.
    fn spread(&mut self, store: &UntypedStore, root: usize) {
        let mut next = store.tree.first_child(root);
        while let Some(slot) = next {
            next = if self.inherit(store, slot) {
                store.tree.after(slot, root)
            } else {
                store.tree.after_subtree(slot, root)
            };
        }
    }

    /// Clears the marks of an object that is gone.
    #[inline(always)]
    pub(in crate::world) fn forget(&mut self, handle: Handle) {
        if self.any_doomed() {
            self.switch(handle.index(), Self::DOOMED, false);
        }
    }

    /// No slot from `slots` on has a mark.
    pub(super) fn clear(&mut self, slots: usize) {
        if self.pending + self.doomed != 0 {
            self.bytes[..slots].fill(0);
            (self.pending, self.doomed) = (0, 0);
        }
    }
}
