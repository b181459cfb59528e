//! Indexing new links and indexed values, and cleaning up the links whose target is gone.
//!
//! Both run the user's code, so the kernel only lists what is due. The world indexes before any hook
//! runs, and cleans up at the end of each change, in a loop, so that nothing recurses.

use super::World;
use crate::error::{Error, Rejected};
use crate::kernel::table::{KeyRole, Registry};
use crate::kernel::{Bundle, BundleInfo, Handle, Store, Unmodified, UntypedStore};

impl UntypedStore {
    /// Why an object's component `id` was not modified.
    #[cold]
    pub(crate) fn unmodified(&self, id: usize, handle: Handle, cause: Unmodified) -> Error {
        match cause {
            Unmodified::Missing => self.missing(id, handle),
            Unmodified::Dead(target) => self.refusal(target),
        }
    }
}

impl<R: Registry> World<R> {
    /// Changes an object's component `id`, which `cast` is for, in place.
    #[cfg(feature = "serde")]
    pub(crate) fn modify(
        &mut self,
        (id, handle, cast): (usize, Handle, crate::kernel::table::AnyCast),
        change: &mut dyn FnMut(&mut dyn core::any::Any),
    ) -> Result<(), Error> {
        let view = self.store.view_mut();
        let store = view.untyped();
        view.modify_by_id((id, handle, cast), |target| store.slots.contains(target), change)
            .map_err(|cause| store.unmodified(id, handle, cause))
    }

    /// Gives the bundle back, unless one of its links points at neither a living object nor `own`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn check_targets<B: Bundle<R>>(
        &self,
        own: Option<Handle>,
        infos: BundleInfo<R, B>,
        bundle: B,
    ) -> Result<B, Rejected<B>> {
        let is_dead = |target| !self.store.slots.contains(target) && Some(target) != own;
        match self.queue.payloads.find_target(infos, bundle, is_dead) {
            (bundle, None) => Ok(bundle),
            (value, Some(target)) => Err(Rejected { error: self.store.refusal(target), value }),
        }
    }

    /// Whether all is indexed, and no link is broken.
    #[inline(always)]
    pub(super) fn links_are_clean(&self) -> bool {
        !Store::<R>::HAS_KEYS
            || self
                .store
                .reverse_indexes()
                .iter()
                .all(|reverse_index| reverse_index.links_are_clean())
    }

    /// The id and the owner of a value that waits to be indexed.
    #[inline]
    fn first_unindexed(&self) -> Option<(usize, Handle)> {
        self.store
            .reverse_indexes()
            .iter()
            .find_map(|reverse_index| Some((reverse_index.id, reverse_index.first_unindexed()?)))
    }

    /// Indexes an object last under its component `id`. A link may point at an object that is queued.
    #[inline]
    pub(crate) fn index_value(&mut self, id: usize, owner: Handle) {
        let (view, slot_flags) = (self.store.view_mut(), &self.queue.slot_flags);
        let store = view.untyped();
        view.index_value(id, owner, |target| slot_flags.knows(store, target));
    }

    /// Indexes a bundle that has just entered. It is faster than leaving that to `index_new`.
    #[inline(always)]
    pub(super) fn index_bundle<B: Bundle<R>>(&mut self, infos: BundleInfo<R, B>, owner: Handle) {
        let (view, slot_flags) = (self.store.view_mut(), &self.queue.slot_flags);
        let store = view.untyped();
        view.index_all(infos, owner, |target| slot_flags.knows(store, target));
    }

    #[inline(always)]
    pub(crate) fn index_new(&mut self) {
        while Store::<R>::HAS_KEYS
            && let Some((id, owner)) = self.first_unindexed()
        {
            self.index_value(id, owner);
        }
    }

    #[inline(always)]
    pub(super) fn clean_up_links(&mut self) {
        while self.clean_up_one_link() {}
    }

    /// Indexes what is new, removes the plain links that are broken, and destroys the object of one
    /// broken cascade. So its hooks find no plain link dangling. False if all was clean.
    #[inline]
    pub(super) fn clean_up_one_link(&mut self) -> bool {
        if self.links_are_clean() {
            return false;
        }
        self.index_new();
        let mut doomed = None;
        for at in 0..self.store.reverse_indexes().len() {
            while let reverse_index = &self.store.reverse_indexes()[at]
                && let Some(owner) = reverse_index.first_broken()
            {
                if reverse_index.role == KeyRole::Cascade {
                    doomed.get_or_insert(owner);
                    break;
                }
                self.store.discard(reverse_index.id, owner);
                self.queue.room.follow(&self.store, owner);
            }
        }
        if let Some(owner) = doomed {
            self.destroy(owner);
        }
        true
    }
}
