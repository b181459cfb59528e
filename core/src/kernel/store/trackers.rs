//! A store's logs and reverse indexes as a whole: making, reading and copying them.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ptr::slice_from_raw_parts_mut;

use super::{Store, UntypedStore};
use crate::kernel::bits::ones;
use crate::kernel::log::{Log, Seen};
use crate::kernel::pool::{Marks, Trackers};
use crate::kernel::reverse_index::ReverseIndex;
use crate::kernel::table::{AnyTable, Pair, Registry, Table};
use crate::kernel::{Handle, OutOfMemory};

/// Two leaked boxes. Each pool's header points to its share.
pub(in crate::kernel) struct AllTrackers {
    /// In the order of their pairs.
    pub(in crate::kernel) logs: *mut [Log],
    /// In list order.
    reverse_indexes: *mut [ReverseIndex],
}

impl AllTrackers {
    pub(super) const fn memory(table: &AnyTable) -> usize {
        let (mut total, mut pairs, mut infos) = (0_usize, table.pairs, table.components);
        while let [pair, rest @ ..] = pairs {
            total = total.saturating_add(Log::memory(table.size_of(pair.subject)));
            pairs = rest;
        }
        while let [info, rest @ ..] = infos {
            if let Some(_functions) = info.keys {
                total = total.saturating_add(ReverseIndex::memory(table, info));
            }
            infos = rest;
        }
        total
    }

    pub(super) fn new(table: &Table) -> Result<Self, OutOfMemory> {
        let mut logs = Vec::with_capacity(table.pairs.len());
        for pair in table.pairs {
            logs.push(Log::new(*pair, table.size_of(pair.subject))?);
        }
        logs.sort_unstable_by_key(|log| log.pair);
        let mut reverse_indexes = Vec::with_capacity(table.reverse_indexes());
        for info in table.components {
            reverse_indexes.extend(ReverseIndex::new(table, info)?);
        }
        Ok(Self {
            logs: Box::into_raw(logs.into()),
            reverse_indexes: Box::into_raw(reverse_indexes.into()),
        })
    }
}

impl Drop for AllTrackers {
    fn drop(&mut self) {
        // SAFETY: they are leaked boxes, and ours.
        drop(unsafe { (Box::from_raw(self.logs), Box::from_raw(self.reverse_indexes)) });
    }
}

impl UntypedStore {
    /// Tells each pool of a new store where its arrays and its trackers are.
    pub(super) fn connect_pools(&mut self) {
        let (mut logs, mut reverse_index) = (
            self.trackers.logs.cast::<Log>(),
            self.trackers.reverse_indexes.cast::<ReverseIndex>(),
        );
        for pool in self.pools() {
            let len = self.table.pairs.iter().filter(|it| it.subject == pool.info.id).count();
            let own = if pool.info.is_keyed() { reverse_index } else { core::ptr::null_mut() };
            let trackers =
                Trackers { logs: slice_from_raw_parts_mut(logs, len), reverse_index: own };
            // SAFETY: the logs and the reverse indexes are in the order of the pools, and are the store's.
            unsafe { pool.connect(trackers) };
            logs = logs.wrapping_add(len);
            reverse_index = reverse_index.wrapping_add(pool.info.is_keyed().into());
        }
    }

    /// How many positions of a subject may be in use.
    fn extent_of(&self, subject: usize) -> usize {
        if subject == Pair::OBJECTS {
            self.slots.used()
        } else {
            self.pool(subject).end(self.slots.used())
        }
    }

    /// The object at one of those positions.
    pub(crate) fn owner_at(&self, subject: usize, position: usize) -> Option<Handle> {
        match subject {
            Pair::OBJECTS => self.slots.occupant(position),
            id => self.pool(id).is_in_use(position).then(|| self.owner(id, position)),
        }
    }

    /// The reverse of [`owner_at`](Self::owner_at).
    pub(crate) fn position_of(&self, subject: usize, owner: Handle) -> Option<usize> {
        match subject {
            Pair::OBJECTS => self.slots.contains(owner).then_some(owner.index()),
            id => self.find(id, owner),
        }
    }

    /// The objects that have a subject, with their positions.
    pub(crate) fn subjects(&self, subject: usize) -> impl Iterator<Item = (usize, Handle)> {
        let slots = 0..if subject == Pair::OBJECTS { self.slots.used() } else { 0 };
        let values = (subject != Pair::OBJECTS).then(|| self.positions(subject));
        let positions = slots.chain(values.into_iter().flatten());
        positions.filter_map(move |at| Some((at, self.owner_at(subject, at)?)))
    }

    fn is_external(&self, log: &Log) -> bool {
        self.table.watchers[log.pair.watcher].is_external
    }
}

/// A log that can be set, but not swapped for one of another size.
#[cfg(feature = "serde")]
pub(crate) struct LogMut<'a>(&'a mut Log);

#[cfg(feature = "serde")]
impl LogMut<'_> {
    /// Forgets all but these removals.
    pub(crate) fn restart(&mut self, removed: &[Handle]) {
        self.0.clear();
        self.0.removed.extend(removed);
    }

    pub(crate) fn set(&mut self, position: usize, known: Seen) {
        self.0.set(position, known);
    }
}

#[cfg(feature = "serde")]
impl core::ops::Deref for LogMut<'_> {
    type Target = Log;

    fn deref(&self) -> &Log {
        self.0
    }
}

/// Whether an object of a store is the one that has its handle in the store that replaces it.
type IsSame<'a> = &'a dyn Fn(&UntypedStore, Handle) -> bool;

impl<R: Registry> Store<R> {
    /// Whether any type is a link or is indexed.
    pub(crate) const HAS_KEYS: bool = R::__LAYOUT.table.reverse_indexes() != 0;
    const WATCHES_OBJECTS: bool = R::__LAYOUT.table.watches_objects();

    /// In the order of their pairs. They may lack the latest writes, which [`unseen`](Self::unseen) adds.
    pub(crate) fn logs(&self) -> &[Log] {
        // SAFETY: `&self` borrows them.
        unsafe { &*self.trackers.logs }
    }

    #[inline(always)]
    pub(crate) fn reverse_indexes(&self) -> &[ReverseIndex] {
        // SAFETY: `&self` borrows them.
        unsafe { &*self.trackers.reverse_indexes }
    }

    #[inline(always)]
    fn trackers_mut(&mut self) -> (&UntypedStore, &mut [Log], &mut [ReverseIndex]) {
        // SAFETY: `&mut self` borrows them, and a `&UntypedStore` doesn't reach them.
        unsafe { (self, &mut *self.trackers.logs, &mut *self.trackers.reverse_indexes) }
    }

    /// Takes a broken link off its list, so that nothing cleans it up, and gives its id and owner.
    #[cfg(feature = "serde")]
    pub(crate) fn take_broken_link(&mut self) -> Option<(usize, Handle)> {
        self.trackers_mut().2.iter_mut().find_map(|reverse_index| {
            let owner = reverse_index.first_broken()?;
            reverse_index.remove(owner);
            Some((reverse_index.id, owner))
        })
    }

    /// The logs, to be set from a save.
    #[cfg(feature = "serde")]
    pub(crate) fn logs_mut(&mut self) -> (&UntypedStore, impl Iterator<Item = LogMut<'_>>) {
        let (store, logs, _) = self.trackers_mut();
        (store, logs.iter_mut().map(LogMut))
    }

    pub(super) fn prefault_trackers(&mut self) {
        let (_, logs, reverse_indexes) = self.trackers_mut();
        logs.iter_mut().for_each(Log::prefault);
        reverse_indexes.iter_mut().for_each(ReverseIndex::prefault);
    }

    #[inline(always)]
    pub(super) fn each_object_log(&mut self, visit: impl FnMut(&mut Log)) {
        if Self::WATCHES_OBJECTS {
            let logs = self.trackers_mut().1.iter_mut().rev();
            logs.take_while(|log| log.pair.subject == Pair::OBJECTS).for_each(visit);
        }
    }

    /// Tells the watchers of `Object` that a living one changes, if it does.
    #[inline(always)]
    pub(super) fn note_object(&mut self, slot: usize, changes: impl FnOnce(&UntypedStore) -> bool) {
        if Self::WATCHES_OBJECTS && changes(self) {
            self.each_object_log(|log| log.note_write(slot));
        }
    }

    /// Tells the watchers of the component `id` that the value at a position changed.
    pub(crate) fn note_write(&mut self, id: usize, position: usize) {
        assert!(self.pool(id).is_in_use(position));
        // SAFETY: the position is in use, and `&mut self` borrows the value.
        unsafe { self.pool(id).mark(position, 1) }
    }

    /// Counts the links to an object as broken.
    #[inline(always)]
    pub(super) fn break_links(&mut self, target: Handle) {
        if Self::HAS_KEYS {
            self.trackers_mut().2.iter_mut().for_each(|it| it.break_links(target.index()));
        }
    }

    /// Each word of a log that may have unseen values, with the bits of those and of the new ones.
    pub(crate) fn unseen_words<'s>(
        &'s self,
        log: &'s Log,
    ) -> impl Iterator<Item = (usize, u64, u64)> {
        let marks = match log.pair.subject {
            Pair::OBJECTS => Marks::NOTHING,
            // SAFETY: `&self` borrows the values.
            id => unsafe { self.pool(id).marks() },
        };
        (0..self.extent_of(log.pair.subject).div_ceil(64 * 64)).flat_map(move |block| {
            let marked = marks.block(block);
            ones(block, log.block(block) | marked).map(move |word| {
                let ((unseen, added), is_marked) = (log.word(word), marked >> (word % 64) & 1 != 0);
                (word, if is_marked { unseen | marks.word(word) } else { unseen }, added)
            })
        })
    }

    /// The positions that a watcher has yet to see, in order, and whether each value is new.
    #[cfg(feature = "serde")]
    pub(crate) fn unseen<'s>(&'s self, log: &'s Log) -> impl Iterator<Item = (usize, bool)> {
        self.unseen_words(log).flat_map(|(word, unseen, added)| {
            ones(word, unseen).map(move |position| (position, added >> (position % 64) & 1 != 0))
        })
    }

    /// Takes on another store's reverse indexes and ordinary logs, just before its owners.
    pub(super) fn copy_trackers(&mut self, source: &Self) {
        self.tell_external(source, &|old, it| old.slots.birth(it) == source.slots.birth(it));
        let (store, logs, reverse_indexes) = self.trackers_mut();
        for (log, original) in logs.iter_mut().zip(source.logs()) {
            if !store.is_external(log) {
                log.clear();
                log.removed.extend(&original.removed);
                source.unseen_words(original).for_each(|(at, all, new)| log.raise(at, all, new));
            }
        }
        for (reverse_index, original) in reverse_indexes.iter_mut().zip(source.reverse_indexes()) {
            let id = reverse_index.id;
            reverse_index.copy(store.owners(id), original, source.owners(id));
        }
    }

    /// Tells the external watchers that all is about to be as in `new`. What they know counts as changed
    /// if it is there on the same object, and else as removed. The rest of `new` is added.
    fn tell_external(&mut self, new: &UntypedStore, is_same: IsSame<'_>) {
        for pair in self.table.pairs.iter().filter(|pair| pair.subject != Pair::OBJECTS) {
            // SAFETY: `&mut self` borrows the marks and the logs.
            unsafe { self.pool(pair.subject).collect(self.slots.used()) };
        }
        let (old, logs, _) = self.trackers_mut();
        for log in logs.iter_mut().filter(|log| old.is_external(log)) {
            // A removal that is still unseen stands, as no one knows which object it was of.
            let (subject, mut earlier) = (log.pair.subject, 0..log.removed.len());
            old.subjects(subject).for_each(|(at, owner)| log.note_exit(owner, at));
            new.subjects(subject).for_each(|(at, _)| log.set(at, Seen::Nothing));
            let mut removed = core::mem::take(&mut log.removed);
            removed.retain(|&owner| {
                let is_known = earlier.next().is_none();
                let position =
                    new.position_of(subject, owner).filter(|_| is_known && is_same(old, owner));
                position.map(|at| log.set(at, Seen::Outdated)).is_none()
            });
            log.removed = removed;
        }
    }

    /// Takes over the external watchers of a store that this one replaces.
    #[cfg(feature = "serde")]
    pub(crate) fn inherit_watchers(
        &mut self,
        old: &mut Self,
        is_same: impl Fn(&UntypedStore, &UntypedStore, Handle) -> bool,
    ) {
        old.tell_external(self, &|old, it| is_same(old, self, it));
        let (store, logs, _) = self.trackers_mut();
        let pairs = logs.iter_mut().zip(old.trackers_mut().1);
        pairs.filter(|(log, _)| store.is_external(log)).for_each(|(a, b)| core::mem::swap(a, b));
    }
}
