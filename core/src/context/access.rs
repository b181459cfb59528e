//! The ways to reach components that the manager and `Context` share.

/// The type has a method `view`, which gives a store of the registry `R`. Borrowing the type
/// borrows every value in that view, in the same way. That is the reason for each `unsafe` block.
macro_rules! access_methods {
    () => {
        /// Whether the object is alive, in constant time.
        #[inline(always)]
        pub fn contains(&self, handle: Handle) -> bool {
            self.view().store.slots.contains(handle)
        }

        /// Whether the object is alive and has a `T`, running or not, in constant time.
        #[inline(always)]
        pub fn has<T: 'static>(&self, handle: Handle) -> bool
        where
            R: $crate::Has<T>,
        {
            // SAFETY: the store is of the registry `R`.
            unsafe { self.view().has::<R, T>(handle) }
        }

        /// How many objects have a `T`, running or not, in constant time.
        #[inline]
        pub fn count<T: 'static>(&self) -> usize
        where
            R: $crate::Has<T>,
        {
            self.view().store.pool($crate::store::kind_of::<R, T>().id).len()
        }

        /// The object's `T`, running or not, in constant time. `None` if it has none or is dead.
        #[inline(always)]
        pub fn get<T: 'static>(&self, handle: Handle) -> Option<&T>
        where
            R: $crate::Has<T>,
        {
            // SAFETY: `&self` borrows the value.
            unsafe { self.view().value::<R, T>(handle).as_ref() }
        }

        /// Like [`get`](Self::get), but mutable. Assigning through it runs no hooks.
        #[inline(always)]
        pub fn get_mut<T: 'static>(&mut self, handle: Handle) -> Option<&mut T>
        where
            R: $crate::Has<T>,
        {
            // SAFETY: `&mut self` borrows the value.
            unsafe { self.view().value::<R, T>(handle).as_mut() }
        }

        /// Several components of one object, running or not, as in `fetch::<(&A, Option<&B>)>(h)`.
        /// `None` if it lacks one or is dead.
        #[inline]
        pub fn fetch<Q>(&self, handle: Handle) -> Option<Q::Item<'_>>
        where
            Q: $crate::QueryData + $crate::ReadOnlyQueryData + $crate::RegisteredIn<R>,
        {
            self.query::<Q>().including_stopped().into_item(handle)
        }

        /// Like [`fetch`](Self::fetch), but `Q` may hold `&mut T`. Borrowing a type mutably and
        /// again is an error in `cargo build`.
        #[inline]
        pub fn fetch_mut<Q>(&mut self, handle: Handle) -> Option<Q::Item<'_>>
        where
            Q: $crate::QueryData + $crate::RegisteredIn<R>,
        {
            const { Q::__SHAPE.check_query() };
            // SAFETY: `Q` was checked, and `&mut self` borrows the values.
            let query = unsafe { $crate::Query::<R, Q>::new(self.view()) };
            query.including_stopped().into_item(handle)
        }

        /// Reads the running objects that have the components `Q`. See [`Query`](crate::Query).
        #[inline(always)]
        pub fn query<Q>(&self) -> $crate::Query<'_, R, Q>
        where
            Q: $crate::QueryData + $crate::ReadOnlyQueryData + $crate::RegisteredIn<R>,
        {
            // SAFETY: `Q` only reads, and `&self` borrows the values.
            unsafe { $crate::Query::new(self.view()) }
        }

        /// Like [`query`](Self::query), but `Q` may hold `&mut T`. Borrowing a type mutably and
        /// again is an error in `cargo build`.
        #[inline(always)]
        pub fn query_mut<Q>(&mut self) -> $crate::Query<'_, R, Q>
        where
            Q: $crate::QueryData + $crate::RegisteredIn<R>,
        {
            const { Q::__SHAPE.check_query() };
            // SAFETY: `Q` was checked, and `&mut self` borrows the values.
            unsafe { $crate::Query::new(self.view()) }
        }

        /// The manager's one `T`, in constant time.
        #[inline]
        pub fn resource<T: 'static>(&self) -> &T
        where
            R: $crate::HasResource<T>,
        {
            // SAFETY: `&self` borrows the value.
            unsafe { &*self.view().resource::<R, T>() }
        }

        /// Like [`resource`](Self::resource), but mutable.
        #[inline]
        pub fn resource_mut<T: 'static>(&mut self) -> &mut T
        where
            R: $crate::HasResource<T>,
        {
            // SAFETY: `&mut self` borrows the value.
            unsafe { &mut *self.view().resource::<R, T>() }
        }

        /// Reads the hierarchy.
        #[inline]
        pub fn tree(&self) -> $crate::Tree<'_, R> {
            $crate::Tree::new(self.view())
        }

        /// Whether the object has a `T` that is allowed, and runs itself, in constant time.
        pub fn is_component_running<T: 'static>(&self, handle: Handle) -> bool
        where
            R: $crate::Has<T>,
        {
            self.view().store.is_clear($crate::store::kind_of::<R, T>().id, handle, $crate::storage::Flags::STOPPED)
        }

        /// Whether the object has a `T` whose own switch is on, in constant time.
        pub fn is_component_allowed<T: 'static>(&self, handle: Handle) -> bool
        where
            R: $crate::Has<T>,
        {
            let id = $crate::store::kind_of::<R, T>().id;
            self.view().store.is_clear(id, handle, $crate::storage::Flags::DISALLOWED)
        }

        /// The object's components that are a `P`: one type, or a `dyn` interface of the registry.
        /// They come in list order, running or not. It costs what the object has.
        pub fn parts<P: ?Sized + 'static>(&self, handle: Handle) -> impl Iterator<Item = &P>
        where
            R: $crate::HasPart<P>,
        {
            let view = self.view();
            // SAFETY: `&self` borrows the values.
            unsafe { view.parts::<R, P>(view.slot(handle), false).map(|(_, part)| part.as_ref()) }
        }

        /// Like [`parts`](Self::parts), but mutable.
        pub fn parts_mut<P: ?Sized + 'static>(
            &mut self,
            handle: Handle,
        ) -> impl Iterator<Item = &mut P>
        where
            R: $crate::HasPart<P>,
        {
            let view = self.view();
            // SAFETY: `&mut self` borrows the values, and each comes up once.
            unsafe { view.parts::<R, P>(view.slot(handle), true).map(|(_, mut it)| it.as_mut()) }
        }

        $crate::context::access_methods! {
            /// The [`parts`](Self::parts) of the object and then of its descendants, depth first,
            /// each with its object.
            parts_in_children, parts_in_children_mut, (handle), |view, unique| {
                view.parts::<R, P>(view.subtree(handle), unique)
            }
        }

        $crate::context::access_methods! {
            /// The [`parts`](Self::parts) of the object and then of its ancestors, upward, each
            /// with its object.
            parts_in_parents, parts_in_parents_mut, (handle), |view, unique| {
                view.parts::<R, P>(view.lineage(handle), unique)
            }
        }

        $crate::context::access_methods! {
            /// The [`parts`](Self::parts) of all objects, type by type in list order, each with
            /// its object.
            all_parts, all_parts_mut, (), |view, unique| { view.all_parts::<R, P>(unique) }
        }

        /// An object with this [`Name`](crate::Name), running or not. It compares names until it
        /// finds one, so keep the handle.
        pub fn find_named(&self, name: &str) -> Option<Handle>
        where
            R: $crate::Has<$crate::Name>,
        {
            let mut named = self.query::<(Handle, &$crate::Name)>().including_stopped().into_iter();
            named.find(|(_, own)| own.as_str() == name).map(|(handle, _)| handle)
        }

        /// The object's first child with this [`Name`](crate::Name), running or not. It compares
        /// the children's names in order.
        pub fn child_named(&self, parent: Handle, name: &str) -> Option<Handle>
        where
            R: $crate::Has<$crate::Name>,
        {
            let name_of = |child| self.get::<$crate::Name>(child).map($crate::Name::as_str);
            self.tree().children(parent).find(|&child| name_of(child) == Some(name))
        }
    };

    (
        $(#[$doc:meta])*
        $shared:ident, $mutable:ident, ($($handle:ident)?), |$view:ident, $unique:ident| $search:block
    ) => {
        $(#[$doc])*
        pub fn $shared<P: ?Sized + 'static>(
            &self,
            $($handle: Handle)?
        ) -> impl Iterator<Item = (Handle, &P)>
        where
            R: $crate::HasPart<P>,
        {
            let ($view, $unique) = (self.view(), false);
            // SAFETY: `&self` borrows the values.
            unsafe { $search.map(|(owner, part)| (owner, part.as_ref())) }
        }

        #[doc = concat!("Like [`", stringify!($shared), "`](Self::", stringify!($shared), "), but mutable.")]
        pub fn $mutable<P: ?Sized + 'static>(
            &mut self,
            $($handle: Handle)?
        ) -> impl Iterator<Item = (Handle, &mut P)>
        where
            R: $crate::HasPart<P>,
        {
            let ($view, $unique) = (self.view(), true);
            // SAFETY: `&mut self` borrows the values, and each comes up once.
            unsafe { $search.map(|(owner, mut part)| (owner, part.as_mut())) }
        }
    };
}
pub(crate) use access_methods;
