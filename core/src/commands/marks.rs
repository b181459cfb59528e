//! What the queue has in store for each slot.

use crate::storage::{Block, Handle};
use crate::store::Store;

/// One byte for each slot. All are zero while the queue is empty.
pub(crate) struct Marks {
    bytes: Block<u8>,
    doomed: usize,
}

impl Marks {
    /// Its handle was issued, and its creation is queued.
    pub(super) const PENDING: u8 = 1;
    /// Some command waits for that creation.
    pub(super) const AWAITED: u8 = 1 << 1;
    /// Its destruction is queued, or under way.
    pub(super) const CONDEMNED: u8 = 1 << 2;
    /// So is an ancestor's. Keeping this up to date makes the question cheap in a deep tree.
    const INHERITED: u8 = 1 << 3;
    const DOOMED: u8 = Self::CONDEMNED | Self::INHERITED;

    pub(super) fn new(bytes: Block<u8>) -> Self {
        Self { bytes, doomed: 0 }
    }

    #[inline]
    pub(super) fn is(&self, slot: usize, marks: u8) -> bool {
        self.bytes[slot] & marks != 0
    }

    #[inline]
    pub(super) fn switch(&mut self, slot: usize, marks: u8, on: bool) {
        let was_doomed = self.is(slot, Self::DOOMED);
        let byte = &mut self.bytes[slot];
        *byte = if on { *byte | marks } else { *byte & !marks };
        self.doomed =
            self.doomed + usize::from(*byte & Self::DOOMED != 0) - usize::from(was_doomed);
    }

    pub(super) fn is_pending(&self, store: &Store, handle: Handle) -> bool {
        self.bytes.get(handle.index()).is_some_and(|marks| marks & Self::PENDING != 0)
            && store.slots.handle(handle.index()) == handle
    }

    /// Whether the object is alive, or will be.
    pub(super) fn knows(&self, store: &Store, handle: Handle) -> bool {
        store.slots.contains(handle) || self.is_pending(store, handle)
    }

    #[inline(always)]
    pub(crate) fn any_doomed(&self) -> bool {
        self.doomed != 0
    }

    /// The object is alive or pending.
    #[inline]
    pub(crate) fn is_doomed(&self, handle: Handle) -> bool {
        self.any_doomed() && self.is(handle.index(), Self::DOOMED)
    }

    /// Marks an object that is alive or pending for destruction, or takes the mark back.
    pub(crate) fn condemn(&mut self, store: &Store, handle: Handle, condemned: bool) {
        self.switch(handle.index(), Self::CONDEMNED, condemned);
        self.spread(store, handle.index());
    }

    /// Brings a subtree up to date with its root's mark and parent.
    pub(crate) fn spread(&mut self, store: &Store, root: usize) {
        let mut next = self.any_doomed().then_some(root);
        while let Some(slot) = next {
            let was_doomed = self.is(slot, Self::DOOMED);
            let inherits = store.links.parent(slot).is_some_and(|up| self.is(up, Self::DOOMED));
            self.switch(slot, Self::INHERITED, inherits);
            next = if slot == root || was_doomed != self.is(slot, Self::DOOMED) {
                store.links.after(slot, root)
            } else {
                store.links.after_subtree(slot, root)
            };
        }
    }

    /// Clears the marks of an object that is gone.
    #[inline(always)]
    pub(crate) fn forget(&mut self, handle: Handle) {
        if self.any_doomed() {
            self.switch(handle.index(), Self::DOOMED, false);
        }
    }

    pub(super) fn clear(&mut self, slots: usize) {
        self.bytes[..slots].fill(0);
        self.doomed = 0;
    }
}
