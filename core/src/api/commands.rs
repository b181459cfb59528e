//! The public face of the queue.

use core::fmt;

use crate::kernel::Handle;
use crate::kernel::table::Registry;
use crate::world::Writer;

/// Queues changes while queries borrow the objects. It is a parameter of
/// [`run`](crate::ObjectManager::run), which applies the changes in order before it returns.
///
/// - Calls that need room reserve it at once, so "full" reaches the caller. Queued removals free
///   room only when they are applied.
/// - A command whose object has died, or that removes what is already gone, does nothing. Any other
///   late failure goes to the [error handler](crate::ObjectManager::set_error_handler).
/// - A panic discards the queue, and frees all that it had reserved.
/// - The queue keeps its memory, so it stops allocating once it has seen its busiest frame.
///
/// ```
/// use partwise::prelude::*;
///
/// #[component]
/// struct Health(u32);
///
/// register_components! { struct Game { objects: 100, components: [Health] } }
///
/// let mut objects = ObjectManager::<Game>::new();
/// objects.create(Health(0))?;
/// objects.run(|all: Query<Game, (Handle, &Health)>, mut commands: Commands<Game>| {
///     for (handle, health) in all {
///         if health.0 == 0 {
///             commands.destroy(handle);
///         }
///     }
/// });
/// assert!(objects.is_empty());
/// # Ok::<(), partwise::Error>(())
/// ```
pub struct Commands<'w, R> {
    pub(crate) writer: Writer<'w, R>,
    pub(super) issuer: Option<Handle>,
}

impl<R> Commands<'_, R> {
    fn issuer(&self) -> Option<Handle> {
        self.issuer
    }
}

/// The methods that `Commands` and `Context` share. They are inherent on both, because through
/// `DerefMut` a call like `cx.destroy(cx.handle())` doesn't borrow-check.
///
/// The type has a `writer`, and a method `issuer`.
macro_rules! command_methods {
    () => {
        /// Queues a new object, and returns its handle. Later commands can use the handle, and wait
        /// for the creation; `contains` is false until then.
        ///
        /// ```
        #[doc = example_game!()]
        /// let ship = objects.run(|mut commands: Commands<Game>| commands.create(Health(3)))?;
        /// assert!(objects.has::<Health>(ship));
        /// # Ok::<(), partwise::Error>(())
        /// ```
        ///
        /// # Errors
        /// `ObjectsFull` or `PoolFull`, counting what is already queued. `Dead` or `Foreign` for a link
        /// whose target is neither alive nor queued.
        pub fn create<B: $crate::Bundle<R>>(
            &mut self,
            bundle: B,
        ) -> Result<Handle, $crate::Rejected<B>> {
            let infos = const { $crate::kernel::CheckedBundle::whole_object() }.infos();
            self.writer.create(None, infos, bundle)
        }

        /// Queues a new last child of `parent`, like [`create`](Self::create). If the parent is dead
        /// by then, the child never comes to life.
        ///
        /// # Errors
        /// Those of `create`, and `Foreign`.
        pub fn create_child<B: $crate::Bundle<R>>(
            &mut self,
            parent: Handle,
            bundle: B,
        ) -> Result<Handle, $crate::Rejected<B>> {
            let infos = const { $crate::kernel::CheckedBundle::whole_object() }.infos();
            self.writer.create(Some(parent), infos, bundle)
        }

        /// Queues an object for each item, of the bundle that `make` gives now for the item and the
        /// new handle. They are made in one change, as by
        /// [`ObjectManager::create_many`](crate::ObjectManager::create_many). Each costs what a
        /// [`create`](Self::create) does.
        ///
        /// # Errors
        /// `ObjectsFull` or `PoolFull`, counting what is already queued, before any item is taken. `Dead`
        /// or `Foreign` for a link's target, and none of the objects comes to life.
        pub fn create_many<I, B>(
            &mut self,
            items: I,
            make: impl FnMut(I::Item, Handle) -> B,
        ) -> Result<(), $crate::Error>
        where
            I: IntoIterator<IntoIter: ExactSizeIterator>,
            B: $crate::Bundle<R>,
        {
            let infos = const { $crate::kernel::CheckedBundle::whole_object() }.infos();
            let items = items.into_iter();
            self.writer.create_many((items.len(), items), infos, make)
        }

        /// Queues a [copy](crate::ObjectManager::duplicate) of a subtree as it will be when its turn
        /// comes, and returns the copy's handle, like [`create`](Self::create). If the original is
        /// dead by then, the copy never comes to life. It costs what the subtree has.
        ///
        /// It reserves the room that the subtree takes now, or one slot for an original that is itself
        /// queued. What the subtree gains meanwhile must be `Clone`, and fit in room that no command
        /// has reserved. If not, nothing is copied, and that is a late failure. So is a handle that
        /// can't follow.
        ///
        /// # Errors
        /// `Foreign`, `ObjectsFull`, `PoolFull`, or `Unsupported` if a component isn't `Clone`.
        pub fn duplicate(&mut self, handle: Handle) -> Result<Handle, $crate::Error> {
            self.writer.duplicate(handle)
        }

        /// Queues an object of a builder's components, like [`create`](Self::create), and leaves the
        /// builder empty.
        ///
        /// # Errors
        /// Those of `create`, and `Requires`. The builder keeps its components then.
        pub fn build(
            &mut self,
            builder: &mut $crate::ObjectBuilder<R>,
        ) -> Result<Handle, $crate::Error> {
            self.writer.build(None, &mut builder.values)
        }

        /// Like [`build`](Self::build), with a parent as for [`create_child`](Self::create_child).
        ///
        /// # Errors
        /// Those of both.
        pub fn build_child(
            &mut self,
            parent: Handle,
            builder: &mut $crate::ObjectBuilder<R>,
        ) -> Result<Handle, $crate::Error> {
            self.writer.build(Some(parent), &mut builder.values)
        }

        /// Queues adding or replacing a component. If the object is dead, the value is dropped.
        ///
        /// ```
        #[doc = example_game!()]
        /// let ship = objects.create(Health(0))?;
        /// objects.run(|ships: Query<Game, (Handle, &Health)>, mut commands: Commands<Game>| {
        ///     let mut wrecks = ships.iter().filter(|(_, health)| health.0 == 0);
        ///     wrecks.try_for_each(|(wreck, _)| commands.add(wreck, Frozen))
        /// })?;
        /// assert!(objects.has::<Frozen>(ship));
        /// # Ok::<(), partwise::Error>(())
        /// ```
        ///
        /// # Errors
        /// `Foreign`, `PoolFull`, or `Dead` for a link whose target is neither alive nor queued. An
        /// unmet requirement is a late failure, as a command before this one may still meet it.
        pub fn add<T: $crate::Component>(
            &mut self,
            handle: Handle,
            value: T,
        ) -> Result<(), $crate::Rejected<T>>
        where
            R: $crate::Has<T>,
        {
            self.add_all(handle, value)
        }

        /// Queues adding or replacing several components in one step, like [`add`](Self::add).
        ///
        /// # Errors
        /// Those of `add`.
        pub fn add_all<B: $crate::Bundle<R>>(
            &mut self,
            handle: Handle,
            bundle: B,
        ) -> Result<(), $crate::Rejected<B>> {
            let infos = const { $crate::kernel::CheckedBundle::new() }.infos();
            self.writer.add(handle, infos, bundle)
        }

        /// Queues removing and dropping a component. Its room stays taken until then.
        ///
        /// ```
        #[doc = example_game!()]
        /// let ship = objects.create(Frozen)?;
        /// objects.run(|mut commands: Commands<Game>| commands.remove::<Frozen>(ship));
        /// assert!(!objects.has::<Frozen>(ship));
        /// # Ok::<(), partwise::Error>(())
        /// ```
        pub fn remove<T: 'static>(&mut self, handle: Handle)
        where
            R: $crate::Has<T>,
        {
            let id = $crate::kernel::table::info_of::<R, T>().id;
            self.writer.push(handle, $crate::world::Action::Remove { id });
        }

        /// Queues [removing](crate::ObjectManager::remove_all) every `T` that exists when its turn
        /// comes. If any object needs its `T` then, none is removed, and that is a late failure.
        pub fn remove_all<T: 'static>(&mut self)
        where
            R: $crate::Has<T>,
        {
            let id = $crate::kernel::table::info_of::<R, T>().id;
            self.writer.push(None, $crate::world::Action::RemoveAll { id });
        }

        /// Marks an object as doomed, and queues the destruction of its subtree. Returns false if it
        /// is dead or [doomed](Self::is_doomed) already, so two bullets can't score one asteroid.
        ///
        /// ```
        #[doc = example_game!()]
        /// let asteroid = objects.create(())?;
        /// let hits = objects.run(|mut commands: Commands<Game>| [0, 1].map(|_| commands.destroy(asteroid)));
        /// assert_eq!((hits, objects.contains(asteroid)), ([true, false], false));
        /// # Ok::<(), partwise::Error>(())
        /// ```
        pub fn destroy(&mut self, handle: Handle) -> bool {
            self.writer.destroy(handle)
        }

        /// Whether the object or an ancestor is marked for destruction, in constant time.
        pub fn is_doomed(&self, handle: Handle) -> bool {
            self.writer.is_doomed(handle)
        }

        /// Queues making `child` the last child of `parent`. A cycle is a late failure.
        pub fn set_parent(&mut self, child: Handle, parent: Handle) {
            self.writer.push(child, $crate::world::Action::SetParent { parent: Some(parent) });
        }

        /// Queues making an object a root.
        pub fn detach(&mut self, child: Handle) {
            self.writer.push(child, $crate::world::Action::SetParent { parent: None });
        }

        /// Queues making a root of each child that the object has when its turn comes.
        pub fn detach_children(&mut self, parent: Handle) {
            self.writer.push(parent, $crate::world::Action::DetachChildren);
        }

        /// Queues switching an object on or off.
        pub fn set_allowed(&mut self, handle: Handle, allowed: bool) {
            self.writer.push(handle, $crate::world::Action::SetAllowed { allowed });
        }

        /// Queues switching a component on or off. A missing component is a late failure.
        pub fn set_component_allowed<T: 'static>(&mut self, handle: Handle, allowed: bool)
        where
            R: $crate::Has<T>,
        {
            let id = $crate::kernel::table::info_of::<R, T>().id;
            self.writer.push(handle, $crate::world::Action::SetComponentAllowed { id, allowed });
        }

        /// Queues a cue for every listener that runs when its turn comes.
        pub fn publish<C: 'static>(&mut self, cue: C)
        where
            R: $crate::HasCue<C>,
        {
            self.writer.cue::<C, $crate::world::NoFurther>(cue, None, self.issuer());
        }

        /// Queues a cue for the running listeners on one object, and the resources on its route.
        ///
        /// ```
        #[doc = example_game!()]
        /// let ship = objects.create(Health(3))?; // `Health` listens for `Hit`.
        /// objects.run(|mut commands: Commands<Game>| commands.send(ship, Hit(2)));
        /// assert_eq!(objects.get::<Health>(ship), Some(&Health(1)));
        /// # Ok::<(), partwise::Error>(())
        /// ```
        pub fn send<C: 'static>(&mut self, handle: Handle, cue: C)
        where
            R: $crate::HasCue<C>,
        {
            self.writer.cue::<C, $crate::world::NoFurther>(cue, Some(handle), self.issuer());
        }

        /// Queues a cue for an object and [its descendants](crate::ObjectManager::send_down), as the
        /// tree stands when its turn comes.
        pub fn send_down<C: 'static>(&mut self, handle: Handle, cue: C)
        where
            R: $crate::HasCue<C>,
        {
            self.writer.cue::<C, $crate::world::Down>(cue, Some(handle), self.issuer());
        }

        /// Queues a cue for an object and [its ancestors](crate::ObjectManager::send_up), as the tree
        /// stands when its turn comes.
        pub fn send_up<C: 'static>(&mut self, handle: Handle, cue: C)
        where
            R: $crate::HasCue<C>,
        {
            self.writer.cue::<C, $crate::world::Up>(cue, Some(handle), self.issuer());
        }
    };
}
pub(super) use command_methods;

impl<R: Registry> Commands<'_, R> {
    command_methods!();
}

impl<R> fmt::Debug for Commands<'_, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Commands").finish_non_exhaustive()
    }
}
