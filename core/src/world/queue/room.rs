//! The room that is promised to queued commands, so that what was accepted will fit.

use alloc::vec;
use alloc::vec::Vec;

use super::lists::Lists;
use crate::kernel::table::Table;
use crate::kernel::{Handle, Structure};

/// Says that commands wait to give an object a component. However many they are, they need one
/// place, and none while the object has one already.
struct Claim {
    handle: Handle,
    id: u16,
    /// Whether a place is promised to it.
    holds_room: bool,
    commands: u32,
}

/// All is zero while the queue is empty.
pub(in crate::world) struct Room {
    /// Places, by component id.
    pub(in crate::world) promised: Vec<usize>,
    /// Slots, beside those whose handles were issued.
    pub(in crate::world) promised_objects: usize,
    claims: Lists<Claim>,
}

impl Room {
    pub(super) const fn memory(table: &Table) -> usize {
        table.components.len() * size_of::<usize>() + Lists::<Claim>::memory(table.objects)
    }

    pub(super) fn new(table: &Table) -> Self {
        let promised = vec![0; table.components.len()];
        Self { promised, promised_objects: 0, claims: Lists::new(table.objects) }
    }

    pub(super) fn prefault(&mut self) {
        self.claims.prefault();
    }

    /// How many more values fit in a pool, beside those that are promised.
    #[inline]
    pub(in crate::world) fn left(&self, store: &Structure, id: usize) -> usize {
        store.room(id).saturating_sub(self.promised[id])
    }

    /// Whether an object that is alive or pending can be promised this component.
    #[inline]
    pub(super) fn fits(&mut self, store: &Structure, handle: Handle, id: usize) -> bool {
        let mut fits = self.left(store, id) != 0 || store.slots.has(handle.index(), id);
        if !fits {
            self.claims
                .visit(handle.index(), |claim| fits |= Claim::of(claim, handle, id).is_some());
        }
        fits
    }

    /// Promises an object that is alive or pending room for a component, which [`fits`](Self::fits).
    #[inline]
    pub(in crate::world) fn claim(&mut self, store: &Structure, handle: Handle, id: usize) {
        let mut is_new = true;
        self.claims.visit(handle.index(), |claim| {
            if let Some(claim) = Claim::of(claim, handle, id) {
                (claim.commands, is_new) = (claim.commands + 1, false);
            }
        });
        if is_new {
            let holds_room = !store.slots.has(handle.index(), id);
            self.promised[id] += usize::from(holds_room);
            self.claims
                .push(handle.index(), Claim { handle, id: id as u16, holds_room, commands: 1 });
        }
    }

    /// Ends one command's claim.
    #[inline]
    pub(in crate::world) fn release(&mut self, handle: Handle, id: usize) {
        self.claims.visit(handle.index(), |node| {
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
    pub(in crate::world) fn follow(&mut self, store: &Structure, handle: Handle) {
        if self.claims.len() != 0 {
            self.follow_claims(store, handle);
        }
    }

    fn follow_claims(&mut self, store: &Structure, handle: Handle) {
        self.claims.visit(handle.index(), |claim| {
            if let Some(claim) = claim.as_mut().filter(|claim| claim.handle == handle) {
                let promised = &mut self.promised[usize::from(claim.id)];
                *promised -= usize::from(claim.holds_room);
                claim.holds_room = !store.slots.has(handle.index(), claim.id.into());
                *promised += usize::from(claim.holds_room);
            }
        });
    }

    /// Takes back every promise. No slot from `slots` on has a claim.
    pub(super) fn clear(&mut self, slots: usize) {
        self.promised.fill(0);
        self.promised_objects = 0;
        self.claims.clear(slots);
    }
}

impl Claim {
    #[inline(always)]
    fn of(node: &mut Option<Self>, handle: Handle, id: usize) -> Option<&mut Self> {
        node.as_mut().filter(|claim| claim.handle == handle && usize::from(claim.id) == id)
    }
}
