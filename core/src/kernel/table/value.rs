//! What code that doesn't know a type needs in order to store it.

use core::any::TypeId;
use core::{mem, ptr};

use super::{Admits, Threading};

/// The identity, size and destructor of a type. Only [`of`](Self::of) makes one, so it is true.
#[derive(Clone, Copy)]
pub(crate) struct ValueType {
    pub(in crate::kernel) id: TypeId,
    pub(in crate::kernel) size: usize,
    pub(in crate::kernel) align: usize,
    /// Drops one value in place. `None` if that would do nothing.
    pub(in crate::kernel) drop: Option<unsafe fn(*mut u8)>,
    is_send: bool,
    is_sync: bool,
}

impl ValueType {
    /// `T`, which is known to be as `Send` and `Sync` as `Threads` says.
    pub(crate) const fn of<T: 'static, Threads: Admits<T>>() -> Self {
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
            is_send: Threads::SEND,
            is_sync: Threads::SYNC,
        }
    }

    #[cfg(any(feature = "catalog", feature = "templates", feature = "inspector"))]
    pub(crate) const fn id(&self) -> TypeId {
        self.id
    }

    pub(crate) const fn size(&self) -> usize {
        self.size
    }

    #[inline(always)]
    pub(in crate::kernel) fn needs_drop(&self) -> bool {
        matches!(self.drop, Some(_function))
    }

    /// Whether it may cross threads in every way that `Threads` says.
    pub(in crate::kernel) fn meets<Threads: Threading>(&self) -> bool {
        self.is_send >= Threads::SEND && self.is_sync >= Threads::SYNC
    }

    /// Panics unless this is the type `given`.
    #[inline]
    pub(in crate::kernel) fn expect(&self, given: TypeId) {
        assert!(self.id == given, "the registry's tables disagree");
    }
}
