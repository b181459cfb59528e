//! Reaching resources through a view.

use super::{Lent, View, ViewMut};
use crate::kernel::Unique;
use crate::kernel::table::{HasResource, resource_id};

impl Lent {
    const fn resource<R: HasResource<T>, T>() -> Self {
        Self { id: R::__LAYOUT.table.components.len() + R::__ID, position: 0, owner: None }
    }
}

impl<'w, R> View<'w, R> {
    /// Null if the resource is absent.
    ///
    /// # Panics
    /// If it is lent.
    #[inline(always)]
    pub(in crate::kernel) fn resource_or_null<T: 'static>(self) -> *mut T
    where
        R: HasResource<T>,
    {
        if self.lent.id == const { Lent::resource::<R, T>().id } {
            lent(const { R::__LAYOUT.table.resources[R::__ID].names.name });
        }
        self.untyped.resources[resource_id::<R, T>()] as *mut T
    }

    /// Only an external resource costs a test.
    ///
    /// # Panics
    /// If the resource is absent or lent.
    #[inline(always)]
    pub(in crate::kernel) fn resource_place<T: 'static>(self) -> *mut T
    where
        R: HasResource<T>,
    {
        let place = self.resource_or_null::<T>();
        if const { R::__LAYOUT.table.resources[R::__ID].is_external() } && place.is_null() {
            absent(const { R::__LAYOUT.table.resources[R::__ID].names.name });
        }
        place
    }

    #[inline(always)]
    pub(crate) fn try_resource<T: 'static>(self) -> Option<&'w T>
    where
        R: HasResource<T>,
    {
        // SAFETY: the resource is a `T`, and the view borrows it.
        unsafe { self.resource_or_null::<T>().as_ref() }
    }
}

impl<'w, R> ViewMut<'w, R> {
    #[inline(always)]
    pub(crate) fn try_resource_mut<T: 'static>(self) -> Option<&'w mut T>
    where
        R: HasResource<T>,
    {
        // SAFETY: the resource is a `T`, and the view borrows it mutably and is used up.
        unsafe { self.0.resource_or_null::<T>().as_mut() }
    }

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
        self.0.try_resource::<T>()?;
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
