//! Whole pools, and values that are known only by their id.

#[cfg(feature = "serde")]
use core::any::Any;
use core::any::TypeId;
use core::cmp::Ordering;
use core::fmt::Debug;

use super::Store;
use crate::kernel::bits::Ones;
use crate::kernel::pool::Pool;
#[cfg(feature = "serde")]
use crate::kernel::table::AnyCast;
use crate::kernel::table::Registry;
use crate::kernel::{All, Handle};

impl<R: Registry> Store<R> {
    /// # Panics
    /// If the component `id` isn't `T`.
    #[inline(always)]
    fn pool_of<T: 'static>(&self, id: usize) -> Pool<'_> {
        self.info(id).value.expect(TypeId::of::<T>());
        self.pool(id)
    }

    /// Every value of the component `id`, which is `T`.
    #[inline]
    pub(crate) fn all<T: 'static>(&self, id: usize) -> &All<T> {
        // SAFETY: the pool holds `T`s, and `&self` borrows them.
        unsafe { &*self.pool_of::<T>(id).all(self.slots.used()) }
    }

    #[inline]
    pub(crate) fn all_mut<T: 'static>(&mut self, id: usize) -> &mut All<T> {
        self.mark_all(id);
        // SAFETY: the pool holds `T`s, and `&mut self` borrows them and its header.
        unsafe { &mut *self.pool_of::<T>(id).all(self.slots.used()) }
    }

    #[inline]
    fn mark_all(&mut self, id: usize) {
        let pool = self.pool(id);
        if pool.info.is_watched {
            let occupied = pool.occupied(self.slots.used());
            let mut positions = Ones::new(occupied, 0..occupied.end);
            while let Some(run) = positions.next_run() {
                // SAFETY: the run isn't empty, and `&mut self` borrows its values.
                unsafe { pool.mark(run.start, run.len()) };
            }
        }
    }

    /// # Panics
    /// Unless the component `id` is `T`, and its pool is packed.
    #[inline(always)]
    fn packed<T: 'static>(&self, id: usize) -> *mut [T] {
        let pool = self.pool_of::<T>(id);
        assert!(!pool.info.is_direct());
        core::ptr::slice_from_raw_parts_mut(pool.values().cast(), pool.len())
    }

    /// [`all`](Self::all) for a packed pool.
    #[inline]
    pub(crate) fn slice<T: 'static>(&self, id: usize) -> &[T] {
        // SAFETY: the pool has this many `T`s side by side, and `&self` borrows them.
        unsafe { &*self.packed(id) }
    }

    #[inline]
    pub(crate) fn slice_mut<T: 'static>(&mut self, id: usize) -> &mut [T] {
        self.mark_all(id);
        // SAFETY: the pool has this many `T`s side by side, and `&mut self` borrows them.
        unsafe { &mut *self.packed(id) }
    }

    /// Sorts a packed pool.
    pub(crate) fn sort_by<T: 'static>(
        &mut self,
        id: usize,
        mut compare: impl FnMut(&T, &T) -> Ordering,
    ) {
        self.packed::<T>(id);
        // SAFETY: the pool is packed and holds `T`s, which stay in place while they are compared.
        unsafe { self.pool(id).sort(&mut |a, b| compare(&*a.cast(), &*b.cast())) }
    }

    /// The value at a position of the component `id`, which is `T`.
    ///
    /// # Panics
    /// If there is none.
    #[cfg(feature = "serde")]
    #[inline]
    pub(crate) fn value_at<T: 'static>(&self, id: usize, position: usize) -> &T {
        let pool = self.pool_of::<T>(id);
        assert!(pool.is_in_use(position));
        // SAFETY: the position has a `T`, and `&self` borrows it.
        unsafe { &*pool.value(position).cast() }
    }

    /// An object's component `id`, which is `T`.
    #[cfg(any(feature = "templates", feature = "inspector"))]
    pub(crate) fn value<T: 'static>(&self, id: usize, handle: Handle) -> Option<&T> {
        Some(self.value_at(id, self.find(id, handle)?))
    }

    /// An object's component, if it has one and that is `Debug`.
    pub(crate) fn debug(&self, id: usize, handle: Handle) -> Option<&dyn Debug> {
        let (pool, debugger) = (self.pool(id), self.table.ability(R::__DEBUGS, id)?);
        // SAFETY: the value is of the debugger's type, and `&self` borrows it.
        Some(unsafe { &*(debugger.cast)(pool.value(self.find(id, handle)?)) })
    }

    /// [`value_at`](Self::value_at) for the type that `cast` is for.
    #[cfg(feature = "serde")]
    #[inline]
    pub(crate) fn any_value(&self, id: usize, position: usize, cast: AnyCast) -> &dyn Any {
        let pool = self.pool(id);
        assert!(pool.is_in_use(position));
        // SAFETY: the position has a value, which is of the cast's type, and `&self` borrows it.
        unsafe { &*cast.function(&pool.info.value)(pool.value(position)) }
    }

    /// The default value of the component `id`, if the type has one and is `Serialize`.
    #[cfg(feature = "templates")]
    pub(crate) fn default_of(id: usize) -> Option<alloc::boxed::Box<dyn Any>> {
        let table = &R::__LAYOUT.table;
        let (default, cast) = (table.ability(R::__DEFAULTS, id)?, AnyCast::of_listed::<R>(id)?);
        // SAFETY: `ability` checked that the function writes a value of this type.
        Some(unsafe { cast.boxed(&table.components[id].value, |place| (default.write)(place)) })
    }
}
