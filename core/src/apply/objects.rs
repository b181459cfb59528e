//! Making and destroying objects.
#![allow(unsafe_code)]

use super::World;
use super::lifecycle::Scope;
use crate::error::{Error, Rejected};
use crate::layout::{Abilities, Cloner};
use crate::storage::{Flags, Handle, guarded, to_the_end};
use crate::store::{Cargo, Plan, Slots};

impl World {
    /// Makes an object of the cargo, or a subtree from a plan with the cargo on its root. `reserved`
    /// is the handle, if one was issued already; it is still unused after a refusal.
    ///
    /// # Safety
    /// The plan and the cargo are of this world's registry. Without a plan, the cargo holds all
    /// that it requires.
    #[inline(always)]
    pub(crate) unsafe fn create<C: Cargo>(
        &mut self,
        reserved: Option<Handle>,
        parent: Option<Handle>,
        plan: Option<&Plan>,
        cargo: C,
    ) -> Result<Handle, Rejected<C>> {
        if let Some(parent) = parent
            && let Err(error) = self.store.slots.living(parent)
        {
            return Err(Rejected { error, value: cargo });
        }
        let handles = reserved.is_some() as usize;
        if let Err(error) = self.queue.check_new(&self.store, plan, &cargo, handles) {
            return Err(Rejected { error, value: cargo });
        }
        let handle = match reserved {
            Some(handle) => handle,
            None => self.queue.vacancies.take(&self.store.slots),
        };
        let mut has_hooks = cargo.has_hooks();
        // SAFETY: the caller's promise, there is room for everything, and the object is new.
        let _replaced = unsafe {
            if let Some(plan) = plan {
                has_hooks |= plan.has_hooks;
                guarded(self, |it| it.build(handle, parent, plan), |it| it.erase_subtree(handle));
                cargo.unload(|kind, _, value| self.store.put(kind, handle, value))
            } else {
                let flags = self.store.occupy(handle, parent, true);
                self.store.furnish(handle, flags, cargo)
            }
        };
        if reserved.is_some() {
            self.queue.marks.spread(&self.store, handle.index());
        }
        if has_hooks {
            self.start(Scope::Subtree(handle));
        }
        Ok(handle)
    }

    /// # Safety
    /// The plan is of this world's registry, and there is room for it.
    #[inline(always)]
    unsafe fn build(&mut self, root: Handle, parent: Option<Handle>, plan: &Plan) {
        let (mut handle, mut parent, mut depth) = (root, parent, 0);
        for object in &plan.objects {
            if object.depth != 0 {
                let mut lineage = self.store.links.lineage(handle.index());
                parent =
                    lineage.nth(depth + 1 - object.depth).map(|it| self.store.slots.handle(it));
                (handle, depth) = (self.queue.vacancies.take(&self.store.slots), object.depth);
            }
            let flags = self.store.occupy(handle, parent, object.allowed);
            // SAFETY: the caller's promise, and the object is new.
            unsafe { object.furnish(&mut self.store, handle, flags) };
        }
    }

    /// Clones a subtree beside itself.
    pub(crate) fn duplicate(
        &mut self,
        original: Handle,
        cloners: Abilities<Cloner>,
    ) -> Result<Handle, Error> {
        self.store.slots.living(original)?;
        self.check_duplicate(original.index(), cloners)?;
        let copy = self.queue.vacancies.take(&self.store.slots);
        // SAFETY: the room and the cloners were just checked.
        let build = |world: &mut Self| unsafe { world.build_copy(original.index(), copy, cloners) };
        guarded(self, build, |world| world.erase_subtree(copy));
        self.start(Scope::Subtree(copy));
        Ok(copy)
    }

    fn check_duplicate(&self, root: usize, cloners: Abilities<Cloner>) -> Result<(), Error> {
        let store = &self.store;
        if store.links.subtree(root).count() > self.queue.vacancies.room_left() {
            return Err(store.objects_full());
        }
        // Reserving counts the values of each type with no memory to count in.
        let ids = store.links.subtree(root).flat_map(|slot| store.slots.components(slot));
        let mut reserved = 0;
        let result = ids.clone().try_for_each(|id| {
            store.table.ability(cloners, id).ok_or_else(|| store.kind(id).lacks("Clone"))?;
            if store.pool(id).room_left() == 0 {
                return Err(store.kind(id).full());
            }
            store.pool(id).reserve(1);
            reserved += 1;
            Ok(())
        });
        ids.take(reserved).for_each(|id| store.pool(id).release(1));
        result
    }

    /// # Safety
    /// `check_duplicate` passed.
    unsafe fn build_copy(&mut self, root: usize, root_copy: Handle, cloners: Abilities<Cloner>) {
        let (mut slot, mut copy, mut parent) = (root, root_copy, self.store.links.parent(root));
        loop {
            let store = &mut self.store;
            let allowed = !store.slots.is(slot, Slots::DISALLOWED);
            let flags = store.occupy(copy, parent.map(|slot| store.slots.handle(slot)), allowed);
            let (original, mut from) = (store.slots.handle(slot), 0);
            while let Some(id) = store.slots.next_component(slot, from) {
                from = id + 1;
                let (kind, clone) = (store.kind(id), store.table.ability(cloners, id));
                let (clone, value) = clone.zip(store.value(id, original)).expect("it was checked");
                let is_allowed = store.is_clear(id, original, Flags::DISALLOWED);
                let flags = if is_allowed { flags } else { flags | Flags::DISALLOWED };
                // SAFETY: there is room, the copy has no such component yet, and the cloner is of
                // this kind.
                unsafe {
                    store.attach(kind, copy, flags, false, |place| (clone.one)(value, place));
                    store.join_if_complete(kind.group, copy);
                }
            }
            let Some(next) = store.links.after(slot, root) else { return };
            // Climbs as far in the copy as in the original, to the next object's parent.
            let climb =
                store.links.lineage(slot).position(|up| Some(up) == store.links.parent(next));
            parent = climb.and_then(|climb| store.links.lineage(copy.index()).nth(climb));
            (slot, copy) = (next, self.queue.vacancies.take(&self.store.slots));
        }
    }

    /// Destroys a subtree. False if its root wasn't alive.
    pub(crate) fn destroy(&mut self, handle: Handle) -> bool {
        let Some(flags) = self.store.slots.flags(handle) else { return false };
        if flags & Slots::INVOLVED == 0 {
            self.erase(handle);
        } else {
            self.destroy_subtree(handle);
        }
        true
    }

    fn destroy_subtree(&mut self, root: Handle) {
        if !self.behaviours.is_empty() {
            self.queue.marks.condemn(&self.store, root, true);
            self.end(Scope::Subtree(root), &|_| true);
        }
        self.erase_subtree(root);
    }

    /// Removes an object that has no links, with no hooks.
    #[inline(always)]
    fn erase(&mut self, handle: Handle) {
        self.free_slot(handle);
        // SAFETY: this is the object that just left the slot.
        unsafe { self.store.strip(handle) };
    }

    #[inline(always)]
    pub(super) fn free_slot(&mut self, handle: Handle) {
        self.queue.marks.forget(handle);
        self.queue.vacancies.recycle(&mut self.store.slots, handle);
    }

    fn erase_subtree(&mut self, root: Handle) {
        self.store.links.unlink(root.index());
        let mut next = Some(self.store.links.last_of(root.index()));
        to_the_end(|| {
            let Some(slot) = next else { return false };
            next = self.store.links.before(slot, root.index());
            self.store.links.forget(slot);
            self.erase(self.store.slots.handle(slot));
            true
        });
    }

    /// Destroys every object.
    pub(crate) fn clear(&mut self) {
        if !self.behaviours.is_empty() {
            for slot in 0..self.store.slots.used() {
                if let Some(root) = self.root_at(slot) {
                    self.queue.marks.condemn(&self.store, root, true);
                }
            }
            self.end(Scope::Everything, &|_| true);
        }
        self.erase_all();
    }

    pub(super) fn erase_all(&mut self) {
        // Backward, so that new objects fill the slots from the front.
        for slot in (0..self.store.slots.used()).rev() {
            if let Some(handle) = self.store.slots.occupant(slot) {
                self.free_slot(handle);
            }
        }
        self.store.links.clear();
        self.store.strip_all();
    }
}
