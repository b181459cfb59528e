//! Moving objects in the tree, and switching them on and off.

use super::World;
use super::lifecycle::Scope;
use crate::error::Error;
use crate::storage::{Flags, Handle};
use crate::store::Slots;

impl World {
    /// Makes an object the last child of another, or a root.
    pub(crate) fn set_parent(
        &mut self,
        child: Handle,
        parent: Option<Handle>,
    ) -> Result<(), Error> {
        self.store.slots.living(child)?;
        if let Some(parent) = parent {
            self.store.slots.living(parent)?;
            if self.store.links.is_within(parent.index(), child.index()) {
                return Err(Error::Cycle { child, parent });
            }
        }
        self.store.links.unlink(child.index());
        if let Some(parent) = parent {
            self.store.link(child.index(), parent.index());
        }
        self.queue.marks.spread(&self.store, child.index());
        self.follow_running(child);
        Ok(())
    }

    /// Makes each child of a living object a root.
    pub(crate) fn detach_children(&mut self, parent: Handle) {
        while let Some(child) = self.store.links.first_child(parent.index()) {
            let detached = self.set_parent(self.store.slots.handle(child), None);
            debug_assert!(detached.is_ok());
        }
    }

    pub(crate) fn set_allowed(&mut self, handle: Handle, allowed: bool) -> Result<(), Error> {
        self.store.slots.living(handle)?;
        self.store.slots.switch(handle.index(), Slots::DISALLOWED, !allowed);
        self.follow_running(handle);
        Ok(())
    }

    fn follow_running(&mut self, root: Handle) {
        match self.store.spread_running(root.index()) {
            Some(true) => self.start(Scope::Subtree(root)),
            Some(false) => self.stop(Scope::Subtree(root)),
            None => {}
        }
    }

    pub(crate) fn set_component_allowed(
        &mut self,
        id: usize,
        handle: Handle,
        allowed: bool,
    ) -> Result<(), Error> {
        let dense = self.store.find(id, handle).ok_or_else(|| self.store.missing(id, handle))?;
        self.store.pool_mut(id).flags.switch(dense, Flags::DISALLOWED, !allowed);
        if allowed {
            self.start(Scope::Object(handle));
        } else {
            self.stop(Scope::Object(handle));
        }
        Ok(())
    }
}
