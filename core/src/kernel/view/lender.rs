//! Lending the values of one pool to their hooks.

use core::marker::PhantomData;

use super::{Lent, View, ViewMut};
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
pub(crate) struct Loan<'a, R, T> {
    lender: Lender<'a, R, T>,
    position: usize,
    value: *mut T,
}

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
        Loan { lender: Lender { ..*self }, position, value: self.pool.value(position).cast() }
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
        let position = self.pool.find(&self.view.untyped.slots, handle)?;
        if self.pool.flags(position) == 0 { Some(self.loan(position)) } else { None }
    }

    /// Visits each value that has no flags, in the order of the pool. It passes over the objects that
    /// the state `skips`, which it needn't ask while that `skips_none`.
    #[inline(always)]
    pub(crate) fn each_resumed<S>(
        &mut self,
        state: &mut S,
        skips_none: impl Fn(&S) -> bool,
        skips: impl Fn(&S, Handle) -> bool,
        mut visit: impl FnMut(&mut S, Loan<'_, R, T>),
    ) {
        let (pool, any_flags) = (self.pool, self.pool.any_flags());
        pool.positions(self.view.untyped.slots.used()).fold_values(
            pool.values().cast(),
            state,
            #[inline(always)]
            |state| !any_flags && skips_none(state),
            #[inline(always)]
            |state, position, value, is_plain| {
                let loan = Loan { value, ..self.loan(position) };
                if is_plain
                    || (!any_flags || pool.flags(position) == 0)
                        && (skips_none(state) || !skips(state, loan.owner()))
                {
                    visit(state, loan);
                }
                state
            },
        );
    }
}

impl<R, T> Loan<'_, R, T> {
    #[inline(always)]
    pub(crate) fn owner(&self) -> Handle {
        let Self { lender: Lender { view, pool, .. }, position, .. } = *self;
        // SAFETY: the position has a value.
        view.untyped.slots.living_handle(unsafe { pool.slot(position) })
    }

    /// The owner, the value, and a view of all the others.
    #[inline(always)]
    pub(crate) fn borrow(&mut self) -> (Handle, &mut T, ViewMut<'_, R>) {
        let Self { lender: Lender { view, pool, .. }, position, value } = *self;
        let owner = self.owner();
        let lent = Lent { id: pool.info.id, position, owner: Some(owner) };
        let others = ViewMut(View { lent, ..view }, Unique);
        // SAFETY: the position has a `T`, and the view hides just that value.
        (owner, unsafe { &mut *value }, others)
    }

    /// Tells the type's watchers that the value was written.
    #[inline(always)]
    pub(crate) fn mark(&mut self) {
        // SAFETY: the loan borrows the value mutably.
        unsafe { self.lender.pool.mark(self.position, 1) }
    }
}
