//! The ways to reach components that the manager and `Context` share.

/// The type has the methods `view` and `view_mut`, of a store of the registry `R`.
macro_rules! access_methods {
    () => {
        /// Whether the object is alive, in constant time.
        #[inline(always)]
        pub fn contains(&self, handle: Handle) -> bool {
            self.view().untyped().slots.contains(handle)
        }

        /// Whether the object is alive and has a `T`, running or not, in constant time.
        ///
        /// ```
        #[doc = example_game!()]
        /// let ship = objects.create(Health(3))?;
        /// assert!(objects.has::<Health>(ship) && !objects.has::<Frozen>(ship));
        /// # Ok::<(), partwise::Error>(())
        /// ```
        #[inline(always)]
        pub fn has<T: 'static>(&self, handle: Handle) -> bool
        where
            R: $crate::Has<T>,
        {
            self.view().has::<T>(handle)
        }

        /// How many objects have a `T`, running or not, in constant time.
        #[inline]
        pub fn count<T: 'static>(&self) -> usize
        where
            R: $crate::Has<T>,
        {
            self.view().count::<T>()
        }

        /// The object's `T`, running or not, in constant time. `None` if it has none or is dead.
        ///
        /// ```
        #[doc = example_game!()]
        /// let ship = objects.create(Health(3))?;
        /// assert_eq!(objects.get::<Health>(ship), Some(&Health(3)));
        /// assert_eq!(objects.get::<Position>(ship), None);
        /// # Ok::<(), partwise::Error>(())
        /// ```
        #[inline(always)]
        pub fn get<T: 'static>(&self, handle: Handle) -> Option<&T>
        where
            R: $crate::Has<T>,
        {
            self.view().get(handle)
        }

        /// Like [`get`](Self::get), but mutable. Assigning through it runs no hooks. For a link or
        /// an indexed type it is an error in `cargo build`; use [`modify`](Self::modify).
        ///
        /// ```
        #[doc = example_game!()]
        /// let ship = objects.create(Health(3))?;
        /// if let Some(health) = objects.get_mut::<Health>(ship) {
        ///     health.0 -= 1;
        /// }
        /// assert_eq!(objects.get::<Health>(ship), Some(&Health(2)));
        /// # Ok::<(), partwise::Error>(())
        /// ```
        #[inline(always)]
        pub fn get_mut<T: 'static>(&mut self, handle: Handle) -> Option<&mut T>
        where
            R: $crate::Has<T>,
        {
            const { $crate::kernel::table::check_writable::<R, T>() };
            self.view_mut().get_mut(handle)
        }

        /// Several components of one object, running or not, as in `fetch::<(&A, Option<&B>)>(h)`.
        /// `None` if it lacks one or is dead.
        ///
        /// ```
        #[doc = example_game!()]
        /// let ship = objects.create(Position(1.0))?;
        /// assert_eq!(objects.fetch::<(&Position, Option<&Health>)>(ship), Some((&Position(1.0), None)));
        /// # Ok::<(), partwise::Error>(())
        /// ```
        #[inline]
        pub fn fetch<Q>(&self, handle: Handle) -> Option<Q::Item<'_>>
        where
            Q: $crate::QueryData + $crate::ReadOnlyQueryData + $crate::RegisteredIn<R>,
        {
            self.query::<Q>().including_stopped().into_item(handle)
        }

        /// Like [`fetch`](Self::fetch), but `Q` may hold `&mut T`. Naming that `T` a second
        /// time is an error in `cargo build`.
        #[inline]
        pub fn fetch_mut<Q>(&mut self, handle: Handle) -> Option<Q::Item<'_>>
        where
            Q: $crate::QueryData + $crate::RegisteredIn<R>,
        {
            let query = self.view_mut().query_mut(const { $crate::kernel::CheckedQuery::<R, Q>::new() });
            query.including_stopped().into_item(handle)
        }

        /// Reads the running objects that have the components `Q`. See [`Query`](crate::Query).
        ///
        /// In the signature, read `Q::__Registry` as `R`.
        ///
        /// ```
        #[doc = example_game!()]
        /// objects.create(Health(3))?;
        /// objects.create((Health(5), Frozen))?;
        /// let thawed = objects.query::<&Health>().without::<Frozen>();
        /// assert_eq!(thawed.iter().map(|health| health.0).sum::<u32>(), 3);
        /// # Ok::<(), partwise::Error>(())
        /// ```
        #[inline(always)]
        pub fn query<Q>(&self) -> $crate::Query<'_, Q::__Registry, Q>
        where
            Q: $crate::QueryData + $crate::ReadOnlyQueryData + $crate::RegisteredIn<R>,
        {
            self.view().query()
        }

        /// Like [`query`](Self::query), but `Q` may hold `&mut T`. Naming that `T` a second
        /// time is an error in `cargo build`.
        ///
        /// ```
        #[doc = example_game!()]
        /// let ship = objects.create((Position(0.0), Velocity(2.0)))?;
        /// objects.query_mut::<(&mut Position, &Velocity)>().for_each(|(at, by)| at.0 += by.0);
        /// assert_eq!(objects.get::<Position>(ship), Some(&Position(2.0)));
        /// # Ok::<(), partwise::Error>(())
        /// ```
        #[inline(always)]
        pub fn query_mut<Q>(&mut self) -> $crate::Query<'_, Q::__Registry, Q>
        where
            Q: $crate::QueryData + $crate::RegisteredIn<R>,
        {
            self.view_mut().query_mut(const { $crate::kernel::CheckedQuery::new() })
        }

        /// The manager's one `T`, in constant time.
        ///
        /// # Panics
        /// If it is external and was not [provided](crate::ObjectManager::provide), or if the
        /// resource asks for itself in its own `on_cue`.
        #[inline]
        pub fn resource<T: 'static>(&self) -> &T
        where
            R: $crate::HasResource<T>,
        {
            self.view().resource()
        }

        /// Like [`resource`](Self::resource), but mutable.
        ///
        /// ```
        #[doc = example_game!()]
        /// objects.resource_mut::<Score>().0 += 10;
        /// assert_eq!(objects.resource::<Score>().0, 10);
        /// ```
        #[inline]
        pub fn resource_mut<T: 'static>(&mut self) -> &mut T
        where
            R: $crate::HasResource<T>,
        {
            self.view_mut().resource_mut()
        }

        /// Like [`resource`](Self::resource), but `None` while an external one is absent.
        #[inline]
        pub fn try_resource<T: 'static>(&self) -> Option<&T>
        where
            R: $crate::HasResource<T>,
        {
            self.view().try_resource()
        }

        /// Like [`try_resource`](Self::try_resource), but mutable.
        #[inline]
        pub fn try_resource_mut<T: 'static>(&mut self) -> Option<&mut T>
        where
            R: $crate::HasResource<T>,
        {
            self.view_mut().try_resource_mut()
        }

        /// Reads the hierarchy.
        #[inline]
        pub fn tree(&self) -> $crate::Tree<'_, R> {
            $crate::Tree::new(self.view().untyped())
        }

        /// Whether the object runs and has a `T` that is switched on, in constant time.
        pub fn is_component_running<T: 'static>(&self, handle: Handle) -> bool
        where
            R: $crate::Has<T>,
        {
            let id = $crate::kernel::table::info_of::<R, T>().id;
            self.view().untyped().is_clear(id, handle, $crate::kernel::Flags::STOPPED)
        }

        /// Whether the object has a `T` whose own switch is on, in constant time.
        pub fn is_component_allowed<T: 'static>(&self, handle: Handle) -> bool
        where
            R: $crate::Has<T>,
        {
            let id = $crate::kernel::table::info_of::<R, T>().id;
            self.view().untyped().is_clear(id, handle, $crate::kernel::Flags::DISALLOWED)
        }

        /// The object's components that implement the interface `P`, such as `dyn Usable`. `P` may
        /// also be one component type. They come in the order of the registry's list, running or
        /// not. The time is linear in the object's components.
        pub fn parts<P: ?Sized + 'static>(&self, handle: Handle) -> impl Iterator<Item = &P>
        where
            R: $crate::HasPart<P>,
        {
            self.view().parts($crate::kernel::Reach::Object(handle)).map(|(_, part)| part)
        }

        /// Like [`parts`](Self::parts), but mutable.
        pub fn parts_mut<P: ?Sized + 'static>(
            &mut self,
            handle: Handle,
        ) -> impl Iterator<Item = &mut P>
        where
            R: $crate::HasPart<P>,
        {
            const { $crate::kernel::table::check_parts_writable::<R, P>() };
            self.view_mut().parts_mut($crate::kernel::Reach::Object(handle)).map(|(_, part)| part)
        }

        $crate::api::access_methods! {
            /// The [`parts`](Self::parts) of the object and then of its descendants, depth first,
            /// each with its object.
            parts_in_children, parts_in_children_mut, (handle),
            $crate::kernel::Reach::Descendants(handle)
        }

        $crate::api::access_methods! {
            /// The [`parts`](Self::parts) of the object and then of its ancestors, upward, each
            /// with its object.
            parts_in_parents, parts_in_parents_mut, (handle),
            $crate::kernel::Reach::Ancestors(handle)
        }

        $crate::api::access_methods! {
            /// The [`parts`](Self::parts) of all objects, type by type in list order, each with
            /// its object.
            all_parts, all_parts_mut, (), $crate::kernel::Everywhere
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
        $shared:ident, $mutable:ident, ($($handle:ident)?), $search:expr
    ) => {
        $(#[$doc])*
        pub fn $shared<P: ?Sized + 'static>(
            &self,
            $($handle: Handle)?
        ) -> impl Iterator<Item = (Handle, &P)>
        where
            R: $crate::HasPart<P>,
        {
            self.view().parts($search)
        }

        #[doc = concat!("Like [`", stringify!($shared), "`](Self::", stringify!($shared), "), but mutable.")]
        pub fn $mutable<P: ?Sized + 'static>(
            &mut self,
            $($handle: Handle)?
        ) -> impl Iterator<Item = (Handle, &mut P)>
        where
            R: $crate::HasPart<P>,
        {
            const { $crate::kernel::table::check_parts_writable::<R, P>() };
            self.view_mut().parts_mut($search)
        }
    };
}
pub(super) use access_methods;
