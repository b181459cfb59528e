//! Whole pools: their values, and their order.

use core::cmp::Ordering;

use super::ObjectManager;
use crate::kernel::table::{Has, Registry, check_writable, info_of, refuse};
use crate::kernel::{All, Handle};

/// # Whole pools
///
/// These see every value, running or not.
impl<R: Registry> ObjectManager<R> {
    /// Every `T`, in constant time. Adding and removing can change the order of a packed pool.
    #[inline]
    pub fn all<T: 'static>(&self) -> &All<T>
    where
        R: Has<T>,
    {
        self.world.store.all(info_of::<R, T>().id)
    }

    /// Like [`all`](Self::all), but mutable. Watchers count every `T` as changed.
    #[inline]
    pub fn all_mut<T: 'static>(&mut self) -> &mut All<T>
    where
        R: Has<T>,
    {
        const { check_writable::<R, T>() };
        self.world.store.all_mut(info_of::<R, T>().id)
    }

    /// The objects that have a `T`, in the order of [`all`](Self::all).
    #[inline]
    pub fn owners<T: 'static>(
        &self,
    ) -> impl ExactSizeIterator<Item = Handle> + DoubleEndedIterator + Clone
    where
        R: Has<T>,
    {
        self.world.store.owners(info_of::<R, T>().id)
    }

    /// Every `T` as one slice, in constant time. A `T` that isn't marked `packed` is an error in
    /// `cargo build`.
    ///
    /// ```
    /// use partwise::prelude::*;
    ///
    /// #[component(packed)]
    /// #[derive(Debug, PartialEq)]
    /// struct Depth(u32);
    ///
    /// register_components! { struct Game { objects: 100, components: [Depth] } }
    ///
    /// let mut objects = ObjectManager::<Game>::new();
    /// objects.create(Depth(2))?;
    /// objects.create(Depth(1))?;
    /// objects.sort_by::<Depth>(|near, far| near.0.cmp(&far.0));
    /// assert_eq!(objects.slice::<Depth>(), [Depth(1), Depth(2)]);
    /// # Ok::<(), partwise::Error>(())
    /// ```
    #[inline]
    pub fn slice<T: 'static>(&self) -> &[T]
    where
        R: Has<T>,
    {
        const { check_packed::<R, T>("slice") };
        self.world.store.slice(info_of::<R, T>().id)
    }

    /// Like [`slice`](Self::slice), but mutable. Watchers count every `T` as changed.
    #[inline]
    pub fn slice_mut<T: 'static>(&mut self) -> &mut [T]
    where
        R: Has<T>,
    {
        const {
            check_packed::<R, T>("slice_mut");
            check_writable::<R, T>();
        };
        self.world.store.slice_mut(info_of::<R, T>().id)
    }

    /// Sorts the pool of `T`, with ties by slot index, in `O(n log n)` and with no allocation. A `T`
    /// that isn't marked `packed` is an error in `cargo build`.
    ///
    /// To walk a query of several types in this order, call [`in_order_of`](crate::Query::in_order_of).
    /// If `compare` panics, every value stays with its object, in some order.
    pub fn sort_by<T: 'static>(&mut self, compare: impl FnMut(&T, &T) -> Ordering)
    where
        R: Has<T>,
    {
        const { check_packed::<R, T>("sort_by") };
        self.world.store.sort_by(info_of::<R, T>().id, compare);
    }
}

#[track_caller]
const fn check_packed<R: Has<T>, T>(method: &str) {
    let info = &R::__LAYOUT.table.components[R::__ID];
    if !info.is_marked_packed {
        refuse(&[
            "`",
            method,
            "` needs `",
            info.names.name,
            "` to be marked `packed`; declare it with `#[component(packed)]`, or list it as `#[packed]`",
        ]);
    }
}
