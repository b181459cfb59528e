//! Where an object stands in the tree, and whether it runs.

use super::{Slots, Store};
use crate::storage::{Flags, Handle};

impl Store {
    /// Brings a new object to life, with no components yet. Returns the flags that its components
    /// start with.
    #[inline(always)]
    pub(crate) fn occupy(&mut self, handle: Handle, parent: Option<Handle>, allowed: bool) -> u8 {
        let slot = handle.index();
        self.slots.occupy(handle);
        let mut stopped = !allowed;
        if let Some(parent) = parent {
            self.link(slot, parent.index());
            stopped |= self.slots.is(parent.index(), Slots::STOPPED);
        }
        if !stopped {
            return 0;
        }
        self.slots.switch(slot, Slots::DISALLOWED, !allowed);
        self.slots.switch(slot, Slots::STOPPED, true);
        Flags::ASLEEP
    }

    /// Makes a root the last child of a slot outside its subtree.
    #[inline]
    pub(crate) fn link(&mut self, child: usize, parent: usize) {
        self.links.link(child, parent);
        self.slots.switch(child, Slots::LINKED, true);
        self.slots.switch(parent, Slots::LINKED, true);
    }

    /// Brings a subtree up to date with its root's switch and parent. Returns whether the root
    /// runs, if that changed.
    pub(crate) fn spread_running(&mut self, root: usize) -> Option<bool> {
        let was_stopped = self.slots.is(root, Slots::STOPPED);
        let mut next = Some(root);
        while let Some(slot) = next {
            let stopped = self.slots.is(slot, Slots::DISALLOWED)
                || self.links.parent(slot).is_some_and(|up| self.slots.is(up, Slots::STOPPED));
            next = if stopped == self.slots.is(slot, Slots::STOPPED) {
                self.links.after_subtree(slot, root)
            } else {
                self.set_stopped(slot, stopped);
                self.links.after(slot, root)
            };
        }
        (was_stopped != self.slots.is(root, Slots::STOPPED)).then_some(was_stopped)
    }

    fn set_stopped(&mut self, slot: usize, stopped: bool) {
        self.slots.switch(slot, Slots::STOPPED, stopped);
        let handle = self.slots.handle(slot);
        for id in self.slots.components(slot) {
            let dense = self.find(id, handle).expect("the mask agrees with the pools");
            self.pools[id].flags.switch(dense, Flags::ASLEEP, stopped);
        }
    }

    /// Whether the object has this component, with none of these flags.
    pub(crate) fn is_clear(&self, id: usize, handle: Handle, flags: u8) -> bool {
        self.find(id, handle).is_some_and(|dense| self.pools[id].flags.get(dense) & flags == 0)
    }
}
