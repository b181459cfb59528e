//! Splitting a borrow of all values into several that the compiler has shown to be disjoint.

use core::marker::PhantomData;

use super::table::{Access, Has, HasPart, HasResource, Presence, Registry, Shape, Term, Watches};
use super::{
    Changes, Invariant, Lookup, Parts, PartsMut, Query, QueryData, RegisteredIn, View, ViewMut,
    for_each_tuple,
};

mod sealed {
    pub trait Borrows {}
}

/// A query, [`Parts`], [`PartsMut`], [`Changes`], a [`Lookup`], a resource to read or write, or a tuple of these.
pub trait Borrows<R>: sealed::Borrows {
    /// All that it borrows.
    const SHAPE: Shape;
    /// The borrow itself.
    type Item<'w>;

    /// # Safety
    /// Nothing else borrows what the shape names in a way that conflicts, for `'w`.
    unsafe fn borrow(view: View<'_, R>) -> Self::Item<'_>;
}

/// A shared borrow of the resource `T`.
pub struct Read<T>(Invariant<T>);

/// A mutable borrow of the resource `T`.
pub struct Write<T>(Invariant<T>);

macro_rules! borrows {
    (
        <$($Generic:ident $(: ?$Sized:ident)?),*> $Borrow:ty => $Item:ty where [$($bounds:tt)*],
        $shape:expr, |$view:ident| $borrow:expr
    ) => {
        impl<$($Generic $(: ?$Sized)?),*> sealed::Borrows for $Borrow {}

        #[allow(unused_variables, unused_unsafe, clippy::unused_unit)]
        impl<$($bounds)*> Borrows<R> for $Borrow {
            const SHAPE: Shape = $shape;
            type Item<'w> = $Item;

            #[inline(always)]
            unsafe fn borrow($view: View<'_, R>) -> Self::Item<'_> {
                // SAFETY: it borrows just what its shape names, which nothing else borrows in conflict.
                unsafe { $borrow }
            }
        }
    };
}

borrows! {
    <R, Q, F> Query<'_, R, Q, F> => Query<'w, R, Q, F>
    where [R, Q: QueryData + RegisteredIn<R>, F: RegisteredIn<R>],
    Shape::All(&[Q::__SHAPE, F::__SHAPE]), |view| Query::new(view)
}

borrows! {
    <R, P: ?Sized> Parts<'_, R, P> => Parts<'w, R, P> where [R: HasPart<P>, P: ?Sized + 'static],
    Shape::of_parts::<R, P>(Access::Read), |view| Parts::new(view)
}

borrows! {
    <R, P: ?Sized> PartsMut<'_, R, P> => PartsMut<'w, R, P>
    where [R: HasPart<P>, P: ?Sized + 'static],
    Shape::of_parts::<R, P>(Access::Write), |view| PartsMut::new(view)
}

// All the borrows of one system are made before any is used, so nothing is writing yet.
borrows! {
    <R, W, T> Changes<'_, R, W, T> => Changes<'w, R, W, T> where [R: Watches<W, T>, W, T],
    Changes::<R, W, T>::SHAPE, |view| Changes::new(view)
}

borrows! {
    <R, T> Lookup<'_, R, T> => Lookup<'w, R, T> where [R: Has<T>, T: 'static],
    Shape::of::<R, T>(Presence::Optional, Access::Read), |view| Lookup::new(view)
}

borrows! {
    <T> Read<T> => &'w T where [R: HasResource<T>, T: 'static],
    resource_shape::<R, T>(Access::Read), |view| &*view.resource_place()
}

borrows! {
    <T> Write<T> => &'w mut T where [R: HasResource<T>, T: 'static],
    resource_shape::<R, T>(Access::Write), |view| &mut *view.resource_place()
}

macro_rules! tuple_borrows {
    ($($T:ident $value:ident)*) => {
        borrows! {
            <$($T),*> ($($T,)*) => ($($T::Item<'w>,)*) where [R, $($T: Borrows<R>),*],
            Shape::Apart(&[$($T::SHAPE),*]), |view| ($($T::borrow(view),)*)
        }
    };
}
for_each_tuple!(tuple_borrows);

const fn resource_shape<R: HasResource<T>, T>(access: Access) -> Shape {
    let table = &R::__LAYOUT.table;
    let (id, name) = (table.components.len() + R::__ID, table.resources[R::__ID].names.name);
    Shape::Term(Term { id, name, presence: Presence::Optional, access })
}

/// Proof that some borrows don't conflict. Make it in a `const` block of the method that the user
/// calls, so that a mistake stops the build there.
pub(crate) struct CheckedBorrows<R, B>(Invariant<(R, B)>);

impl<R, B> Clone for CheckedBorrows<R, B> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<R, B> Copy for CheckedBorrows<R, B> {}

impl<R: Registry, B: Borrows<R>> CheckedBorrows<R, B> {
    #[track_caller]
    pub(crate) const fn new() -> Self {
        B::SHAPE.check_parameters(&R::__LAYOUT.table);
        Self(PhantomData)
    }
}

impl<'w, R> ViewMut<'w, R> {
    #[inline(always)]
    pub(crate) fn split<B: Borrows<R>>(self, _: CheckedBorrows<R, B>) -> B::Item<'w> {
        // SAFETY: the borrows were checked against each other, and the view is used up.
        unsafe { B::borrow(self.0) }
    }
}
