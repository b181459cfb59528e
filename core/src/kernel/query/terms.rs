//! How each kind of term finds its value in a registry's pools.

use core::marker::PhantomData;
use core::ptr::NonNull;

use super::column::{Candidate, Column};
use super::lease::{Mutability, Reads, Writes};
use super::strategy::{Role, Settings, Strategy};
use super::{InOrderOf, IncludingStopped, Mut, With, Without};
use crate::kernel::pool::{Mark, Owners, Pool};
use crate::kernel::table::{Access, Has, Lists, Presence, Registry, Shape, claimed_info};
use crate::kernel::{Fields, Handle, Struct, View, for_each_tuple};

/// A term, a tuple of them or a struct. Anyone may implement it, but a struct is only `FetchIn` if
/// it says here what its fields say.
pub trait Fetch {
    /// What it finds for one object, before that is borrowed.
    type Row: Copy;
    /// Whether it holds a `&mut T`.
    type __Mutability: Mutability;
    /// Which impl of `FetchIn` applies.
    type __Form;
}

/// The form of the terms in this crate, and of tuples.
pub struct Builtin;

/// Gives a new query its registry. Where a component isn't registered the compiler can't tell what
/// that is, and so doesn't go on to say that the query is no iterator.
#[diagnostic::on_unimplemented(message = "a query can't be made of `{Self}`")]
pub trait ForRegistry<R> {
    /// `R`.
    type __Registry;
}

/// Query data or filters whose components the registry `R` all lists. Only
/// [`#[derive(QueryData)]`](macro@crate::QueryData) may implement this trait.
#[diagnostic::on_unimplemented(
    message = "a query can't be made of `{Self}`",
    note = "write `&T`, `&mut T`, `Option<&T>`, `Option<&mut T>`, `Handle` or a tuple of those"
)]
pub trait RegisteredIn<R>:
    Fetch + ForRegistry<R, __Registry = R> + FetchIn<R, <Self as Fetch>::__Form>
{
}

/// The workings of [`RegisteredIn`]. Other crates can't name it, which seals it.
pub trait FetchIn<R, Form>: Fetch {
    #[doc(hidden)]
    const __SHAPE: Shape;
    #[doc(hidden)]
    const __SETTINGS: Settings = Settings::NONE;
    /// Whether it is a term whose row has a [`Mark`].
    #[doc(hidden)]
    const __MARKS_ITSELF: bool = false;
    #[doc(hidden)]
    type __Columns: Copy;

    #[doc(hidden)]
    fn __open(view: View<'_, R>) -> Self::__Columns;

    /// Visits each column. `Whole` is the whole query, filters included.
    #[doc(hidden)]
    fn __each<'w, Whole: RegisteredIn<R>>(
        view: View<'w, R>,
        columns: &mut Self::__Columns,
        visit: &mut impl FnMut(&mut Column, &'static Role, Pool<'w>),
    );

    /// # Safety
    /// The store is still borrowed, and the candidate's fields are true.
    #[doc(hidden)]
    unsafe fn __probe<Whole: RegisteredIn<R>>(
        columns: &Self::__Columns,
        candidate: Candidate,
    ) -> Option<Self::Row>;

    /// Moves the columns' values on.
    #[doc(hidden)]
    #[inline(always)]
    fn __skip(_columns: &mut Self::__Columns, _count: usize) {}

    /// # Safety
    /// Every term is required, and each column has a value at `index`, of the owner at `position`.
    #[doc(hidden)]
    unsafe fn __row(
        columns: &Self::__Columns,
        index: usize,
        owners: &Owners<'_>,
        position: usize,
    ) -> Self::Row;
}

/// Holds the constants of a whole query, so that each is evaluated once.
pub(super) struct Planned<R, Whole>(PhantomData<(R, Whole)>);

impl<R: Registry, Whole: RegisteredIn<R>> Planned<R, Whole> {
    pub(super) const STRATEGY: Strategy =
        Strategy::new(&R::__LAYOUT.table, &Whole::__SHAPE, Whole::__SETTINGS);

    #[inline(always)]
    fn role<Term: RegisteredIn<R>>() -> &'static Role {
        const {
            &{
                let term = (Term::__SHAPE.get(0), Term::__MARKS_ITSELF);
                Role::new(&R::__LAYOUT.table, term, &Whole::__SHAPE, &Self::STRATEGY)
            }
        }
    }
}

/// A pointer to a column's `T` at an index, and if asked its mark. `new_unchecked` would be two calls
/// in an unoptimized build.
macro_rules! value_at {
    ($column:ident, $index:ident) => {
        core::mem::transmute::<*mut T, NonNull<T>>(($column.values as *mut T).add($index))
    };
    ($column:ident, $index:ident, $marked:literal) => {{
        let pool = Pool::new($column.blocks, claimed_info::<R, T>());
        (value_at!($column, $index), pool.mark_of($column.first + $index))
    }};
}

macro_rules! mutability {
    (Write) => {
        Writes
    };
    ($access:ident) => {
        Reads
    };
}

/// `$row` makes the row from `$found`: a pointer to the value, if the query may see one.
macro_rules! component_term {
    (
        $Term:ty, $presence:ident, $access:ident, $Row:ty, $(marked: $marked:literal,)?
        |$found:ident| $row:expr
    ) => {
        impl<T> Fetch for $Term {
            type Row = $Row;
            type __Mutability = mutability!($access);
            type __Form = Builtin;
        }

        impl<R: Lists<T>, T> ForRegistry<R> for $Term {
            type __Registry = R::Same;
        }

        impl<R: Lists<T, Same = R> + Lists<T, Same: Has<T>>, T: 'static> RegisteredIn<R> for $Term {}

        impl<R: Lists<T, Same = R> + Lists<T, Same: Has<T>>, T: 'static> FetchIn<R, Builtin> for $Term {
            const __SHAPE: Shape = Shape::of::<R, T>(Presence::$presence, Access::$access);
            $(const __MARKS_ITSELF: bool = $marked;)?
            type __Columns = Column;

            #[inline(always)]
            fn __open(view: View<'_, R>) -> Column {
                Column::open(view.untyped.blocks, view.pool::<T>(), view.lent)
            }

            #[inline(always)]
            fn __each<'w, Whole: RegisteredIn<R>>(
                view: View<'w, R>,
                column: &mut Column,
                visit: &mut impl FnMut(&mut Column, &'static Role, Pool<'w>),
            ) {
                visit(column, Planned::<R, Whole>::role::<Self>(), view.pool::<T>());
            }

            #[inline(always)]
            unsafe fn __probe<Whole: RegisteredIn<R>>(
                column: &Column,
                candidate: Candidate,
            ) -> Option<$Row> {
                // SAFETY: the role is this column's, and what `locate` finds is in use.
                let $found = unsafe {
                    match column.locate(Planned::<R, Whole>::role::<Self>(), candidate) {
                        Some(position) => Some(value_at!(column, position $(, $marked)?)),
                        None => None,
                    }
                };
                $row
            }

            #[inline(always)]
            fn __skip(column: &mut Column, count: usize) {
                column.values = (column.values as *mut T).wrapping_add(count) as *mut u8;
                if const { R::__LAYOUT.table.components[<R as Has<T>>::__ID].is_watched } {
                    column.first += count;
                }
            }

            #[inline(always)]
            unsafe fn __row(column: &Column, index: usize, _: &Owners<'_>, _: usize) -> $Row {
                // SAFETY: the value is there, and a required term then has a row.
                unsafe {
                    let $found = Some(value_at!(column, index $(, $marked)?));
                    match $row {
                        Some(row) => row,
                        None => core::hint::unreachable_unchecked(),
                    }
                }
            }
        }
    };
}

/// The mark lasts only as long as the value may be borrowed.
type Marked<T> = (NonNull<T>, Option<Mark<'static>>);

component_term!(&T, Required, Read, NonNull<T>, |found| found);
component_term!(&mut T, Required, Write, NonNull<T>, |found| found);
component_term!(Option<&T>, Optional, Read, Option<NonNull<T>>, |found| Some(found));
component_term!(Option<&mut T>, Optional, Write, Option<NonNull<T>>, |found| Some(found));
component_term!(Mut<'_, T>, Required, Write, Marked<T>, marked: true, |found| found);
component_term!(Option<Mut<'_, T>>, Optional, Write, Option<Marked<T>>, marked: true, |found| Some(found));
component_term!(With<T>, Required, None, (), |found| found.is_some().then_some(()));
component_term!(Without<T>, Excluded, None, (), |found| found.is_none().then_some(()));

/// A term that needs no pool. `$row` makes its row from a way to get the object's handle.
macro_rules! poolless_term {
    (<$($T:ident)?> $Term:ty, $settings:expr, $Row:ty, |$handle:pat_param| $row:expr) => {
        impl<$($T)?> Fetch for $Term {
            type Row = $Row;
            type __Mutability = Reads;
            type __Form = Builtin;
        }

        impl<R $(, $T)?> ForRegistry<R> for $Term {
            type __Registry = R;
        }

        impl<R $(: Has<$T>, $T)?> RegisteredIn<R> for $Term {}

        impl<R $(: Has<$T>, $T)?> FetchIn<R, Builtin> for $Term {
            const __SHAPE: Shape = Shape::NOTHING;
            const __SETTINGS: Settings = $settings;
            type __Columns = ();

            #[inline(always)]
            fn __open(_: View<'_, R>) {}

            #[inline(always)]
            fn __each<'w, Whole: RegisteredIn<R>>(
                _: View<'w, R>,
                (): &mut (),
                _: &mut impl FnMut(&mut Column, &'static Role, Pool<'w>),
            ) {
            }

            #[inline(always)]
            unsafe fn __probe<Whole: RegisteredIn<R>>((): &(), object: Candidate) -> Option<$Row> {
                let $handle = object.handle;
                Some($row)
            }

            #[inline(always)]
            unsafe fn __row((): &(), _: usize, owners: &Owners<'_>, position: usize) -> $Row {
                // SAFETY: the caller's promise.
                let $handle = unsafe { owners.get_unchecked(position) };
                $row
            }
        }
    };
}

poolless_term!(<> Handle, Settings::NONE, Handle, |handle| handle);
poolless_term!(<> IncludingStopped, Settings { includes_stopped: true, order: None }, bool, |_| true);
poolless_term!(<T> InOrderOf<T>, Settings { order: Some(R::__ID), ..Settings::NONE }, bool, |_| true);

/// Passes a registry through `ForRegistry` for each term.
macro_rules! over {
    ($R:ident) => { $R };
    ($R:ident $T:ident $($rest:ident)*) => { <$T as ForRegistry<over!($R $($rest)*)>>::__Registry };
}

/// The mutability of several terms together.
macro_rules! joint_mutability {
    () => { Reads };
    ($T:ident $($rest:ident)*) => {
        <$T::__Mutability as Mutability>::And<joint_mutability!($($rest)*)>
    };
}

/// Walks all the terms `$T`, whose rows make a tuple.
macro_rules! walked {
    ([$($generics:tt)*] $Form:ident for $Whole:ty, $($T:ident $column:ident)*) => {
        #[allow(unused_variables, unused_unsafe, clippy::unused_unit)]
        impl<R, $($T: RegisteredIn<R>,)* $($generics)*> FetchIn<R, $Form> for $Whole {
            const __SHAPE: Shape = Shape::All(&[$($T::__SHAPE),*]);
            const __SETTINGS: Settings = Settings::NONE $(.and($T::__SETTINGS))*;
            type __Columns = ($($T::__Columns,)*);

            #[inline(always)]
            fn __open(view: View<'_, R>) -> Self::__Columns {
                ($($T::__open(view),)*)
            }

            #[inline(always)]
            fn __each<'w, Whole: RegisteredIn<R>>(
                view: View<'w, R>,
                ($($column,)*): &mut Self::__Columns,
                visit: &mut impl FnMut(&mut Column, &'static Role, Pool<'w>),
            ) {
                $($T::__each::<Whole>(view, $column, visit);)*
            }

            #[inline(always)]
            unsafe fn __probe<Whole: RegisteredIn<R>>(
                ($($column,)*): &Self::__Columns,
                candidate: Candidate,
            ) -> Option<Self::Row> {
                // SAFETY: the caller's promise.
                $(let Some($column) = (unsafe { $T::__probe::<Whole>($column, candidate) }) else {
                    return None;
                };)*
                Some(($($column,)*))
            }

            #[inline(always)]
            fn __skip(($($column,)*): &mut Self::__Columns, count: usize) {
                $($T::__skip($column, count);)*
            }

            #[inline(always)]
            unsafe fn __row(
                ($($column,)*): &Self::__Columns,
                index: usize,
                owners: &Owners<'_>,
                position: usize,
            ) -> Self::Row {
                // SAFETY: the caller's promise.
                unsafe { ($($T::__row($column, index, owners, position),)*) }
            }
        }
    };
}

walked! {
    [S: Fields<Tuple = T> + Fetch<Row = (T::Row,), __Mutability = T::__Mutability>] Struct for S, T fields
}

macro_rules! tuple_terms {
    ($($T:ident $column:ident)*) => {
        impl<$($T: Fetch),*> Fetch for ($($T,)*) {
            type Row = ($($T::Row,)*);
            type __Mutability = joint_mutability!($($T)*);
            type __Form = Builtin;
        }

        impl<R, $($T: RegisteredIn<R>),*> ForRegistry<R> for ($($T,)*) {
            type __Registry = over!(R $($T)*);
        }

        impl<R, $($T: RegisteredIn<R>),*> RegisteredIn<R> for ($($T,)*) {}

        walked!([] Builtin for ($($T,)*), $($T $column)*);
    };
}
for_each_tuple!(tuple_terms);
