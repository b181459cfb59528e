//! Moving objects in the tree, and switching them on and off.

use super::World;
use super::lifecycle::Scope;
use crate::error::Error;
use crate::kernel::table::Registry;
use crate::kernel::{Flags, Handle, Slots};

impl<R: Registry> World<R> {
    /// Makes an object the last child of another, or a root.
    pub(crate) fn set_parent(
        &mut self,
        child: Handle,
        parent: Option<Handle>,
    ) -> Result<(), Error> {
        self.store.living(child)?;
        let old_parent = self.store.tree.parent(child.index());
        if let Some(parent) = parent {
            self.store.living(parent)?;
            if !self.store.attach(child.index(), parent.index()) {
                return Err(Error::Cycle { child, parent });
            }
        } else {
            self.store.detach(child.index());
        }
        self.queue.slot_flags.follow_parent(&self.store, child.index());
        let has_run = !self.store.slots.is(child.index(), Slots::STOPPED);
        self.follow_running(child);
        if has_run
            && !self.store.slots.is(child.index(), Slots::STOPPED)
            && old_parent != parent.map(Handle::index)
            && !self.behaviours.all.is_empty()
        {
            self.tell_of_move(child);
        }
        Ok(())
    }

    /// Makes each child of a living object a root.
    pub(crate) fn detach_children(&mut self, parent: Handle) {
        while let Some(child) = self.store.tree.first_child(parent.index()) {
            let detached = self.set_parent(self.store.slots.handle(child), None);
            debug_assert!(detached.is_ok());
        }
    }

    pub(crate) fn set_allowed(&mut self, handle: Handle, allowed: bool) -> Result<(), Error> {
        self.store.living(handle)?;
        self.store.switch_object(handle.index(), Slots::DISALLOWED, !allowed);
        self.follow_running(handle);
        Ok(())
    }

    fn follow_running(&mut self, root: Handle) {
        match self.spread_running(root.index()) {
            Some(true) => self.start(Scope::Subtree(root)),
            Some(false) => self.stop(Scope::Subtree(root)),
            None => {}
        }
    }

    /// Brings a subtree up to date with its root's switch and parent. Returns whether the root
    /// runs, if that changed.
    pub(crate) fn spread_running(&mut self, root: usize) -> Option<bool> {
        let was_stopped = self.store.slots.is(root, Slots::STOPPED);
        let mut next = Some(root);
        while let Some(slot) = next {
            if self.is_settled(slot) {
                next = self.store.tree.after_subtree(slot, root);
            } else {
                next = self.store.tree.after(slot, root);
                self.set_stopped(slot, !self.store.slots.is(slot, Slots::STOPPED));
            }
        }
        (was_stopped != self.store.slots.is(root, Slots::STOPPED)).then_some(was_stopped)
    }

    /// Whether an object runs or is stopped as its switch and its parent say.
    #[inline]
    pub(super) fn is_settled(&self, slot: usize) -> bool {
        let (slots, tree) = (&self.store.slots, &self.store.tree);
        let stopped = slots.is(slot, Slots::DISALLOWED)
            || tree.parent(slot).is_some_and(|up| slots.is(up, Slots::STOPPED));
        stopped == slots.is(slot, Slots::STOPPED)
    }

    fn set_stopped(&mut self, slot: usize, stopped: bool) {
        let (store, mut from) = (&mut self.store, 0);
        store.switch_object(slot, Slots::STOPPED, stopped);
        while let Some(id) = store.slots.next_component(slot, from) {
            let position = store.find(id, store.slots.handle(slot));
            let position = position.expect("the mask agrees with the pools");
            store.switch_value(id, position, Flags::ASLEEP, stopped);
            from = id + 1;
        }
    }

    pub(crate) fn set_component_allowed(
        &mut self,
        id: usize,
        handle: Handle,
        allowed: bool,
    ) -> Result<(), Error> {
        let position = self.store.find(id, handle).ok_or_else(|| self.store.missing(id, handle))?;
        if self.store.is_clear(id, handle, Flags::DISALLOWED) != allowed {
            self.store.note_write(id, position);
        }
        self.store.switch_value(id, position, Flags::DISALLOWED, !allowed);
        if allowed {
            self.start(Scope::Object(handle));
        } else {
            self.stop(Scope::Object(handle));
        }
        Ok(())
    }
}
