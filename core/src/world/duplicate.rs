//! Cloning a subtree beside itself.

use super::World;
use crate::error::Error;
use crate::kernel::table::Registry;
use crate::kernel::{CheckedBundle, Flags, Handle, Slots, Source, guarded};

impl<R: Registry> World<R> {
    pub(crate) fn duplicate(&mut self, original: Handle) -> Result<Handle, Error> {
        self.store.living(original)?;
        self.check_duplicate(original.index())?;
        let copy = self.store.issue();
        guarded(self, |it| it.build_copy(original.index(), copy), |it| it.erase_subtree(copy));
        self.start_new(copy);
        Ok(copy)
    }

    fn check_duplicate(&mut self, root: usize) -> Result<(), Error> {
        let (store, room) = (&self.store, &mut self.queue.room);
        if store.links.subtree(root).count() > store.vacancies.room() {
            return Err(store.objects_full());
        }
        // Reserving counts the values of each type with no memory to count in.
        let ids = store.links.subtree(root).flat_map(|slot| store.slots.components(slot));
        let mut reserved = 0;
        let result = ids.clone().try_for_each(|id| {
            store.table.ability(R::__CLONES, id).ok_or_else(|| store.kind(id).lacks("Clone"))?;
            if room.left(store, id) == 0 {
                return Err(store.kind(id).full());
            }
            room.promised[id] += 1;
            reserved += 1;
            Ok(())
        });
        ids.take(reserved).for_each(|id| room.promised[id] -= 1);
        result
    }

    fn build_copy(&mut self, root: usize, root_copy: Handle) {
        let (mut slot, mut copy, mut parent) = (root, root_copy, self.store.links.parent(root));
        loop {
            self.copy_object(slot, copy, parent.map(|slot| self.store.slots.handle(slot)));
            let links = &self.store.links;
            let Some(next) = links.after(slot, root) else { return };
            // Climbs as far in the copy as in the original, to the next object's parent.
            let climb = links.lineage(slot).position(|up| Some(up) == links.parent(next));
            parent = climb.and_then(|climb| links.lineage(copy.index()).nth(climb));
            (slot, copy) = (next, self.store.issue());
        }
    }

    fn copy_object(&mut self, slot: usize, copy: Handle, parent: Option<Handle>) {
        let flags = self.first_flags(parent, !self.store.slots.is(slot, Slots::DISALLOWED));
        self.store.create(copy, flags, const { CheckedBundle::new() }.kinds(), ());
        self.adopt(copy, parent);
        let (store, mut from) = (&mut self.store, 0);
        let original = store.slots.handle(slot);
        while let Some(id) = store.slots.next_component(slot, from) {
            from = id + 1;
            store.insert_from(copy, id, Source::CloneOf(original, R::__CLONES));
            if !store.is_clear(id, original, Flags::DISALLOWED) {
                let position = store.find(id, copy).expect("it was just added");
                store.switch_value(id, position, Flags::DISALLOWED, true);
            }
        }
    }
}
