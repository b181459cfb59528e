//! Putting external resources in, and taking them out.

use alloc::boxed::Box;

use super::ObjectManager;
use crate::kernel::table::{HasResource, Registry, refuse, resource_id};

/// # External resources
///
/// A resource that is listed as `#[external]` is no part of the game's state: a new manager, a clone
/// and a save lack it. Using it while it is absent panics, except through
/// [`try_resource`](Self::try_resource) and `Option<Res<T>>`. Calling the methods below for any
/// other resource is an error in `cargo build`.
impl<R: Registry> ObjectManager<R> {
    /// Puts an external resource in, and returns the one that it replaced. It costs one allocation,
    /// which [`Registry::MEMORY`] counts.
    ///
    /// ```
    /// use partwise::prelude::*;
    ///
    /// struct Gpu { frames: u32 }
    ///
    /// register_components! {
    ///     struct Game { objects: 100, components: [], resources: [#[external] Gpu] }
    /// }
    ///
    /// let mut objects = ObjectManager::<Game>::new();
    /// objects.provide(Gpu { frames: 0 });
    /// let snapshot = objects.clone();
    /// objects.run(|mut gpu: ResMut<Gpu>| gpu.frames += 1);
    /// objects.clone_from(&snapshot);
    /// assert_eq!(objects.withdraw::<Gpu>().unwrap().frames, 1);
    /// ```
    pub fn provide<T: 'static>(&mut self, resource: T) -> Option<T>
    where
        R: HasResource<T>,
    {
        const { check_external::<R, T>() };
        self.replace_external(Some(resource))
    }

    /// Takes an external resource out, in constant time. `None` if it is absent.
    pub fn withdraw<T: 'static>(&mut self) -> Option<T>
    where
        R: HasResource<T>,
    {
        const { check_external::<R, T>() };
        self.replace_external(None)
    }

    fn replace_external<T: 'static>(&mut self, new: Option<T>) -> Option<T>
    where
        R: HasResource<T>,
    {
        let new = new.map(|new| Box::new(new) as _);
        let old = self.world.store.replace_resource(resource_id::<R, T>(), new)?;
        Some(*old.downcast().expect("a resource keeps its type"))
    }
}

#[track_caller]
const fn check_external<R: HasResource<T>, T>() {
    let resource = &R::__LAYOUT.table.resources[R::__ID];
    if !resource.is_external() {
        refuse(&[
            "the resource `",
            resource.names.name,
            "` is not external; list it as `#[external]`, or assign through `resource_mut`",
        ]);
    }
}
