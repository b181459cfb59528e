//! From the handles of one manager to those of another.

use alloc::vec::Vec;
use core::fmt;

use super::BirthMark;
use super::origin::Sender;
#[cfg(feature = "serde")]
use super::receipt::Receipt;
use crate::kernel::Handle;

/// No result depends on its order.
#[cfg(feature = "std")]
pub(crate) type Table<K, V> = std::collections::HashMap<K, V, foldhash::fast::FixedState>;
#[cfg(not(feature = "std"))]
pub(crate) type Table<K, V> = alloc::collections::BTreeMap<K, V>;

/// Makes room for more entries, where that saves time.
pub(crate) fn reserve<K: Eq + core::hash::Hash, V>(_table: &mut Table<K, V>, _more: usize) {
    #[cfg(feature = "std")]
    _table.reserve(_more);
}

/// The object that was made for an original, and what tells both from later objects with their handles.
#[derive(Clone, Copy)]
pub(crate) struct Counterpart {
    pub(crate) handle: Handle,
    /// Its birth mark. An entry that the user inserts has none until the map is next used.
    pub(crate) birth: Option<u32>,
    /// The mark of its arrival, which unlike the birth mark is in saves.
    pub(crate) arrival: u32,
    /// The original's birth mark, if its sender told.
    pub(crate) original_birth: Option<BirthMark>,
}

/// Knows which object of one manager stands for which of another.
///
/// [`transfer`](crate::ObjectManager::transfer) and `apply` fill it, and map the handles inside
/// components with it. Keep one for each pair of a source and a receiver. If a rollback gives an
/// entry's handle to a different object, those calls notice and don't use the entry. They remove
/// the entries of dead objects once the map has twice as many entries as the registry's `objects`.
///
/// ```
/// use partwise::HandleMap;
/// use partwise::prelude::*;
/// # register_components! { struct Game { objects: 100, components: [] } }
///
/// let (mut cave, mut town) = (ObjectManager::<Game>::new(), ObjectManager::<Game>::new());
/// let (old, mut map) = (cave.create(())?, HandleMap::new());
/// let new = cave.transfer(old, &mut town, &mut map)?;
/// assert_eq!((map.get(old), map.original_of(new)), (Some(new), Some(old)));
/// # Ok::<(), partwise::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct HandleMap {
    counterparts: Table<Handle, Counterpart>,
    originals: Table<Handle, Handle>,
    /// One for each id that it has heard from.
    pub(crate) senders: Vec<Sender>,
    /// The originals whose entries may lack a birth mark.
    pub(crate) inserted: Vec<Handle>,
    pub(crate) is_keeping: bool,
    /// Whether each living object of the receiver stands for itself, with no entry.
    pub(crate) is_own: bool,
    #[cfg(feature = "serde")]
    pub(crate) receipt: Receipt,
}

impl HandleMap {
    /// An empty map. A handle that it doesn't know names nothing in the receiver, until its object
    /// has arrived and [`remap`](crate::ObjectManager::remap) has mended it.
    pub fn new() -> Self {
        Self::default()
    }

    /// An empty map for a piece that returns to the manager that wrote it, or to a clone or a save of
    /// that. The piece's handles to objects that stayed there keep working. So do those of an object
    /// that a transfer brings back to a manager made by `with_id`. Otherwise it is like [`new`](Self::new).
    pub fn keeping() -> Self {
        Self { is_keeping: true, ..Self::default() }
    }

    /// The object that was made for this one. It may have been destroyed or rolled back since.
    #[inline]
    pub fn get(&self, original: Handle) -> Option<Handle> {
        self.entry(original).map(|entry| entry.handle)
    }

    /// The reverse of [`get`](Self::get), at the same constant cost.
    pub fn original_of(&self, counterpart: Handle) -> Option<Handle> {
        self.originals.get(&counterpart).copied()
    }

    /// Says that an object of the receiver stands for `original`, and returns the one that did before.
    /// An object stands for one original at most, so it loses any other.
    pub fn insert(&mut self, original: Handle, counterpart: Handle) -> Option<Handle> {
        if self.inserted.len() > 2 * self.len() {
            let unmarked = self.counterparts.iter().filter(|(_, entry)| entry.birth.is_none());
            self.inserted = unmarked.map(|(&original, _)| original).collect();
        }
        self.inserted.push(original);
        let entry =
            Counterpart { handle: counterpart, birth: None, arrival: 0, original_birth: None };
        self.set(original, entry)
    }

    /// Forgets an original, and returns the object that stood for it.
    pub fn remove(&mut self, original: Handle) -> Option<Handle> {
        let counterpart = self.counterparts.remove(&original)?.handle;
        self.originals.remove(&counterpart);
        Some(counterpart)
    }

    /// Keeps the entries for which `keeps(original, counterpart)` is true. It asks in the order of
    /// [`iter`](Self::iter).
    pub fn retain(&mut self, mut keeps: impl FnMut(Handle, Handle) -> bool) {
        for (original, counterpart) in self.iter() {
            if !keeps(original, counterpart) {
                self.remove(original);
            }
        }
    }

    /// Each original with its counterpart, in the order of the originals. They are sorted at each call.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Handle, Handle)> + use<> {
        let mut all =
            Vec::from_iter(self.counterparts.iter().map(|(&it, entry)| (it, entry.handle)));
        all.sort_unstable();
        all.into_iter()
    }

    /// How many objects it knows.
    pub fn len(&self) -> usize {
        self.counterparts.len()
    }

    /// Whether it knows none.
    pub fn is_empty(&self) -> bool {
        self.counterparts.is_empty()
    }

    /// Says which of a [replicator](crate::Replicator)'s deltas was last applied with this map. Send it
    /// back to the server.
    #[cfg(feature = "serde")]
    pub fn receipt(&self) -> Receipt {
        self.receipt
    }

    #[inline]
    pub(crate) fn entry(&self, original: Handle) -> Option<&Counterpart> {
        self.counterparts.get(&original)
    }

    #[inline]
    pub(crate) fn set(&mut self, original: Handle, entry: Counterpart) -> Option<Handle> {
        // `insert` takes the entry through memory, and then waits for the table's earlier cache misses.
        let mut before = None;
        let replace = |old: &mut Counterpart| before = Some(core::mem::replace(old, entry).handle);
        self.counterparts.entry(original).and_modify(replace).or_insert(entry);
        if let Some(before) = before {
            self.originals.remove(&before);
        }
        if let Some(other) = self.originals.insert(entry.handle, original) {
            self.counterparts.remove(&other);
        }
        before
    }

    /// Makes room for more entries. If it has `limit` already, it first drops those that fail the test.
    pub(crate) fn make_room(
        &mut self,
        more: usize,
        limit: usize,
        test: impl Fn(&Counterpart) -> bool,
    ) {
        if self.len() >= limit {
            self.counterparts.retain(|_, entry| test(entry));
            self.originals.retain(|_, original| self.counterparts.contains_key(original));
        }
        reserve(&mut self.counterparts, more);
        reserve(&mut self.originals, more);
    }
}

impl fmt::Debug for HandleMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("HandleMap ")?;
        f.debug_map().entries(self.iter()).finish()
    }
}
