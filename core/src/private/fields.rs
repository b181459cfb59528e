//! Finds out, in generated code, whether a field may have handles, in the way of a `Probe`.

use core::marker::PhantomData;

use crate::handles::MapHandles;
use crate::kernel::Handle;

/// Asks about a field of the type `T`.
pub struct FieldProbe<T: ?Sized>(PhantomData<T>);

/// Asks about the field `N` of the packed struct `S`, which can't be borrowed.
pub struct PackedProbe<S, const N: usize>(PhantomData<S>);

/// A packed struct whose field `N` is `Copy` and `MapHandles`.
pub trait PackedField<const N: usize> {
    /// Walks a copy of the field, and writes that back.
    fn walk(&mut self, map: &mut dyn FnMut(Handle) -> Handle);
}

/// The answers for a field that can't be walked.
pub trait LacksHandles<T: ?Sized> {
    const __HAS_HANDLES: bool = false;

    #[inline(always)]
    fn __walk(_: &mut T, _: &mut dyn FnMut(Handle) -> Handle) {}
}

impl<T: ?Sized> LacksHandles<T> for FieldProbe<T> {}
impl<S, const N: usize> LacksHandles<S> for PackedProbe<S, N> {}

impl<T: MapHandles + ?Sized> FieldProbe<T> {
    pub const __HAS_HANDLES: bool = T::__HAS_HANDLES;

    #[inline(always)]
    pub fn __walk(field: &mut T, map: &mut dyn FnMut(Handle) -> Handle) {
        field.map_handles(map);
    }
}

impl<S: PackedField<N>, const N: usize> PackedProbe<S, N> {
    pub const __HAS_HANDLES: bool = true;

    #[inline(always)]
    pub fn __walk(whole: &mut S, map: &mut dyn FnMut(Handle) -> Handle) {
        whole.walk(map);
    }
}
