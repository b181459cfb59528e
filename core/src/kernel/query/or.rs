//! A choice of filters.

use core::marker::PhantomData;

use super::filter::sealed;
use super::lease::Reads;
use super::plan::{Plan, Settings};
use super::scan::{Match, Scan};
use super::terms::{Builtin, Fetch, FetchIn, ForRegistry};
use super::{QueryFilter, RegisteredIn};
use crate::kernel::for_each_tuple;
use crate::kernel::table::Shape;

/// Keeps the objects that pass at least one filter of a tuple of 1 to 12. It borrows no values.
///
/// It tries 64 slots at a time, as the other filters do. For two queries of one system to write the
/// same type, the other query must rule out each of its filters.
///
/// ```
/// use partwise::Or;
/// use partwise::prelude::*;
///
/// #[component] struct Health(u32);
/// #[component] struct Burning;
/// #[component] struct Sheltered;
///
/// register_components! { struct Game { objects: 100, components: [Health, Burning, Sheltered] } }
///
/// let mut objects = ObjectManager::<Game>::new();
/// objects.create((Health(1), Burning, Sheltered))?;
/// objects.create((Health(2), Sheltered))?;
/// objects.create(Health(4))?;
///
/// type AtRisk = Or<(With<Burning>, Without<Sheltered>)>;
/// let sum: u32 = objects.run(|hurt: Query<Game, &Health, AtRisk>| hurt.iter().map(|it| it.0).sum());
/// assert_eq!(sum, 5);
/// # Ok::<(), partwise::Error>(())
/// ```
#[derive(Debug)]
pub struct Or<Filters>(PhantomData<fn() -> Filters>);

impl<Filters> Fetch for Or<Filters> {
    type Row = ();
    type __Mutability = Reads;
    type __Form = Builtin;
}

impl<R, Filters: ForRegistry<R>> ForRegistry<R> for Or<Filters> {
    type __Registry = Filters::__Registry;
}

macro_rules! or_filter {
    () => {};
    ($($T:ident $column:ident)+) => {
        impl<$($T),+> sealed::Filter for Or<($($T,)+)> {}
        impl<$($T: QueryFilter),+> QueryFilter for Or<($($T,)+)> {}
        impl<R, $($T: RegisteredIn<R>),+> RegisteredIn<R> for Or<($($T,)+)> {}

        impl<R, $($T: RegisteredIn<R>),+> FetchIn<R, Builtin> for Or<($($T,)+)> {
            const __SHAPE: Shape = Shape::Any(&[$($T::__SHAPE),+]);
            const __SETTINGS: Settings = Settings::NONE $(.and($T::__SETTINGS))+;

            #[inline(always)]
            fn __verify() {
                $($T::__verify();)+
            }

            #[inline(always)]
            fn __summary(scan: &Scan<'_, R>, block: usize) -> u64 {
                $($T::__summary(scan, block))|+
            }

            #[inline(always)]
            fn __matching(scan: &Scan<'_, R>, plan: &Plan, word: usize, among: u64) -> u64 {
                $($T::__matching(scan, plan, word, among))|+
            }

            #[inline(always)]
            unsafe fn __row(_: &Scan<'_, R>, _: &Plan, _: Match) {}
        }
    };
}
for_each_tuple!(or_filter);
