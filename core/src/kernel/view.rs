//! Borrows of all a store's values, while its structure can't change.
//!
//! # Why a hook may reach other values while it holds one as `self`
//!
//! Values live behind raw pointers, so the `&UntypedStore` in a view covers none of them. The hook's
//! `&mut self` is made from a pointer to one value, which its view knows as *lent*. Every reference
//! that the view gives is made from a pointer to one *other* value, and it has no method that makes
//! a slice of a pool. So none overlaps `self`, not even for a moment.

use core::marker::PhantomData;

use super::pool::{Owners, Pool};
use super::table::{Has, HasResource, info_of};
use super::{CheckedBorrows, Handle, Invariant, Store, Unique, UntypedStore, Vacancies, Write};

/// The value that a running hook holds as `self`. Resources have ids after the components'.
#[derive(Clone, Copy)]
pub(super) struct Lent {
    pub(super) id: usize,
    pub(super) position: usize,
}

impl Lent {
    pub(super) const NOTHING: Self = Self { id: usize::MAX, position: usize::MAX };
}

/// A shared borrow of every value in a store of `R`, but the one that is lent.
///
/// Inside the kernel, a query holds one for just the values that it was given.
pub struct View<'w, R> {
    pub(super) untyped: &'w UntypedStore,
    pub(super) lent: Lent,
    registry: PhantomData<(Invariant<R>, *const ())>,
}

/// The same, mutably.
pub(crate) struct ViewMut<'w, R>(pub(super) View<'w, R>, pub(super) Unique);

impl<R> Clone for View<'_, R> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<R> Copy for View<'_, R> {}

impl<R> Store<R> {
    #[inline(always)]
    pub(crate) fn view(&self) -> View<'_, R> {
        View { untyped: &self.untyped, lent: Lent::NOTHING, registry: PhantomData }
    }

    #[inline(always)]
    pub(crate) fn view_mut(&mut self) -> ViewMut<'_, R> {
        ViewMut(self.view(), Unique)
    }

    /// The values, and beside them the means to issue handles.
    #[inline(always)]
    pub(crate) fn split(&mut self) -> (ViewMut<'_, R>, &mut Vacancies) {
        let view = View { untyped: &self.untyped, lent: Lent::NOTHING, registry: PhantomData };
        (ViewMut(view, Unique), &mut self.vacancies)
    }
}

impl<'w, R> View<'w, R> {
    #[inline(always)]
    pub(crate) fn untyped(self) -> &'w UntypedStore {
        self.untyped
    }

    #[inline(always)]
    pub(super) fn pool<T: 'static>(self) -> Pool<'w>
    where
        R: Has<T>,
    {
        // SAFETY: the type is of this registry.
        unsafe { Pool::new(self.untyped.blocks, info_of::<R, T>()) }
    }

    #[inline(always)]
    pub(crate) fn has<T: 'static>(self, handle: Handle) -> bool
    where
        R: Has<T>,
    {
        self.pool::<T>().contains(handle)
    }

    #[inline(always)]
    pub(crate) fn count<T: 'static>(self) -> usize
    where
        R: Has<T>,
    {
        self.pool::<T>().len()
    }

    /// The object's `T`, or null. To `WRITE` it, the view must be a mutable one.
    #[inline(always)]
    fn value<T: 'static, const WRITE: bool>(self, handle: Handle) -> *mut T
    where
        R: Has<T>,
    {
        let pool = self.pool::<T>();
        let (position, end) = pool.probe(pool.lengths(), handle);
        if position >= end || (self.lent.id == R::__ID && self.lent.position == position as usize) {
            return core::ptr::null_mut();
        }
        // SAFETY: the pool holds `T`s, and one at this position.
        unsafe {
            let value = (pool.values() as *mut T).add(position as usize);
            if const { WRITE && R::__LAYOUT.table.components[R::__ID].is_watched } {
                pool.mark(position as usize);
            }
            // Spares callers a test of the pointer when they look at the `Option`.
            core::hint::assert_unchecked(!value.is_null());
            value
        }
    }

    #[inline(always)]
    pub(crate) fn get<T: 'static>(self, handle: Handle) -> Option<&'w T>
    where
        R: Has<T>,
    {
        // SAFETY: the view borrows the value.
        unsafe { self.value::<T, false>(handle).as_ref() }
    }

    #[inline(always)]
    pub(crate) fn resource<T: 'static>(self) -> &'w T
    where
        R: HasResource<T>,
    {
        // SAFETY: the resource is a `T`, and the view borrows it.
        unsafe { &*self.resource_place() }
    }
}

impl<'w, R> ViewMut<'w, R> {
    #[inline(always)]
    pub(crate) fn untyped(&self) -> &'w UntypedStore {
        self.0.untyped
    }

    #[inline(always)]
    pub(crate) fn shared(&self) -> View<'_, R> {
        self.0
    }

    #[inline(always)]
    pub(crate) fn reborrow(&mut self) -> ViewMut<'_, R> {
        ViewMut(self.0, Unique)
    }

    #[inline(always)]
    pub(crate) fn get_mut<T: 'static>(self, handle: Handle) -> Option<&'w mut T>
    where
        R: Has<T>,
    {
        // SAFETY: the view borrows the value mutably, and is used up.
        unsafe { self.0.value::<T, true>(handle).as_mut() }
    }

    #[inline(always)]
    pub(crate) fn resource_mut<T: 'static>(self) -> &'w mut T
    where
        R: HasResource<T>,
    {
        self.split(const { CheckedBorrows::<R, Write<T>>::new() })
    }

    /// # Panics
    /// If a value is lent already.
    #[inline(always)]
    pub(crate) fn lender<T: 'static>(self) -> Lender<'w, R, T>
    where
        R: Has<T>,
    {
        assert!(self.0.lent.id == Lent::NOTHING.id);
        let pool = self.0.pool::<T>();
        Lender { view: self.0, pool, owners: pool.owners(), values: PhantomData }
    }
}

/// Lends the values of one pool, one at a time, each with a view of all the others.
pub(crate) struct Lender<'w, R, T> {
    view: View<'w, R>,
    pool: Pool<'w>,
    owners: Owners<'w>,
    values: Invariant<T>,
}

impl<R, T> Lender<'_, R, T> {
    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.owners.len()
    }

    #[inline(always)]
    pub(crate) fn find(&self, handle: Handle) -> Option<usize> {
        self.pool.find(handle)
    }

    #[inline(always)]
    pub(crate) fn any_flags(&self) -> bool {
        self.pool.any_flags()
    }

    #[inline(always)]
    pub(crate) fn flags(&self, position: usize) -> u8 {
        self.pool.flags(position)
    }

    /// Tells the type's watchers that the value at a position was written while it was lent.
    #[inline(always)]
    pub(crate) fn mark(&mut self, position: usize) {
        assert!(position < self.len());
        // SAFETY: the position is in use, and the lender borrows the value.
        unsafe { self.pool.mark(position) }
    }

    /// The owner and the value at a position, and the rest.
    #[inline(always)]
    pub(crate) fn lend(&mut self, position: usize) -> (Handle, &mut T, ViewMut<'_, R>) {
        assert!(position < self.len());
        let rest =
            ViewMut(View { lent: Lent { id: self.pool.info.id, position }, ..self.view }, Unique);
        // SAFETY: the position is in use, the pool holds `T`s, and the view hides just that value.
        unsafe {
            let value = &mut *self.pool.values().cast::<T>().add(position);
            (self.owners.get_unchecked(position), value, rest)
        }
    }
}
