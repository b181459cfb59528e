//! A borrow that tells watchers only of real writes.

use core::fmt;
use core::ops::{Deref, DerefMut};

use crate::kernel::pool::Mark;

/// Query data like `&mut T`, which counts as a change only once it is written through.
///
/// A `&mut T` tells `T`'s watchers of every value that the query yields. Ask for `Mut<T>` or
/// `Option<Mut<T>>` where a loop writes few. For a type that isn't watched the two are the same.
///
/// ```
/// use partwise::prelude::*;
/// use partwise::{Change, Mut};
///
/// #[component]
/// #[derive(PartialEq)]
/// struct Health(u32);
/// struct Hud;
///
/// register_components! {
///     struct Game { objects: 100, components: [Health], watchers: [Hud => [Health]] }
/// }
///
/// let mut objects = ObjectManager::<Game>::new();
/// let hurt = objects.create(Health(3))?;
/// objects.create(Health(10))?;
/// objects.catch_up::<Hud>();
///
/// for mut health in objects.query_mut::<Mut<Health>>() {
///     health.set_if_changed(Health(10));
/// }
/// assert!(objects.changes::<Hud, Health>().eq([Change::Changed(hurt)]));
/// # Ok::<(), partwise::Error>(())
/// ```
pub struct Mut<'w, T> {
    pub(super) value: &'w mut T,
    pub(super) mark: Option<Mark<'w>>,
}

impl<T> Mut<'_, T> {
    /// Writes the value unless it equals the present one, and says whether it did.
    #[inline]
    pub fn set_if_changed(&mut self, value: T) -> bool
    where
        T: PartialEq,
    {
        let differs = *self.value != value;
        if differs {
            **self = value;
        }
        differs
    }

    /// The value, for a write that no watcher is told of.
    #[inline]
    pub fn quietly(&mut self) -> &mut T {
        self.value
    }
}

impl<T> Deref for Mut<'_, T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        self.value
    }
}

impl<T> DerefMut for Mut<'_, T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        if let Some(mark) = self.mark {
            mark.set();
        }
        self.value
    }
}

impl<T: fmt::Debug> fmt::Debug for Mut<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value.fmt(f)
    }
}
