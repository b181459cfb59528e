//! A choice of filters.

use core::marker::PhantomData;

use super::column::{Candidate, Column};
use super::filter::sealed;
use super::lease::Reads;
use super::strategy::{Role, Settings};
use super::terms::{Builtin, Fetch, FetchIn, ForRegistry};
use super::{QueryFilter, RegisteredIn};
use crate::kernel::pool::{Owners, Pool};
use crate::kernel::table::Shape;
use crate::kernel::{View, for_each_tuple};

/// Keeps the objects that pass at least one filter of a tuple of 1 to 12. It borrows no values.
///
/// It looks up each object that the rest of the query finds, until a filter passes. It never narrows
/// the walk, so a query that requires nothing else walks every slot that was ever used. It keeps two
/// queries of a system apart only if each of its filters does.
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
            type __Columns = ($($T::__Columns,)+);

            #[inline(always)]
            fn __open(view: View<'_, R>) -> Self::__Columns {
                ($($T::__open(view),)+)
            }

            /// The walk isn't shown these columns, as none of them may lead it.
            #[inline(always)]
            fn __each<'w, Whole: RegisteredIn<R>>(
                _: View<'w, R>,
                _: &mut Self::__Columns,
                _: &mut impl FnMut(&mut Column, &'static Role, Pool<'w>),
            ) {
            }

            #[inline(always)]
            unsafe fn __probe<Whole: RegisteredIn<R>>(
                ($($column,)+): &Self::__Columns,
                Candidate { handle, .. }: Candidate,
            ) -> Option<()> {
                // What the walk knows of its own columns says nothing of these.
                let candidate = Candidate { handle, position: None, may_hide: true };
                // SAFETY: the caller's promise.
                let passes = unsafe { $($T::__probe::<Whole>($column, candidate).is_some())||+ };
                if passes { Some(()) } else { None }
            }

            /// Its terms are optional, so this is called only if it has none, and always passes.
            #[inline(always)]
            unsafe fn __row(_: &Self::__Columns, _: usize, _: &Owners<'_>, _: usize) {}
        }
    };
}
for_each_tuple!(or_filter);
