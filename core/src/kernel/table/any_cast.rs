//! A listed type as `dyn Any`, so that what works by name is compiled once rather than for each type.

use core::any::{Any, TypeId};

/// Turns a pointer to a value of one type into a pointer to `dyn Any`.
#[derive(Clone, Copy)]
pub(crate) struct AnyCast {
    of: TypeId,
    cast: fn(*mut u8) -> *mut dyn Any,
}

fn as_any<T: 'static>(value: *mut u8) -> *mut dyn Any {
    value as *mut T
}

impl AnyCast {
    pub(crate) const fn of<T: 'static>() -> Self {
        Self { of: TypeId::of::<T>(), cast: as_any::<T> }
    }

    /// That of the type at a position among the components and then the resources, if it is `Serialize`.
    #[cfg(any(feature = "templates", feature = "inspector"))]
    pub(crate) fn of_listed<R: super::Registry>(position: usize) -> Option<Self> {
        struct Ask;

        impl super::SerializeVisitor for Ask {
            type Output = AnyCast;

            fn visit<T: 'static>(self) -> AnyCast {
                const { AnyCast::of::<T>() }
            }
        }

        R::__serialize(position, Ask)
    }

    /// # Panics
    /// If `value` is another type than the one that this casts.
    pub(in crate::kernel) fn function(
        self,
        value: &super::ValueType,
    ) -> fn(*mut u8) -> *mut dyn Any {
        value.expect(self.of);
        self.cast
    }
}

/// `mem::swap` for values whose type the caller doesn't know.
///
/// # Panics
/// If their types differ.
#[cfg(any(feature = "templates", feature = "inspector"))]
pub(crate) fn swap_values(one: &mut dyn Any, other: &mut dyn Any) {
    assert!((*one).type_id() == (*other).type_id(), "the registry's tables disagree");
    let size = size_of_val(one);
    let bytes = |value: *mut dyn Any| value as *mut core::mem::MaybeUninit<u8>;
    // SAFETY: two mutable references don't overlap, and the values are of one type, which has this size.
    unsafe { core::ptr::swap_nonoverlapping(bytes(one), bytes(other), size) }
}
