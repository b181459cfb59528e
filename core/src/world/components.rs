//! Adding and removing components.

use super::World;
use super::added::Added;
use super::lifecycle::Scope;
use crate::error::{Error, Rejected};
use crate::kernel::table::{ComponentInfo, Has, Registry, info_of};
use crate::kernel::{Bundle, BundleInfo, DropEach, Handle, Source, drop_bundle, to_the_end};

impl<R: Registry> World<R> {
    /// Adds or replaces a bundle's components, in one step, and gives back those that it replaced.
    /// A link that was `QUEUED` may have lost its target meanwhile.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn add<B: Bundle<R>, const QUEUED: bool>(
        &mut self,
        handle: Handle,
        mut infos: BundleInfo<R, B>,
        mut bundle: B,
    ) -> Result<B::__Options, Rejected<B>> {
        if const { BundleInfo::<R, B>::HAS_OPTIONS } {
            (infos, bundle) = infos.of(bundle);
        }
        let lacks = |id| !self.store.slots.has(handle.index(), id);
        let mut full = self.store.first_full(infos, lacks);
        if const { BundleInfo::<R, B>::HAS_DEFAULTS } {
            full = full.or_else(|| self.store.first_full_default(infos, lacks));
        }
        if let Err(error) = self.check_add(handle, infos, full) {
            return Err(Rejected { error, value: bundle });
        }
        if const { BundleInfo::<R, B>::HAS_LINKS && !QUEUED } {
            bundle = self.check_targets(None, infos, bundle)?;
        }
        if infos.has_hooks() {
            bundle =
                self.holding(bundle, drop_bundle, |world, _| world.end_replaced(handle, infos));
        }
        if const { BundleInfo::<R, B>::HAS_DEFAULTS } {
            bundle = self.holding(bundle, drop_bundle, |world, _| world.store.bring(handle, infos));
        }
        let replaced = self.store.insert(handle, infos, bundle);
        self.queue.room.follow(&self.store, handle);
        if infos.has_effects() {
            let start = |world: &mut Self, _: &_| {
                world.index_bundle(infos, handle);
                if infos.has_hooks() {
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
        let (store, added) = (&self.store, (self.store.table, id));
        let full =
            added.first(|it| store.room(it.id) == 0 && !store.slots.has(handle.index(), it.id));
        if let Err(error) = self.check_add(handle, added, full) {
            // Dropped by hand: a drop that panics in a return leaks the error.
            #[allow(clippy::drop_non_drop, reason = "with some features it has a destructor")]
            drop(source);
            return Err(error);
        }
        self.outermost(|world| {
            let source = world.holding(source, drop, |world, _| {
                world.end_replaced(handle, added);
                world.store.bring(handle, added);
            });
            let inserted = world.store.insert_from(handle, id, source);
            world.queue.room.follow(&world.store, handle);
            world.start(Scope::Object(handle));
            inserted.map_err(|target| world.store.refusal(target))
        })
    }

    #[inline(always)]
    fn check_add(
        &self,
        handle: Handle,
        added: impl Added,
        full: Option<&ComponentInfo>,
    ) -> Result<(), Error> {
        let store = &self.store;
        if !store.slots.contains(handle) {
            return Err(store.refusal(handle));
        }
        match (store.check_rules(added, |id| store.slots.has(handle.index(), id)), full) {
            (Ok(()), Some(info)) => Err(info.full()),
            (result, _) => result,
        }
    }

    /// Ends the lives of the components that are to be replaced. Their hooks mustn't be promised the
    /// room that the others need.
    fn end_replaced(&mut self, handle: Handle, added: impl Added) {
        let slots = &self.store.slots;
        if added
            .first_given(|info| info.has_hooks() && slots.has(handle.index(), info.id))
            .is_some()
        {
            added.each(|info| self.queue.room.claim(&self.store, handle, info.id));
            self.end(Scope::Object(handle), &|_, id| added.gives(id));
            added.each(|info| self.queue.room.release(handle, info.id));
        }
    }

    /// Takes a component off an object.
    #[inline(always)]
    pub(crate) fn remove<T: 'static>(&mut self, handle: Handle) -> Result<T, Error>
    where
        R: Has<T>,
    {
        let info = info_of::<R, T>();
        if (info.has_hooks() || self.required[info.id]) && self.store.view().has::<T>(handle) {
            self.prepare_removal(info, handle)?;
        }
        let Some(value) = self.store.remove::<T>(handle) else {
            return Err(self.store.missing(info.id, handle));
        };
        if info.has_hooks() {
            self.queue.room.follow(&self.store, handle);
        }
        Ok(value)
    }

    /// Checks that an object can do without a component that it has, and ends that one's life.
    #[inline(never)]
    fn prepare_removal(&mut self, info: &ComponentInfo, handle: Handle) -> Result<(), Error> {
        if self.required[info.id] {
            self.store.check_unrequired(info.id, handle)?;
        }
        if info.has_hooks() {
            self.end(Scope::Object(handle), &|_, id| id == info.id);
        }
        Ok(())
    }

    /// Removes and drops a component.
    pub(crate) fn discard(&mut self, id: usize, handle: Handle) -> Result<(), Error> {
        if self.store.find(id, handle).is_none() {
            return Err(self.store.missing(id, handle));
        }
        self.prepare_removal(self.store.info(id), handle)?;
        self.store.discard(id, handle);
        self.queue.room.follow(&self.store, handle);
        Ok(())
    }

    /// Removes and drops every component of a type, and says how many there were.
    pub(crate) fn discard_all(&mut self, id: usize) -> Result<usize, Error> {
        let count = self.store.len(id);
        if self.required[id] {
            self.store.owners(id).try_for_each(|it| self.store.check_unrequired(id, it))?;
        }
        if count != 0 && self.store.info(id).has_hooks() {
            self.end(Scope::Everything, &|_, other| other == id);
        }
        let mut from = 0;
        to_the_end(|| {
            // In a packed pool, another value takes the same position.
            let Some(position) = self.store.next_position(id, from) else { return false };
            let owner = self.store.owner(id, position);
            from = position;
            self.store.discard(id, owner);
            self.queue.room.follow(&self.store, owner);
            true
        });
        Ok(count)
    }
}
