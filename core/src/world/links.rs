//! Filing new links and indexed values, and cleaning up the links whose target is gone.
//!
//! Both run the user's code, so the kernel only lists what is due. The world files before any hook
//! runs, and cleans up at the end of each change, in a loop, so that nothing recurses.

use super::World;
use crate::error::{Error, Rejected};
use crate::kernel::table::{Filed, Registry};
use crate::kernel::{Bundle, BundleKinds, Handle, Store, Structure, Unmodified};

impl Structure {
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
    /// Changes an object's component `id`, which is `T`, in place.
    #[cfg(feature = "serde")]
    pub(crate) fn modify<T: 'static, Out>(
        &mut self,
        id: usize,
        handle: Handle,
        change: impl FnOnce(&mut T) -> Out,
    ) -> Result<Out, Error> {
        let view = self.store.view_mut();
        let store = view.structure();
        view.modify_by_id((id, handle), |target| store.slots.contains(target), change)
            .map_err(|cause| store.unmodified(id, handle, cause))
    }

    /// Gives the bundle back, unless one of its links points at neither a living object nor `own`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn check_targets<B: Bundle<R>>(
        &self,
        own: Option<Handle>,
        kinds: BundleKinds<R, B>,
        bundle: B,
    ) -> Result<B, Rejected<B>> {
        let is_dead = |target| !self.store.slots.contains(target) && Some(target) != own;
        match kinds.find_target(&self.store, bundle, is_dead) {
            (bundle, None) => Ok(bundle),
            (value, Some(target)) => Err(Rejected { error: self.store.refusal(target), value }),
        }
    }

    /// Whether all is filed, and no link is broken.
    #[inline(always)]
    pub(super) fn is_tidy(&self) -> bool {
        !Store::<R>::HAS_FILINGS || self.store.filings().iter().all(|filing| filing.is_tidy())
    }

    /// The id and the owner of a value that waits to be filed.
    #[inline]
    pub(super) fn first_unfiled(&self) -> Option<(usize, Handle)> {
        self.store.filings().iter().find_map(|filing| Some((filing.id, filing.first_unfiled()?)))
    }

    /// Files an object last under its component `id`. A link may point at an object that is queued.
    #[inline]
    pub(crate) fn file(&mut self, id: usize, owner: Handle) {
        let (view, marks) = (self.store.view_mut(), &self.queue.marks);
        let store = view.structure();
        view.file(id, owner, |target| marks.knows(store, target));
    }

    /// Files a bundle that has just entered. It is faster than leaving that to `file_new`.
    #[inline(always)]
    pub(super) fn file_bundle<B: Bundle<R>>(&mut self, kinds: BundleKinds<R, B>, owner: Handle) {
        let (view, marks) = (self.store.view_mut(), &self.queue.marks);
        let store = view.structure();
        view.file_all(kinds, owner, |target| marks.knows(store, target));
    }

    #[inline(always)]
    pub(super) fn file_new(&mut self) {
        while Store::<R>::HAS_FILINGS
            && let Some((id, owner)) = self.first_unfiled()
        {
            self.file(id, owner);
        }
    }

    #[inline(always)]
    pub(super) fn tidy(&mut self) {
        while self.tidy_one() {}
    }

    /// Files what is new, removes the plain links that are broken, and destroys the object of one
    /// broken cascade. So its hooks find no plain link dangling. False if all was tidy.
    #[inline]
    pub(super) fn tidy_one(&mut self) -> bool {
        if self.is_tidy() {
            return false;
        }
        self.file_new();
        let mut doomed = None;
        for at in 0..self.store.filings().len() {
            while let filing = &self.store.filings()[at]
                && let Some(owner) = filing.first_broken()
            {
                if filing.filed == Filed::Cascade {
                    doomed.get_or_insert(owner);
                    break;
                }
                self.store.discard(filing.id, owner);
                self.queue.room.follow(&self.store, owner);
            }
        }
        if let Some(owner) = doomed {
            self.destroy(owner);
        }
        true
    }
}
