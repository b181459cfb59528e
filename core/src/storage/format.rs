//! What code that doesn't know a type needs in order to store it.
#![allow(unsafe_code)]

use core::any::TypeId;
use core::{mem, ptr};

use super::Handle;

/// The identity, size and destructor of a type.
#[derive(Clone, Copy)]
pub(crate) struct ValueType {
    pub(crate) id: TypeId,
    pub(crate) size: usize,
    pub(crate) align: usize,
    /// Drops one value in place. `None` if that would do nothing.
    pub(crate) drop: Option<unsafe fn(*mut u8)>,
}

impl ValueType {
    pub(crate) const fn of<T: 'static>() -> Self {
        // SAFETY: the two function types differ only in the pointee of a thin pointer. Casting
        // spares the user's crate one wrapper function for each type.
        let drop = unsafe {
            mem::transmute::<unsafe fn(*mut T), unsafe fn(*mut u8)>(ptr::drop_in_place::<T>)
        };
        Self {
            id: TypeId::of::<T>(),
            size: size_of::<T>(),
            align: align_of::<T>(),
            drop: if mem::needs_drop::<T>() { Some(drop) } else { None },
        }
    }

    /// # Safety
    /// `place` holds a value of this type, which is never used again.
    #[inline]
    pub(crate) unsafe fn drop_at(&self, place: *mut u8) {
        if let Some(drop) = self.drop {
            // SAFETY: the caller's promise.
            unsafe { drop(place) }
        }
    }

    /// # Safety
    /// The pointers are to two different values of this type, neither of them borrowed.
    #[inline(always)]
    pub(crate) unsafe fn swap(&self, a: *mut u8, b: *mut u8) {
        // SAFETY: the caller's promise. `MaybeUninit` carries padding and pointers across.
        unsafe { ptr::swap_nonoverlapping(a.cast::<mem::MaybeUninit<u8>>(), b.cast(), self.size) }
    }
}

/// The shape of one pool.
///
/// A pool's hot methods take it as an argument. Typed callers pass a constant copy, so that its
/// branches and sizes fold away; others pass the one in the registry's table.
#[derive(Clone, Copy)]
pub(crate) struct Format {
    pub(crate) value: ValueType,
    pub(crate) capacity: usize,
    /// The registry's `objects`, which bounds the slot indices.
    pub(crate) objects: usize,
    /// The index has a power of two of slots, so a lookup masks a handle instead of checking it.
    pub(crate) slot_mask: usize,
    /// Whether the index is paged rather than flat.
    pub(crate) paged: bool,
}

impl Format {
    /// A flat index takes 8 bytes an object. This bounds it to 256 bytes for each unit of capacity.
    const FLAT_OBJECTS_PER_VALUE: usize = 32;

    /// Enough of a format to move plain values of this size about in a pool with a flat index.
    #[inline(always)]
    pub(super) const fn of_bytes(size: usize) -> Self {
        let value = ValueType { size, ..const { ValueType::of::<u8>() } };
        Self { value, capacity: 0, objects: 0, slot_mask: Handle::MAX_OBJECTS, paged: false }
    }

    pub(crate) const fn new(value: ValueType, capacity: usize, objects: usize) -> Self {
        let slot_mask = objects.next_power_of_two() - 1;
        // A paged index counts in 16 bits.
        let paged =
            capacity < u16::MAX as usize && capacity * Self::FLAT_OBJECTS_PER_VALUE < objects;
        Self { value, capacity, objects, slot_mask, paged }
    }
}
