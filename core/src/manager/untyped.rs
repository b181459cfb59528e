//! Safe access by id, for saves and the inspector. Each function that takes a type panics if the id
//! is of another.
#![cfg(feature = "serde")]

use core::any::TypeId;

use super::ObjectManager;
use crate::layout::Registry;
#[cfg(feature = "inspector")]
use crate::storage::Handle;
use crate::storage::ValueType;

pub(super) fn check(listed: &ValueType, given: TypeId) {
    assert!(listed.id == given, "the registry's tables disagree");
}

impl<R: Registry> ObjectManager<R> {
    /// Every value of the component `id`, in pool order.
    pub(crate) fn values_of<T: 'static>(&self, id: usize) -> &[T] {
        check(&self.world.store.kind(id).format.value, TypeId::of::<T>());
        let pool = self.world.store.pool(id);
        // SAFETY: the pool holds this many `T`s, and `&self` borrows them.
        unsafe { core::slice::from_raw_parts(pool.values().cast(), pool.len()) }
    }

    fn resource_place<T: 'static>(&self, id: usize) -> *mut T {
        check(&self.world.store.table.resources[id].value, TypeId::of::<T>());
        self.world.store.resource(id).cast()
    }

    pub(crate) fn resource_at<T: 'static>(&self, id: usize) -> &T {
        // SAFETY: the resource is a `T`, and `&self` borrows it.
        unsafe { &*self.resource_place(id) }
    }
}

#[cfg(feature = "inspector")]
impl<R: Registry> ObjectManager<R> {
    pub(crate) fn resource_at_mut<T: 'static>(&mut self, id: usize) -> &mut T {
        // SAFETY: the resource is a `T`, and `&mut self` borrows it.
        unsafe { &mut *self.resource_place(id) }
    }

    pub(crate) fn debug_resource(&self, id: usize) -> Option<&dyn core::fmt::Debug> {
        let store = &self.world.store;
        let debugger = store.table.ability(R::__DEBUGS, store.table.components.len() + id)?;
        // SAFETY: the resource is of the debugger's type, and `&self` borrows it.
        Some(unsafe { &*(debugger.cast)(store.resource(id)) })
    }

    pub(crate) fn is_allowed_by_id(&self, handle: Handle, id: usize) -> bool {
        self.world.store.is_clear(id, handle, crate::storage::Flags::DISALLOWED)
    }

    pub(crate) fn is_running_by_id(&self, handle: Handle, id: usize) -> bool {
        self.world.store.is_clear(id, handle, crate::storage::Flags::STOPPED)
    }

    /// The most values that the pool has held at once.
    pub(crate) fn peak(&self, id: usize) -> usize {
        self.world.store.pool(id).peak()
    }

    /// The pool's share of `MEMORY`.
    pub(crate) fn pool_memory(&self, id: usize) -> usize {
        let (bookkeeping, values) = crate::storage::Pool::room(&self.world.store.kind(id).format);
        bookkeeping + values
    }

    /// A slot is added only when all the others are taken, so this is also the peak of objects.
    pub(crate) fn slots_used(&self) -> usize {
        self.world.store.slots.used()
    }

    /// `slot` is below [`slots_used`](Self::slots_used).
    pub(crate) fn handle_at(&self, slot: usize) -> Option<Handle> {
        self.world.store.slots.occupant(slot)
    }

    /// The object is alive.
    pub(crate) fn next_sibling(&self, handle: Handle) -> Option<Handle> {
        self.handle_at(self.world.store.links.next_sibling(handle.index())?)
    }
}
