//! Lending the values of one pool to their hooks.

use core::marker::PhantomData;

use super::{Lent, View, ViewMut};
use crate::kernel::bits::Ones;
use crate::kernel::pool::Pool;
use crate::kernel::table::Has;
use crate::kernel::{Handle, Invariant, Unique};

/// Lends the values of one pool, one at a time, each with a view of all the others.
pub(crate) struct Lender<'w, R, T> {
    view: View<'w, R>,
    pool: Pool<'w>,
    values: Invariant<T>,
}

/// The right to borrow one of those values, at a position that has one.
pub(crate) struct Loan<'a, R, T>(Lender<'a, R, T>, usize);

impl<'w, R> ViewMut<'w, R> {
    /// # Panics
    /// If a value is lent already.
    #[inline(always)]
    pub(crate) fn lender<T: 'static>(self) -> Lender<'w, R, T>
    where
        R: Has<T>,
    {
        assert!(self.0.lent.id == Lent::NOTHING.id);
        Lender { view: self.0, pool: self.0.pool::<T>(), values: PhantomData }
    }
}

impl<R, T> Lender<'_, R, T> {
    #[inline(always)]
    fn loan(&mut self, position: usize) -> Loan<'_, R, T> {
        Loan(Lender { ..*self }, position)
    }

    /// # Panics
    /// If the position has no value.
    #[inline(always)]
    pub(crate) fn at(&mut self, position: usize) -> Loan<'_, R, T> {
        assert!(self.pool.is_in_use(position));
        self.loan(position)
    }

    /// An object's value, if it has one with no flags.
    #[inline(always)]
    pub(crate) fn resumed(&mut self, handle: Handle) -> Option<Loan<'_, R, T>> {
        // SAFETY: the pool and the slots are of one store.
        let position = unsafe { self.pool.find(&self.view.untyped.slots, handle) }?;
        if self.pool.flags(position) == 0 { Some(self.loan(position)) } else { None }
    }

    /// Visits each value that has no flags, in the order of the pool.
    #[inline(always)]
    pub(crate) fn each_resumed(&mut self, mut visit: impl FnMut(Loan<'_, R, T>)) {
        let (pool, any_flags) = (self.pool, self.pool.any_flags());
        let occupied = pool.occupied(self.view.untyped.slots.used());
        Ones::new(occupied, 0..occupied.end).fold(
            (),
            #[inline(always)]
            |(), position| {
                if !any_flags || pool.flags(position) == 0 {
                    visit(self.loan(position));
                }
            },
        );
    }
}

impl<R, T> Loan<'_, R, T> {
    #[inline(always)]
    pub(crate) fn owner(&self) -> Handle {
        let Self(Lender { view, pool, .. }, position) = self;
        // SAFETY: the position has a value, whose slot has an object.
        unsafe { view.untyped.slots.living(pool.slot(*position)) }
    }

    /// The value, and a view of all the others.
    #[inline(always)]
    pub(crate) fn borrow(&mut self) -> (&mut T, ViewMut<'_, R>) {
        let Self(Lender { view, pool, .. }, position) = *self;
        let others = ViewMut(View { lent: Lent { id: pool.info.id, position }, ..view }, Unique);
        // SAFETY: the position has a `T`, and the view hides just that value.
        (unsafe { &mut *(pool.values() as *mut T).add(position) }, others)
    }

    /// Tells the type's watchers that the value was written.
    #[inline(always)]
    pub(crate) fn mark(&mut self) {
        // SAFETY: the loan borrows the value mutably.
        unsafe { self.0.pool.mark(self.1, 1) }
    }
}
