//! A store's resources. Each is a leaked box, or null while an external one is absent.

use alloc::boxed::Box;
use core::any::Any;
use core::{mem, ptr};

use super::Store;
use crate::kernel::table::{Registry, ResourceInfo};

impl ResourceInfo {
    /// The pointer that a store keeps for this value.
    ///
    /// # Panics
    /// If it is of another type, or is missing though the resource isn't external.
    pub(super) fn leak(&self, value: Option<Box<dyn Any>>) -> *mut dyn Any {
        let Some(value) = value else {
            assert!(self.is_external());
            return ptr::null_mut::<()>();
        };
        self.value.expect((*value).type_id());
        Box::into_raw(value)
    }
}

impl<R: Registry> Store<R> {
    /// Puts a value of the resource `id` in place of the one that it returns.
    pub(crate) fn replace_resource(
        &mut self,
        id: usize,
        value: Option<Box<dyn Any>>,
    ) -> Option<Box<dyn Any>> {
        let new = self.table.resources[id].leak(value);
        let old = mem::replace(&mut self.untyped.resources[id], new);
        // SAFETY: it is a leaked box, which the store no longer has.
        (!old.is_null()).then(|| unsafe { Box::from_raw(old) })
    }

    /// Trades the external resources with another store.
    #[cfg(feature = "serde")]
    pub(crate) fn swap_external(&mut self, other: &mut Self) {
        let listed = self.table.resources;
        for id in (0..listed.len()).filter(|&id| listed[id].is_external()) {
            mem::swap(&mut self.untyped.resources[id], &mut other.untyped.resources[id]);
        }
    }

    /// The resource `id`, unless it is absent.
    #[cfg(feature = "serde")]
    pub(crate) fn any_resource(&self, id: usize) -> Option<&dyn Any> {
        // SAFETY: `&self` borrows it.
        unsafe { self.resources[id].as_ref() }
    }

    #[cfg(any(feature = "templates", feature = "inspector"))]
    pub(crate) fn resource_mut(&mut self, id: usize) -> Option<&mut dyn Any> {
        // SAFETY: `&mut self` borrows it.
        unsafe { self.resources[id].as_mut() }
    }

    /// The resource `id`, if it is there and is `Debug`.
    #[cfg(feature = "inspector")]
    pub(crate) fn debug_resource(&self, id: usize) -> Option<&dyn core::fmt::Debug> {
        let resource = self.resources[id];
        let debugger = self.table.ability(R::__DEBUGS, self.table.components.len() + id)?;
        // SAFETY: the resource is of the debugger's type, and `&self` borrows it.
        unsafe { (debugger.cast)(resource.cast()).as_ref() }
    }
}
