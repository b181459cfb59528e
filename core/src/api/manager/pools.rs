//! Whole pools: as slices, and their order.

use core::cmp::Ordering;

use super::ObjectManager;
use crate::kernel::table::{Has, Registry, check_writable, info_of, refuse};
use crate::kernel::{Bundle, CheckedGroup, ComponentGroup, Handle};

/// # Whole pools
///
/// These see every value, running or not.
impl<R: Registry> ObjectManager<R> {
    /// Every `T`, densely. Adding and removing can change the order.
    #[inline]
    pub fn all<T: 'static>(&self) -> &[T]
    where
        R: Has<T>,
    {
        self.world.store.all(info_of::<R, T>().id)
    }

    /// Like [`all`](Self::all), but mutable. For watchers, that changes every `T`.
    #[inline]
    pub fn all_mut<T: 'static>(&mut self) -> &mut [T]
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
        self.world.store.owners(info_of::<R, T>().id).iter()
    }

    /// The values of the objects that have a whole group, as one slice for each member, all in the
    /// same order. It may be any group of a chain. Naming anything but the members of a declared
    /// group is an error in `cargo build`.
    #[inline]
    pub fn group_mut<G: ComponentGroup + Bundle<R>>(&mut self) -> G::Slices<'_> {
        self.world.store.group_mut(const { CheckedGroup::<R, G>::new() })
    }

    /// Sorts the pool of `T`, with ties by slot index, in `O(n log n)` and with no allocation.
    ///
    /// A query of several types may follow any of their pools: to walk it in this order, call
    /// [`in_order_of`](crate::Query::in_order_of).
    ///
    /// A grouped pool stays in its stretches, and each is sorted by itself: the objects of its
    /// largest group, those that only the next one has, and so on, and then the rest. The other
    /// members follow. If `compare` panics, every value stays with its object, in some order.
    pub fn sort_by<T: 'static>(&mut self, compare: impl FnMut(&T, &T) -> Ordering)
    where
        R: Has<T>,
    {
        self.world.store.sort_by(compare);
    }

    /// Orders the pool of `T` like that of `U`, so that their join reads memory in order. Objects
    /// with no `U` go last. It costs the length of `U`'s pool. A `T` that is in a group is an error
    /// in `cargo build`.
    pub fn align<T: 'static, U: 'static>(&mut self)
    where
        R: Has<T> + Has<U>,
    {
        const { check_ungrouped::<R, T>() };
        self.world.store.align(info_of::<R, T>().id, info_of::<R, U>().id);
    }
}

#[track_caller]
const fn check_ungrouped<R: Has<T>, T>() {
    let info = &R::__LAYOUT.table.components[R::__ID];
    if info.is_grouped() {
        let advice = "` is in a group, which fixes its order; align the other type to it";
        refuse(&["`", info.names.name, advice]);
    }
}
