//! What a replicator knows of one client.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use super::backlog::Backlog;
use super::news::{News, Word};
use super::sight::{Sight, SlotSet, Turnover};
use crate::handles::Table;
use crate::handles::receipt::{Connection, Receipt};
use crate::kernel::table::{Pair, Registry, Walk};
use crate::kernel::{Handle, Store, Survey};

pub(super) struct Client {
    pub(super) connection: Connection,
    pub(super) tick: u64,
    /// The latest tick that it has acknowledged.
    pub(super) base: u64,
    pub(super) sight: Sight,
    pub(super) backlog: Backlog,
    /// The objects that have left its sight since `base`, with their ticks.
    pub(super) gone: Table<Handle, u64>,
    /// `gone` lacks those that left up to this tick, so deltas are complete until it is acknowledged.
    pub(super) forgotten: u64,
    /// The types that it has seen. Its registry may lack the others, so no delta names them.
    known_types: BTreeSet<usize>,
    /// Whether the replica has gone on to another replicator, and takes this connection for an old one.
    pub(super) is_abandoned: bool,
}

impl Client {
    pub(super) fn new(connection: Connection, wanted: Option<Vec<Handle>>) -> Self {
        Self {
            connection,
            tick: 0,
            base: 0,
            sight: Sight::new(wanted),
            backlog: Backlog::default(),
            gone: Table::default(),
            forgotten: 1,
            known_types: BTreeSet::new(),
            is_abandoned: false,
        }
    }

    pub(super) fn has_started(&self) -> bool {
        self.tick != 0
    }

    pub(super) fn acknowledge(&mut self, Receipt { connection, tick, left }: Receipt) {
        self.is_abandoned |= left == Some(self.connection);
        if connection == self.connection && self.base < tick && tick <= self.tick {
            self.base = tick;
            self.backlog.acknowledge(tick);
            self.gone.retain(|_, &mut then| then > tick);
        }
    }

    pub(super) fn tick<R: Registry>(
        &mut self,
        store: &Store<R>,
        news: &News,
        scratch: &mut SlotSet,
    ) {
        self.tick += 1;
        let Turnover { leaving, mut entering, may_reveal } =
            self.sight.turnover(store, news, scratch);
        entering.sort_unstable();
        for slot in leaving {
            self.gone.extend(self.sight.leave(slot).map(|handle| (handle, self.tick)));
        }
        // This is about those that stay. Of those that enter, the client is not told what they lost.
        if news.has_gaps {
            self.note_everything(store, news);
        } else {
            self.note_changes(news);
            if may_reveal {
                self.note_pointers(store, news, &entering);
            }
        }
        self.welcome(store, news, &entering);
        self.backlog.settle(&self.sight.slots);
        // Listing what is there is now shorter, and bounds the memory of a client that never answers.
        if self.gone.len() > self.sight.members.len() {
            (self.gone, self.forgotten) = (Table::default(), self.tick);
        }
    }

    fn note_changes(&mut self, news: &News) {
        let mut last = Pair::OBJECTS;
        for &word in &news.changed {
            let bits = word.bits & self.sight.slots.word(word.at);
            if bits != 0 {
                self.backlog.push(Word { bits, ..word }, self.tick);
                if core::mem::replace(&mut last, word.subject) != word.subject {
                    self.known_types.insert(word.subject);
                }
            }
        }
    }

    /// Notes all that the objects have, and all that they may have had.
    fn note_everything<R: Registry>(&mut self, store: &Store<R>, news: &News) {
        let slots = Vec::from_iter(self.sight.slots.iter());
        for &id in &self.known_types {
            slots.iter().for_each(|&slot| self.backlog.push(Word::of_slot(id, slot), self.tick));
        }
        self.note_whole(store, news, &slots);
    }

    /// Notes the values that may point at an object that enters, as that handle then starts to work.
    fn note_pointers<R: Registry>(&mut self, store: &Store<R>, news: &News, entering: &[usize]) {
        let is_entering =
            |it: Handle| entering.binary_search(&it.index()).is_ok() && store.slots.contains(it);
        let mut survey = Survey::default();
        for &id in news.types.iter().filter(|&&id| Walk::of::<R>(id).is_some_and(Walk::reaches)) {
            for (&slot, member) in &self.sight.members {
                if store.slots.has(slot, id)
                    && survey.may_find(|it| store.survey(id, member.handle, it), is_entering)
                {
                    self.backlog.push(Word::of_slot(id, slot), self.tick);
                }
            }
        }
    }

    fn welcome<R: Registry>(&mut self, store: &Store<R>, news: &News, entering: &[usize]) {
        for &slot in entering {
            self.gone.remove(&self.sight.enter(store, slot, self.tick));
        }
        self.note_whole(store, news, entering);
    }

    /// Notes the places and the watched values of some objects.
    fn note_whole<R: Registry>(&mut self, store: &Store<R>, news: &News, slots: &[usize]) {
        for &subject in news.types.iter().chain(&[Pair::OBJECTS]) {
            let has = |&&slot: &&usize| subject == Pair::OBJECTS || store.slots.has(slot, subject);
            let words = slots.iter().filter(has).map(|&slot| Word::of_slot(subject, slot));
            if words.map(|word| self.backlog.push(word, self.tick)).count() != 0 {
                self.known_types.insert(subject);
            }
        }
    }
}
