//! How each kind of term finds its value in a registry's pools.
#![allow(unsafe_code)]

use core::marker::PhantomData;
use core::ptr::NonNull;

use super::column::{Candidate, Column, Role, Strategy};
use super::{IncludingStopped, View, With, Without};
use crate::layout::{Has, Registry};
use crate::storage::Handle;
use crate::store::{Access, Presence, Shape, for_each_tuple, kind_of};

/// A term, or a tuple of them. A row is what they find for one object, before it is borrowed.
pub trait Rowed {
    type Row: Copy;
}

/// Seals `ReadOnlyQueryData`.
pub trait ReadOnly {}

/// Query data or filters whose components the registry `R` all lists. This trait is sealed.
#[diagnostic::on_unimplemented(
    message = "a query can't be made of `{Self}`",
    note = "write `&T`, `&mut T`, `Option<&T>`, `Option<&mut T>`, `Handle` or a tuple of those"
)]
pub trait RegisteredIn<R>: Rowed {
    #[doc(hidden)]
    const __SHAPE: Shape;
    #[doc(hidden)]
    const __INCLUDES_STOPPED: bool = false;
    #[doc(hidden)]
    type __Columns: Copy;

    /// # Safety
    /// The store is of the registry `R`.
    #[doc(hidden)]
    unsafe fn __open(view: View<'_>) -> Self::__Columns;

    /// Visits each column. `Whole` is the whole query, filters included.
    #[doc(hidden)]
    fn __each<Whole: RegisteredIn<R>>(
        columns: &mut Self::__Columns,
        visit: &mut impl FnMut(&mut Column, &'static Role),
    );

    /// # Safety
    /// The store is still borrowed.
    #[doc(hidden)]
    unsafe fn __probe<Whole: RegisteredIn<R>>(
        columns: &Self::__Columns,
        candidate: Candidate,
    ) -> Option<Self::Row>;

    /// Moves the columns' values on.
    ///
    /// # Safety
    /// Each stays within its pool's length.
    #[doc(hidden)]
    #[inline(always)]
    unsafe fn __skip(_columns: &mut Self::__Columns, _count: usize) {}

    /// # Safety
    /// Every term is required, and has its value at `position`, as `owners` has the handle.
    #[doc(hidden)]
    unsafe fn __row(columns: &Self::__Columns, owners: *const Handle, position: usize)
    -> Self::Row;
}

/// Holds the constants of a whole query, so that each is evaluated once.
pub(super) struct Planned<R, Whole>(PhantomData<(R, Whole)>);

impl<R: Registry, Whole: RegisteredIn<R>> Planned<R, Whole> {
    pub(super) const STRATEGY: Strategy =
        Strategy::new(&R::__LAYOUT.table, &Whole::__SHAPE, Whole::__INCLUDES_STOPPED);

    #[inline(always)]
    fn role<Part: RegisteredIn<R>>() -> &'static Role {
        const { &Role::new(&R::__LAYOUT.table, Part::__SHAPE.get(0), &Whole::__SHAPE, &Self::STRATEGY) }
    }
}

/// `$row` makes the row from `$found`: a pointer to the value, if the query may see one.
macro_rules! component_term {
    ($Term:ty, $presence:ident, $access:ident, $Row:ty, |$found:ident| $row:expr) => {
        impl<T> Rowed for $Term {
            type Row = $Row;
        }

        impl<R: Has<T>, T: 'static> RegisteredIn<R> for $Term {
            const __SHAPE: Shape = Shape::of::<R, T>(Presence::$presence, Access::$access);
            type __Columns = Column;

            #[inline(always)]
            unsafe fn __open(view: View<'_>) -> Column {
                // SAFETY: the store is of the registry that the kind is from.
                unsafe { Column::open(view, kind_of::<R, T>()) }
            }

            #[inline(always)]
            fn __each<Whole: RegisteredIn<R>>(
                column: &mut Column,
                visit: &mut impl FnMut(&mut Column, &'static Role),
            ) {
                visit(column, Planned::<R, Whole>::role::<Self>());
            }

            #[inline(always)]
            unsafe fn __probe<Whole: RegisteredIn<R>>(
                column: &Column,
                candidate: Candidate,
            ) -> Option<$Row> {
                // SAFETY: the role is this column's, and what `locate` finds is in use.
                let $found = unsafe {
                    match column.locate(Planned::<R, Whole>::role::<Self>(), candidate) {
                        Some(dense) => Some(value_at::<T>(column, dense)),
                        None => None,
                    }
                };
                $row
            }

            #[inline(always)]
            unsafe fn __skip(column: &mut Column, count: usize) {
                // SAFETY: the caller's promise.
                column.values = unsafe { (column.values as *mut T).add(count) as *mut u8 };
            }

            #[inline(always)]
            unsafe fn __row(column: &Column, _: *const Handle, position: usize) -> $Row {
                // SAFETY: the value is there, and a required term then has a row.
                unsafe {
                    let $found = Some(value_at::<T>(column, position));
                    match $row {
                        Some(row) => row,
                        None => core::hint::unreachable_unchecked(),
                    }
                }
            }
        }
    };
}

/// # Safety
/// The column's `values` has a `T` at this index.
#[inline(always)]
unsafe fn value_at<T>(column: &Column, index: usize) -> NonNull<T> {
    // SAFETY: the caller's promise. `new_unchecked` would be two calls in an unoptimized build.
    unsafe { core::mem::transmute::<*mut T, NonNull<T>>((column.values as *mut T).add(index)) }
}

component_term!(&T, Required, Read, NonNull<T>, |found| found);
component_term!(&mut T, Required, Write, NonNull<T>, |found| found);
component_term!(Option<&T>, Optional, Read, Option<NonNull<T>>, |found| Some(found));
component_term!(Option<&mut T>, Optional, Write, Option<NonNull<T>>, |found| Some(found));
component_term!(With<T>, Required, None, (), |found| found.is_some().then_some(()));
component_term!(Without<T>, Excluded, None, (), |found| found.is_none().then_some(()));

/// A term that needs no pool. `$row` makes its row from a way to get the object's handle.
macro_rules! poolless_term {
    ($Term:ty, $includes_stopped:literal, $Row:ty, |$handle:pat_param| $row:expr) => {
        impl Rowed for $Term {
            type Row = $Row;
        }

        impl<R> RegisteredIn<R> for $Term {
            const __SHAPE: Shape = Shape::NOTHING;
            const __INCLUDES_STOPPED: bool = $includes_stopped;
            type __Columns = ();

            #[inline(always)]
            unsafe fn __open(_: View<'_>) {}

            #[inline(always)]
            fn __each<Whole: RegisteredIn<R>>(
                (): &mut (),
                _: &mut impl FnMut(&mut Column, &'static Role),
            ) {
            }

            #[inline(always)]
            unsafe fn __probe<Whole: RegisteredIn<R>>((): &(), object: Candidate) -> Option<$Row> {
                let $handle = object.handle;
                Some($row)
            }

            #[inline(always)]
            unsafe fn __row((): &(), owners: *const Handle, position: usize) -> $Row {
                // SAFETY: the caller's promise.
                let $handle = unsafe { *owners.add(position) };
                $row
            }
        }
    };
}

poolless_term!(Handle, false, Handle, |handle| handle);
poolless_term!(IncludingStopped, true, bool, |_handle| true);

macro_rules! tuple_terms {
    ($($Part:ident $part:ident)*) => {
        impl<$($Part: Rowed),*> Rowed for ($($Part,)*) {
            type Row = ($($Part::Row,)*);
        }

        #[allow(unused_variables, unused_unsafe, clippy::unused_unit)]
        impl<R, $($Part: RegisteredIn<R>),*> RegisteredIn<R> for ($($Part,)*) {
            const __SHAPE: Shape = Shape::All(&[$($Part::__SHAPE),*]);
            const __INCLUDES_STOPPED: bool = false $(|| $Part::__INCLUDES_STOPPED)*;
            type __Columns = ($($Part::__Columns,)*);

            #[inline(always)]
            unsafe fn __open(view: View<'_>) -> Self::__Columns {
                // SAFETY: the caller's promise.
                unsafe { ($($Part::__open(view),)*) }
            }

            #[inline(always)]
            fn __each<Whole: RegisteredIn<R>>(
                ($($part,)*): &mut Self::__Columns,
                visit: &mut impl FnMut(&mut Column, &'static Role),
            ) {
                $($Part::__each::<Whole>($part, visit);)*
            }

            #[inline(always)]
            unsafe fn __probe<Whole: RegisteredIn<R>>(
                ($($part,)*): &Self::__Columns,
                candidate: Candidate,
            ) -> Option<Self::Row> {
                // SAFETY: the caller's promise.
                $(let Some($part) = (unsafe { $Part::__probe::<Whole>($part, candidate) }) else {
                    return None;
                };)*
                Some(($($part,)*))
            }

            #[inline(always)]
            unsafe fn __skip(($($part,)*): &mut Self::__Columns, count: usize) {
                // SAFETY: the caller's promise.
                unsafe { $($Part::__skip($part, count);)* }
            }

            #[inline(always)]
            unsafe fn __row(
                ($($part,)*): &Self::__Columns,
                owners: *const Handle,
                position: usize,
            ) -> Self::Row {
                // SAFETY: the caller's promise.
                unsafe { ($($Part::__row($part, owners, position),)*) }
            }
        }
    };
}
for_each_tuple!(tuple_terms);
