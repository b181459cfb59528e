//! Sorting and aligning pools, with their groups.
#![allow(unsafe_code)]

use core::cmp::Ordering;

use super::Store;
use crate::storage::{Pool, guarded};

impl Store {
    /// Sorts the grouped part of a pool and the rest separately. If `compare` panics, the order is
    /// unspecified, but every value stays with its owner.
    pub(crate) fn sort(
        &mut self,
        id: usize,
        mut compare: impl FnMut(*const u8, *const u8) -> Ordering,
    ) {
        let format = &self.kind(id).format;
        let sort = |store: &mut Self| {
            let pool = &mut store.pools[id];
            for part in [0..pool.grouped(), pool.grouped()..pool.len()] {
                // SAFETY: the part is in use, and `follow_owners` comes next either way.
                unsafe { pool.sort_owners(format, part, &mut compare) };
            }
        };
        guarded(self, sort, |store| store.follow_owners(id));
        self.follow_owners(id);
    }

    fn follow_owners(&mut self, id: usize) {
        let (kind, kinds) = (self.kind(id), self.table.components);
        let pool = &mut self.pools[id];
        // SAFETY: the owners were only rearranged, and `&mut self` rules out borrows.
        unsafe { pool.follow_owners(&kind.format, 0..pool.len()) };
        for &member in kind.group {
            if let Ok([pool, leader]) = self.pools.get_disjoint_mut([member, id]) {
                // SAFETY: the two are in one group.
                unsafe { pool.follow_group(&kinds[member].format, leader) };
            }
        }
    }

    /// Orders an ungrouped pool like another.
    pub(crate) fn align(&mut self, id: usize, model_id: usize) {
        let kind = self.kind(id);
        assert!(kind.group.is_empty());
        if let Ok([pool, model]) = self.pools.get_disjoint_mut([id, model_id]) {
            // SAFETY: the pool is in no group, and the model's owners are distinct.
            unsafe { pool.align(&kind.format, model.owners()) };
            Pool::pair((pool, id), (model, model_id));
        }
    }
}
