//! A listed type as `dyn Any`, so that what works by name is compiled once rather than for each type.

#[cfg(feature = "templates")]
use alloc::boxed::Box;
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

    /// A box of the value that `write` makes.
    ///
    /// # Safety
    /// Unless it panics, `write` writes a value of the type `value`.
    #[cfg(feature = "templates")]
    pub(in crate::kernel) unsafe fn boxed(
        self,
        value: &super::ValueType,
        write: impl FnOnce(*mut u8),
    ) -> Box<dyn Any> {
        use alloc::alloc::{Layout, alloc, dealloc, handle_alloc_error};

        let cast = self.function(value);
        let layout = Layout::from_size_align(value.size, value.align).expect("it is a type's");
        // SAFETY: the place is what a box of the type has: from the allocator unless it has no size.
        // It holds a value once `write` has returned.
        unsafe {
            let place = match value.size {
                0 => core::ptr::without_provenance_mut(value.align),
                _ => alloc(layout),
            };
            if place.is_null() {
                handle_alloc_error(layout);
            }
            let free = |(): &mut ()| {
                if value.size != 0 {
                    dealloc(place, layout)
                }
            };
            crate::kernel::guarded(&mut (), |()| write(place), free);
            Box::from_raw(cast(place))
        }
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
