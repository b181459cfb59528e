//! Whole pools: as slices, and their order.

use core::cmp::Ordering;
use core::slice;

use super::ObjectManager;
use crate::layout::{Has, Registry};
use crate::query::ComponentGroup;
use crate::storage::{Handle, Pool};
use crate::store::{Access, Bundle, Presence, Shape, kind_of};

/// # Whole pools
///
/// These see every value, running or not.
impl<R: Registry> ObjectManager<R> {
    #[inline]
    fn pool<T: 'static>(&self) -> &Pool
    where
        R: Has<T>,
    {
        self.world.store.pool(kind_of::<R, T>().id)
    }

    /// Every `T`, densely. Adding and removing can change the order.
    #[inline]
    pub fn all<T: 'static>(&self) -> &[T]
    where
        R: Has<T>,
    {
        let pool = self.pool::<T>();
        // SAFETY: the pool holds this many `T`s, and `&self` borrows them.
        unsafe { slice::from_raw_parts(pool.values().cast(), pool.len()) }
    }

    /// Like [`all`](Self::all), but mutable.
    #[inline]
    pub fn all_mut<T: 'static>(&mut self) -> &mut [T]
    where
        R: Has<T>,
    {
        let pool = self.pool::<T>();
        // SAFETY: the pool holds this many `T`s, and `&mut self` borrows them.
        unsafe { slice::from_raw_parts_mut(pool.values().cast(), pool.len()) }
    }

    /// The objects that have a `T`, in the order of [`all`](Self::all).
    #[inline]
    pub fn owners<T: 'static>(
        &self,
    ) -> impl ExactSizeIterator<Item = Handle> + DoubleEndedIterator + Clone
    where
        R: Has<T>,
    {
        self.pool::<T>().owners().iter().copied()
    }

    /// The values of the objects that have a whole group, as one slice for each member, all in the
    /// same order. Naming anything but the members of a declared group is an error in `cargo build`.
    #[inline]
    pub fn group_mut<G: ComponentGroup + Bundle<R>>(&mut self) -> G::Slices<'_> {
        const { G::__SHAPE.check_group(&R::__LAYOUT.table) };
        G::__verify();
        let (store, mut members, mut count) = (&self.world.store, [0; 12], 0);
        G::__any(&mut |member| {
            (members[count], count) = (member.id, count + 1);
            false
        });
        let mut values = members.into_iter().map(|id| store.pool(id).values());
        let len = store.pool(members[0]).grouped();
        // SAFETY: the members are distinct and in `G`'s order, each has `len` grouped values, and
        // `&mut self` borrows them.
        unsafe { G::__slices(len, || values.next().expect("a tuple has at most 12")) }
    }

    /// Sorts the pool of `T`, with ties by slot index, in `O(n log n)` and with no allocation.
    ///
    /// A grouped pool sorts its grouped part, which the other members follow, and its remainder
    /// separately. If `compare` panics, every value stays with its object, in some order.
    pub fn sort_by<T: 'static>(&mut self, mut compare: impl FnMut(&T, &T) -> Ordering)
    where
        R: Has<T>,
    {
        // SAFETY: the pool holds `T`s, which stay in place while they are compared.
        let compare = |a: *const u8, b: *const u8| unsafe { compare(&*a.cast(), &*b.cast()) };
        self.world.store.sort(kind_of::<R, T>().id, compare);
    }

    /// Orders the pool of `T` like that of `U`, so that their join reads memory in order. Objects
    /// with no `U` go last. It costs the length of `U`'s pool. A `T` that is in a group is an error
    /// in `cargo build`.
    pub fn align<T: 'static, U: 'static>(&mut self)
    where
        R: Has<T> + Has<U>,
    {
        const {
            Shape::of::<R, T>(Presence::Required, Access::Write)
                .check_ungrouped(&R::__LAYOUT.table);
        };
        self.world.store.align(kind_of::<R, T>().id, kind_of::<R, U>().id);
    }
}
