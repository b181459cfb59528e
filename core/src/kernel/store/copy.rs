//! Making one store equal to another.

use super::untyped::drop_values;
use super::{Store, UntypedStore};
use crate::kernel::bits::{BLOCK, BitSet, Ones, ones};
use crate::kernel::guarded;
use crate::kernel::pool::Occupied;
use crate::kernel::table::{Abilities, Cloner, Registry};

/// How far the cloning of values has got. Before this word of this pool, the places that hold a value
/// are those of the source. After it, they are the store's own.
#[derive(Clone, Copy, Default)]
struct Progress {
    id: usize,
    word: usize,
    /// The places of that word that hold one, once its turn has come.
    live: Option<u64>,
}

/// The places of one pool that hold a value, at some point of the cloning.
struct Live<'s> {
    id: usize,
    own: Occupied<'s>,
    source: Occupied<'s>,
    progress: Progress,
}

impl BitSet for Live<'_> {
    fn summary(&self, block: usize) -> u64 {
        self.own.summary(block) | self.source.summary(block)
    }

    fn word(&self, word: usize, among: u64) -> u64 {
        let (here, reached) = ((self.id, word), (self.progress.id, self.progress.word));
        match self.progress.live {
            Some(live) if here == reached => live & among,
            _ if here < reached => self.source.word(word, among),
            _ => self.own.word(word, among),
        }
    }
}

impl<R: Registry> Store<R> {
    /// Clones `source` into this store, reusing its values' memory. If a `Clone` or a `Drop`
    /// panics, no objects are left.
    pub(crate) fn copy(&mut self, source: &Self) {
        // SAFETY: the stores are of one registry. After a panic in the cloning, the values that exist
        // are dropped, and all are forgotten. Otherwise the owners follow the values, and copying the
        // trackers in between runs no user code and can't panic.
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
                        drop_values(store.pools().map(|pool| {
                            let (live, end) = store.live(source, pool.info.id, *progress);
                            (pool, Ones::new(live, 0..end))
                        }));
                    };
                    guarded(*store, drop, erase);
                    erase(store);
                },
            );
            self.copy_trackers(source);
            let used = self.slots.used().max(source.slots.used());
            for (pool, original) in self.pools().zip(source.pools()) {
                if pool.len() + original.len() != 0 {
                    pool.copy_owners(original, used);
                }
            }
        }
        self.untyped.slots.copy(&source.slots);
        self.untyped.tree.copy(&source.tree);
        self.untyped.step = source.step;
        self.vacancies.copy(&source.vacancies);
    }
}

impl UntypedStore {
    /// The places of a pool that hold a value by now, and a position that they are all before.
    fn live<'s>(&'s self, source: &'s Self, id: usize, progress: Progress) -> (Live<'s>, usize) {
        let [own, source] = [self, source].map(|it| it.pool(id).occupied(it.slots.used()));
        (Live { id, own, source, progress }, own.end.max(source.end))
    }

    /// # Safety
    /// The stores are of one registry. This one is borrowed mutably, and the source shared.
    unsafe fn copy_values(
        &self,
        source: &Self,
        cloners: Abilities<Cloner>,
        progress: &mut Progress,
    ) {
        let table = self.table;
        let cloner = |position| table.ability(cloners, position).expect("the type is `Clone`").word;
        // SAFETY: each cloner is of its type, and `live` always has the places that hold a value.
        unsafe {
            for (id, (place, original)) in self.resources.iter().zip(&source.resources).enumerate()
            {
                if !table.resources[id].is_external() {
                    cloner(table.components.len() + id)(original.cast(), place.cast(), 1, &mut 1);
                }
            }
            for id in (0..table.components.len()).filter(|&id| self.len(id) + source.len(id) != 0) {
                let (pool, original, clone) = (self.pool(id), source.pool(id), cloner(id));
                let (both, end) = self.live(source, id, *progress);
                for block in 0..end.div_ceil(BLOCK) {
                    for word in ones(block, both.summary(block)) {
                        let [own, wanted] = [both.own, both.source].map(|it| it.word(word, !0));
                        *progress = Progress { id, word, live: None };
                        let live = progress.live.insert(own & wanted);
                        if own != *live && pool.info.value.needs_drop() {
                            drop_values([(pool, ones(word, own & !wanted))]);
                        }
                        clone(original.value(64 * word), pool.value(64 * word), wanted, live);
                    }
                }
            }
        }
    }
}
