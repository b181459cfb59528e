//! Choosing what goes into a piece.

use alloc::vec::Vec;

use crate::error::Error;
use crate::handles::Table;
use crate::kernel::table::Registry;
use crate::kernel::{Flags, Handle, Slots, UntypedStore};
use crate::world::{Place, PoolUpdate, Update, World};

type Pool = PoolUpdate<Vec<usize>>;

pub(crate) fn place(store: &UntypedStore, slot: usize, before: Option<usize>) -> Place {
    let handle = |slot| store.slots.handle(slot);
    Place {
        handle: handle(slot),
        parent: store.tree.parent(slot).map(handle),
        before: before.map(handle),
        is_allowed: !store.slots.is(slot, Slots::DISALLOWED),
        birth: None,
    }
}

pub(crate) fn pool(
    store: &UntypedStore,
    id: usize,
    removed: Vec<Handle>,
    values: Vec<usize>,
) -> Option<Pool> {
    let any_flags = store.any_flags(id);
    let is_allowed = |at| !any_flags || store.flags(id, at) & Flags::DISALLOWED == 0;
    let owners = values.iter().map(|&at| (store.owner(id, at), is_allowed(at))).collect();
    (removed.len() + values.len() != 0).then_some(Pool { id, removed, owners, values })
}

/// These objects, but for those that are named again or lie below another.
fn tops(store: &UntypedStore, roots: &[Handle]) -> impl Iterator<Item = Handle> {
    // The slots below a root. No part of the tree is walked twice.
    let (mut below, tree) = (Table::default(), &store.tree);
    for root in roots.iter().map(|root| root.index()).filter(|_| roots.len() > 1) {
        let mut next = tree.first_child(root).filter(|_| !below.contains_key(&root));
        while let Some(slot) = next {
            let is_new = below.insert(slot, ()).is_none();
            next = if is_new { tree.after(slot, root) } else { tree.after_subtree(slot, root) };
        }
    }
    roots.iter().copied().filter(move |root| below.insert(root.index(), ()).is_none())
}

/// Whole subtrees, parents first.
fn places(store: &UntypedStore, roots: impl Iterator<Item = Handle>) -> Vec<Place> {
    let slots = roots.flat_map(|root| store.tree.subtree(root.index()));
    slots.map(|slot| place(store, slot, None)).collect()
}

pub(super) fn subtrees<R: Registry>(
    world: &World<R>,
    roots: &[Handle],
) -> Result<Update<Vec<usize>>, Error> {
    let store = &world.store;
    roots.iter().try_for_each(|&root| store.living(root))?;
    let mut objects = places(store, tops(store, roots));
    objects.iter_mut().for_each(|it| it.birth = world.provenance.birth_mark(store, it.handle));

    let mut positions = alloc::vec![Vec::new(); store.table.components.len()];
    for &Place { handle, .. } in &objects {
        for id in store.slots.components(handle.index()).filter(|&id| !store.info(id).transient) {
            positions[id].extend(store.find(id, handle));
        }
    }
    let pools =
        positions.into_iter().enumerate().filter_map(|(id, it)| pool(store, id, Vec::new(), it));
    Ok(Update { is_whole: true, objects, pools: pools.collect(), ..Update::default() })
}
