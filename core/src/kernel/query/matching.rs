//! A join of types that are known only at run time.

use super::plan::Plan;
use super::scan::Scan;
use crate::kernel::bits::{BitSet, Ones};
use crate::kernel::table::{Factory, Registry};
use crate::kernel::{Handle, Slots, Store};

struct Matches<'a, R: 'static> {
    store: &'a Store<R>,
    with: &'a [&'a Factory<R>],
    without: &'a [&'a Factory<R>],
}

impl<R: Registry> BitSet for Matches<'_, R> {
    #[inline]
    fn summary(&self, block: usize) -> u64 {
        let pools = self.with.iter().map(|factory| self.store.pool(factory.info.id));
        pools.fold(u64::MAX, |words, pool| words & pool.summary(block))
    }

    #[inline]
    fn word(&self, word: usize, mut among: u64) -> u64 {
        let (store, scan) = (self.store, Scan::new(self.store.view()));
        for factory in self.without {
            among &= !store.pool(factory.info.id).word(word);
        }
        for factory in self.with {
            let term = (store.pool(factory.info.id), false);
            among = scan.visible(&Plan::BY_SLOT, term, word, among);
        }
        if self.with.is_empty() {
            store.slots.living_among(word, among, Slots::STOPPED)
        } else {
            among
        }
    }
}

impl<R: Registry> Store<R> {
    /// The running objects that have each of some types running, and none of some others.
    #[inline]
    pub(crate) fn matching<'a>(
        &'a self,
        with: &'a [&'a Factory<R>],
        without: &'a [&'a Factory<R>],
    ) -> impl Iterator<Item = Handle> + use<'a, R> {
        let slots = &self.slots;
        let matches = Ones::new(Matches { store: self, with, without }, 0..slots.used());
        matches.map(move |slot| slots.living_handle(slot))
    }
}
