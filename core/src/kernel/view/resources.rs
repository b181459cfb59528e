//! Reaching resources through a view.

use super::{Lent, View, ViewMut};
use crate::kernel::Unique;
use crate::kernel::table::{HasResource, resource_id};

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
