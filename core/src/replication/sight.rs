//! Which objects a client sees.

use alloc::vec::Vec;
use core::mem::take;

use super::news::News;
use crate::handles::Table;
use crate::kernel::table::Registry;
use crate::kernel::{Handle, Store, ones};

/// A bit for each slot, up to the highest that it has had.
#[derive(Default)]
pub(super) struct SlotSet(Vec<u64>);

impl SlotSet {
    #[inline]
    pub(super) fn word(&self, at: usize) -> u64 {
        self.0.get(at).copied().unwrap_or(0)
    }

    #[inline]
    pub(super) fn contains(&self, slot: usize) -> bool {
        self.word(slot / 64) >> (slot % 64) & 1 != 0
    }

    /// False if it was there.
    #[inline]
    fn insert(&mut self, slot: usize) -> bool {
        let is_new = !self.contains(slot);
        if self.0.len() <= slot / 64 {
            self.0.resize(slot / 64 + 1, 0);
        }
        self.0[slot / 64] |= 1 << (slot % 64);
        is_new
    }

    #[inline]
    fn remove(&mut self, slot: usize) {
        self.0[slot / 64] &= !(1 << (slot % 64));
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = usize> {
        self.0.iter().enumerate().flat_map(|(at, &bits)| ones(at, bits))
    }
}

/// An object in sight.
pub(super) struct Member {
    pub(super) handle: Handle,
    /// Tells it from an object that gets its handle after a rollback or a load.
    birth: Option<u32>,
    /// The tick in which it came into sight.
    pub(super) since: u64,
}

pub(super) struct Sight {
    /// What the user has asked for. `None` is all.
    pub(super) wanted: Option<Vec<Handle>>,
    /// Whether that has changed since the last tick.
    is_stale: bool,
    pub(super) slots: SlotSet,
    /// By slot.
    pub(super) members: Table<usize, Member>,
}

/// How a sight differs from that of the tick before, by slots. One that has another object is in both lists.
#[derive(Default)]
pub(super) struct Turnover {
    pub(super) leaving: Vec<usize>,
    pub(super) entering: Vec<usize>,
    /// Whether an object may be entering that an unchanged value points at.
    pub(super) may_reveal: bool,
}

impl Sight {
    pub(super) fn new(wanted: Option<Vec<Handle>>) -> Self {
        Self { wanted, is_stale: true, slots: SlotSet::default(), members: Table::default() }
    }

    pub(super) fn want(&mut self, wanted: Option<Vec<Handle>>) {
        self.is_stale |= self.wanted != wanted;
        self.wanted = wanted;
    }

    pub(super) fn enter<R: Registry>(
        &mut self,
        store: &Store<R>,
        slot: usize,
        since: u64,
    ) -> Handle {
        let handle = store.slots.handle(slot);
        self.slots.insert(slot);
        self.members.insert(slot, Member { handle, birth: store.slots.birth(handle), since });
        handle
    }

    pub(super) fn leave(&mut self, slot: usize) -> Option<Handle> {
        let member = self.members.remove(&slot)?;
        self.slots.remove(slot);
        Some(member.handle)
    }

    /// Finds who is to [leave](Self::leave) and to [enter](Self::enter). It leaves `due` empty.
    pub(super) fn turnover<R: Registry>(
        &mut self,
        store: &Store<R>,
        news: &News,
        due: &mut SlotSet,
    ) -> Turnover {
        let is_stale = take(&mut self.is_stale) || news.has_gaps;
        let wanted = match &self.wanted {
            _ if !is_stale && !news.is_structural => return Turnover::default(),
            None if !is_stale => {
                let (leaving, entering) = (news.destroyed.clone(), news.created.clone());
                return Turnover { leaving, entering, may_reveal: false };
            }
            None => &Vec::from_iter(store.slots.handles()),
            Some(wanted) => wanted,
        };
        let living = wanted.iter().filter(|&&it| store.slots.contains(it)).map(|it| it.index());
        let mut all = Vec::from_iter(living.filter(|&slot| due.insert(slot)));
        let mut next = 0;
        while let Some(&slot) = all.get(next) {
            let targets =
                news.cascades.iter().filter_map(|&id| store.target(id, store.slots.handle(slot)));
            let targets = targets.filter(|&it| store.slots.contains(it)).map(Handle::index);
            let needed = store.tree.parent(slot).into_iter().chain(targets);
            all.extend(needed.filter(|&slot| due.insert(slot)));
            next += 1;
        }
        // Those that stay are crossed off, so that the rest are entering.
        let mut leaving = Vec::new();
        for (&slot, member) in &self.members {
            if due.contains(slot) && store.slots.birth(member.handle) == member.birth {
                due.remove(slot);
            } else {
                leaving.push(slot);
            }
        }
        all.retain(|&slot| due.contains(slot));
        all.iter().for_each(|&slot| due.remove(slot));
        Turnover { leaving, may_reveal: !all.is_empty(), entering: all }
    }
}
