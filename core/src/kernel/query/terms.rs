//! How each kind of term finds its value in a registry's pools.

use core::ptr::NonNull;

use super::lease::{Mutability, Reads, Writes};
use super::plan::{Plan, Settings};
use super::scan::{Match, Scan};
use super::{InOrderOf, IncludingStopped, Mut, With, Without};
use crate::kernel::pool::Mark;
use crate::kernel::table::{Access, Has, Lists, Presence, Shape, claimed_info, info_of};
use crate::kernel::{Fields, Handle, Struct, for_each_tuple};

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
///
/// Its `unsafe` methods need `__verify` to have returned, and the plan of a query that has these terms.
pub trait FetchIn<R, Form>: Fetch {
    #[doc(hidden)]
    const __SHAPE: Shape;
    #[doc(hidden)]
    const __SETTINGS: Settings = Settings::NONE;

    /// Panics unless the registry truly lists the types.
    #[doc(hidden)]
    #[inline(always)]
    fn __verify() {}

    /// The words of a block in which objects may match.
    #[doc(hidden)]
    #[inline(always)]
    fn __summary(_scan: &Scan<'_, R>, _block: usize) -> u64 {
        u64::MAX
    }

    /// Those of a word's slots `among` that meet the terms. It doesn't ask about the plan's leader.
    #[doc(hidden)]
    #[inline(always)]
    fn __matching(_scan: &Scan<'_, R>, _plan: &Plan, _word: usize, among: u64) -> u64 {
        among
    }

    /// Marks the watched values that the row has as `&mut T`, and the next `count - 1` in their pools.
    ///
    /// # Safety
    /// As for `__row`, and those values may be borrowed mutably.
    #[doc(hidden)]
    #[inline(always)]
    unsafe fn __mark(_scan: &Scan<'_, R>, _plan: &Plan, _found: Match, _count: usize) {}

    /// # Safety
    /// The object is alive and meets the terms.
    #[doc(hidden)]
    unsafe fn __row(scan: &Scan<'_, R>, plan: &Plan, found: Match) -> Self::Row;

    /// `__row` within a full word. Where it can, it takes a pointer from `next` and moves that on, as
    /// only then does the compiler see small structs as one run of their fields.
    ///
    /// # Safety
    /// As for `__row`. `next` began as the row of the word's first object, and has been given to this
    /// for each object before this one.
    #[doc(hidden)]
    #[inline(always)]
    unsafe fn __next_row(
        scan: &Scan<'_, R>,
        plan: &Plan,
        found: Match,
        _next: &mut Self::Row,
    ) -> Self::Row {
        // SAFETY: it needs no more than this does.
        unsafe { Self::__row(scan, plan, found) }
    }
}

/// Evaluates `$value` with the pool of `T` and the position of a matching object's value there. For an
/// optional term, that is wrapped in an `Option`.
macro_rules! locate {
    (Required, $scan:ident, $plan:ident, $found:ident, |$pool:pat_param, $position:pat_param| $value:expr) => {{
        let pool = $scan.pools.claimed::<T>();
        let $position = if const { R::__LAYOUT.table.components[R::__ID].is_direct() } {
            $found.slot
        } else if $plan.leader == R::__ID {
            $found.position
        } else {
            pool.position($found.slot)
        };
        let $pool = pool;
        $value
    }};
    (Optional, $scan:ident, $plan:ident, $found:ident, |$pool:pat_param, $position:pat_param| $value:expr) => {{
        let (column, slot) = (($scan.pools.claimed::<T>(), true), $found.slot);
        match $scan.visible($plan, column, slot / 64, 1 << (slot % 64)) {
            0 => None,
            _ => Some(locate!(Required, $scan, $plan, $found, |$pool, $position| $value)),
        }
    }};
}

/// A pointer to a pool's `T`. `new_unchecked` would be two calls in an unoptimized build.
macro_rules! value {
    ($pool:ident, $position:ident) => {
        core::mem::transmute::<*mut T, NonNull<T>>(($pool.values() as *mut T).add($position))
    };
}

macro_rules! mutability {
    (Write) => {
        Writes
    };
    ($access:ident) => {
        Reads
    };
}

/// A term about one component. `$row` makes a part of its row from the place of the value, and with
/// `marks` a watched value counts as written once it is yielded.
macro_rules! component_term {
    (
        $Term:ty, $presence:ident, $access:ident, $Row:ty
        $(, $(marks: $marks:literal,)? $(steps: $steps:literal,)? |$pool:ident, $position:ident| $row:expr)?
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

            #[inline(always)]
            fn __verify() {
                info_of::<R, T>();
            }

            #[inline(always)]
            fn __summary(scan: &Scan<'_, R>, block: usize) -> u64 {
                match Presence::$presence {
                    Presence::Required => scan.pools.claimed::<T>().summary(block),
                    _ => u64::MAX,
                }
            }

            #[inline(always)]
            fn __matching(scan: &Scan<'_, R>, plan: &Plan, word: usize, among: u64) -> u64 {
                let (pool, borrows) = (scan.pools.claimed::<T>(), !matches!(Access::$access, Access::None));
                match Presence::$presence {
                    Presence::Required if plan.leader != R::__ID => {
                        scan.visible(plan, (pool, borrows), word, among)
                    }
                    Presence::Excluded => among & !pool.word(word),
                    _ => among,
                }
            }

            $($(
                #[inline(always)]
                unsafe fn __mark(scan: &Scan<'_, R>, plan: &Plan, found: Match, count: usize) {
                    if const { $marks && R::__LAYOUT.table.components[R::__ID].is_watched } {
                        // SAFETY: as in `__row`.
                        unsafe { locate!($presence, scan, plan, found, |pool, at| pool.mark(at, count)) };
                    }
                }
            )?)?

            $($(
                #[inline(always)]
                unsafe fn __next_row(scan: &Scan<'_, R>, plan: &Plan, found: Match, next: &mut $Row) -> $Row {
                    let (row, info) = (*next, claimed_info::<R, T>());
                    // SAFETY: in a pool that is in step, the word's values are side by side.
                    unsafe {
                        if $steps && plan.is_in_step_with(info) {
                            *next = core::mem::transmute::<*mut T, $Row>(row.as_ptr().add(1));
                            return row;
                        }
                        <Self as FetchIn<R, Builtin>>::__row(scan, plan, found)
                    }
                }
            )?)?

            #[inline(always)]
            #[allow(unused_variables)]
            unsafe fn __row(scan: &Scan<'_, R>, plan: &Plan, found: Match) -> $Row {
                // SAFETY: the pool holds `T`s, and one for each object that meets a required term.
                $(unsafe { locate!($presence, scan, plan, found, |$pool, $position| $row) })?
            }
        }
    };
}

/// The mark lasts only as long as the value may be borrowed.
type Marked<T> = (NonNull<T>, Option<Mark<'static>>);

component_term!(&T, Required, Read, NonNull<T>, steps: true, |pool, at| value!(pool, at));
component_term!(&mut T, Required, Write, NonNull<T>, marks: true, steps: true, |pool, at| value!(pool, at));
component_term!(Option<&T>, Optional, Read, Option<NonNull<T>>, |pool, at| value!(pool, at));
component_term!(Option<&mut T>, Optional, Write, Option<NonNull<T>>, marks: true, |pool, at| value!(pool, at));
component_term!(Mut<'_, T>, Required, Write, Marked<T>, |pool, at| (
    value!(pool, at),
    pool.mark_of(at)
));
component_term!(Option<Mut<'_, T>>, Optional, Write, Option<Marked<T>>, |pool, at| (
    value!(pool, at),
    pool.mark_of(at)
));
component_term!(With<T>, Required, None, ());
component_term!(Without<T>, Excluded, None, ());

/// A term that needs no pool.
macro_rules! poolless_term {
    (<$($T:ident)?> $Term:ty, $settings:expr, $Row:ty, |$scan:pat_param, $found:pat_param| $row:expr) => {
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

            #[inline(always)]
            unsafe fn __row($scan: &Scan<'_, R>, _: &Plan, $found: Match) -> $Row {
                $row
            }
        }
    };
}

poolless_term!(<> Handle, Settings::NONE, Handle, |scan, found| scan.slots.living_handle(found.slot));
poolless_term!(<> IncludingStopped, Settings { includes_stopped: true, order: None }, bool, |_, _| true);
poolless_term!(<T> InOrderOf<T>, Settings { order: Some(R::__ID), ..Settings::NONE }, bool, |_, _| true);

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

/// Fetches all the terms `$T`, whose rows make a tuple.
macro_rules! all_terms {
    ([$($generics:tt)*] $Form:ident for $Whole:ty, $($T:ident $column:ident)*) => {
        #[allow(unused_variables, unused_unsafe, clippy::unused_unit, clippy::let_and_return)]
        impl<R, $($T: RegisteredIn<R>,)* $($generics)*> FetchIn<R, $Form> for $Whole {
            const __SHAPE: Shape = Shape::All(&[$($T::__SHAPE),*]);
            const __SETTINGS: Settings = Settings::NONE $(.and($T::__SETTINGS))*;

            #[inline(always)]
            fn __verify() {
                $($T::__verify();)*
            }

            #[inline(always)]
            fn __summary(scan: &Scan<'_, R>, block: usize) -> u64 {
                u64::MAX $(& $T::__summary(scan, block))*
            }

            #[inline(always)]
            fn __matching(scan: &Scan<'_, R>, plan: &Plan, word: usize, among: u64) -> u64 {
                $(let among = $T::__matching(scan, plan, word, among);)*
                among
            }

            #[inline(always)]
            unsafe fn __mark(scan: &Scan<'_, R>, plan: &Plan, found: Match, count: usize) {
                // SAFETY: an object that meets all the terms meets each.
                unsafe { $($T::__mark(scan, plan, found, count);)* }
            }

            #[inline(always)]
            unsafe fn __row(scan: &Scan<'_, R>, plan: &Plan, found: Match) -> Self::Row {
                // SAFETY: an object that meets all the terms meets each.
                unsafe { ($($T::__row(scan, plan, found),)*) }
            }

            #[inline(always)]
            unsafe fn __next_row(
                scan: &Scan<'_, R>,
                plan: &Plan,
                found: Match,
                ($($column,)*): &mut Self::Row,
            ) -> Self::Row {
                // SAFETY: an object that meets all the terms meets each.
                unsafe { ($($T::__next_row(scan, plan, found, $column),)*) }
            }
        }
    };
}

all_terms! {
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

        all_terms!([] Builtin for ($($T,)*), $($T $column)*);
    };
}
for_each_tuple!(tuple_terms);
