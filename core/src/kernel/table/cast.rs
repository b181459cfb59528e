//! How a component is seen as one of the registry's interfaces.

use core::any::TypeId;
use core::marker::PhantomData;
use core::mem;
use core::ptr::NonNull;

use super::{ComponentInfo, IdSet};
use crate::kernel::Invariant;

/// Turns a pointer to one component type into a pointer to the part `P`.
pub struct Cast<P: ?Sized> {
    from: TypeId,
    shared: unsafe fn(NonNull<u8>) -> NonNull<P>,
    unique: unsafe fn(NonNull<u8>) -> NonNull<P>,
    /// Or a cast to a subtype could pass for one to its supertype, which could then be written there.
    marker: Invariant<*const P>,
}

impl<P: ?Sized + 'static> Cast<P> {
    /// The cast from `T`. Both functions are `|value| value`.
    pub const fn new<T: 'static>(shared: fn(&T) -> &P, unique: fn(&mut T) -> &mut P) -> Self {
        type Untyped<P> = unsafe fn(NonNull<u8>) -> NonNull<P>;
        // SAFETY: references and `NonNull`s with the same metadata are passed in the same way.
        unsafe {
            Self {
                from: TypeId::of::<T>(),
                shared: mem::transmute::<fn(&T) -> &P, Untyped<P>>(shared),
                unique: mem::transmute::<fn(&mut T) -> &mut P, Untyped<P>>(unique),
                marker: PhantomData,
            }
        }
    }

    /// # Safety
    /// `value` points to a value of this type, which may be borrowed: uniquely, if `unique`.
    pub(in crate::kernel) unsafe fn apply(
        &self,
        info: &ComponentInfo,
        value: NonNull<u8>,
        unique: bool,
    ) -> NonNull<P> {
        info.value.expect(self.from);
        // SAFETY: the type was just checked, and the caller vouches for the borrow.
        unsafe { if unique { (self.unique)(value) } else { (self.shared)(value) } }
    }
}

/// The casts to `P` of the components whose ids start at `first`.
pub struct Casts<P: ?Sized + 'static> {
    pub(in crate::kernel) first: usize,
    pub(in crate::kernel) list: &'static [Option<Cast<P>>],
}

impl<P: ?Sized> Casts<P> {
    /// The casts to an interface: one entry for each component.
    pub const fn of_interface(list: &'static [Option<Cast<P>>]) -> Self {
        Self { first: 0, list }
    }

    /// The components that have a cast.
    pub(super) const fn ids(&self) -> IdSet {
        let (mut ids, mut at) = (IdSet::EMPTY, 0);
        while at < self.list.len() {
            if self.list[at].is_some() {
                ids.insert(self.first + at);
            }
            at += 1;
        }
        ids
    }
}

impl<T> Casts<T> {
    pub(super) const fn of_component(id: usize) -> Self {
        Self { first: id, list: const { &[Some(Cast::new::<T>(|value| value, |value| value))] } }
    }
}
