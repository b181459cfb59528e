//! The way to the handles inside one type.

use core::any::{Any, TypeId};
use core::mem::transmute;

use super::Registry;
use crate::kernel::{Mapping, Survey, facts};

/// A type's `MapHandles`, or what `#[component]` wrote in its place.
#[derive(Clone, Copy)]
pub struct Walk {
    pub(in crate::kernel) of: TypeId,
    pub(in crate::kernel) map: unsafe fn(*mut u8, Mapping<'_>),
    pub(in crate::kernel) survey: unsafe fn(*const u8, &mut Survey),
    facts: fn(&mut u8),
}

impl Walk {
    /// The entry for `T`.
    pub(crate) const fn new<T: 'static>(
        facts: fn(&mut u8),
        map: fn(&mut T, Mapping<'_>),
        survey: fn(&T, &mut Survey),
    ) -> Self {
        type Map = unsafe fn(*mut u8, Mapping<'_>);
        type Look = unsafe fn(*const u8, &mut Survey);
        // SAFETY: a reference to a sized type is passed as a thin pointer is.
        let (map, survey) = unsafe {
            (
                transmute::<fn(&mut T, Mapping<'_>), Map>(map),
                transmute::<fn(&T, &mut Survey), Look>(survey),
            )
        };
        Self { of: TypeId::of::<T>(), map, survey, facts }
    }

    /// A type's own walk, or else that of its fields.
    pub const fn either(own: Option<Self>, of_fields: Option<Self>) -> Option<Self> {
        if own.is_some() { own } else { of_fields }
    }

    /// That of the type at `position`, which counts components and then resources.
    #[inline]
    pub(crate) fn of<R: Registry>(position: usize) -> Option<&'static Self> {
        R::__WALKS.get(position)?.as_ref()
    }

    /// Whether it may reach a handle.
    #[inline]
    pub(crate) fn reaches(&self) -> bool {
        self.is(facts::REACHES)
    }

    /// Whether it may miss a handle that a field's type spells.
    #[inline]
    pub(crate) fn misses(&self) -> bool {
        self.is(facts::MISSES)
    }

    #[inline]
    fn is(&self, fact: u8) -> bool {
        let mut facts = 0;
        (self.facts)(&mut facts);
        facts & fact != 0
    }

    /// # Panics
    /// If the value is of another type.
    #[inline]
    pub(crate) fn map(&self, value: &mut dyn Any, map: Mapping<'_>) {
        assert!((*value).type_id() == self.of, "the registry's tables disagree");
        // SAFETY: the type was just checked.
        unsafe { (self.map)((&raw mut *value).cast(), map) }
    }

    /// # Panics
    /// If the value is of another type.
    #[cfg(feature = "serde")]
    #[inline]
    pub(crate) fn survey(&self, value: &dyn Any, survey: &mut Survey) {
        assert!(value.type_id() == self.of, "the registry's tables disagree");
        // SAFETY: the type was just checked.
        unsafe { (self.survey)((&raw const *value).cast(), survey) }
    }
}
