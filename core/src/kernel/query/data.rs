//! What a query yields. These traits say nothing of a registry, so that a type that isn't
//! registered causes one error, and the code that uses the items still type-checks.

use super::terms::{ReadOnly, Rowed};
use crate::kernel::{Handle, for_each_tuple};

/// What a query can ask for: `&T`, `&mut T`, `Option<&T>`, `Option<&mut T>`, [`Handle`], or a tuple
/// of up to 12 of these. This trait is sealed.
#[diagnostic::on_unimplemented(
    message = "a query can't ask for `{Self}`",
    label = "not something that a query yields",
    note = "write `&T`, `&mut T`, `Option<&T>`, `Option<&mut T>`, `Handle` or a tuple of those; \
            `With` and `Without` go in the filter, after them"
)]
pub trait QueryData: Rowed + sealed::Data {
    /// What the query yields for one object.
    type Item<'w>;
    /// The same, with every `&mut T` as `&T`.
    type SharedItem<'w>;

    /// # Safety
    /// The row's values may be borrowed as the query asks, for `'w`.
    #[doc(hidden)]
    unsafe fn __item<'w>(row: Self::Row) -> Self::Item<'w>;

    /// # Safety
    /// The row's values may be read for `'w`.
    #[doc(hidden)]
    unsafe fn __shared_item<'w>(row: Self::Row) -> Self::SharedItem<'w>;
}

/// [`QueryData`] with no `&mut T`. This trait is sealed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` can't be part of a shared query",
    label = "this needs the manager mutably",
    note = "call `query_mut` or `fetch_mut` instead"
)]
pub trait ReadOnlyQueryData: ReadOnly {}

mod sealed {
    pub trait Data {}
}

macro_rules! query_data {
    (<$($T:ident)?> $Data:ty => $Item:ty, $Shared:ty: |$row:ident| $item:expr, $shared:expr) => {
        impl<$($T)?> sealed::Data for $Data {}

        #[allow(unused_unsafe)]
        impl<$($T: 'static)?> QueryData for $Data {
            type Item<'w> = $Item;
            type SharedItem<'w> = $Shared;

            #[inline(always)]
            unsafe fn __item<'w>($row: Self::Row) -> Self::Item<'w> {
                // SAFETY: the caller's promise.
                unsafe { $item }
            }

            #[inline(always)]
            unsafe fn __shared_item<'w>($row: Self::Row) -> Self::SharedItem<'w> {
                // SAFETY: the caller's promise.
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

impl ReadOnly for Handle {}
impl ReadOnlyQueryData for Handle {}
impl<T> ReadOnly for &T {}
#[diagnostic::do_not_recommend]
impl<T> ReadOnlyQueryData for &T {}
impl<T> ReadOnly for Option<&T> {}
#[diagnostic::do_not_recommend]
impl<T> ReadOnlyQueryData for Option<&T> {}

macro_rules! tuple_data {
    ($($T:ident $value:ident)*) => {
        impl<$($T),*> sealed::Data for ($($T,)*) {}

        #[allow(unused_unsafe, clippy::unused_unit)]
        impl<$($T: QueryData),*> QueryData for ($($T,)*) {
            type Item<'w> = ($($T::Item<'w>,)*);
            type SharedItem<'w> = ($($T::SharedItem<'w>,)*);

            #[inline(always)]
            unsafe fn __item<'w>(($($value,)*): Self::Row) -> Self::Item<'w> {
                // SAFETY: the caller's promise.
                unsafe { ($($T::__item($value),)*) }
            }

            #[inline(always)]
            unsafe fn __shared_item<'w>(($($value,)*): Self::Row) -> Self::SharedItem<'w> {
                // SAFETY: the caller's promise.
                unsafe { ($($T::__shared_item($value),)*) }
            }
        }

        impl<$($T: ReadOnly),*> ReadOnly for ($($T,)*) {}
        impl<$($T: ReadOnlyQueryData),*> ReadOnlyQueryData for ($($T,)*) {}
    };
}
for_each_tuple!(tuple_data);
