//! Leaves out the entries that turn out to be a type that an earlier list has.
//!
//! The macro can't tell, so it writes every entry, and for some a condition made of [`Same`].

use core::marker::PhantomData;

/// `Same::<A, B>::__IS` says whether two concrete types are one, in the way of a `Probe`.
pub struct Same<A: ?Sized, B: ?Sized>(PhantomData<A>, PhantomData<B>);

impl<T: ?Sized> Same<T, T> {
    pub const __IS: bool = true;
}

/// The answer for two different types.
pub trait Differs {
    const __IS: bool = false;
}

impl<A: ?Sized, B: ?Sized> Differs for Same<A, B> {}

/// `A` if `FIRST`, or else `B`. The overlap check sees through it only if `R` is a local type.
pub type Either<R, const FIRST: bool, A, B> = <R as Choose<FIRST, A, B>>::Chosen;

/// What `Either` is made of.
pub trait Choose<const FIRST: bool, A: ?Sized, B: ?Sized> {
    /// `A` or `B`.
    type Chosen: ?Sized;
}

impl<R, A: ?Sized, B: ?Sized> Choose<true, A, B> for R {
    type Chosen = A;
}

impl<R, A: ?Sized, B: ?Sized> Choose<false, A, B> for R {
    type Chosen = B;
}

/// The position of an entry that may be left out, and whether it is kept. Lists of these ascend.
pub type Doubt = (usize, bool);

/// How many entries before `position` are kept.
pub const fn kept_before(position: usize, mut doubts: &[Doubt]) -> usize {
    let mut kept = position;
    while let [(doubted, is_kept), rest @ ..] = doubts
        && *doubted < position
    {
        kept -= !*is_kept as usize;
        doubts = rest;
    }
    kept
}

/// The entries that are kept, in their order, and then the others.
pub struct Kept<T, const N: usize> {
    entries: [T; N],
    len: usize,
}

impl<T, const N: usize> Kept<T, N> {
    /// Keeps all but those that `doubts` rule out.
    pub const fn new(mut entries: [T; N], mut doubts: &[Doubt]) -> Self {
        let (mut position, mut len) = (0, 0);
        while position < N {
            let mut is_kept = true;
            if let [doubt, rest @ ..] = doubts
                && doubt.0 == position
            {
                (is_kept, doubts) = (doubt.1, rest);
            }
            if is_kept && len < position {
                entries.swap(len, position);
            }
            len += is_kept as usize;
            position += 1;
        }
        Self { entries, len }
    }

    /// The entries that are kept.
    pub const fn as_slice(&self) -> &[T] {
        self.entries.split_at(self.len).0
    }
}
