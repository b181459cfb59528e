//! Borrows of all a store's values, while its structure can't change.
//!
//! # Why a hook may reach other values while it holds one as `self`
//!
//! Values live behind raw pointers, so the `&UntypedStore` in a view covers none of them. The hook's
//! `&mut self` is made from a pointer to one value, which its view knows as *lent*. Every reference
//! that the view gives is made from a pointer to one *other* value, and its queries make slices
//! only of values that aren't lent. So none overlaps `self`, not even for a moment.

mod lender;
mod resources;

use core::marker::PhantomData;

pub(crate) use self::lender::{Lender, Loan};
use super::pool::{Pool, Pools};
use super::table::{Has, HasResource, Registry, info_of};
use super::{Handle, Invariant, Slots, Store, Unique, UntypedStore, Vacancies};

/// The value that a running hook holds as `self`. Resources have ids after the components'.
#[derive(Clone, Copy)]
pub(super) struct Lent {
    pub(super) id: usize,
    pub(super) position: usize,
    /// The object that has it. A hook mostly asks about this one, which is known to be alive.
    owner: Option<Handle>,
}

impl Lent {
    pub(super) const NOTHING: Self = Self { id: usize::MAX, position: usize::MAX, owner: None };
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
    pub(super) fn pools(&self) -> Pools<'w, R> {
        // SAFETY: a view of `R` is made only from a store of `R`.
        unsafe { Pools::new(self.untyped.base) }
    }

    /// The slots, with their number known to the compiler, which then checks a slot's range only once.
    #[inline(always)]
    pub(super) fn slots(&self) -> &'w Slots
    where
        R: Registry,
    {
        #[cfg(not(debug_assertions))]
        // SAFETY: the store made them from this registry's table.
        unsafe {
            core::hint::assert_unchecked(
                self.untyped.slots.capacity() == R::__LAYOUT.table.objects,
            );
        }
        &self.untyped.slots
    }

    /// The pool that holds the `T`s.
    #[inline(always)]
    pub(super) fn pool<T: 'static>(&self) -> Pool<'w>
    where
        R: Has<T>,
    {
        info_of::<R, T>();
        self.pools().claimed::<T>()
    }

    #[inline(always)]
    pub(crate) fn has<T: 'static>(self, handle: Handle) -> bool
    where
        R: Has<T>,
    {
        self.pool::<T>().contains(self.slots(), handle)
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
    fn value<T: 'static, const WRITE: bool>(&self, handle: Handle) -> *mut T
    where
        R: Has<T>,
    {
        let pool = self.pool::<T>();
        let found = match self.lent.owner {
            Some(owner) if owner.to_bits() == handle.to_bits() => pool.find_slot(handle.index()),
            _ => pool.find(self.slots(), handle),
        };
        let Some(position) = found else { return core::ptr::null_mut() };
        if self.lent.id == R::__ID && self.lent.position == position {
            return core::ptr::null_mut();
        }
        // SAFETY: the pool has a `T` at this position, which only a mutable view marks.
        unsafe {
            let value = (pool.values() as *mut T).add(position);
            if const { WRITE && R::__LAYOUT.table.components[R::__ID].is_watched } {
                pool.mark(position, 1);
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
        // SAFETY: the resource is a `T`, and the view borrows it mutably and is used up.
        unsafe { &mut *self.0.resource_place() }
    }
}
