//! Mending the handles whose objects have arrived since they did.

use crate::handles::HandleMap;
use crate::kernel::table::{Registry, Walk};
use crate::kernel::{Handle, UntypedStore};
use crate::world::World;

impl<R: Registry> World<R> {
    /// Mends each handle that names no object here, and whose object the map knows.
    pub(crate) fn remap(&mut self, map: &HandleMap) {
        let Self { store, provenance, .. } = self;
        let mut mend = |store: &UntypedStore, old: Handle| {
            let mark = || provenance.awaited.get(&old).copied();
            let find = |original| provenance.counterpart(store, map, original, mark());
            let mut senders = map.senders.iter();
            let found = match senders.clone().find(|sender| sender.id == old.manager()) {
                _ if store.slots.contains(old) => None,
                _ if old.manager() == Handle::RESERVED_ID => {
                    senders.find_map(|it| find(it.unalias(old)))
                }
                Some(&sender) if !provenance.owns_its_id(store, map, sender) => None,
                _ => find(old),
            };
            found.unwrap_or(old)
        };
        for id in 0..store.table.components.len() {
            let mut from = 0;
            while Walk::of::<R>(id).is_some_and(Walk::reaches)
                && let Some(position) = store.next_position(id, from)
            {
                store.map_component(id, store.owner(id, position), &mut mend);
                from = position + 1;
            }
        }
        store.map_resources(&mut mend);
    }
}
