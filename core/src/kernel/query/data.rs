//! What a query yields. These traits say nothing of a registry, so that a type that isn't
//! registered causes one error, and the code that uses the items still type-checks.

use core::marker::PhantomData;

use super::Mut;
use super::lease::{Lease, SharedLease};
use super::terms::{Builtin, Fetch};
use crate::kernel::{Fields, Handle, Struct, Unique, for_each_tuple};

/// What a query can ask for: `&T`, `&mut T`, `Option<&T>`, `Option<&mut T>`, [`Mut<T>`], [`Handle`], a tuple of
/// up to 12 of these, or a struct of them with [`#[derive(QueryData)]`](macro@crate::QueryData). Only
/// the derive may implement this trait.
#[diagnostic::on_unimplemented(
    message = "a query can't ask for `{Self}`",
    label = "not something that a query yields",
    note = "write `&T`, `&mut T`, `Option<&T>`, `Option<&mut T>`, `Handle` or a tuple of those; \
            `With` and `Without` go in the filter, after them"
)]
pub trait QueryData: Fetch + Sized {
    /// What the query yields for one object.
    type Item<'w>;
    /// The same, with every `&mut T` as `&T`.
    type SharedItem<'w>;

    #[doc(hidden)]
    fn __borrow<'w>(lease: Lease<'w, Self>) -> Self::Item<'w>;

    #[doc(hidden)]
    fn __share<'w>(lease: SharedLease<'w, Self>) -> Self::SharedItem<'w>;

    /// # Safety
    /// The row's values may be borrowed as the query asks, for `'w`.
    #[doc(hidden)]
    #[inline(always)]
    unsafe fn __item<'w>(row: Self::Row) -> Self::Item<'w> {
        Self::__borrow(Lease { row, _marker: (PhantomData, Unique) })
    }

    /// # Safety
    /// The row's values may be read for `'w`.
    #[doc(hidden)]
    #[inline(always)]
    unsafe fn __shared_item<'w>(row: Self::Row) -> Self::SharedItem<'w> {
        Self::__share(SharedLease { row, marker: PhantomData })
    }
}

/// [`QueryData`] with no `&mut T`. Only the derive may implement this trait.
#[diagnostic::on_unimplemented(
    message = "`{Self}` can't be part of a shared query",
    label = "this needs the manager mutably",
    note = "call `query_mut` or `fetch_mut` instead"
)]
pub trait ReadOnlyQueryData: Fetch + ReadOnly<<Self as Fetch>::__Form> {}

/// Shows that an impl of [`ReadOnlyQueryData`] is true. Other crates can't name it, which seals it.
pub trait ReadOnly<Form> {}

impl<S: Fields<Tuple: ReadOnlyQueryData>> ReadOnly<Struct> for S {}

macro_rules! query_data {
    (<$($T:ident)?> $Data:ty => $Item:ty, $Shared:ty: |$row:ident| $item:expr, $shared:expr) => {
        #[allow(unused_unsafe)]
        impl<$($T: 'static)?> QueryData for $Data {
            type Item<'w> = $Item;
            type SharedItem<'w> = $Shared;

            #[inline(always)]
            fn __borrow<'w>(Lease { $row, .. }: Lease<'w, Self>) -> Self::Item<'w> {
                // SAFETY: the lease allows it.
                unsafe { $item }
            }

            #[inline(always)]
            fn __share<'w>(SharedLease { $row, .. }: SharedLease<'w, Self>) -> Self::SharedItem<'w> {
                // SAFETY: the lease allows it.
                unsafe { $shared }
            }
        }
    };
}

query_data!(<> Handle => Handle, Handle: |row| row, row);
query_data!(<T> &T => &'w T, &'w T: |row| row.as_ref(), row.as_ref());
query_data!(<T> &mut T => &'w mut T, &'w T: |row| &mut *row.as_ptr(), row.as_ref());
query_data!(<T> Option<&T> => Option<&'w T>, Option<&'w T>: |row|
    row.map(|value| value.as_ref()), row.map(|value| value.as_ref()));
query_data!(<T> Option<&mut T> => Option<&'w mut T>, Option<&'w T>: |row|
    row.map(|mut value| value.as_mut()), row.map(|value| value.as_ref()));
query_data!(<T> Mut<'_, T> => Mut<'w, T>, &'w T: |row|
    Mut { value: &mut *row.0.as_ptr(), mark: row.1 }, row.0.as_ref());
query_data!(<T> Option<Mut<'_, T>> => Option<Mut<'w, T>>, Option<&'w T>: |row|
    row.map(|(mut value, mark)| Mut { value: value.as_mut(), mark }), row.map(|it| it.0.as_ref()));

impl ReadOnly<Builtin> for Handle {}
impl ReadOnlyQueryData for Handle {}
impl<T> ReadOnly<Builtin> for &T {}
#[diagnostic::do_not_recommend]
impl<T> ReadOnlyQueryData for &T {}
impl<T> ReadOnly<Builtin> for Option<&T> {}
#[diagnostic::do_not_recommend]
impl<T> ReadOnlyQueryData for Option<&T> {}

macro_rules! tuple_data {
    ($($T:ident $value:ident)*) => {
        #[allow(clippy::unused_unit)]
        impl<$($T: QueryData),*> QueryData for ($($T,)*) {
            type Item<'w> = ($($T::Item<'w>,)*);
            type SharedItem<'w> = ($($T::SharedItem<'w>,)*);

            #[inline(always)]
            fn __borrow<'w>(lease: Lease<'w, Self>) -> Self::Item<'w> {
                let ($($value,)*) = lease.row;
                ($($T::__borrow(Lease { row: $value, _marker: (PhantomData, Unique) }),)*)
            }

            #[inline(always)]
            fn __share<'w>(lease: SharedLease<'w, Self>) -> Self::SharedItem<'w> {
                let ($($value,)*) = lease.row;
                ($($T::__share(SharedLease { row: $value, marker: PhantomData }),)*)
            }
        }

        impl<$($T: ReadOnlyQueryData),*> ReadOnly<Builtin> for ($($T,)*) {}
        impl<$($T: ReadOnlyQueryData),*> ReadOnlyQueryData for ($($T,)*) {}
    };
}
for_each_tuple!(tuple_data);
