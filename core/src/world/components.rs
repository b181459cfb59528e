//! Adding and removing components.

use super::World;
use super::lifecycle::Scope;
use super::rules::Added;
use crate::error::{Error, Rejected};
use crate::kernel::table::{Has, Kind, Registry, kind_of};
use crate::kernel::{Bundle, BundleKinds, DropEach, Handle, Source, drop_bundle, to_the_end};

impl<R: Registry> World<R> {
    /// Adds or replaces a bundle's components, in one step, and gives back those that it replaced.
    /// A link that was `QUEUED` may have lost its target meanwhile.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn add<B: Bundle<R>, const QUEUED: bool>(
        &mut self,
        handle: Handle,
        kinds: BundleKinds<R, B>,
        mut bundle: B,
    ) -> Result<B::__Options, Rejected<B>> {
        let slots = &self.store.slots;
        let full = self.store.first_full(kinds, |id| !slots.has(handle.index(), id));
        if let Err(error) = self.check_add(handle, kinds, full) {
            return Err(Rejected { error, value: bundle });
        }
        if const { BundleKinds::<R, B>::HAS_LINKS && !QUEUED } {
            bundle = self.check_targets(None, kinds, bundle)?;
        }
        if kinds.has_hooks() {
            bundle =
                self.holding(bundle, drop_bundle, |world, _| world.end_replaced(handle, kinds));
        }
        let replaced = self.store.insert(handle, kinds, bundle);
        self.queue.room.follow(&self.store, handle);
        if kinds.has_effects() {
            let start = |world: &mut Self, _: &_| {
                world.file_bundle(kinds, handle);
                if kinds.has_hooks() {
                    world.start(Scope::Object(handle));
                }
            };
            return Ok(self.holding(replaced, DropEach::drop_each, start));
        }
        Ok(replaced)
    }

    /// [`add`](Self::add) for the component `id`, as a change of its own.
    pub(crate) fn add_from(
        &mut self,
        handle: Handle,
        id: usize,
        source: Source,
    ) -> Result<(), Error> {
        let kind = self.store.kind(id);
        let is_full = self.store.room(id) == 0 && !self.store.slots.has(handle.index(), id);
        if let Err(error) = self.check_add(handle, kind, is_full.then_some(kind)) {
            // Dropped by hand: a drop that panics in a return leaks the error.
            #[allow(clippy::drop_non_drop, reason = "with some features it has a destructor")]
            drop(source);
            return Err(error);
        }
        self.outermost(|world| {
            let source = world.holding(source, drop, |world, _| world.end_replaced(handle, kind));
            let inserted = world.store.insert_from(handle, id, source);
            world.start(Scope::Object(handle));
            inserted.map_err(|target| world.store.refusal(target))
        })
    }

    #[inline(always)]
    fn check_add(
        &self,
        handle: Handle,
        added: impl Added,
        full: Option<&Kind>,
    ) -> Result<(), Error> {
        let store = &self.store;
        if !store.slots.contains(handle) {
            return Err(store.refusal(handle));
        }
        match (store.check_requires(added, |id| store.slots.has(handle.index(), id)), full) {
            (Ok(()), Some(kind)) => Err(kind.full()),
            (result, _) => result,
        }
    }

    /// Ends the lives of the components that are to be replaced. Their hooks mustn't be promised the
    /// room that the others need.
    fn end_replaced(&mut self, handle: Handle, added: impl Added) {
        let slots = &self.store.slots;
        if added.first(|kind| kind.has_hooks() && slots.has(handle.index(), kind.id)).is_some() {
            added.each(|kind| self.queue.room.claim(&self.store, handle, kind.id));
            self.end(Scope::Object(handle), &|_, id| added.holds(id));
            added.each(|kind| self.queue.room.release(handle, kind.id));
        }
    }

    /// Takes a component off an object.
    #[inline(always)]
    pub(crate) fn remove<T: 'static>(&mut self, handle: Handle) -> Result<T, Error>
    where
        R: Has<T>,
    {
        let kind = kind_of::<R, T>();
        if (kind.has_hooks() || self.required[kind.id]) && self.store.view().has::<T>(handle) {
            self.prepare_removal(kind, handle)?;
        }
        let Some(value) = self.store.remove::<T>(handle) else {
            return Err(self.store.missing(kind.id, handle));
        };
        if kind.has_hooks() {
            self.queue.room.follow(&self.store, handle);
        }
        Ok(value)
    }

    /// Checks that an object can do without a component that it has, and ends that one's life.
    #[inline(never)]
    fn prepare_removal(&mut self, kind: &Kind, handle: Handle) -> Result<(), Error> {
        if self.required[kind.id] {
            self.store.check_unrequired(kind.id, handle)?;
        }
        if kind.has_hooks() {
            self.end(Scope::Object(handle), &|_, id| id == kind.id);
        }
        Ok(())
    }

    /// Removes and drops a component.
    pub(crate) fn discard(&mut self, id: usize, handle: Handle) -> Result<(), Error> {
        if self.store.find(id, handle).is_none() {
            return Err(self.store.missing(id, handle));
        }
        self.prepare_removal(self.store.kind(id), handle)?;
        self.store.discard(id, handle);
        self.queue.room.follow(&self.store, handle);
        Ok(())
    }

    /// Removes and drops every component of a type, and says how many there were.
    pub(crate) fn discard_all(&mut self, id: usize) -> Result<usize, Error> {
        let count = self.store.len(id);
        if self.required[id] {
            self.store.owners(id).iter().try_for_each(|it| self.store.check_unrequired(id, it))?;
        }
        if count != 0 && self.store.kind(id).has_hooks() {
            self.end(Scope::Everything, &|_, other| other == id);
        }
        to_the_end(|| {
            let Some(owner) = self.store.owners(id).iter().next_back() else { return false };
            self.store.discard(id, owner);
            self.queue.room.follow(&self.store, owner);
            true
        });
        Ok(count)
    }
}
