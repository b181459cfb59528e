//! A store as one caller may see it.
#![allow(unsafe_code)]

use crate::layout::{Has, HasResource};
use crate::storage::Handle;
use crate::store::{Store, kind_of, resource_id};

/// The component that a running hook holds as `self`.
#[derive(Clone, Copy)]
pub(crate) struct Lent {
    pub(crate) id: usize,
    pub(crate) dense: usize,
}

impl Lent {
    pub(crate) const NOTHING: Self = Self { id: usize::MAX, dense: usize::MAX };
}

/// A store whose structure can't change for `'w`, less the value that is lent out.
///
/// It gives raw pointers only, and never one to the lent value. Whoever turns them into references
/// must hold the matching borrow of the manager or the context.
///
/// Public only so that sealed traits can name it.
#[derive(Clone, Copy)]
pub struct View<'w> {
    pub(crate) store: &'w Store,
    pub(crate) lent: Lent,
}

impl View<'_> {
    #[inline(always)]
    pub(crate) fn is_lent(self, id: usize, dense: usize) -> bool {
        self.lent.id == id && self.lent.dense == dense
    }

    /// # Safety
    /// The store is of the registry `R`.
    #[inline(always)]
    pub(crate) unsafe fn has<R: Has<T>, T: 'static>(self, handle: Handle) -> bool {
        let kind = kind_of::<R, T>();
        // SAFETY: the kind is from this store's table.
        unsafe { self.store.pool_of(kind).finder().contains(&kind.format, handle) }
    }

    /// The object's `T`, or null.
    ///
    /// # Safety
    /// The store is of the registry `R`.
    #[inline(always)]
    pub(crate) unsafe fn value<R: Has<T>, T: 'static>(self, handle: Handle) -> *mut T {
        let kind = kind_of::<R, T>();
        // SAFETY: the kind is from this store's table, and its pool holds `T`s.
        unsafe {
            let pool = self.store.pool_of(kind);
            let values = pool.values().cast::<T>();
            match pool.find(&kind.format, handle) {
                Some(dense) if !self.is_lent(kind.id, dense) => {
                    let value = values.add(dense);
                    // Spares callers a test of the pointer when they look at the `Option`.
                    core::hint::assert_unchecked(!value.is_null());
                    value
                }
                _ => core::ptr::null_mut(),
            }
        }
    }

    /// A `T`, if the store is of the registry `R`.
    #[inline(always)]
    pub(crate) fn resource<R: HasResource<T>, T: 'static>(self) -> *mut T {
        self.store.resource(resource_id::<R, T>()).cast()
    }
}
