//! The methods for watchers, links and indexes that the manager and `Context` share.

/// The type has the methods `view`, `view_mut` and `modifiable`, of a store of the registry `R`.
macro_rules! tracking_methods {
    () => {
        /// Yields the `T`s that were added, changed or removed since the watcher `W` last looked.
        /// See [`Changes`](crate::Changes).
        #[inline]
        pub fn changes<W, T>(&mut self) -> $crate::Changes<'_, R, W, T>
        where
            R: $crate::Watches<W, T>,
        {
            self.view_mut().changes()
        }

        /// Discards all the changes that the watcher `W` has yet to see, of every type. The time is
        /// linear in their number.
        pub fn catch_up<W>(&mut self)
        where
            R: $crate::HasWatcher<W>,
        {
            self.view_mut().catch_up(<R as $crate::HasWatcher<W>>::__ID);
        }

        /// The objects whose link `T` points at `target`, running or not, in the order linked. Each
        /// takes constant time. A `T` that isn't a link is an error in `cargo build`.
        #[inline]
        pub fn linked_to<T: 'static>(&self, target: Handle) -> $crate::Found<'_>
        where
            R: $crate::Has<T>,
        {
            const { $crate::kernel::table::check_link::<R, T>() };
            self.view().linked_to(<R as $crate::Has<T>>::__ID, target)
        }

        /// The objects whose `T` equals `value`, running or not, in the order that they got it. It
        /// hashes the value once, and each object then takes constant time. A `T` that isn't
        /// indexed is an error in `cargo build`.
        #[inline]
        pub fn with_value<T: 'static>(&self, value: &T) -> $crate::Found<'_>
        where
            R: $crate::Has<T>,
        {
            const { $crate::kernel::table::check_indexed::<R, T>() };
            self.view().with_value(value)
        }

        /// Changes the object's `T` in place, in constant time, and returns the result of `change`.
        /// No hooks run. It works for any component, and is how a link or an indexed value is
        /// changed. One whose target or value stays the same keeps its place in the lookups.
        ///
        /// ```
        #[doc = example_game!()]
        /// let ship = objects.create(Health(3))?;
        /// objects.modify(ship, |health: &mut Health| health.0 += 2)?;
        /// assert_eq!(objects.get::<Health>(ship), Some(&Health(5)));
        /// # Ok::<(), partwise::Error>(())
        /// ```
        /// # Errors
        /// `Dead`, `Foreign` or `Missing` for the object. `Dead` or `Foreign` for a link's new target;
        /// the link then keeps its old value. It also does if `change` panics.
        #[inline]
        pub fn modify<T: 'static, Out>(
            &mut self,
            handle: Handle,
            change: impl FnOnce(&mut T) -> Out,
        ) -> Result<Out, $crate::Error>
        where
            R: $crate::Has<T>,
        {
            let (view, is_target) = self.modifiable();
            let store = view.untyped();
            view.modify(handle, is_target, change)
                .map_err(|cause| store.unmodified(<R as $crate::Has<T>>::__ID, handle, cause))
        }
    };
}
pub(super) use tracking_methods;
