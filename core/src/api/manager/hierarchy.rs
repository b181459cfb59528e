//! Changing the tree and its switches.

use super::ObjectManager;
use crate::error::Error;
use crate::kernel::Handle;
use crate::kernel::table::{Has, Registry, info_of};

/// # Changing the tree
///
/// A change that starts or stops a subtree visits all of it, and runs its hooks. A move also visits
/// the subtree if that may have a [`moved`](crate::Behaviour::moved) hook, or if the move is queued
/// and leads into or out of a subtree that is queued to be destroyed.
impl<R: Registry> ObjectManager<R> {
    /// Makes `child` the last child of `parent`. The check for a cycle takes time in proportion to
    /// the parent's depth or the size of the child's subtree, whichever is less.
    ///
    /// ```
    #[doc = example_game!()]
    /// let (hero, sword) = (objects.create(())?, objects.create(())?);
    /// objects.set_parent(sword, hero)?;
    /// assert!(objects.tree().children(hero).eq([sword]));
    /// assert!(objects.set_parent(hero, sword).is_err()); // That would be a cycle.
    /// # Ok::<(), partwise::Error>(())
    /// ```
    /// # Errors
    /// `Dead`, `Foreign` or `Cycle`.
    pub fn set_parent(&mut self, child: Handle, parent: Handle) -> Result<(), Error> {
        self.world.outermost(|world| world.set_parent(child, Some(parent)))
    }

    /// Makes the object a root. Returns false if it was one already, or is dead.
    pub fn detach(&mut self, child: Handle) -> bool {
        self.tree().parent(child).is_some()
            && self.world.outermost(|world| world.set_parent(child, None)).is_ok()
    }

    /// Makes each of the object's children a root, one after another. A dead object has none.
    pub fn detach_children(&mut self, parent: Handle) {
        if self.contains(parent) {
            self.world.outermost(|world| world.detach_children(parent));
        }
    }

    /// Switches the object on or off. It runs when it and all its ancestors are on; its descendants
    /// keep their own switches.
    ///
    /// ```
    #[doc = example_game!()]
    /// let ship = objects.create(Health(3))?;
    /// objects.set_allowed(ship, false)?;
    /// assert!(objects.query::<&Health>().is_empty() && objects.has::<Health>(ship));
    /// # Ok::<(), partwise::Error>(())
    /// ```
    ///
    /// # Errors
    /// `Dead` or `Foreign`.
    pub fn set_allowed(&mut self, handle: Handle, allowed: bool) -> Result<(), Error> {
        self.world.outermost(|world| world.set_allowed(handle, allowed))
    }

    /// Switches one component on or off. It runs when it is on and its object runs.
    ///
    /// # Errors
    /// `Dead`, `Foreign` or `Missing`.
    pub fn set_component_allowed<T: 'static>(
        &mut self,
        handle: Handle,
        allowed: bool,
    ) -> Result<(), Error>
    where
        R: Has<T>,
    {
        let id = info_of::<R, T>().id;
        self.world.outermost(|world| world.set_component_allowed(id, handle, allowed))
    }
}
