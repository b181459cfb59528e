//! Queries that lack their registry, as in `Query<&mut Position, With<Velocity>>`.
//!
//! No such query can be made. These impls let a loop over one pass, and its function count as a
//! system, so that the one error is that of `SystemParamIn`, which says what to write.

use core::iter::{Empty, empty};

use crate::{Or, Query, QueryData, SystemParam, With, Without};

macro_rules! misplaced {
    ($(<$($T:ident),*> $Filter:ty;)*) => {$(
        #[doc(hidden)]
        #[diagnostic::do_not_recommend]
        impl<Q, $($T),*> SystemParam for Query<'_, Q, $Filter> {
            type Item<'w> = Query<'w, Q, $Filter>;
        }
        misplaced!(<$($T),*> Query<'w, Q, $Filter> => Item);
        misplaced!(<$($T),*> &'w mut Query<'_, Q, $Filter> => Item);
        misplaced!(<$($T),*> &'w Query<'_, Q, $Filter> => SharedItem);
    )*};
    (<$($T:ident),*> $Query:ty => $Item:ident) => {
        #[doc(hidden)]
        #[diagnostic::do_not_recommend]
        impl<'w, Q: QueryData, $($T),*> IntoIterator for $Query {
            type Item = Q::$Item<'w>;
            type IntoIter = Empty<Self::Item>;

            fn into_iter(self) -> Self::IntoIter {
                empty()
            }
        }
    };
}

misplaced! {
    <A> With<A>; <A, B> (With<A>, B); <A, B, C> (With<A>, B, C);
    <A> Without<A>; <A, B> (Without<A>, B); <A, B, C> (Without<A>, B, C);
    <A> Or<A>;
}
