//! The room that is promised to queued commands, so that what was accepted will fit.

use alloc::vec;
use alloc::vec::Vec;

use super::lists::Lists;
use crate::kernel::table::{AnyTable, Table};
use crate::kernel::{Handle, UntypedStore};

/// Says that commands wait to give an object a component. However many they are, they need one
/// place, and none while the object has one already.
struct Claim {
    handle: Handle,
    id: u16,
    /// Whether a place is promised to it.
    holds_room: bool,
    commands: u32,
}

/// What is set aside for the object in one slot.
enum Promise {
    Claim(Claim),
    /// A slot for one of its descendants, while it is a copy that waits to be made.
    Slot,
    /// A place in the pool with this id, for that copy or a descendant.
    Place(usize),
}

/// All is zero while the queue is empty.
pub(in crate::world) struct Room {
    /// Places, by component id.
    pub(in crate::world) promised: Vec<usize>,
    /// Slots, beside those whose handles were issued.
    pub(in crate::world) promised_objects: usize,
    promises: Lists<Promise>,
}

impl Room {
    pub(super) const fn memory(table: &AnyTable) -> usize {
        table.components.len() * size_of::<usize>() + Lists::<Promise>::memory(table.objects)
    }

    pub(super) fn new(table: &Table) -> Self {
        let promised = vec![0; table.components.len()];
        Self { promised, promised_objects: 0, promises: Lists::new(table.objects) }
    }

    pub(super) fn prefault(&mut self) {
        self.promises.prefault();
    }

    /// How many more values fit in a pool, beside those that are promised.
    #[inline]
    pub(in crate::world) fn left(&self, store: &UntypedStore, id: usize) -> usize {
        store.room(id).saturating_sub(self.promised[id])
    }

    /// Whether an object that is alive or pending can be promised this component.
    #[inline]
    pub(super) fn fits(&mut self, store: &UntypedStore, handle: Handle, id: usize) -> bool {
        let mut fits = self.left(store, id) != 0 || store.slots.has(handle.index(), id);
        if !fits {
            self.promises
                .visit(handle.index(), |node| fits |= Claim::of(node, handle, id).is_some());
        }
        fits
    }

    /// Promises an object that is alive or pending room for a component, which [`fits`](Self::fits).
    #[inline]
    pub(in crate::world) fn claim(&mut self, store: &UntypedStore, handle: Handle, id: usize) {
        let mut is_new = true;
        self.promises.visit(handle.index(), |node| {
            if let Some(claim) = Claim::of(node, handle, id) {
                (claim.commands, is_new) = (claim.commands + 1, false);
            }
        });
        if is_new {
            let holds_room = !store.slots.has(handle.index(), id);
            self.promised[id] += usize::from(holds_room);
            let claim = Claim { handle, id: id as u16, holds_room, commands: 1 };
            self.promises.push(handle.index(), Promise::Claim(claim));
        }
    }

    /// Ends one command's claim.
    #[inline]
    pub(in crate::world) fn release(&mut self, handle: Handle, id: usize) {
        self.promises.visit(handle.index(), |node| {
            let Some(claim) = Claim::of(node, handle, id) else { return };
            claim.commands -= 1;
            if claim.commands == 0 {
                self.promised[id] -= usize::from(claim.holds_room);
                *node = None;
            }
        });
    }

    /// Brings the claims on a living object up to date, after it gained or lost components. So the
    /// place that a removal frees stays with the object, if a command waits to fill it again.
    #[inline(always)]
    pub(in crate::world) fn follow(&mut self, store: &UntypedStore, handle: Handle) {
        if self.promises.len() != 0 {
            self.follow_claims(store, handle);
        }
    }

    fn follow_claims(&mut self, store: &UntypedStore, handle: Handle) {
        self.promises.visit(handle.index(), |node| {
            if let Some(claim) = Claim::on(node, handle) {
                let promised = &mut self.promised[usize::from(claim.id)];
                *promised -= usize::from(claim.holds_room);
                claim.holds_room = !store.slots.has(handle.index(), claim.id.into());
                *promised += usize::from(claim.holds_room);
            }
        });
    }

    /// Promises a pending copy the room that the subtree at `root` takes now, which fits.
    pub(in crate::world) fn promise_copy(
        &mut self,
        store: &UntypedStore,
        copy: Handle,
        root: usize,
    ) {
        for slot in store.tree.subtree(root) {
            if slot != root {
                self.promised_objects += 1;
                self.promises.push(copy.index(), Promise::Slot);
            }
            for id in store.slots.components(slot) {
                self.promised[id] += 1;
                self.promises.push(copy.index(), Promise::Place(id));
            }
        }
    }

    /// Takes that promise back.
    pub(in crate::world) fn release_copy(&mut self, copy: Handle) {
        self.promises.visit(copy.index(), |node| {
            match *node {
                Some(Promise::Slot) => self.promised_objects -= 1,
                Some(Promise::Place(id)) => self.promised[id] -= 1,
                _ => return,
            }
            *node = None;
        });
    }

    /// Takes back every promise. No slot from `slots` on has one.
    pub(super) fn clear(&mut self, slots: usize) {
        self.promised.fill(0);
        self.promised_objects = 0;
        self.promises.clear(slots);
    }
}

impl Claim {
    #[inline(always)]
    fn on(node: &mut Option<Promise>, handle: Handle) -> Option<&mut Self> {
        match node {
            Some(Promise::Claim(claim)) if claim.handle == handle => Some(claim),
            _ => None,
        }
    }

    #[inline(always)]
    fn of(node: &mut Option<Promise>, handle: Handle, id: usize) -> Option<&mut Self> {
        Self::on(node, handle).filter(|claim| usize::from(claim.id) == id)
    }
}
