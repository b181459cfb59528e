//! A query's matches as runs of slices.

use core::slice;

use super::{Query, QueryData, RegisteredIn};
use crate::kernel::for_each_tuple;
use crate::kernel::table::Registry;

mod sealed {
    pub trait SliceData {}
}

/// Query data that [`Query::slices`] can give as slices: `&T`, `&mut T`, or a tuple of up to 12 of
/// these. This trait is sealed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` can't be given as slices, which need a query of `&T` and `&mut T` alone; \
               walk this one with `for` or `for_each`"
)]
pub trait SliceData: QueryData + sealed::SliceData {
    /// The same, with a slice in place of each reference.
    type Slices<'w>;

    /// Whether each value of `next` is `len` places after that of `first`.
    #[doc(hidden)]
    fn __follows(first: Self::Row, len: usize, next: Self::Row) -> bool;

    /// # Safety
    /// From each value of the row on, `len` values may be borrowed as the query asks, for `'w`.
    #[doc(hidden)]
    unsafe fn __slices<'w>(first: Self::Row, len: usize) -> Self::Slices<'w>;
}

macro_rules! slice_data {
    ([$($mut:tt)?], $from_raw_parts:ident) => {
        impl<T> sealed::SliceData for &$($mut)? T {}

        #[diagnostic::do_not_recommend]
        impl<T: 'static> SliceData for &$($mut)? T {
            type Slices<'w> = &'w $($mut)? [T];

            #[inline(always)]
            fn __follows(first: Self::Row, len: usize, next: Self::Row) -> bool {
                first.as_ptr().wrapping_add(len) == next.as_ptr()
            }

            #[inline(always)]
            unsafe fn __slices<'w>(first: Self::Row, len: usize) -> Self::Slices<'w> {
                // SAFETY: a row points into its pool's array, which has these values side by side.
                unsafe { slice::$from_raw_parts(first.as_ptr(), len) }
            }
        }
    };
}

slice_data!([], from_raw_parts);
slice_data!([mut], from_raw_parts_mut);

macro_rules! tuple_slices {
    ($($T:ident $value:ident)*) => {
        impl<$($T),*> sealed::SliceData for ($($T,)*) {}

        #[allow(non_snake_case, unused_variables, unused_unsafe, clippy::unused_unit)]
        impl<$($T: SliceData),*> SliceData for ($($T,)*) {
            type Slices<'w> = ($($T::Slices<'w>,)*);

            #[inline(always)]
            fn __follows(($($value,)*): Self::Row, len: usize, ($($T,)*): Self::Row) -> bool {
                true $(&& $T::__follows($value, len, $T))*
            }

            #[inline(always)]
            unsafe fn __slices<'w>(($($value,)*): Self::Row, len: usize) -> Self::Slices<'w> {
                // SAFETY: what holds for the row holds for each of its parts.
                unsafe { ($($T::__slices($value, len),)*) }
            }
        }
    };
}
for_each_tuple!(tuple_slices);

impl<'w, R: Registry, Q: QueryData, F> Query<'w, R, Q, F> {
    /// The matches as runs of slices, for SIMD code and uploads. The slices of one run have the same
    /// objects in the same order, and none is empty.
    ///
    /// A run ends at a slot that doesn't match. In a join with a packed type it also ends wherever that
    /// pool isn't in the order of the slots, so the runs may be short. With `&mut T`, watchers
    /// count every value of each yielded run as changed.
    ///
    /// ```
    /// # use partwise::prelude::*;
    /// # #[component] struct Position(f32);
    /// # #[component] struct Velocity(f32);
    /// # register_components! { struct Game { objects: 100, components: [Position, Velocity] } }
    /// # let mut objects = ObjectManager::<Game>::new();
    /// let ball = objects.create((Position(0.0), Velocity(2.0)))?;
    ///
    /// for (positions, velocities) in objects.query_mut::<(&mut Position, &Velocity)>().slices() {
    ///     for (position, velocity) in positions.iter_mut().zip(velocities) {
    ///         position.0 += velocity.0;
    ///     }
    /// }
    /// assert_eq!(objects.get::<Position>(ball).unwrap().0, 2.0);
    /// # Ok::<(), partwise::Error>(())
    /// ```
    #[inline]
    pub fn slices(self) -> impl Iterator<Item = Q::Slices<'w>>
    where
        Q: SliceData + RegisteredIn<R>,
        F: RegisteredIn<R>,
    {
        let mut cursor = self.cursor();
        // SAFETY: the query is used up, and each match is in one run.
        core::iter::from_fn(move || unsafe {
            let (first, len) =
                cursor.next_run(|first, len, next| Q::__follows(first.0, len, next.0))?;
            Some(Q::__slices(first.0, len))
        })
    }
}
