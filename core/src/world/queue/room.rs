//! The room that is promised to queued commands, so that what was accepted will fit.

use alloc::vec;
use alloc::vec::Vec;

use super::lists::Lists;
use crate::kernel::table::{AnyTable, Table};
use crate::kernel::{Handle, UntypedStore};
use crate::world::carry::Plan;

/// Says that commands wait to give an object a component. However many they are, they need one
/// place, and none while the object has one already.
struct Claim {
    handle: Handle,
    id: u16,
    /// Whether a place is promised to it.
    holds_room: bool,
    commands: u32,
    /// Whether one of those commands creates the object from a plan.
    is_planned: bool,
}

/// What is set aside for the object in one slot.
enum Promise {
    Claim(Claim),
    /// Slots for the rest of its plan, while it waits to be made.
    Slots(usize),
    /// Places for the same, in the pool with this id.
    Places {
        id: u16,
        count: usize,
    },
}

/// All is zero while the queue is empty.
pub(in crate::world) struct Room {
    /// Places, by component id.
    promised: Vec<usize>,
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
        self.claim_for(store, handle, id, false);
    }

    #[inline(always)]
    fn claim_for(&mut self, store: &UntypedStore, handle: Handle, id: usize, is_planned: bool) {
        let mut is_new = true;
        self.promises.visit(handle.index(), |node| {
            if let Some(claim) = Claim::of(node, handle, id) {
                (claim.commands, is_new) = (claim.commands + 1, false);
            }
        });
        if is_new {
            let holds_room = !store.slots.has(handle.index(), id);
            self.promised[id] += usize::from(holds_room);
            let claim = Claim { handle, id: id as u16, holds_room, commands: 1, is_planned };
            self.promises.push(handle.index(), Promise::Claim(claim));
        }
    }

    /// Ends one command's claim.
    #[inline]
    pub(in crate::world) fn release(&mut self, handle: Handle, id: usize) {
        self.promises.visit(handle.index(), |node| {
            if Claim::of(node, handle, id).is_some_and(|claim| claim.end(&mut self.promised)) {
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

    /// Promises the room of a plan that fits to its root, which is pending and has no claims yet.
    #[inline]
    pub(super) fn reserve_plan(&mut self, store: &UntypedStore, root: Handle, plan: &Plan) {
        if plan.objects > 1 {
            self.promised_objects += plan.objects - 1;
            self.promises.push(root.index(), Promise::Slots(plan.objects - 1));
        }
        for need in &plan.needs {
            let (id, count) = (need.info.id, need.count - usize::from(need.on_root));
            if need.on_root {
                self.claim_for(store, root, id, true);
            }
            if count != 0 {
                self.promised[id] += count;
                self.promises.push(root.index(), Promise::Places { id: id as u16, count });
            }
        }
    }

    /// Takes that promise back.
    #[inline]
    pub(in crate::world) fn release_plan(&mut self, root: Handle) {
        self.promises.visit(root.index(), |node| {
            match node {
                Some(Promise::Slots(count)) => self.promised_objects -= *count,
                Some(Promise::Places { id, count }) => self.promised[usize::from(*id)] -= *count,
                Some(Promise::Claim(claim)) if claim.handle == root && claim.is_planned => {
                    claim.is_planned = false;
                    if !claim.end(&mut self.promised) {
                        return;
                    }
                }
                _ => return,
            }
            *node = None;
        });
    }

    /// Keeps a plan's room from the commands of hooks that run before it is carried out, or frees it again.
    #[cfg(feature = "serde")]
    pub(in crate::world) fn set_aside(&mut self, plan: &Plan, is_on: bool) {
        let change = |total: &mut usize, by| *total = if is_on { *total + by } else { *total - by };
        change(&mut self.promised_objects, plan.objects);
        plan.needs.iter().for_each(|need| change(&mut self.promised[need.info.id], need.count));
    }

    /// Takes back every promise. No slot from `slots` on has one.
    pub(super) fn clear(&mut self, slots: usize) {
        self.promised.fill(0);
        self.promised_objects = 0;
        self.promises.clear(slots);
    }
}

impl Claim {
    /// Ends one command's share in it. True if that was the last.
    #[inline(always)]
    fn end(&mut self, promised: &mut [usize]) -> bool {
        self.commands -= 1;
        if self.commands == 0 {
            promised[usize::from(self.id)] -= usize::from(self.holds_room);
        }
        self.commands == 0
    }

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
