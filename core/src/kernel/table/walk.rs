//! The way to the handles inside one type.

use core::any::{Any, TypeId};
use core::mem;

use super::Registry;
use crate::kernel::Handle;

/// What each handle becomes.
pub(crate) type Mapping<'a> = &'a mut dyn FnMut(Handle) -> Handle;

/// A type's `MapHandles`, or what `#[component]` wrote in its place.
#[derive(Clone, Copy)]
pub struct Walk {
    pub(in crate::kernel) of: TypeId,
    pub(in crate::kernel) function: unsafe fn(*mut u8, Mapping<'_>),
}

impl Walk {
    /// The entry for `T`.
    pub const fn new<T: 'static>(function: fn(&mut T, &mut dyn FnMut(Handle) -> Handle)) -> Self {
        type Untyped = unsafe fn(*mut u8, Mapping<'_>);
        // SAFETY: a reference to a sized type is passed as a thin pointer is.
        let function = unsafe { mem::transmute::<fn(&mut T, Mapping<'_>), Untyped>(function) };
        Self { of: TypeId::of::<T>(), function }
    }

    /// That of the type at `position`, which counts components and then resources, if it has handles.
    #[inline]
    pub(crate) fn of<R: Registry>(position: usize) -> Option<Self> {
        let of_fields = || R::__LAYOUT.table.components.get(position)?.walk.copied();
        R::__WALKS.get(position).copied().flatten().or_else(of_fields)
    }

    /// # Panics
    /// If the value is of another type.
    #[inline]
    pub(crate) fn apply(self, value: &mut dyn Any, map: Mapping<'_>) {
        assert!((*value).type_id() == self.of, "the registry's tables disagree");
        // SAFETY: the type was just checked.
        unsafe { (self.function)((&raw mut *value).cast(), map) }
    }
}
