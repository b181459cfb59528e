//! Blocks of memory that the system commits only as they are used.

use alloc::alloc::{Layout, alloc, alloc_zeroed, dealloc};
use alloc::vec::Vec;
use core::marker::PhantomData;
use core::mem::MaybeUninit;
use core::ops::{Deref, DerefMut};
use core::{ptr, slice};

use super::system;

const SMALLEST_PAGE: usize = 4096;

/// The system refused a block of this size.
#[derive(Debug)]
pub(crate) struct OutOfMemory {
    pub(crate) bytes: usize,
}

/// Owns a block of bytes, and knows nothing of what they hold.
pub(super) struct Memory {
    start: *mut u8,
    layout: Layout,
    is_mapped: bool,
}

// SAFETY: it owns the bytes and never reads them. Whoever puts values there answers for those.
unsafe impl Send for Memory {}
// SAFETY: as for `Send`.
unsafe impl Sync for Memory {}

impl Memory {
    /// A block of zeros, aligned for a `u64`. An allocator that reuses a large block would clear it by
    /// hand, and so commit all of it.
    pub(super) fn zeroed(size: usize) -> Result<Self, OutOfMemory> {
        Self::new(size, align_of::<u64>(), true, size >= 1 << 20)
    }

    /// The allocator may have pages that are committed already, which makes loading much faster. But it
    /// may refuse a block that is larger than the machine's memory.
    pub(super) fn uninit(size: usize, align: usize) -> Result<Self, OutOfMemory> {
        Self::new(size, align, false, size >= 32 << 20)
    }

    fn new(
        size: usize,
        align: usize,
        is_zeroed: bool,
        is_large: bool,
    ) -> Result<Self, OutOfMemory> {
        let refused = || OutOfMemory { bytes: size };
        let layout = Layout::from_size_align(size.max(1), align).map_err(|_| refused())?;
        let is_mapped = system::CAN_MAP && is_large && align <= SMALLEST_PAGE;
        // SAFETY: the size is not zero.
        let start = unsafe {
            match (is_mapped, is_zeroed) {
                (true, _) => system::map(size),
                (false, true) => alloc_zeroed(layout),
                (false, false) => alloc(layout),
            }
        };
        if start.is_null() {
            return Err(refused());
        }
        system::allow_huge_pages(start, size, false);
        Ok(Self { start, layout, is_mapped })
    }

    pub(super) fn start(&self) -> *mut u8 {
        self.start
    }

    /// Makes the system commit every page now.
    pub(super) fn prefault(&mut self) {
        system::allow_huge_pages(self.start, self.layout.size(), true);
        // A page may start in a gap between two arrays.
        #[cfg(partwise_asan)]
        self.set_in_bounds(0, self.layout.size(), true);
        // SAFETY: the block is ours, any byte is a valid `MaybeUninit`, and none is changed.
        prefault::<u8>(unsafe {
            slice::from_raw_parts_mut(self.start().cast(), self.layout.size())
        });
    }

    /// To AddressSanitizer a block is one object, so it must be told of the gaps between arrays.
    #[cfg(partwise_asan)]
    pub(super) fn set_in_bounds(&mut self, offset: usize, size: usize, is_in_bounds: bool) {
        unsafe extern "C" {
            safe fn __asan_poison_memory_region(start: *const u8, len: usize);
            safe fn __asan_unpoison_memory_region(start: *const u8, len: usize);
        }
        assert!(offset + size <= self.layout.size());
        let mark =
            if is_in_bounds { __asan_unpoison_memory_region } else { __asan_poison_memory_region };
        mark(self.start().wrapping_add(offset), size);
    }
}

impl Drop for Memory {
    fn drop(&mut self) {
        // SAFETY: `new` got it this way, with this layout.
        unsafe {
            if self.is_mapped {
                system::unmap(self.start, self.layout.size());
            } else {
                dealloc(self.start, self.layout);
            }
        }
    }
}

/// `Vec::with_capacity`, for one that grows with a registry's numbers.
pub(crate) fn reserved<T>(capacity: usize) -> Result<Vec<T>, OutOfMemory> {
    let (mut list, bytes) = (Vec::new(), capacity.saturating_mul(size_of::<T>()));
    list.try_reserve_exact(capacity).map_err(|_| OutOfMemory { bytes })?;
    Ok(list)
}

/// Makes the system commit the pages of a slice, and leaves its bytes as they are.
pub(super) fn prefault<T>(places: &mut [MaybeUninit<T>]) {
    let (start, size) = (places.as_mut_ptr().cast::<MaybeUninit<u8>>(), size_of_val(places));
    // SAFETY: the bytes are the slice's. The writes are volatile, or they would be left out.
    unsafe {
        for offset in (0..size).step_by(SMALLEST_PAGE) {
            start.add(offset).write_volatile(start.add(offset).read_volatile());
        }
    }
}

/// Starts to bring a line into the cache, where the target can be asked to. Any address will do.
#[inline(always)]
pub(super) fn prefetch<T>(_address: *const T) {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse", not(debug_assertions)))]
    // SAFETY: a prefetch reads nothing.
    unsafe {
        core::arch::x86_64::_mm_prefetch(_address.cast(), core::arch::x86_64::_MM_HINT_T0);
    }
}

/// Plain data that can start as zeros.
///
/// # Safety
/// Zero bytes are a value of the type, which is aligned no more than a `u64`.
pub(crate) unsafe trait Zeroable: Copy {
    // SAFETY: the trait says so.
    const ZERO: Self = unsafe { core::mem::zeroed() };
}

macro_rules! zeroable {
    ($($Number:ty),*) => {$(
        // SAFETY: it is made of integers.
        unsafe impl Zeroable for $Number {}
    )*};
}
zeroable!(u8, u16, u32, i32, u64, [u32; 4]);

/// A `T` for each slot, which starts as zeros.
pub(crate) struct Zeroed<T> {
    memory: Memory,
    len: usize,
    items: PhantomData<T>,
}

impl<T: Zeroable> Zeroed<T> {
    pub(crate) const fn memory(len: usize) -> usize {
        len.saturating_mul(size_of::<T>())
    }

    pub(crate) fn new(len: usize) -> Result<Self, OutOfMemory> {
        Ok(Self { memory: Memory::zeroed(Self::memory(len))?, len, items: PhantomData })
    }

    pub(crate) fn prefault(&mut self) {
        self.memory.prefault();
    }

    #[inline(always)]
    pub(super) fn start(&self) -> *const T {
        self.memory.start as *const T
    }

    /// `get`, without the calls that an unoptimized build makes for that.
    #[inline(always)]
    pub(super) fn at(&self, index: usize) -> Option<T> {
        if index < self.len {
            // SAFETY: the index is in range.
            Some(unsafe { *(self.memory.start as *const T).wrapping_add(index) })
        } else {
            None
        }
    }
}

impl<T: Zeroable> Deref for Zeroed<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        // SAFETY: the block is aligned, and was zeroed for this many.
        unsafe { &*ptr::slice_from_raw_parts(self.memory.start as *const T, self.len) }
    }
}

impl<T: Zeroable> DerefMut for Zeroed<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        // SAFETY: as in `deref`.
        unsafe { &mut *ptr::slice_from_raw_parts_mut(self.memory.start as *mut T, self.len) }
    }
}
