//! Adding and removing components.
#![allow(unsafe_code)]

use core::ptr;

use super::World;
use super::lifecycle::Scope;
use crate::error::{Error, Rejected};
use crate::layout::Kind;
use crate::storage::Handle;
use crate::store::{Cargo, Loose};

impl World {
    /// Adds or replaces the cargo's components, in one step.
    ///
    /// # Safety
    /// The cargo is of this world's registry.
    #[inline(always)]
    pub(crate) unsafe fn add<C: Cargo>(
        &mut self,
        handle: Handle,
        cargo: C,
    ) -> Result<C::Replaced, Rejected<C>> {
        if let Err(error) = self.check_add(handle, &cargo) {
            return Err(Rejected { error, value: cargo });
        }
        let has_hooks = cargo.has_hooks();
        if has_hooks {
            self.end_replaced(handle, &cargo);
        }
        // SAFETY: the caller's promise, and the object and the room were checked. Hooks only queue.
        let replaced = unsafe {
            cargo.unload(
                #[inline(always)]
                |kind, _, value| self.store.put(kind, handle, value),
            )
        };
        if has_hooks {
            self.start(Scope::Object(handle));
        }
        Ok(replaced)
    }

    #[inline(always)]
    fn check_add(&self, handle: Handle, cargo: &impl Cargo) -> Result<(), Error> {
        let store = &self.store;
        if !store.slots.contains(handle) {
            return Err(store.slots.refusal(handle));
        }
        let present = |id| store.slots.has(handle.index(), id);
        let full = cargo.find(
            #[inline(always)]
            |kind| store.pool(kind.id).room_left() == 0 && !present(kind.id),
        );
        match (store.check_requires(cargo, present), full) {
            (Ok(()), Some(kind)) => Err(kind.full()),
            (result, _) => result,
        }
    }

    /// Ends the lives of the components that the cargo replaces. Their hooks mustn't be promised
    /// the room that its other components need.
    fn end_replaced(&mut self, handle: Handle, cargo: &impl Cargo) {
        let slot = handle.index();
        if cargo.find(|kind| kind.has_hooks() && self.store.slots.has(slot, kind.id)).is_none() {
            return;
        }
        let needed = |world: &Self, id| usize::from(!world.store.slots.has(slot, id));
        cargo.each(|kind| self.store.pool(kind.id).reserve(needed(self, kind.id)));
        self.end(Scope::Object(handle), &|id| cargo.holds(id));
        cargo.each(|kind| self.store.pool(kind.id).release(needed(self, kind.id)));
    }

    /// Removes a component, whose value `take` moves out.
    ///
    /// # Safety
    /// `kind` is from this world's table, and `take` doesn't panic.
    #[inline(always)]
    pub(crate) unsafe fn remove<T>(
        &mut self,
        kind: &Kind,
        handle: Handle,
        take: impl FnOnce(*mut u8) -> T,
    ) -> Result<T, Error> {
        // SAFETY: the caller's promise. Hooks only queue, so the value stays in its place.
        unsafe {
            let pool = self.store.pool_of(kind);
            let Some(dense) = pool.find(&kind.format, handle) else {
                return Err(self.store.missing(kind.id, handle));
            };
            if pool.is_required {
                self.store.check_unrequired(kind.id, handle)?;
            }
            if kind.has_hooks() {
                self.end(Scope::Object(handle), &|id| id == kind.id);
            }
            let value = take(self.store.pool_of(kind).value(&kind.format, dense));
            self.store.detach(kind, handle, dense);
            Ok(value)
        }
    }

    /// Removes and drops a component.
    pub(crate) fn discard(&mut self, id: usize, handle: Handle) -> Result<(), Error> {
        let (kind, spare) = (self.store.kind(id), self.store.spare(id));
        // SAFETY: the kind is this world's, and its spare place is free outside an `add`.
        let value = unsafe {
            self.remove(kind, handle, |value| {
                ptr::copy_nonoverlapping(value, spare, kind.format.value.size);
                Loose::new(kind, spare)
            })
        };
        value.map(drop)
    }

    /// Removes and drops every component of a type, and says how many there were.
    pub(crate) fn discard_all(&mut self, id: usize) -> Result<usize, Error> {
        let pool = self.store.pool(id);
        let count = pool.len();
        if pool.is_required {
            pool.owners().iter().try_for_each(|&owner| self.store.check_unrequired(id, owner))?;
        }
        if count != 0 && self.store.kind(id).has_hooks() {
            self.end(Scope::Everything, &|other| other == id);
        }
        self.store.empty_pool(id);
        Ok(count)
    }
}
