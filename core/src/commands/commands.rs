//! The public face of the queue.
#![allow(unsafe_code)]

use core::fmt;
use core::marker::PhantomData;

use super::Queue;
use crate::layout::{Registry, Sendable};
use crate::storage::Handle;
use crate::store::{Store, Typed};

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
    store: &'w Store,
    queue: &'w mut Queue,
    issuer: Option<Handle>,
    registry: PhantomData<fn(R) -> R>,
}

// SAFETY: it borrows no values. It only moves the registry's types into the queue, and writes
// nothing in the store that a query or a tree reads.
unsafe impl<R: Registry<__Threads: Sendable>> Send for Commands<'_, R> {}

impl<'w, R> Commands<'w, R> {
    /// # Safety
    /// The store is of the registry `R`, and the queue is the store's.
    pub(crate) unsafe fn new(
        store: &'w Store,
        queue: &'w mut Queue,
        issuer: Option<Handle>,
    ) -> Self {
        Self { store, queue, issuer, registry: PhantomData }
    }

    fn issuer(&self) -> Option<Handle> {
        self.issuer
    }
}

/// The methods that `Commands` and `Context` share. They are inherent on both, because through
/// `DerefMut` a call like `cx.destroy(cx.handle())` doesn't borrow-check.
///
/// The type has a `store` of the registry `R`, that store's `queue`, and a method `issuer`.
macro_rules! command_methods {
    () => {
        /// Queues a new object, and returns its handle. Later commands can use the handle, and wait
        /// for the creation; `contains` is false until then.
        ///
        /// # Errors
        /// `ObjectsFull` or `PoolFull`, counting what is already queued.
        pub fn create<B: $crate::Bundle<R>>(
            &mut self,
            bundle: B,
        ) -> Result<Handle, $crate::Rejected<B>> {
            const { B::__SHAPE.check_object(&R::__LAYOUT.table) };
            let cargo = Typed::<R, B>::new(bundle);
            // SAFETY: the store is of the registry `R`.
            unsafe { self.queue.create(self.store, None, None, cargo) }.map_err(Typed::give_back)
        }

        /// Queues a new last child of `parent`, like [`create`](Self::create). If the parent is dead
        /// by then, the child never comes to life.
        ///
        /// # Errors
        /// `Foreign`, `ObjectsFull` or `PoolFull`.
        pub fn create_child<B: $crate::Bundle<R>>(
            &mut self,
            parent: Handle,
            bundle: B,
        ) -> Result<Handle, $crate::Rejected<B>> {
            const { B::__SHAPE.check_object(&R::__LAYOUT.table) };
            let cargo = Typed::<R, B>::new(bundle);
            // SAFETY: the store is of the registry `R`.
            unsafe { self.queue.create(self.store, Some(parent), None, cargo) }
                .map_err(Typed::give_back)
        }

        /// The caller has run `check_bundle`.
        #[cfg(feature = "templates")]
        pub(crate) fn spawn_blueprint<B: $crate::Bundle<R>>(
            &mut self,
            parent: Option<Handle>,
            blueprint: &$crate::store::Blueprint<R>,
            bundle: B,
        ) -> Result<Handle, $crate::Rejected<B>> {
            let (plan, cargo) = (Some(&blueprint.0), Typed::<R, B>::new(bundle));
            // SAFETY: the store is of the registry `R`.
            unsafe { self.queue.create(self.store, parent, plan, cargo) }.map_err(Typed::give_back)
        }

        /// Queues adding or replacing a component. If the object is dead, the value is dropped.
        ///
        /// # Errors
        /// `Foreign`, or `PoolFull`. An unmet requirement is a late failure, as a command before
        /// this one may still meet it.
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
        /// `Foreign` or `PoolFull`.
        pub fn add_all<B: $crate::Bundle<R>>(
            &mut self,
            handle: Handle,
            bundle: B,
        ) -> Result<(), $crate::Rejected<B>> {
            const { B::__SHAPE.check_bundle() };
            let cargo = Typed::<R, B>::new(bundle);
            // SAFETY: the store is of the registry `R`.
            unsafe { self.queue.add(self.store, handle, cargo) }.map_err(Typed::give_back)
        }

        /// Queues removing and dropping a component. Its room stays taken until then.
        pub fn remove<T: 'static>(&mut self, handle: Handle)
        where
            R: $crate::Has<T>,
        {
            let id = $crate::store::kind_of::<R, T>().id;
            self.queue.push(handle, $crate::commands::Action::Remove { id });
        }

        /// Marks an object as doomed, and queues the destruction of its subtree. Returns false if it
        /// is dead or [doomed](Self::is_doomed) already, so two bullets can't score one asteroid.
        pub fn destroy(&mut self, handle: Handle) -> bool {
            self.queue.destroy(self.store, handle)
        }

        /// Whether the object or an ancestor is marked for destruction, in constant time.
        pub fn is_doomed(&self, handle: Handle) -> bool {
            self.queue.is_doomed(self.store, handle)
        }

        /// Queues making `child` the last child of `parent`. A cycle is a late failure.
        pub fn set_parent(&mut self, child: Handle, parent: Handle) {
            self.queue.push(child, $crate::commands::Action::SetParent { parent: Some(parent) });
        }

        /// Queues making an object a root.
        pub fn detach(&mut self, child: Handle) {
            self.queue.push(child, $crate::commands::Action::SetParent { parent: None });
        }

        /// Queues switching an object on or off.
        pub fn set_allowed(&mut self, handle: Handle, allowed: bool) {
            self.queue.push(handle, $crate::commands::Action::SetAllowed { allowed });
        }

        /// Queues switching a component on or off. A missing component is a late failure.
        pub fn set_component_allowed<T: 'static>(&mut self, handle: Handle, allowed: bool)
        where
            R: $crate::Has<T>,
        {
            let id = $crate::store::kind_of::<R, T>().id;
            self.queue.push(handle, $crate::commands::Action::SetComponentAllowed { id, allowed });
        }

        /// Queues a cue for every listener that runs when its turn comes.
        pub fn publish<C: 'static>(&mut self, cue: C)
        where
            R: $crate::HasCue<C>,
        {
            // SAFETY: the store is of the registry `R`, whose cue type this is.
            unsafe { self.queue.cue($crate::store::cue_id::<R, C>(), None, self.issuer(), cue) }
        }

        /// Queues a cue for the running listeners on one object.
        pub fn send<C: 'static>(&mut self, handle: Handle, cue: C)
        where
            R: $crate::HasCue<C>,
        {
            let id = $crate::store::cue_id::<R, C>();
            // SAFETY: the store is of the registry `R`, whose cue type this is.
            unsafe { self.queue.cue(id, Some(handle), self.issuer(), cue) }
        }
    };
}
pub(crate) use command_methods;

impl<R: Registry> Commands<'_, R> {
    command_methods!();
}

impl<R> fmt::Debug for Commands<'_, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Commands").finish_non_exhaustive()
    }
}
