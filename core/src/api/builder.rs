//! Collecting an object's components at run time.

use core::fmt;

use crate::kernel::table::{Component, Has, Registry};
use crate::kernel::{CheckedBundle, Loose};

/// Collects the components of one object, for when their types are only known at run time.
///
/// [`build`](crate::ObjectManager::build) creates the object and empties the builder. A builder
/// allocates for each new type and keeps that memory, so reuse one for many objects.
///
/// ```
/// use partwise::ObjectBuilder;
/// use partwise::prelude::*;
///
/// #[component]
/// struct Health(u32);
/// #[component]
/// struct Crown;
/// # register_components! { struct Game { objects: 100, components: [Health, Crown] } }
///
/// let (mut objects, mut builder) = (ObjectManager::<Game>::new(), ObjectBuilder::new());
/// for is_king in [true, false] {
///     builder.add(Health(10));
///     if is_king {
///         builder.add(Crown).get_mut::<Health>().unwrap().0 *= 2;
///     }
///     objects.build(&mut builder)?;
/// }
/// assert_eq!((objects.count::<Health>(), objects.count::<Crown>()), (2, 1));
/// # Ok::<(), partwise::Error>(())
/// ```
pub struct ObjectBuilder<R> {
    pub(super) values: Loose<R>,
}

impl<R: Registry> ObjectBuilder<R> {
    /// An empty builder. It allocates nothing.
    pub fn new() -> Self {
        Self { values: Loose::default() }
    }

    /// Adds a component, or replaces the one of its type. It takes constant time.
    #[inline]
    pub fn add<T: Component>(&mut self, value: T) -> &mut Self
    where
        R: Has<T>,
    {
        self.values.insert(const { CheckedBundle::new() }.infos(), value);
        self
    }

    /// Whether it has a `T`.
    pub fn has<T: 'static>(&self) -> bool
    where
        R: Has<T>,
    {
        self.get::<T>().is_some()
    }

    /// Its `T`, in constant time.
    pub fn get<T: 'static>(&self) -> Option<&T>
    where
        R: Has<T>,
    {
        self.values.get()
    }

    /// Like [`get`](Self::get), but mutable. A link or an indexed value may be changed too.
    pub fn get_mut<T: 'static>(&mut self) -> Option<&mut T>
    where
        R: Has<T>,
    {
        self.values.get_mut()
    }

    /// Takes its `T` out. It costs a step for each component that it has.
    pub fn remove<T: 'static>(&mut self) -> Option<T>
    where
        R: Has<T>,
    {
        self.values.remove()
    }

    /// Drops its components, and keeps their memory.
    pub fn clear(&mut self) {
        self.values.clear();
    }
}

impl<R: Registry> Default for ObjectBuilder<R> {
    fn default() -> Self {
        Self::new()
    }
}

/// Prints the names of its components.
impl<R> fmt::Debug for ObjectBuilder<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("ObjectBuilder ")?;
        f.debug_set().entries(self.values.infos().map(|info| info.names.name)).finish()
    }
}
