//! Mapping the handles inside objects, which every way of carrying objects ends in.

use alloc::borrow::Cow;
use alloc::vec::Vec;

use super::World;
use crate::error::Error;
use crate::handles::{HandleMap, Table};
use crate::kernel::table::{Mapping, Registry, Walk};
use crate::kernel::{Handle, UntypedStore, to_the_end};

impl UntypedStore {
    /// These living objects, but for those that are named again or lie below another.
    pub(crate) fn tops<'a>(&self, roots: &'a [Handle]) -> Result<Cow<'a, [Handle]>, Error> {
        roots.iter().try_for_each(|&root| self.living(root))?;
        if roots.len() < 2 {
            return Ok(roots.into());
        }
        // By slot, whether it is a root or lies below one, for the roots and all above them.
        let mut is_covered = Table::from_iter(roots.iter().map(|root| (root.index(), true)));
        let (mut taken, mut path) = (Table::default(), Vec::new());
        let mut is_top = |root: &Handle| {
            let mut above = self.tree.lineage(root.index()).skip(1);
            let known = above.find_map(|slot| {
                is_covered.get(&slot).copied().or_else(|| {
                    path.push(slot);
                    None
                })
            });
            is_covered.extend(path.drain(..).map(|slot| (slot, known == Some(true))));
            known != Some(true) && taken.insert(*root, ()).is_none()
        };
        Ok(roots.iter().copied().filter(|root| is_top(root)).collect())
    }
}

impl<R: Registry> World<R> {
    /// Maps the handles in all an object's components, also if the walk of one panics.
    pub(super) fn map_object(&mut self, owner: Handle, map: Mapping<'_>) {
        let mut from = 0;
        to_the_end(|| {
            let Some(id) = self.store.slots.next_component(owner.index(), from) else {
                return false;
            };
            from = id + 1;
            self.store.map_component(id, owner, map);
            true
        });
    }

    /// Runs `work` with an empty list for each object and the one that it becomes. Its memory is
    /// kept, as the queue's is.
    pub(super) fn with_pairs(&mut self, work: impl FnOnce(&mut Self, &mut Vec<(Handle, Handle)>)) {
        let mut pairs = core::mem::take(&mut self.pairs);
        work(self, &mut pairs);
        pairs.clear();
        self.pairs = pairs;
    }

    /// Makes the handles in a new copy that point into the original point into the copy.
    pub(super) fn remap_copy(&mut self, original: Handle, copy: Handle) {
        self.with_pairs(|world, pairs| {
            let (slots, tree) = (&world.store.slots, &world.store.tree);
            let handles = |root: Handle| tree.subtree(root.index()).map(|slot| slots.handle(slot));
            pairs.extend(handles(original).zip(handles(copy)));
            pairs.sort_unstable();
            let find =
                |old| pairs.binary_search_by_key(&old, |pair| pair.0).map_or(old, |at| pairs[at].1);
            pairs.iter().for_each(|&(_, copy)| world.map_object(copy, &mut &find));
        });
    }

    /// Mends each handle that names no object here, and that the map knows.
    pub(crate) fn remap(&mut self, map: &HandleMap) {
        let mut mends = map.known.clone();
        mends.retain(|&old, _| !self.store.slots.contains(old));
        let mend: Mapping<'_> = &mut |old| mends.get(&old).copied().unwrap_or(old);
        for id in (0..self.store.table.components.len()).filter(|&id| Walk::of::<R>(id).is_some()) {
            let mut from = 0;
            while let Some(position) = self.store.next_position(id, from) {
                self.store.map_component(id, self.store.owner(id, position), mend);
                from = position + 1;
            }
        }
        self.store.map_resources(mend);
    }
}
