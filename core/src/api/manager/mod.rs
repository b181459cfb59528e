//! The one type that users hold: a typed facade over a [`World`].

// The reference lists the methods in this order. The blank lines keep rustfmt from sorting it.
mod whole;

mod objects;

mod access;
mod carry;
mod components;
mod debug;
mod external;
mod factory;
#[cfg(test)]
mod generations;
mod hierarchy;
pub(crate) mod ids;
mod pools;
mod running;

use crate::kernel::table::{Layout, Registry};
use crate::kernel::{Handle, View, ViewMut};
use crate::world::World;

/// Holds the objects of the registry `R`, their components, and its resources.
///
/// It allocates [all the memory](crate::manual::objects#the-manager) for objects and components in
/// [`new`](Self::new). A call that returns an error has changed nothing. If a hook, a closure or a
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
    pub(crate) world: World<R>,
}

/// The most that [`ObjectManager::new`] allocates.
pub const fn memory<R>(layout: &Layout<R>) -> usize {
    World::<R>::memory(&layout.table)
}

impl<R: Registry> ObjectManager<R> {
    #[inline(always)]
    fn view(&self) -> View<'_, R> {
        self.world.store.view()
    }

    #[inline(always)]
    fn view_mut(&mut self) -> ViewMut<'_, R> {
        self.world.store.view_mut()
    }

    /// The values, and the test that a link's new target must pass.
    #[inline(always)]
    fn modifiable(&mut self) -> (ViewMut<'_, R>, impl Fn(Handle) -> bool) {
        let view = self.view_mut();
        let slots = &view.untyped().slots;
        (view, |target| slots.contains(target))
    }
}
