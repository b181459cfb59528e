//! The objects that are being carried, and what has been made for each.

use alloc::vec::Vec;

use crate::kernel::{Handle, UntypedStore, Zeroed};

/// A list of distinct *keys*, each below the registry's `objects`. A key is an original's slot, or an
/// object's number in a template or a piece. Every step is in constant time, and allocates nothing.
pub(in crate::world) struct Carried {
    keys: Zeroed<u32>,
    len: usize,
    /// By key: zero if it isn't listed, else `LISTED`, or its counterpart's slot plus one.
    counterparts: Zeroed<u32>,
}

const LISTED: u32 = u32::MAX;

impl Carried {
    pub(in crate::world) const fn memory(objects: usize) -> usize {
        2 * Zeroed::<u32>::memory(objects)
    }

    pub(in crate::world) fn new(objects: usize) -> Self {
        Self { keys: Zeroed::new(objects), len: 0, counterparts: Zeroed::new(objects) }
    }

    pub(in crate::world) fn prefault(&mut self) {
        self.counterparts.prefault();
        self.keys.prefault();
    }

    #[inline]
    pub(in crate::world) fn keys(&self) -> impl Iterator<Item = usize> {
        self.keys[..self.len].iter().map(|&key| key as usize)
    }

    #[inline]
    pub(in crate::world) fn len(&self) -> usize {
        self.len
    }

    /// The key at a position in the list.
    #[inline]
    pub(super) fn key(&self, at: usize) -> usize {
        self.keys[at] as usize
    }

    pub(super) fn sort_by_key(&mut self, rank: impl Fn(usize) -> u64) {
        self.keys[..self.len].sort_unstable_by_key(|&key| rank(key as usize));
    }

    /// Starts over with these keys.
    #[inline]
    pub(in crate::world) fn list(&mut self, keys: impl IntoIterator<Item = usize>) {
        let (list, counterparts) = (&mut *self.keys, &mut *self.counterparts);
        list[..self.len].iter().for_each(|&key| counterparts[key as usize] = 0);
        let add =
            |(key, place): (usize, &mut u32)| (*place, counterparts[key]) = (key as u32, LISTED);
        self.len = keys.into_iter().zip(list).map(add).count();
    }

    #[inline]
    fn push(&mut self, key: usize) {
        self.counterparts[key] = LISTED;
        self.keys[self.len] = key as u32;
        self.len += 1;
    }

    #[inline]
    pub(super) fn contains(&self, key: usize) -> bool {
        self.counterparts[key] != 0
    }

    /// The slot of the object that was made for a key.
    #[inline]
    pub(super) fn slot_of(&self, key: usize) -> Option<usize> {
        let entry = *self.counterparts.get(key)?;
        (entry != 0 && entry != LISTED).then(|| entry as usize - 1)
    }

    /// The object that was made for a key.
    #[inline]
    pub(in crate::world) fn counterpart(&self, store: &UntypedStore, key: usize) -> Option<Handle> {
        self.slot_of(key).map(|slot| store.slots.handle(slot))
    }

    #[inline]
    pub(super) fn set(&mut self, key: usize, counterpart: Handle) {
        self.counterparts[key] = counterpart.index() as u32 + 1;
    }

    /// Starts over with the slots of some subtrees, parents first and each subtree whole. They may
    /// overlap. `along` names more roots for each object. It costs what they have, whatever their depth.
    pub(in crate::world) fn select<Roots: Iterator<Item = Handle>>(
        &mut self,
        store: &UntypedStore,
        roots: impl IntoIterator<Item = Handle>,
        along: impl Fn(usize) -> Roots,
    ) {
        self.list([]);
        let mut subtrees = roots.into_iter().map(|root| self.add(store, root)).count();
        let mut at = 0;
        while at < self.len {
            subtrees += along(self.key(at)).map(|root| self.add(store, root)).count();
            at += 1;
        }
        if subtrees > 1 {
            let tops = Vec::from_iter(self.keys().filter(|&slot| self.is_top(store, slot)));
            self.list(tops.into_iter().flat_map(|top| store.tree.subtree(top)));
        }
    }

    /// Adds what is missing of a subtree. Whatever is listed has its own subtree listed too.
    fn add(&mut self, store: &UntypedStore, root: Handle) {
        let mut next = Some(root.index());
        while let Some(slot) = next {
            if self.contains(slot) {
                next = store.tree.after_subtree(slot, root.index());
            } else {
                self.push(slot);
                next = store.tree.after(slot, root.index());
            }
        }
    }

    /// Whether a slot's parent stays behind.
    #[inline]
    pub(super) fn is_top(&self, store: &UntypedStore, slot: usize) -> bool {
        store.tree.parent(slot).is_none_or(|parent| !self.contains(parent))
    }
}
