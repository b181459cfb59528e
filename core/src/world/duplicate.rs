//! Cloning a subtree beside itself.

use super::World;
use super::queue::{Job, Room};
use crate::error::Error;
use crate::kernel::table::Registry;
use crate::kernel::{CheckedBundle, Flags, Handle, Slots, Source, UntypedStore, guarded};

impl Room {
    /// Checks that the subtree at `root` can be cloned, and that its copy fits among `vacant` slots.
    pub(super) fn check_copy<R: Registry>(
        &mut self,
        (store, vacant): (&UntypedStore, usize),
        root: usize,
    ) -> Result<(), Error> {
        self.check_subtree((store, vacant), (store, store.tree.subtree(root)), |id| {
            store
                .table
                .ability(R::__CLONES, id)
                .map(drop)
                .ok_or_else(|| store.info(id).lacks("Clone"))
        })
    }

    /// Checks that a subtree of any store fits in this one, and each of its components.
    pub(super) fn check_subtree(
        &mut self,
        (store, vacant): (&UntypedStore, usize),
        (source, slots): (&UntypedStore, impl Iterator<Item = usize> + Clone),
        check: impl Fn(usize) -> Result<(), Error>,
    ) -> Result<(), Error> {
        if vacant - self.promised_objects < slots.clone().count() {
            return Err(store.objects_full());
        }
        // Reserving counts the values of each type with no memory to count in.
        let ids = slots.flat_map(|slot| source.slots.components(slot));
        let mut reserved = 0;
        let result = ids.clone().try_for_each(|id| {
            check(id)?;
            if self.left(store, id) == 0 {
                return Err(store.info(id).full());
            }
            self.promised[id] += 1;
            reserved += 1;
            Ok(())
        });
        ids.take(reserved).for_each(|id| self.promised[id] -= 1);
        result
    }
}

impl<R: Registry> World<R> {
    /// With `REMAP`, the handles into the subtree follow it.
    pub(crate) fn duplicate<const REMAP: bool>(
        &mut self,
        original: Handle,
    ) -> Result<Handle, Error> {
        self.store.living(original)?;
        self.check_copy(original, self.store.vacancies.room())?;
        let copy = self.store.issue(self.store.type_set(original.index()));
        self.duplicate_as::<REMAP>(copy, original);
        Ok(copy)
    }

    /// Applies or abandons a queued copy. The subtree may have outgrown what was promised.
    pub(super) fn finish_duplicate<const REMAP: bool>(
        &mut self,
        target: Option<Handle>,
        Job { ticket, other: original, .. }: Job<R>,
        is_applied: bool,
    ) -> Result<(), Error> {
        let (nothing, ()) = self.queue.payloads.take_bundle::<()>(ticket);
        let copy = target.unwrap_or_default();
        self.queue.room.release_copy(copy);
        let is_due = self.begin_life(copy, original, is_applied, nothing, ()).is_some();
        if let Some(original) = original.filter(|_| is_due) {
            let with_its_own = self.store.vacancies.room() + 1;
            self.check_copy(original, with_its_own).inspect_err(|_| self.take_back(copy))?;
            self.duplicate_as::<REMAP>(copy, original);
        }
        Ok(())
    }

    fn check_copy(&mut self, original: Handle, vacant: usize) -> Result<(), Error> {
        self.queue.room.check_copy::<R>((&self.store, vacant), original.index())
    }

    /// Makes the copy under a handle that was issued. If a `Clone` panics, none of it is left.
    fn duplicate_as<const REMAP: bool>(&mut self, copy: Handle, original: Handle) {
        let build = |world: &mut Self| {
            world.build_copy(original.index(), copy);
            if REMAP {
                world.remap_copy(original, copy);
            }
        };
        guarded(self, build, |world| world.erase_subtree(copy));
        self.start_new(copy);
    }

    fn build_copy(&mut self, root: usize, root_copy: Handle) {
        let (mut slot, mut copy, mut parent) = (root, root_copy, self.store.tree.parent(root));
        loop {
            self.copy_object(slot, copy, parent.map(|slot| self.store.slots.handle(slot)));
            let tree = &self.store.tree;
            let Some(next) = tree.after(slot, root) else { return };
            // Climbs as far in the copy as in the original, to the next object's parent.
            let climb = tree.lineage(slot).position(|up| Some(up) == tree.parent(next));
            parent = climb.and_then(|climb| tree.lineage(copy.index()).nth(climb));
            (slot, copy) = (next, self.store.issue(self.store.type_set(next)));
        }
    }

    fn copy_object(&mut self, slot: usize, copy: Handle, parent: Option<Handle>) {
        let flags = self.first_flags(parent, !self.store.slots.is(slot, Slots::DISALLOWED));
        self.store.create(copy, flags, const { CheckedBundle::new() }.infos(), ());
        self.adopt(copy, parent);
        let (store, mut from) = (&mut self.store, 0);
        let original = store.slots.handle(slot);
        while let Some(id) = store.slots.next_component(slot, from) {
            from = id + 1;
            let inserted = store.insert_from(copy, id, Source::CloneOf(original, R::__CLONES));
            debug_assert!(inserted.is_ok());
            if !store.is_clear(id, original, Flags::DISALLOWED) {
                let position = store.find(id, copy).expect("it was just added");
                store.switch_value(id, position, Flags::DISALLOWED, true);
            }
        }
    }
}
