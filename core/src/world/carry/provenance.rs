//! What a handle from another manager means here.
//!
//! A rollback issues handles again, so a map's entry is believed only of an object with the *birth
//! mark* that it was made for: the epoch in which the object was created. Each `new`, `clone_from` and
//! load starts an epoch. Epochs differ from run to run and so can't be in saves. Among the objects that
//! were loaded, the *arrival mark* takes their place, which is a hash of where an object came from.

use alloc::vec::Vec;

use crate::error::Error;
use crate::handles::origin::Sender;
use crate::handles::{Counterpart, HandleMap};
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
    pub(crate) is_loaded: bool,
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
        #[cfg(feature = "serde")]
        self.followed.clone_from(&source.followed);
        (self.origin, self.first_epoch, self.is_loaded) =
            (source.origin, source.first_epoch, source.is_loaded);
    }

    /// Whether the object that an entry was made for is alive here.
    #[inline]
    fn believes(&self, store: &UntypedStore, entry: &Counterpart) -> bool {
        store.slots.birth(entry.handle).is_some_and(|birth| {
            entry.birth.is_none_or(|it| it == birth)
                || self.is_loaded
                    && birth == self.first_epoch
                    && self.arrivals.get(entry.handle.index()) == Some(&entry.arrival)
        })
    }

    /// The living object that stands for an original.
    #[inline]
    pub(in crate::world) fn counterpart(
        &self,
        store: &UntypedStore,
        map: &HandleMap,
        original: Handle,
    ) -> Option<Handle> {
        if map.is_own && store.slots.contains(original) {
            return Some(original);
        }
        map.entry(original).filter(|entry| self.believes(store, entry)).map(|entry| entry.handle)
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
    ) -> Handle {
        self.counterpart(store, map, handle).unwrap_or_else(|| {
            let (id, own) = (handle.manager(), store.slots.manager());
            let stays = match id {
                _ if handle == Handle::DANGLING => true,
                _ if id == sender.id => self.owns_its_id(store, map, sender),
                // An alias from further away mustn't meet those that this sender's handles get.
                Handle::RESERVED_ID => sender.id == own && self.owns_its_id(store, map, sender),
                _ => id != own,
            };
            if stays { handle } else { sender.alias(handle) }
        })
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
                    self.record(store, map, sender, (original, None), it)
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
        (original, original_birth): (Handle, Option<u32>),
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
        !self.is_loaded
            && store.slots.birth(handle) == Some(self.first_epoch)
            && (self.origin, arrival) == (saved.origin, saved_arrival)
            && own.eq(others)
    }

    /// A living object's birth mark as other managers are told it: zero in the first epoch, so that
    /// it is the same in every run of a manager that never rolls back.
    #[inline]
    pub(crate) fn told_birth(&self, store: &UntypedStore, handle: Handle) -> Option<u32> {
        store.slots.birth(handle).map(|birth| if birth == self.first_epoch { 0 } else { birth })
    }
}

impl Counterpart {
    /// Whether it was made for an earlier object with the handle of one that has this birth mark.
    #[inline]
    pub(in crate::world) fn is_for_another(&self, birth: Option<u32>) -> bool {
        self.original_birth.zip(birth).is_some_and(|(then, now)| then != now)
    }
}

impl<R: Registry> World<R> {
    pub(crate) fn sender(&self) -> Sender {
        Sender { id: self.store.slots.manager(), origin: self.provenance.origin }
    }

    /// Whether one of this world's objects has the handle of an earlier one that the map knows.
    #[inline]
    pub(super) fn has_reissued(&self, map: &HandleMap, handle: Handle) -> bool {
        let birth = self.provenance.told_birth(&self.store, handle);
        birth.is_some() && map.entry(handle).is_some_and(|entry| entry.is_for_another(birth))
    }
}
