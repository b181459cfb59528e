//! The hierarchy of objects, for reading.

use core::fmt;
use core::marker::PhantomData;

use crate::kernel::{Handle, Invariant, Slots, UntypedStore};

/// Reads the hierarchy of objects and their switches. It borrows no components.
///
/// Get one from [`tree`](crate::ObjectManager::tree), or as a parameter of
/// [`run`](crate::ObjectManager::run). An object that isn't alive has no relatives, and is neither
/// allowed nor running. Nothing here allocates or recurses, and an iterator takes constant time for
/// each object.
pub struct Tree<'w, R> {
    store: &'w UntypedStore,
    registry: Invariant<R>,
}

impl<'w, R> Tree<'w, R> {
    pub(super) fn new(store: &'w UntypedStore) -> Self {
        Self { store, registry: PhantomData }
    }

    /// The objects in the slots that `walk` gives for a living object's slot.
    fn walk<I, W>(
        self,
        handle: Handle,
        walk: W,
    ) -> impl Iterator<Item = Handle> + Clone + use<'w, R, I, W>
    where
        I: Iterator<Item = usize> + Clone,
        W: Fn(&'w UntypedStore, usize) -> I + Clone,
    {
        let (store, slot) =
            (self.store, self.store.slots.contains(handle).then_some(handle.index()));
        slot.into_iter()
            .flat_map(move |slot| walk(store, slot))
            .map(|slot| store.slots.handle(slot))
    }

    /// The object's parent, in constant time.
    pub fn parent(&self, handle: Handle) -> Option<Handle> {
        self.walk(handle, |store, slot| store.tree.parent(slot).into_iter()).next()
    }

    /// The object's children, in the order added.
    pub fn children(&self, handle: Handle) -> impl Iterator<Item = Handle> + Clone + use<'w, R> {
        self.walk(handle, |store, slot| store.tree.children(slot))
    }

    /// The object's parent, that one's parent, and so on.
    pub fn ancestors(&self, handle: Handle) -> impl Iterator<Item = Handle> + Clone + use<'w, R> {
        self.walk(handle, |store, slot| store.tree.lineage(slot).skip(1))
    }

    /// The top of the object's tree, which may be the object itself. It costs the object's depth.
    pub fn root(&self, handle: Handle) -> Option<Handle> {
        self.walk(handle, |store, slot| store.tree.lineage(slot).last().into_iter()).next()
    }

    /// Everything below the object: depth first, parents before their children.
    pub fn descendants(&self, handle: Handle) -> impl Iterator<Item = Handle> + Clone + use<'w, R> {
        self.walk(handle, |store, slot| store.tree.subtree(slot).skip(1))
    }

    /// The objects that have no parent, in slot order. It walks every slot that was ever used.
    pub fn roots(&self) -> impl Iterator<Item = Handle> + Clone + use<'w, R> {
        let store = self.store;
        store.slots.handles().filter(|handle| store.tree.parent(handle.index()).is_none())
    }

    /// Whether the object's own switch is on, in constant time.
    pub fn is_allowed(&self, handle: Handle) -> bool {
        self.store.slots.flags(handle).is_some_and(|flags| flags & Slots::DISALLOWED == 0)
    }

    /// Whether the object and all its ancestors are allowed, in constant time.
    pub fn is_running(&self, handle: Handle) -> bool {
        self.store.slots.flags(handle).is_some_and(|flags| flags & Slots::STOPPED == 0)
    }
}

impl<R> Clone for Tree<'_, R> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<R> Copy for Tree<'_, R> {}

impl<R> fmt::Debug for Tree<'_, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tree").field("objects", &self.store.slots.len()).finish_non_exhaustive()
    }
}
