//! The hierarchy of objects, for reading.
#![allow(unsafe_code)]

use core::fmt;
use core::marker::PhantomData;

use super::View;
use crate::storage::Handle;
use crate::store::Slots;

/// Reads the hierarchy of objects and their switches. It borrows no components.
///
/// Get one from [`tree`](crate::ObjectManager::tree), or as a parameter of
/// [`run`](crate::ObjectManager::run). An object that isn't alive has no relatives, and is neither
/// allowed nor running. Nothing here allocates or recurses, and a walk costs what it visits.
pub struct Tree<'w, R> {
    view: View<'w>,
    registry: PhantomData<fn(R) -> R>,
}

// SAFETY: it reads only the store's structure, which can't change for `'w`.
unsafe impl<R> Send for Tree<'_, R> {}
// SAFETY: as for `Send`.
unsafe impl<R> Sync for Tree<'_, R> {}

impl<'w, R> Tree<'w, R> {
    pub(crate) fn new(view: View<'w>) -> Self {
        Self { view, registry: PhantomData }
    }

    /// The object's parent, in constant time.
    pub fn parent(&self, handle: Handle) -> Option<Handle> {
        let store = self.view.store;
        Some(store.slots.handle(store.links.parent(self.view.slot(handle).next()?)?))
    }

    /// The object's children, in the order added.
    pub fn children(&self, handle: Handle) -> impl Iterator<Item = Handle> + Clone + use<'w, R> {
        let store = self.view.store;
        let slots = self.view.slot(handle).flat_map(|slot| store.links.children(slot));
        slots.map(|slot| store.slots.handle(slot))
    }

    /// The object's parent, that one's parent, and so on.
    pub fn ancestors(&self, handle: Handle) -> impl Iterator<Item = Handle> + Clone + use<'w, R> {
        let store = self.view.store;
        self.view.lineage(handle).skip(1).map(|slot| store.slots.handle(slot))
    }

    /// The top of the object's tree, which may be the object itself. It costs the object's depth.
    pub fn root(&self, handle: Handle) -> Option<Handle> {
        Some(self.view.store.slots.handle(self.view.lineage(handle).last()?))
    }

    /// Everything below the object: depth first, parents before their children.
    pub fn descendants(&self, handle: Handle) -> impl Iterator<Item = Handle> + Clone + use<'w, R> {
        let store = self.view.store;
        self.view.subtree(handle).skip(1).map(|slot| store.slots.handle(slot))
    }

    /// The objects that have no parent, in slot order. It walks every slot that was ever used.
    pub fn roots(&self) -> impl Iterator<Item = Handle> + Clone + use<'w, R> {
        let store = self.view.store;
        store.slots.handles().filter(|handle| store.links.parent(handle.index()).is_none())
    }

    /// Whether the object's own switch is on, in constant time.
    pub fn is_allowed(&self, handle: Handle) -> bool {
        self.view.store.slots.flags(handle).is_some_and(|flags| flags & Slots::DISALLOWED == 0)
    }

    /// Whether the object and all its ancestors are allowed, in constant time.
    pub fn is_running(&self, handle: Handle) -> bool {
        self.view.store.slots.flags(handle).is_some_and(|flags| flags & Slots::STOPPED == 0)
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
        f.debug_struct("Tree")
            .field("objects", &self.view.store.slots.len())
            .finish_non_exhaustive()
    }
}
