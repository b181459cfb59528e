//! Making, listing and destroying objects.

use super::ObjectManager;
use crate::api::ObjectBuilder;
use crate::error::{Error, Rejected};
use crate::kernel::table::Registry;
use crate::kernel::{Bundle, CheckedBundle, Handle};
use crate::world::World;

/// # Objects
impl<R: Registry> ObjectManager<R> {
    /// Makes an object from a bundle, in constant time. A bundle is `()`, one component, a tuple of
    /// bundles or an `Option` of one. A bundle that holds a type twice, lacks one that another
    /// requires, or holds two that exclude each other, is an error in `cargo build`.
    ///
    /// ```
    #[doc = example_game!()]
    /// let ship = objects.create((Position(0.0), Health(3)))?;
    /// assert_eq!(objects.get::<Health>(ship), Some(&Health(3)));
    /// # Ok::<(), partwise::Error>(())
    /// ```
    ///
    /// # Errors
    /// `ObjectsFull`, `PoolFull`, or `Dead` or `Foreign` for a link's target. If the bundle has an
    /// `Option`, also `Requires` or `Excludes`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn create<B: Bundle<R>>(&mut self, bundle: B) -> Result<Handle, Rejected<B>> {
        let infos = const { CheckedBundle::whole_object() }.infos();
        self.world.outermost_if(
            infos.has_effects(),
            #[inline(always)]
            |world| world.create(None, infos, bundle),
        )
    }

    /// Like [`create`](Self::create), as the last child of `parent`. It is in place before any hook
    /// runs.
    ///
    /// ```
    #[doc = example_game!()]
    /// let ship = objects.create(Position(0.0))?;
    /// let shield = objects.create_child(ship, Health(5))?;
    /// assert_eq!(objects.tree().parent(shield), Some(ship));
    /// # Ok::<(), partwise::Error>(())
    /// ```
    ///
    /// # Errors
    /// Those of `create`, and `Dead` or `Foreign` for the parent.
    #[inline]
    pub fn create_child<B: Bundle<R>>(
        &mut self,
        parent: Handle,
        bundle: B,
    ) -> Result<Handle, Rejected<B>> {
        let infos = const { CheckedBundle::whole_object() }.infos();
        self.world
            .outermost_if(infos.has_effects(), |world| world.create(Some(parent), infos, bundle))
    }

    /// Makes an object for each item. `make` gets the item and the new handle, and returns the
    /// bundle. It gives the same handles and order as a loop of [`create`](Self::create), unless
    /// hooks queue changes. It checks that the iterator's `len` objects fit, and takes no more
    /// items than that.
    ///
    /// All the objects exist before any hook runs. Every `assemble` is called, then every `resume`,
    /// and then what those hooks queued is applied. If `make` panics, the objects made so far stay,
    /// and their hooks run before the next phase.
    ///
    /// ```
    /// # use partwise::prelude::*;
    /// # #[component] struct Position(f32);
    /// # register_components! { struct Game { objects: 100, components: [Position] } }
    /// # let mut objects = ObjectManager::<Game>::new();
    /// let mut posts = Vec::new();
    /// objects.create_many(0..10, |number, post| {
    ///     posts.push(post);
    ///     Position(number as f32 * 2.5)
    /// })?;
    /// assert_eq!(objects.get::<Position>(posts[4]).unwrap().0, 10.0);
    /// assert_eq!(objects.destroy_many(&posts), 10);
    /// # Ok::<(), partwise::Error>(())
    /// ```
    ///
    /// # Errors
    /// `ObjectsFull` or `PoolFull`, before any item is taken. Pass `&mut iterator` to keep the items.
    /// `Dead` or `Foreign` if `make` returns a link whose target is neither alive nor the new
    /// object itself. `PoolFull`, `Requires` or `Excludes` for an `Option` in the bundle. In those
    /// cases the objects made so far are dropped, with no hooks.
    #[inline]
    pub fn create_many<I, B>(
        &mut self,
        items: I,
        make: impl FnMut(I::Item, Handle) -> B,
    ) -> Result<(), Error>
    where
        I: IntoIterator<IntoIter: ExactSizeIterator>,
        B: Bundle<R>,
    {
        let infos = const { CheckedBundle::whole_object() }.infos();
        let items = items.into_iter();
        self.world.outermost(|world| world.create_many((items.len(), items), infos, make))
    }

    /// Clones an object and its subtree, switches included, as the last child of the same parent.
    /// In the copy, [handles](trait@crate::MapHandles) to objects of the subtree are changed to
    /// name their copies, and other handles stay as they are. Hooks then run as for new objects. In
    /// `linked_to` and `with_value`, the copies come in the same order as their originals. The time
    /// is linear in the subtree's size.
    ///
    /// # Errors
    /// `Dead`, `Foreign`, `ObjectsFull`, `PoolFull`, `Unsupported` if a component isn't `Clone`, or
    /// `Unreached` if one has a handle that can't be updated.
    pub fn duplicate(&mut self, handle: Handle) -> Result<Handle, Error> {
        self.world.outermost(|world| world.duplicate(handle))
    }

    /// Makes an object of a builder's components, and leaves the builder empty. The time is linear
    /// in their number.
    ///
    /// # Errors
    /// `ObjectsFull`, `PoolFull`, `Requires`, `Excludes`, or `Dead` or `Foreign` for a link's target. The builder
    /// keeps its components then.
    #[inline]
    pub fn build(&mut self, builder: &mut ObjectBuilder<R>) -> Result<Handle, Error> {
        self.world.build(None, &mut builder.values)
    }

    /// Like [`build`](Self::build), as the last child of `parent`.
    ///
    /// # Errors
    /// Those of `build`, and `Dead` or `Foreign` for the parent.
    #[inline]
    pub fn build_child(
        &mut self,
        parent: Handle,
        builder: &mut ObjectBuilder<R>,
    ) -> Result<Handle, Error> {
        self.world.build(Some(parent), &mut builder.values)
    }

    /// Destroys an object and its subtree, after their hooks have run. Returns false if it wasn't
    /// alive. Links to the destroyed objects are cleaned up before it returns. Each object takes a
    /// step for each of its components, and one for each 64 types in the registry.
    ///
    /// ```
    #[doc = example_game!()]
    /// let ship = objects.create(Health(3))?;
    /// assert!(objects.destroy(ship));
    /// assert!(!objects.contains(ship) && !objects.destroy(ship));
    /// # Ok::<(), partwise::Error>(())
    /// ```
    #[inline]
    pub fn destroy(&mut self, handle: Handle) -> bool {
        self.world.outermost(|world| world.destroy(handle))
    }

    /// [`destroy`](Self::destroy) for each handle in turn, and returns how many were still alive.
    /// It is faster than a loop, as it prefetches the later objects' data.
    ///
    /// If a hook or a `Drop` panics, the later objects are left whole.
    pub fn destroy_many(&mut self, handles: &[Handle]) -> usize {
        self.world.destroy_many(handles)
    }

    /// Destroys every object, with hooks. Resources stay, and so do objects that those hooks create.
    /// It visits every component, and every slot that was ever used.
    pub fn clear(&mut self) {
        self.world.outermost(World::clear);
    }

    /// How many objects are alive.
    #[inline]
    pub fn len(&self) -> usize {
        self.world.store.slots.len()
    }

    /// The most objects that were alive or reserved at once, in constant time. See
    /// [`Factory::peak`](crate::Factory::peak).
    pub fn peak(&self) -> usize {
        self.world.peak(R::FACTORIES.len())
    }

    /// Whether no object is alive.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Every living object, running or not, in slot order. It walks every slot that was ever used.
    pub fn handles(&self) -> impl DoubleEndedIterator<Item = Handle> + Clone {
        self.world.store.slots.handles()
    }
}
