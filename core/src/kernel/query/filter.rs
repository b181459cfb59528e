//! Conditions on the objects that a query visits.

use core::marker::PhantomData;

use super::terms::Fetch;
use crate::kernel::for_each_tuple;

/// Keeps the objects that have a running `T`. It borrows no values.
#[derive(Debug)]
pub struct With<T>(PhantomData<fn() -> T>);

/// Leaves out every object that has a `T`, running or not. It borrows no values.
#[derive(Debug)]
pub struct Without<T>(PhantomData<fn() -> T>);

/// Makes a query see stopped objects and components too.
#[derive(Debug)]
pub struct IncludingStopped(());

/// The filter that [`Query::in_order_of`](super::Query::in_order_of) adds. Only that method can.
#[derive(Debug)]
pub struct InOrderOf<T>(PhantomData<fn() -> T>);

/// [`With`], [`Without`], [`Or`](super::Or), [`IncludingStopped`], or a tuple of up to 12 of these.
/// This trait is sealed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a filter",
    label = "not a filter",
    note = "write `With<T>`, `Without<T>`, `Or<(..)>`, `IncludingStopped` or a tuple of those; \
            to ask for several components, put them in one tuple: `Query<Game, (&A, &B)>`"
)]
pub trait QueryFilter: Fetch + sealed::Filter {}

pub(super) mod sealed {
    pub trait Filter {}
}

impl<T> sealed::Filter for With<T> {}
impl<T> QueryFilter for With<T> {}
impl<T> sealed::Filter for Without<T> {}
impl<T> QueryFilter for Without<T> {}
impl sealed::Filter for IncludingStopped {}
impl QueryFilter for IncludingStopped {}

macro_rules! tuple_filter {
    ($($T:ident $value:ident)*) => {
        impl<$($T),*> sealed::Filter for ($($T,)*) {}
        impl<$($T: QueryFilter),*> QueryFilter for ($($T,)*) {}
    };
}
for_each_tuple!(tuple_filter);
