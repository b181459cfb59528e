//! Making one store equal to another.

use super::untyped::drop_values;
use super::{Store, UntypedStore};
use crate::kernel::guarded;
use crate::kernel::pool::Pool;
use crate::kernel::table::{Abilities, Cloner, Registry};

/// How far the cloning of values has got. The pools before this one have the source's values, and
/// those after it their own.
#[derive(Default)]
struct Progress {
    id: usize,
    /// How many values this pool has, once its turn has come.
    live: Option<usize>,
}

impl Progress {
    /// How many values a pool has by now.
    fn len(&self, pool: Pool<'_>, source: &UntypedStore) -> usize {
        match self.live {
            Some(live) if pool.info.id == self.id => live,
            _ if pool.info.id < self.id => source.len(pool.info.id),
            _ => pool.len(),
        }
    }
}

impl<R: Registry> Store<R> {
    /// Clones `source` into this store, reusing its values' memory. If a `Clone` or a `Drop`
    /// panics, no objects are left.
    pub(crate) fn copy(&mut self, source: &Self) {
        // SAFETY: the stores are of one registry. The owners follow the values. After a panic, the
        // values that exist are dropped, and all are forgotten.
        unsafe {
            let erase = |store: &mut Self| {
                store.detach_all();
                for slot in (0..store.slots.used()).rev() {
                    if let Some(handle) = store.slots.occupant(slot) {
                        store.erase(handle);
                    }
                }
            };
            guarded(
                &mut (&mut *self, Progress::default()),
                |(store, progress)| store.copy_values(source, R::__CLONES, progress),
                |(store, progress)| {
                    let drop = |store: &mut Self| {
                        drop_values(
                            store.pools().map(|pool| (pool, 0..progress.len(pool, source))),
                        );
                    };
                    guarded(*store, drop, erase);
                    erase(store);
                },
            );
            self.copy_trackers(source);
            self.untyped.copy_owners(source);
        }
        self.reconcile_external();
        self.vacancies.restore(source.slots.used(), source.vacancies.freed());
    }
}

impl UntypedStore {
    /// # Safety
    /// The stores are of one registry. This one is borrowed mutably, and the source shared.
    unsafe fn copy_values(
        &self,
        source: &Self,
        cloners: Abilities<Cloner>,
        progress: &mut Progress,
    ) {
        let table = self.table;
        let cloner = |position| table.ability(cloners, position).expect("the type is `Clone`").many;
        // SAFETY: each cloner is of its type, and `live` always counts the places that hold a value.
        unsafe {
            for (id, (place, original)) in self.resources.iter().zip(&source.resources).enumerate()
            {
                if !table.resources[id].is_external() {
                    cloner(table.components.len() + id)(original.cast(), place.cast(), 1, &mut 1);
                }
            }
            for id in 0..table.components.len() {
                let (pool, original) = (self.pool(id), source.pool(id));
                *progress = Progress { id, live: None };
                if pool.len() + original.len() != 0 {
                    let clone = cloner(id);
                    let live = progress.live.insert(pool.len().min(original.len()));
                    drop_values([(pool, *live..pool.len())]);
                    clone(original.values(), pool.values(), original.len(), live);
                }
            }
        }
    }

    /// # Safety
    /// The stores are of one registry, and have equal values.
    unsafe fn copy_owners(&mut self, source: &Self) {
        let slots = self.slots.used().max(source.slots.used());
        let pairs = self.pools().zip(source.pools());
        // SAFETY: the caller's promise. All the pools go first, as they read their chains' old ends.
        unsafe {
            pairs.clone().for_each(|(pool, original)| pool.copy_owners(original, slots));
            for (pool, original) in pairs {
                if let Some((chain, original)) = pool.chain().zip(original.chain())
                    && chain.format.first == pool.info.id
                {
                    chain.copy(original, slots);
                }
            }
        }
        self.slots.copy(&source.slots);
        self.tree.copy(&source.tree);
        self.step = source.step;
    }
}
