//! What changed in the last tick, for all clients.

use alloc::vec::Vec;

use crate::handles::origin::Sender;
use crate::kernel::table::{Pair, Registry, Table};
use crate::kernel::{Log, Store, ones};
use crate::world::World;

/// Some of the 64 slots from `64 * at`.
#[derive(Clone, Copy)]
pub(super) struct Word {
    /// A component's id, or [`Pair::OBJECTS`] for the slots' places and switches.
    pub(super) subject: usize,
    pub(super) at: usize,
    pub(super) bits: u64,
}

impl Word {
    pub(super) fn of_slot(subject: usize, slot: usize) -> Self {
        Self { subject, at: slot / 64, bits: 1 << (slot % 64) }
    }

    pub(super) fn slots(self) -> impl Iterator<Item = usize> {
        ones(self.at, self.bits)
    }
}

#[derive(Default)]
pub(super) struct News {
    watcher: usize,
    /// The ids of the watched components, and of the cascading links among them.
    pub(super) types: Vec<usize>,
    pub(super) cascades: Vec<usize>,
    /// Where a subject was added, written or removed, among the objects that are alive.
    pub(super) changed: Vec<Word>,
    /// The slots of the objects that are new, and of those that are gone.
    pub(super) created: Vec<usize>,
    pub(super) destroyed: Vec<usize>,
    /// Whether objects, the tree or cascading links changed, on which sight depends.
    pub(super) is_structural: bool,
    /// Whether the lists above may have gaps, so that anything may have changed.
    pub(super) has_gaps: bool,
    /// The manager's epoch and how often the logs had been read, after the tick.
    bookmark: (u32, u64),
    sender: Sender,
}

fn logs<R: Registry>(store: &Store<R>, watcher: usize) -> impl Iterator<Item = &Log> {
    store.logs().iter().filter(move |log| log.pair.watcher == watcher)
}

impl News {
    pub(super) fn new(table: &Table, watcher: usize) -> Self {
        let pairs = table.pairs.iter().filter(|it| it.watcher == watcher);
        let types = Vec::from_iter(pairs.map(|it| it.subject).filter(|&it| it != Pair::OBJECTS));
        let cascades = types.iter().copied().filter(|&id| table.components[id].cascades());
        Self { watcher, cascades: cascades.collect(), types, ..Self::default() }
    }

    /// It differs after a rollback or a load, for another manager, and if the logs have been read.
    fn bookmark<R: Registry>(&self, store: &Store<R>) -> (u32, u64) {
        (store.slots.epoch(), logs(store, self.watcher).map(|log| log.readings).sum())
    }

    /// Whether nothing that is watched has changed since the tick.
    pub(super) fn is_latest<R: Registry>(&self, store: &Store<R>) -> bool {
        let is_seen = |log: &Log| log.removed.is_empty() && store.unseen(log).next().is_none();
        self.bookmark == self.bookmark(store) && logs(store, self.watcher).all(is_seen)
    }

    /// Starts over with what the watcher has yet to see. True if the manager has another id or origin.
    pub(super) fn take<R: Registry>(&mut self, world: &mut World<R>) -> bool {
        let store = &world.store;
        self.changed.clear();
        self.created.clear();
        self.destroyed.clear();
        self.has_gaps = self.bookmark != self.bookmark(store);
        self.is_structural = false;
        for log in logs(store, self.watcher) {
            let before = (self.changed.len(), self.destroyed.len());
            self.read(store, log);
            if log.pair.subject == Pair::OBJECTS || self.cascades.contains(&log.pair.subject) {
                self.is_structural |= before != (self.changed.len(), self.destroyed.len());
            }
        }
        world.store.view_mut().catch_up(self.watcher);
        self.bookmark = self.bookmark(&world.store);
        core::mem::replace(&mut self.sender, world.sender()) != world.sender()
    }

    fn read<R: Registry>(&mut self, store: &Store<R>, log: &Log) {
        let subject = log.pair.subject;
        let is_packed = subject != Pair::OBJECTS && !store.info(subject).is_direct();
        store.unseen_words(log).for_each(|(at, bits, added)| {
            if is_packed {
                let slots = ones(at, bits).map(|position| store.owner(subject, position).index());
                self.changed.extend(slots.map(|slot| Word::of_slot(subject, slot)));
            } else if bits != 0 {
                self.changed.push(Word { subject, at, bits });
            }
            if subject == Pair::OBJECTS {
                self.created.extend(ones(at, added));
            }
        });
        for &owner in &log.removed {
            if subject == Pair::OBJECTS {
                self.destroyed.push(owner.index());
            } else if store.slots.contains(owner) {
                self.changed.push(Word::of_slot(subject, owner.index()));
            }
        }
    }
}
