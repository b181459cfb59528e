//! From a client's backlog to the contents of a piece.

use alloc::vec::Vec;
use core::iter::successors;

use super::client::Client;
use crate::handles::BirthMark;
use crate::handles::receipt::Stamp;
use crate::kernel::Store;
use crate::kernel::table::{Pair, Registry};
use crate::save::gather;
use crate::world::{Place, Update};

/// A piece's lists hold numbers up to this, so the marks of ticks come round again after it.
const LAST_MARK: u64 = (1 << 30) - 1;

impl Client {
    pub(super) fn delta<R: Registry>(&self, store: &Store<R>) -> Update<Vec<usize>> {
        let Self { connection, tick, base, .. } = *self;
        let is_complete = base < self.forgotten;
        let stamp = Some(Stamp { connection, tick, base, is_complete });
        let (mut update, mut placed) = (Update { stamp, ..Update::default() }, Vec::new());
        for (id, slots) in self.backlog.subjects() {
            if id == Pair::OBJECTS {
                placed.extend(slots);
                continue;
            }
            let (mut removed, mut positions) = (Vec::new(), Vec::new());
            let is_link = store.info(id).is_link();
            slots.map(|slot| store.slots.handle(slot)).for_each(|owner| {
                // A link to what the client doesn't see is as good as none.
                let target = is_link.then(|| store.target(id, owner)).flatten();
                let is_hidden = target.is_some_and(|it| !self.sight.slots.contains(it.index()));
                match store.find(id, owner).filter(|_| !is_hidden) {
                    Some(position) => positions.push(position),
                    None => removed.push(owner),
                }
            });
            update.pools.extend(gather::pool(store, id, removed, positions));
        }
        if is_complete {
            placed = self.sight.slots.iter().collect();
        } else {
            update.destroyed.extend(self.gone.keys());
            update.destroyed.sort_unstable_by_key(|it| (it.index(), *it));
        }
        update.objects = self.places(store, &placed);
        update
    }

    /// The places of some slots, which are sorted. Each run of neighbours goes in its order, before the
    /// first sibling that has stayed put. Hidden siblings don't count.
    fn places<R: Registry>(&self, store: &Store<R>, slots: &[usize]) -> Vec<Place> {
        let is_placed = |slot: &usize| slots.binary_search(slot).is_ok();
        let is_seen = |slot: &usize| self.sight.slots.contains(*slot);
        let (tree, mut places) = (&store.tree, Vec::with_capacity(slots.len()));
        for &first in slots {
            let mut earlier = successors(Some(first), |&slot| tree.previous_sibling(slot)).skip(1);
            if earlier.find(is_seen).as_ref().is_some_and(is_placed) {
                continue;
            }
            let siblings = successors(Some(first), |&slot| tree.next_sibling(slot)).filter(is_seen);
            let before = siblings.clone().skip(1).find(|slot| !is_placed(slot));
            places.extend(siblings.take_while(|&slot| Some(slot) != before).map(|slot| {
                let since = self.sight.members[&slot].since;
                let mark = if since > self.base { (since - 1) % LAST_MARK + 1 } else { 0 };
                Place { birth: Some(BirthMark(mark as u32)), ..gather::place(store, slot, before) }
            }));
        }
        places
    }
}
