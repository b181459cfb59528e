//! What a handle from another manager means here.
//!
//! A rollback issues handles again, so a map's entry is believed only of an object with the *birth
//! mark* that it was made for: the epoch in which the object was created. Each `new`, `clone_from` and
//! load starts an epoch. Epochs differ from run to run and so can't be in saves. Among the objects that
//! were loaded, the *arrival mark* takes their place, which is a hash of where an object came from.
//!
//! The source may roll back too, so it tells the [`BirthMark`] of each living object that it sends or points to.

use alloc::vec::Vec;

use crate::error::Error;
use crate::handles::origin::Sender;
use crate::handles::{BirthMark, Counterpart, HandleMap, Table};
use crate::kernel::table::Registry;
use crate::kernel::{Handle, UntypedStore, scramble};
use crate::world::World;

/// Where a manager and its objects come from. It is part of the state.
#[derive(Default)]
pub(crate) struct Provenance {
    pub(crate) origin: u64,
    /// For each other id, the first sender that had it. Foreign handles with that id are its own.
    pub(crate) senders: Vec<Sender>,
    /// By slot, the arrival mark of the last object that arrived there. It grows as they do.
    pub(crate) arrivals: Vec<u32>,
    /// The epoch in which the manager was made or loaded.
    pub(crate) first_epoch: u32,
    /// For a loaded manager, a random number. It keeps the marks of two runs from one save apart.
    pub(crate) load: Option<u32>,
    /// The marks of the objects that foreign handles mean, by those handles. It is not saved, and it
    /// starts over at four times `objects`.
    pub(in crate::world) awaited: Table<Handle, BirthMark>,
    /// How many vacant slots past `objects` the loaded save had, and a generation that none of them has
    /// issued. Saves pass them on, so that no dead handle returns in a later game with more slots.
    #[cfg(feature = "serde")]
    pub(crate) slots_beyond: (usize, usize),
    /// The last delta that the objects show, for each map that follows a replicator. It is not saved.
    #[cfg(feature = "serde")]
    pub(in crate::world) followed: Vec<crate::handles::receipt::Receipt>,
}

fn with_id(senders: &[Sender], id: u16) -> Option<Sender> {
    senders.iter().copied().find(|sender| sender.id == id)
}

impl HandleMap {
    /// Checks that the sender's handles can't be taken for those of another that the map knows.
    pub(in crate::world) fn check_sender(&self, sender: Sender) -> Result<(), Error> {
        match with_id(&self.senders, sender.id) {
            Some(known) if known != sender => Err(Error::OtherOrigin { id: sender.id }),
            _ => Ok(()),
        }
    }
}

impl Provenance {
    pub(in crate::world) fn copy(&mut self, source: &Self) {
        self.senders.clone_from(&source.senders);
        self.arrivals.clone_from(&source.arrivals);
        self.awaited.clone_from(&source.awaited);
        #[cfg(feature = "serde")]
        {
            self.followed.clone_from(&source.followed);
            self.slots_beyond = source.slots_beyond;
        }
        (self.origin, self.first_epoch, self.load) =
            (source.origin, source.first_epoch, source.load);
    }

    /// Whether the object that an entry was made for is alive here.
    #[inline]
    fn believes(&self, store: &UntypedStore, entry: &Counterpart) -> bool {
        store.slots.birth(entry.handle).is_some_and(|birth| {
            entry.birth.is_none_or(|it| it == birth)
                || self.load.is_some()
                    && birth == self.first_epoch
                    && self.arrivals.get(entry.handle.index()) == Some(&entry.arrival)
        })
    }

    /// The living object that stands for an original, which has this mark if one is known.
    #[inline]
    pub(in crate::world) fn counterpart(
        &self,
        store: &UntypedStore,
        map: &HandleMap,
        original: Handle,
        mark: Option<BirthMark>,
    ) -> Option<Handle> {
        if map.is_own && store.slots.contains(original) {
            return Some(original);
        }
        let entry = map.entry(original).filter(|it| !BirthMark::differ(it.original_birth, mark))?;
        self.believes(store, entry).then_some(entry.handle)
    }

    /// Whether a handle with the sender's id is one of the sender's, if it is found here.
    pub(super) fn owns_its_id(
        &self,
        store: &UntypedStore,
        map: &HandleMap,
        sender: Sender,
    ) -> bool {
        if sender.id == store.slots.manager() {
            return map.is_keeping && sender.origin == self.origin;
        }
        with_id(&self.senders, sender.id).is_none_or(|first| first == sender)
    }

    /// What a handle inside a value from the sender becomes.
    #[inline]
    pub(in crate::world) fn resolve(
        &self,
        store: &UntypedStore,
        map: &HandleMap,
        sender: Sender,
        handle: Handle,
        mark: Option<BirthMark>,
    ) -> Handle {
        self.counterpart(store, map, handle, mark).unwrap_or_else(|| {
            let (id, own) = (handle.manager(), store.slots.manager());
            let stays = match id {
                _ if handle == Handle::DANGLING => true,
                _ if BirthMark::differ(self.birth_mark(store, handle), mark) => false,
                _ if id == sender.id => self.owns_its_id(store, map, sender),
                // An alias from further away mustn't meet those that this sender's handles get.
                Handle::RESERVED_ID => sender.id == own && self.owns_its_id(store, map, sender),
                _ => id != own,
            };
            if stays { handle } else { sender.alias(handle) }
        })
    }

    /// [`resolve`](Self::resolve), which also notes the mark of a handle that stays foreign, for `remap`.
    #[inline]
    pub(in crate::world) fn admit(
        &mut self,
        store: &UntypedStore,
        map: &HandleMap,
        sender: Sender,
        handle: Handle,
        mark: Option<BirthMark>,
    ) -> Handle {
        let new = self.resolve(store, map, sender, handle, mark);
        if let Some(mark) = mark.filter(|&it| it != BirthMark::LOADED && !store.slots.contains(new))
        {
            if self.awaited.len() >= 4 * store.table.objects {
                self.awaited.clear();
            }
            let awaited = self.awaited.entry(new).or_insert(mark);
            *awaited = if *awaited == mark { mark } else { BirthMark::MIXED };
        }
        new
    }

    /// Whether a handle in a transferred value names one of this manager's objects, as an earlier transfer or
    /// piece took it to the source. Managers of one `with_id` can't tell theirs apart, so they need `keeping`.
    #[inline]
    pub(super) fn is_coming_home(
        &self,
        store: &UntypedStore,
        map: &HandleMap,
        (source, sender): (&Self, Sender),
        handle: Handle,
    ) -> bool {
        let own = Sender { id: store.slots.manager(), origin: self.origin };
        let Some(mark) = self.birth_mark(store, handle) else { return false };
        // With no mark of its own, it is believed only of an object that no rollback came before.
        let awaited = source.awaited.get(&handle).copied().unwrap_or(BirthMark::FIRST);
        !BirthMark::differ(Some(awaited), Some(mark))
            && sender.id != own.id
            && source.senders.contains(&own)
            && (map.is_keeping || own != Sender::with_id(own.id))
            && map.entry(handle).is_none()
    }

    /// Readies the map for so many more objects from a sender that it has accepted.
    pub(in crate::world) fn welcome(
        &mut self,
        store: &UntypedStore,
        map: &mut HandleMap,
        sender: Sender,
        objects: usize,
    ) {
        if map.is_own {
            return;
        }
        for senders in [&mut map.senders, &mut self.senders] {
            if with_id(senders, sender.id).is_none() {
                senders.push(sender);
            }
        }
        while let Some(original) = map.inserted.pop() {
            match map.entry(original).filter(|it| it.birth.is_none()).map(|it| it.handle) {
                Some(it) if store.slots.contains(it) => {
                    self.record(store, map, sender, original, None, it)
                }
                Some(_) => _ = map.remove(original),
                None => {}
            }
        }
        map.make_room(objects, 2 * store.table.objects, |entry| self.believes(store, entry));
    }

    /// Enters a living object in the map, for an original with its birth mark.
    #[inline]
    pub(in crate::world) fn record(
        &mut self,
        store: &UntypedStore,
        map: &mut HandleMap,
        sender: Sender,
        original: Handle,
        original_birth: Option<BirthMark>,
        handle: Handle,
    ) {
        let parts = [sender.origin, original.to_bits(), handle.to_bits()];
        let hash = parts.into_iter().fold(0, |hash, part| scramble(hash ^ part));
        // A save's lists hold numbers as large as generations.
        let arrival = (hash as u32 & Handle::LAST_GENERATION).max(1);
        if !map.is_own {
            self.arrivals.resize(self.arrivals.len().max(handle.index() + 1), 0);
            self.arrivals[handle.index()] = arrival;
        }
        let birth = store.slots.birth(handle);
        map.set(original, Counterpart { handle, birth, arrival, original_birth });
    }

    /// Whether an object here is the one with its handle in a loaded save, which has no birth marks.
    /// That is believed only of one from before this manager's first rollback or load, and only if the
    /// two are alike in origin, arrival and saved types.
    #[cfg(feature = "serde")]
    pub(in crate::world) fn outlives_load(
        &self,
        store: &UntypedStore,
        (saved, loaded): (&Self, &UntypedStore),
        handle: Handle,
    ) -> bool {
        let slot = handle.index();
        let [own, others] = [store, loaded]
            .map(|it| it.slots.components(slot).filter(move |&id| !it.info(id).transient));
        let [arrival, saved_arrival] = [self, saved].map(|it| it.arrivals.get(slot).unwrap_or(&0));
        self.load.is_none()
            && store.slots.birth(handle) == Some(self.first_epoch)
            && (self.origin, arrival) == (saved.origin, saved_arrival)
            && own.eq(others)
    }

    /// The mark of a living object.
    #[inline]
    pub(crate) fn birth_mark(&self, store: &UntypedStore, handle: Handle) -> Option<BirthMark> {
        Some(match (store.slots.birth(handle)?, self.load) {
            (birth, None) if birth == self.first_epoch => BirthMark::FIRST,
            (birth, Some(_)) if birth == self.first_epoch => BirthMark::LOADED,
            // Like an epoch, it fits in the lists of a piece.
            (birth, load) => BirthMark(2 + (birth ^ load.unwrap_or(0) >> 8)),
        })
    }
}

#[cfg(feature = "serde")]
impl Counterpart {
    /// Whether an object that arrives with this mark is not the one that the entry was made for. One
    /// that was born after a load is none of those that were loaded.
    #[inline]
    pub(in crate::world) fn is_for_another(&self, mark: Option<BirthMark>) -> bool {
        let is_newborn = mark.is_some_and(|it| it != BirthMark::LOADED && it != BirthMark::FIRST);
        BirthMark::differ(self.original_birth, mark)
            || is_newborn && self.original_birth == Some(BirthMark::LOADED)
    }
}

impl<R: Registry> World<R> {
    pub(crate) fn sender(&self) -> Sender {
        Sender { id: self.store.slots.manager(), origin: self.provenance.origin }
    }
}
