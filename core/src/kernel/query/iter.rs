//! The iterators of a query.

use core::fmt;
use core::iter::FusedIterator;

use super::cursor::Cursor;
use super::{QueryData, RegisteredIn};
use crate::kernel::table::Registry;

macro_rules! query_iterator {
    ($(#[$doc:meta])* $Iter:ident yields $Item:ident by $borrow:ident, writes: $writes:literal) => {
        $(#[$doc])*
        #[must_use = "iterators are lazy"]
        pub struct $Iter<'w, R, Q: RegisteredIn<R>, F: RegisteredIn<R> = ()>(Cursor<'w, R, (Q, F)>);

        impl<'w, R: Registry, Q: RegisteredIn<R>, F: RegisteredIn<R>> $Iter<'w, R, Q, F> {
            /// # Safety
            /// The cursor's values may be borrowed as the items borrow them, for `'w`.
            #[inline(always)]
            pub(super) unsafe fn new(cursor: Cursor<'w, R, (Q, F)>) -> Self {
                Self(cursor)
            }
        }

        impl<'w, R, Q, F> Iterator for $Iter<'w, R, Q, F>
        where
            R: Registry,
            Q: QueryData + RegisteredIn<R>,
            F: RegisteredIn<R>,
        {
            type Item = Q::$Item<'w>;

            #[inline(always)]
            fn next(&mut self) -> Option<Self::Item> {
                // SAFETY: `new` was given the values to borrow, and each row comes up once.
                unsafe {
                    let Some((row, _)) = self.0.next::<$writes>() else { return None };
                    Some(Q::$borrow(row))
                }
            }

            #[inline]
            fn size_hint(&self) -> (usize, Option<usize>) {
                (0, Some(self.0.most()))
            }

            /// It counts 64 objects at a time, and changes nothing for watchers.
            #[inline]
            fn count(self) -> usize {
                self.0.count()
            }

            #[inline]
            fn fold<B, G: FnMut(B, Self::Item) -> B>(self, first: B, mut f: G) -> B {
                // SAFETY: as in `next`.
                unsafe {
                    self.0.fold::<$writes, B>(
                        first,
                        #[inline(always)]
                        |state, (row, _)| f(state, Q::$borrow(row)),
                    )
                }
            }
        }

        impl<R, Q, F> FusedIterator for $Iter<'_, R, Q, F>
        where
            R: Registry,
            Q: QueryData + RegisteredIn<R>,
            F: RegisteredIn<R>,
        {
        }

        // SAFETY: besides its items it reads only the store's structure, which can't change.
        unsafe impl<'w, R, Q, F> Send for $Iter<'w, R, Q, F>
        where
            Q: QueryData<$Item<'w>: Send> + RegisteredIn<R>,
            F: RegisteredIn<R>,
        {
        }

        impl<R, Q: RegisteredIn<R>, F: RegisteredIn<R>> fmt::Debug for $Iter<'_, R, Q, F> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct(stringify!($Iter)).finish_non_exhaustive()
            }
        }
    };
}

query_iterator! {
    /// Iterates over a [`Query`](super::Query), with every `&mut T` as `&T`.
    QueryIter yields SharedItem by __shared_item, writes: false
}

query_iterator! {
    /// Iterates over a [`Query`](super::Query).
    QueryIterMut yields Item by __item, writes: true
}

impl<R, Q: RegisteredIn<R>, F: RegisteredIn<R>> Clone for QueryIter<'_, R, Q, F> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}
