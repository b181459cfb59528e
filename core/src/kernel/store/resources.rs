//! A store's resources. Each is a leaked box, or null while an external one is absent.

use alloc::boxed::Box;
use core::any::Any;
use core::{mem, ptr};

use super::Store;
use crate::kernel::table::{HasResource, Registry, ResourceInfo, resource_id};
use crate::kernel::view::Lent;
use crate::kernel::{Unique, View, ViewMut};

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

    #[cfg(feature = "inspector")]
    pub(crate) fn has_resource(&self, id: usize) -> bool {
        !self.resources[id].is_null()
    }

    /// The resource `id`, which is `T`, unless it is absent.
    #[cfg(feature = "serde")]
    pub(crate) fn resource<T: 'static>(&self, id: usize) -> Option<&T> {
        // SAFETY: `&self` borrows it.
        let resource = unsafe { self.resources[id].as_ref() }?;
        Some(resource.downcast_ref().expect("the registry's tables disagree"))
    }

    #[cfg(any(feature = "templates", feature = "inspector"))]
    pub(crate) fn resource_mut<T: 'static>(&mut self, id: usize) -> Option<&mut T> {
        // SAFETY: `&mut self` borrows it.
        unsafe { self.resources[id].as_mut() }?.downcast_mut()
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

impl Lent {
    const fn resource<R: HasResource<T>, T>() -> Self {
        Self { id: R::__LAYOUT.table.components.len() + R::__ID, position: 0 }
    }
}

impl<R> View<'_, R> {
    /// Where the resource `T` is, unless it is absent. Only an external one costs a test.
    #[inline(always)]
    fn find_resource<T: 'static>(self) -> Option<*mut T>
    where
        R: HasResource<T>,
    {
        let place = self.untyped.resources[resource_id::<R, T>()] as *mut T;
        let is_external = const { R::__LAYOUT.table.resources[R::__ID].is_external() };
        if is_external && place.is_null() { None } else { Some(place) }
    }

    /// # Panics
    /// If the resource is absent or lent.
    #[inline(always)]
    pub(in crate::kernel) fn resource_place<T: 'static>(self) -> *mut T
    where
        R: HasResource<T>,
    {
        let name = const { R::__LAYOUT.table.resources[R::__ID].names.name };
        match self.find_resource() {
            Some(_) if self.lent.id == const { Lent::resource::<R, T>().id } => lent(name),
            Some(place) => place,
            None => absent(name),
        }
    }
}

impl<'w, R> ViewMut<'w, R> {
    /// The resource `T` and a view of all the rest, unless it is absent.
    ///
    /// # Panics
    /// If a value is lent already.
    #[inline(always)]
    pub(crate) fn lend_resource<T: 'static>(self) -> Option<(&'w mut T, Self)>
    where
        R: HasResource<T>,
    {
        assert!(self.0.lent.id == Lent::NOTHING.id);
        self.0.find_resource::<T>()?;
        let mut rest = self.0;
        rest.lent = const { Lent::resource::<R, T>() };
        Some((self.resource_mut(), Self(rest, Unique)))
    }
}

#[cold]
fn absent(name: &str) -> ! {
    panic!("the external resource `{name}` is absent; put one in with `objects.provide(..)` first")
}

#[cold]
fn lent(name: &str) -> ! {
    panic!("the resource `{name}` was asked for in its own `on_cue`; use `self` there")
}
