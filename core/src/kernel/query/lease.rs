//! The right to borrow one object's values, as a value, so that safe code can build a query's item.

use core::marker::PhantomData;

use super::QueryData;
use super::terms::Fetch;
use crate::kernel::{Fields, Invariant, Struct, Unique};

/// A row whose values may be borrowed as `Q` asks, for `'w`.
pub struct Lease<'w, Q: Fetch> {
    pub(super) row: Q::Row,
    pub(super) _marker: (Invariant<(&'w (), Q)>, Unique),
}

/// A row whose values may be read for `'w`.
pub struct SharedLease<'w, Q: Fetch> {
    pub(super) row: Q::Row,
    pub(super) marker: Invariant<(&'w (), Q)>,
}

impl<'w, S, T> Lease<'w, S>
where
    S: Fields<Tuple = T> + Fetch<__Form = Struct, Row = (T::Row,)>,
    T: QueryData + ThreadSafe,
{
    /// Borrows the fields of a struct.
    #[inline(always)]
    pub fn fields(self) -> T::Item<'w> {
        T::__borrow(Lease { row: self.row.0, _marker: (PhantomData, Unique) })
    }
}

impl<'w, S, T> SharedLease<'w, S>
where
    S: Fields<Tuple = T> + QueryData<__Form = Struct, Row = (T::Row,)>,
    T: QueryData + ThreadSafe,
{
    /// The struct itself if it only reads, and else what `share` makes of its fields, borrowed shared.
    #[inline(always)]
    pub fn own_or<Shared>(
        self,
        share: impl FnOnce(T::SharedItem<'w>) -> Shared,
    ) -> IfReadOnly<S, S::Item<'w>, Shared> {
        S::__Mutability::pick(
            || S::__borrow(Lease { row: self.row, _marker: (PhantomData, Unique) }),
            || share(T::__share(SharedLease { row: self.row.0, marker: PhantomData })),
        )
    }
}

/// A query may cross threads if its item may. That says nothing of the fields that the item is built
/// from, there, by code that anyone may write. So those must be fit for it themselves.
#[diagnostic::on_unimplemented(
    message = "a derived query can only borrow components that are `Send` and `Sync`",
    label = "one of `{Self}` is not",
    note = "ask for that component beside the struct, in a tuple; \
            give a type parameter the bounds `Send + Sync`"
)]
pub trait ThreadSafe: Send + Sync {}

#[diagnostic::do_not_recommend]
impl<T: Send + Sync> ThreadSafe for T {}

/// Whether query data holds a `&mut T`, as a type. Other crates can't name it, which seals it.
pub trait Mutability {
    /// That of a pair.
    type And<Other: Mutability>: Mutability;
    /// `A` if it only reads, and else `B`.
    type Pick<A, B>;

    fn pick<A, B>(a: impl FnOnce() -> A, b: impl FnOnce() -> B) -> Self::Pick<A, B>;
}

pub struct Reads;
pub struct Writes;

impl Mutability for Reads {
    type And<Other: Mutability> = Other;
    type Pick<A, B> = A;

    #[inline(always)]
    fn pick<A, B>(a: impl FnOnce() -> A, _: impl FnOnce() -> B) -> A {
        a()
    }
}

impl Mutability for Writes {
    type And<Other: Mutability> = Self;
    type Pick<A, B> = B;

    #[inline(always)]
    fn pick<A, B>(_: impl FnOnce() -> A, b: impl FnOnce() -> B) -> B {
        b()
    }
}

/// `A` if the query data `Q` only reads, and else `B`.
pub type IfReadOnly<Q, A, B> = <<Q as Fetch>::__Mutability as Mutability>::Pick<A, B>;
