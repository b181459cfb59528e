//! Making and destroying objects.

use core::iter::Take;
use core::mem::needs_drop;

use super::World;
use super::added::Added;
use super::lifecycle::Scope;
use crate::error::{Error, Rejected};
use crate::kernel::table::Registry;
use crate::kernel::{Bundle, BundleInfo, Handle, Slots, drop_bundle, guarded, to_the_end};

impl<R: Registry> World<R> {
    /// Makes an object of a bundle that holds all that it requires.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn create<B: Bundle<R>>(
        &mut self,
        parent: Option<Handle>,
        mut infos: BundleInfo<R, B>,
        mut bundle: B,
    ) -> Result<Handle, Rejected<B>> {
        if const { BundleInfo::<R, B>::HAS_OPTIONS } {
            (infos, bundle) = self.store.check_options(infos, bundle)?;
        }
        if const { BundleInfo::<R, B>::HAS_LINKS } {
            bundle = self.check_targets(None, infos, bundle)?;
        }
        let store = &self.store;
        let error = if let Some(parent) = parent
            && !store.slots.contains(parent)
        {
            store.refusal(parent)
        } else if store.vacancies.room() == 0 {
            store.objects_full()
        } else if let Some(info) = store.first_full(infos, |_| true) {
            info.full()
        } else if let Some(info) = store.first_full_default(infos, |_| true) {
            info.full()
        } else {
            let handle = self.store.issue(infos.type_set());
            self.create_as(handle, parent, infos, bundle);
            return Ok(handle);
        };
        Err(Rejected { error, value: bundle })
    }

    /// The same for a handle that was issued, with a living parent and room.
    #[inline(always)]
    pub(super) fn create_as<B: Bundle<R>>(
        &mut self,
        handle: Handle,
        parent: Option<Handle>,
        infos: BundleInfo<R, B>,
        bundle: B,
    ) {
        self.enter(handle, self.first_flags(parent, true), infos, bundle);
        self.adopt(handle, parent);
        if infos.has_effects() {
            self.index_bundle(infos, handle);
        }
        if infos.has_hooks() {
            self.start_new(handle);
        }
    }

    /// Brings an issued handle to life with a bundle and what that brings. If a `Default` panics, the
    /// object is gone again.
    #[inline(always)]
    pub(super) fn enter<B: Bundle<R>>(
        &mut self,
        handle: Handle,
        flags: u64,
        infos: BundleInfo<R, B>,
        bundle: B,
    ) {
        self.store.create(handle, flags, infos, bundle);
        if const { BundleInfo::<R, B>::HAS_DEFAULTS } {
            guarded(self, |world| world.store.bring(handle, infos), |world| world.erase(handle));
        }
    }

    /// The flags of a new object.
    #[inline(always)]
    pub(super) fn first_flags(&self, parent: Option<Handle>, allowed: bool) -> u64 {
        match parent {
            _ if !allowed => Slots::DISALLOWED | Slots::STOPPED,
            Some(parent) if self.store.slots.is(parent.index(), Slots::STOPPED) => Slots::STOPPED,
            _ => 0,
        }
    }

    /// Puts a new object in the tree. It is doomed if its parent is.
    #[inline(always)]
    pub(super) fn adopt(&mut self, child: Handle, parent: Option<Handle>) {
        if let Some(parent) = parent {
            self.store.attach(child.index(), parent.index());
            self.queue.slot_flags.follow_parent(&self.store, child.index());
        }
    }

    /// Runs the hooks of a new subtree.
    pub(super) fn start_new(&mut self, root: Handle) {
        self.queue.room.follow(&self.store, root);
        self.start(Scope::Subtree(root));
    }

    /// Makes an object for each item, of `count` at most, and then runs their hooks. If `make`
    /// panics, those before stay, and the handle that it was given is retired. If it gives a bundle
    /// that is refused, none stays.
    #[inline]
    pub(crate) fn create_many<
        B: Bundle<R>,
        Items: Iterator,
        Make: FnMut(Items::Item, Handle) -> B,
    >(
        &mut self,
        (count, items): (usize, Items),
        infos: BundleInfo<R, B>,
        make: Make,
    ) -> Result<(), Error> {
        if self.store.vacancies.room() < count {
            return Err(self.store.objects_full());
        } else if let Some(info) = infos.first(|info| self.store.room(info.id) < count) {
            return Err(info.full());
        }
        let mut inputs = Some((items.take(count), make));
        let mut fill = |inputs: &mut Option<(Take<Items>, Make)>| {
            let Some((items, make)) = inputs else { return Ok(()) };
            if const { BundleInfo::<R, B>::HAS_LINKS || BundleInfo::<R, B>::HAS_OPTIONS } {
                self.carried.list([]);
            }
            for item in items {
                let mut infos = infos;
                let (handle, store) = (self.store.issue(infos.type_set()), &mut self.store);
                let mut bundle =
                    guarded(store, |_| make(item, handle), |store| store.take_back(handle));
                if const { BundleInfo::<R, B>::HAS_LINKS || BundleInfo::<R, B>::HAS_OPTIONS } {
                    (infos, bundle) = self.check_in_batch(handle, infos, bundle)?;
                    self.carried.push(handle.index());
                }
                self.enter(handle, 0, infos, bundle);
                if infos.has_hooks() {
                    self.queue.batch.push(handle.index() as u32);
                }
            }
            Ok(())
        };
        // If `make` panics, dropping the items that are left can't abort.
        let filled = if needs_drop::<(Items, Make)>() {
            guarded(&mut inputs, fill, |inputs| *inputs = None)
        } else {
            fill(&mut inputs)
        };
        drop(inputs);
        if infos.has_hooks() && filled.is_ok() {
            self.start(Scope::Batch);
        }
        self.queue.batch.clear();
        filled
    }

    /// Checks the links and the optional parts of a batch's next object. If it is refused, the earlier
    /// ones are erased, whose slots are `carried`.
    #[inline]
    fn check_in_batch<B: Bundle<R>>(
        &mut self,
        handle: Handle,
        infos: BundleInfo<R, B>,
        bundle: B,
    ) -> Result<(BundleInfo<R, B>, B), Error> {
        let check = |world: &mut Self| {
            let (infos, value) = world.store.check_options(infos, bundle)?;
            match infos.first(|info| info.can_fill() && world.store.room(info.id) == 0) {
                Some(info) => Err(Rejected { error: info.full(), value }),
                None => Ok((infos, world.check_targets(Some(handle), infos, value)?)),
            }
        };
        guarded(self, check, |world| world.take_back(handle)).map_err(|rejected| {
            self.take_back(handle);
            let (mut refused, mut earlier) = (Some(rejected.value), 0..self.carried.len());
            to_the_end(|| {
                let erase = |at| self.erase(self.store.slots.handle(self.carried.key(at)));
                refused.take().map(drop_bundle).is_some() || earlier.next().map(erase).is_some()
            });
            rejected.error
        })
    }

    /// Destroys a subtree. False if its root wasn't alive.
    #[inline]
    pub(crate) fn destroy(&mut self, handle: Handle) -> bool {
        let Some(flags) = self.store.slots.flags(handle) else { return false };
        if flags & (Slots::IN_TREE | Slots::HOOKED) == 0 {
            self.erase(handle);
        } else {
            self.destroy_subtree(handle);
        }
        true
    }

    /// Destroys each subtree as a change of its own, and counts the roots that were alive.
    pub(crate) fn destroy_many(&mut self, handles: &[Handle]) -> usize {
        /// How far ahead in the list the objects are fetched.
        const AHEAD: usize = 8;

        let mut destroyed = 0;
        for (at, &handle) in handles.iter().enumerate() {
            if let Some(later) = handles.get(at + AHEAD) {
                self.store.slots.prefetch(later.index());
            }
            destroyed += usize::from(self.outermost(|world| world.destroy(handle)));
        }
        destroyed
    }

    fn destroy_subtree(&mut self, root: Handle) {
        self.end_subtree(root);
        self.erase_subtree(root);
    }

    /// Runs the last hooks of a subtree.
    pub(super) fn end_subtree(&mut self, root: Handle) {
        if !self.behaviours.all.is_empty() {
            self.queue.slot_flags.condemn(&self.store, root, true);
            self.end(Scope::Subtree(root), &|_, _| true);
        }
    }

    /// Removes an object that has no relatives, with no hooks.
    #[inline(always)]
    pub(super) fn erase(&mut self, handle: Handle) {
        self.queue.slot_flags.forget(handle);
        self.store.destroy(handle);
    }

    pub(super) fn erase_subtree(&mut self, root: Handle) {
        let mut next = Some(self.store.tree.last_of(root.index()));
        to_the_end(|| {
            let Some(slot) = next else { return false };
            next = self.store.tree.before(slot, root.index());
            self.store.detach(slot);
            self.erase(self.store.slots.handle(slot));
            true
        });
    }

    /// Destroys every object.
    pub(crate) fn clear(&mut self) {
        if !self.behaviours.all.is_empty() {
            for slot in 0..self.store.slots.used() {
                if let Some(root) = self.root_at(slot) {
                    self.queue.slot_flags.condemn(&self.store, root, true);
                }
            }
            self.end(Scope::Everything, &|_, _| true);
        }
        self.store.detach_all();
        let mut slots = (0..self.store.slots.used()).rev();
        to_the_end(|| {
            let next = slots.find_map(|slot| self.store.slots.occupant(slot));
            next.map(|handle| self.erase(handle)).is_some()
        });
    }
}
