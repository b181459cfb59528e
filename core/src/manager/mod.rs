//! The one type that users hold: a typed facade over a [`World`].
//!
//! The world of an `ObjectManager<R>` is always made from `R`'s table. Every `unsafe` block in this
//! folder rests on that, and on the borrow of the manager.
#![allow(unsafe_code)]

// The reference lists the methods in this order. The blank lines keep rustfmt from sorting it.
mod whole;

mod objects;

mod access;
mod components;
mod debug;
#[cfg(any(feature = "templates", feature = "inspector"))]
mod editing;
mod factory;
mod hierarchy;
mod pools;
mod running;
mod untyped;

use core::marker::PhantomData;

use crate::apply::World;
use crate::layout::{Layout, Registry, Sendable, Shareable};
use crate::query::{Lent, View};

/// Holds the objects of the registry `R`, their components, and its resources.
///
/// It takes all its memory in [`new`](Self::new). After that only cloning and a growing queue of
/// commands allocate. A call that returns an error has changed nothing. If a hook, a closure or a
/// component's `Drop` or `Clone` panics, nothing is dropped twice and the manager stays usable.
///
/// It is `Send`, `Sync` and `Clone` when the registry's types are. Generic code asks for that
/// as in `where ObjectManager<R>: Clone`. Dropping it runs no hooks.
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
/// let hero = objects.create(Health(10))?;
/// objects.get_mut::<Health>(hero).unwrap().0 -= 3;
/// assert_eq!(objects.remove::<Health>(hero)?.0, 7);
///
/// objects.destroy(hero);
/// assert!(objects.add(hero, Health(1)).is_err());
/// # Ok::<(), partwise::Error>(())
/// ```
pub struct ObjectManager<R> {
    pub(crate) world: World,
    registry: PhantomData<fn(R) -> R>,
}

// SAFETY: the world owns only plain data and values of the registry's types, and the table's
// constructors hold each of those to `__Threads`. The bound on `__Types` is for the error message.
unsafe impl<R: Registry<__Types: Send, __Threads: Sendable>> Send for ObjectManager<R> {}
// SAFETY: the same, and `&self` writes nothing: only the holder of the queue sets a pool's limit.
unsafe impl<R: Registry<__Types: Sync, __Threads: Shareable>> Sync for ObjectManager<R> {}

/// The most that [`ObjectManager::new`] allocates.
pub const fn memory<R>(layout: &Layout<R>) -> usize {
    World::memory(&layout.table)
}

impl<R: Registry> ObjectManager<R> {
    #[inline(always)]
    fn view(&self) -> View<'_> {
        View { store: &self.world.store, lent: Lent::NOTHING }
    }
}
