//! Making one store equal to another.
#![allow(unsafe_code)]

use super::Store;
use crate::layout::{Abilities, Cloner};
use crate::storage::guarded;

impl Store {
    /// Clones `source` into this store, reusing its values' memory. If it panics, each pool is
    /// consistent in itself and the slots are the old ones; the caller must then clear the store.
    ///
    /// # Safety
    /// The two stores are of one registry, and no value of either is borrowed mutably.
    pub(crate) unsafe fn copy(&mut self, source: &Self, cloners: Abilities<Cloner>) {
        let table = self.table;
        let cloner = |position| table.ability(cloners, position).expect("the type is `Clone`");
        for (id, (&place, &original)) in self.resources.iter().zip(&source.resources).enumerate() {
            // SAFETY: both places hold one value of the cloner's type.
            unsafe { (cloner(table.components.len() + id).many)(original, place, 1, &mut 1) };
        }
        let slots = self.slots.used().max(source.slots.used());
        let pools = self.pools.iter_mut().zip(&source.pools).zip(table.components);
        for ((pool, original), kind) in pools.filter(|((a, b), _)| a.len() + b.len() > 0) {
            let (format, clone) = (&kind.format, cloner(kind.id).many);
            let live = pool.len().min(original.len());
            // SAFETY: the two pools have this format, and `live` always counts the places that
            // hold a value, so a panic drops each once.
            unsafe {
                guarded(
                    &mut (&mut *pool, live),
                    |(pool, live)| {
                        pool.drop_values(format, *live..pool.len());
                        clone(original.values(), pool.values(), original.len(), live);
                    },
                    |(pool, live)| pool.clear(format, *live),
                );
                pool.copy_owners(format, original, slots);
            }
        }
        self.slots.copy(&source.slots);
        self.links.copy(&source.links);
        self.dt = source.dt;
    }
}
