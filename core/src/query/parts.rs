//! Finding components by type or by interface.
//!
//! Each search yields a value at most once, so its caller may borrow them all mutably.
#![allow(unsafe_code)]

use core::iter::successors;
use core::ptr::NonNull;

use super::View;
use crate::layout::{Cast, HasPart};
use crate::storage::Handle;

impl<'w> View<'w> {
    /// # Safety
    /// The place is in use, and its value may be borrowed (uniquely if `unique`) unless it is lent.
    unsafe fn part<P: ?Sized + 'static>(
        self,
        (id, cast): (usize, &Cast<P>),
        dense: usize,
        unique: bool,
    ) -> Option<NonNull<P>> {
        if self.is_lent(id, dense) {
            return None;
        }
        let kind = self.store.kind(id);
        // SAFETY: the caller's promise.
        unsafe {
            let value = NonNull::new(self.store.pool(id).value(&kind.format, dense))?;
            Some(cast.apply(kind, value, unique))
        }
    }

    /// The parts of the objects in these slots, each object's in list order.
    ///
    /// # Safety
    /// The objects are alive and distinct, and their values may be borrowed, uniquely if `unique`.
    pub(crate) unsafe fn parts<R: HasPart<P>, P: ?Sized + 'static>(
        self,
        slots: impl Iterator<Item = usize>,
        unique: bool,
    ) -> impl Iterator<Item = (Handle, NonNull<P>)> {
        let (first, casts, store) = (R::__CASTS.first, R::__CASTS.list, self.store);
        slots.flat_map(move |slot| {
            let handle = store.slots.handle(slot);
            let next = move |from| {
                store.slots.next_component(slot, from).filter(|id| id - first < casts.len())
            };
            successors(next(first), move |id| next(id + 1)).filter_map(move |id| {
                let cast = casts[id - first].as_ref()?;
                // SAFETY: the caller's promise, and what `find` gives is in use.
                Some((handle, unsafe { self.part((id, cast), store.find(id, handle)?, unique) }?))
            })
        })
    }

    /// Every part, type by type in list order.
    ///
    /// # Safety
    /// All values may be borrowed, uniquely if `unique`.
    pub(crate) unsafe fn all_parts<R: HasPart<P>, P: ?Sized + 'static>(
        self,
        unique: bool,
    ) -> impl Iterator<Item = (Handle, NonNull<P>)> {
        let casts = (R::__CASTS.first..).zip(R::__CASTS.list);
        casts.filter_map(|(id, cast)| Some((id, cast.as_ref()?))).flat_map(move |cast| {
            let owners = self.store.pool(cast.0).owners().iter().enumerate();
            owners.filter_map(move |(at, &owner)| {
                // SAFETY: the caller's promise, and a place with an owner is in use.
                Some((owner, unsafe { self.part(cast, at, unique) }?))
            })
        })
    }

    /// The object's slot, if it is alive.
    pub(crate) fn slot(self, handle: Handle) -> core::option::IntoIter<usize> {
        self.store.slots.contains(handle).then_some(handle.index()).into_iter()
    }

    /// Its slot and then its descendants', parents first.
    pub(crate) fn subtree(self, handle: Handle) -> impl Iterator<Item = usize> + Clone + use<'w> {
        self.slot(handle).flat_map(move |slot| self.store.links.subtree(slot))
    }

    /// Its slot and then its ancestors'.
    pub(crate) fn lineage(self, handle: Handle) -> impl Iterator<Item = usize> + Clone + use<'w> {
        self.slot(handle).flat_map(move |slot| self.store.links.lineage(slot))
    }
}
