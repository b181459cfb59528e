//! The public face of the queue.

use core::fmt;

use crate::kernel::Handle;
use crate::kernel::table::Registry;
use crate::world::Writer;

/// Queues changes while queries borrow the objects. It is a parameter of
/// [`run`](crate::ObjectManager::run), which applies the changes in order before it returns.
///
/// - Calls that need room reserve it at once, and return an error if there is none. A queued
///   removal frees room only when it is applied.
/// - A command whose object has died, or that removes what is already gone, does nothing. Any other
///   error in applying a command goes to the [error
///   handler](crate::ObjectManager::set_error_handler).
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
        /// Queues a new object, and returns its handle. Later commands can use the handle, but
        /// `contains` is false until the object has been created.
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
        /// by then, the child is never created.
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

        /// Queues an object for each item. It calls `make` now, with the item and the new handle,
        /// to get each bundle. The objects are created as one batch, as by
        /// [`ObjectManager::create_many`](crate::ObjectManager::create_many). Each costs what a
        /// [`create`](Self::create) does.
        ///
        /// # Errors
        /// `ObjectsFull` or `PoolFull`, counting what is already queued, before any item is taken. `Dead`
        /// or `Foreign` for a link's target, and then none of the objects is created.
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

        /// Queues a [copy](crate::ObjectManager::duplicate) of a subtree, and returns the copy's
        /// handle, like [`create`](Self::create). The subtree is copied as it is when the command
        /// is applied. If the original is dead by then, nothing is created. The time is linear in
        /// the subtree's size.
        ///
        /// It reserves the room that the subtree takes now, or one slot if the original is itself
        /// still queued. Anything that the subtree gains meanwhile must be `Clone`, and must fit in
        /// room that no command has reserved. Otherwise nothing is copied, and the error goes to
        /// the error handler. The same happens if a component holds a handle that can't be updated.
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
        /// Those of `create`, `Requires` and `Excludes`. The builder keeps its components then.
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
        /// `Foreign`, `PoolFull`, or `Dead` for a link whose target is neither alive nor queued.
        /// `requires` and `excludes` are checked only when the command is applied, since earlier
        /// commands may change the object. Those errors go to the error handler.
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

        /// Queues [removing](crate::ObjectManager::remove_all) every `T` that exists when the
        /// command is applied. If another component requires one of them then, none is removed, and
        /// the error goes to the error handler.
        pub fn remove_all<T: 'static>(&mut self)
        where
            R: $crate::Has<T>,
        {
            let id = $crate::kernel::table::info_of::<R, T>().id;
            self.writer.push(None, $crate::world::Action::RemoveAll { id });
        }

        /// Queues destroying an object and its subtree, and marks the object as doomed. Returns
        /// false if it is dead or [doomed](Self::is_doomed) already, so two bullets can't score one
        /// asteroid.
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

        /// Queues making `child` the last child of `parent`. If that would make a cycle, the error
        /// goes to the error handler.
        pub fn set_parent(&mut self, child: Handle, parent: Handle) {
            self.writer.push(child, $crate::world::Action::SetParent { parent: Some(parent) });
        }

        /// Queues making an object a root.
        pub fn detach(&mut self, child: Handle) {
            self.writer.push(child, $crate::world::Action::SetParent { parent: None });
        }

        /// Queues detaching every child that the object has when the command is applied.
        pub fn detach_children(&mut self, parent: Handle) {
            self.writer.push(parent, $crate::world::Action::DetachChildren);
        }

        /// Queues switching an object on or off.
        pub fn set_allowed(&mut self, handle: Handle, allowed: bool) {
            self.writer.push(handle, $crate::world::Action::SetAllowed { allowed });
        }

        /// Queues switching a component on or off. If the object lacks it by then, the error goes
        /// to the error handler.
        pub fn set_component_allowed<T: 'static>(&mut self, handle: Handle, allowed: bool)
        where
            R: $crate::Has<T>,
        {
            let id = $crate::kernel::table::info_of::<R, T>().id;
            self.writer.push(handle, $crate::world::Action::SetComponentAllowed { id, allowed });
        }

        /// Queues a cue for every listener that is running when the cue is delivered.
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

        /// Queues a cue for an object and [its descendants](crate::ObjectManager::send_down), as
        /// the tree stands when the cue is delivered.
        pub fn send_down<C: 'static>(&mut self, handle: Handle, cue: C)
        where
            R: $crate::HasCue<C>,
        {
            self.writer.cue::<C, $crate::world::Down>(cue, Some(handle), self.issuer());
        }

        /// Queues a cue for an object and [its ancestors](crate::ObjectManager::send_up), as the
        /// tree stands when the cue is delivered.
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
