//! Blocks of memory that the system commits only as they are used.

use alloc::alloc::{Layout, alloc, alloc_zeroed, dealloc, handle_alloc_error};
use core::marker::PhantomData;
use core::mem::MaybeUninit;
use core::ops::{Deref, DerefMut};
use core::ptr::NonNull;
use core::slice;

use super::system;

/// Owns a block of bytes, and knows nothing of what they hold.
pub(super) struct Memory {
    start: NonNull<u8>,
    layout: Layout,
    is_mapped: bool,
}

// SAFETY: it owns the bytes and never reads them. Whoever puts values there answers for those.
unsafe impl Send for Memory {}
// SAFETY: as for `Send`.
unsafe impl Sync for Memory {}

impl Memory {
    /// An allocator that reuses a block clears it by hand, and so commits all of it. From this size
    /// on that is worse than asking the system for fresh pages.
    const SMALLEST_MAPPING: usize = 1 << 20;

    pub(super) fn uninit(size: usize, align: usize) -> Self {
        Self::allocate(size, align, false)
    }

    /// A larger alignment than a word's would make the allocator write the zeros.
    pub(super) fn zeroed(size: usize) -> Self {
        Self::allocate(size, align_of::<u64>(), true)
    }

    fn allocate(size: usize, align: usize, is_zeroed: bool) -> Self {
        let layout = Layout::from_size_align(size.max(1), align)
            .expect("the registry needs more memory than this target can address");
        let is_mapped = system::CAN_MAP && is_zeroed && size >= Self::SMALLEST_MAPPING;
        // SAFETY: the size is not zero.
        let start = NonNull::new(unsafe {
            match (is_mapped, is_zeroed) {
                (true, _) => system::map(size),
                (false, true) => alloc_zeroed(layout),
                (false, false) => alloc(layout),
            }
        });
        Self { start: start.unwrap_or_else(|| handle_alloc_error(layout)), layout, is_mapped }
    }

    pub(super) fn start(&self) -> *mut u8 {
        self.start.as_ptr()
    }

    /// Makes the system commit every page now.
    pub(super) fn prefault(&mut self) {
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
        // SAFETY: `allocate` got it this way, with this layout.
        unsafe {
            if self.is_mapped {
                system::unmap(self.start(), self.layout.size());
            } else {
                dealloc(self.start(), self.layout);
            }
        }
    }
}

/// Makes the system commit the pages of a slice, and leaves its bytes as they are.
pub(super) fn prefault<T>(places: &mut [MaybeUninit<T>]) {
    const SMALLEST_PAGE: usize = 4096;

    let (start, size) = (places.as_mut_ptr().cast::<MaybeUninit<u8>>(), size_of_val(places));
    // SAFETY: the bytes are the slice's. The writes are volatile, or they would be left out.
    unsafe {
        system::ask_for_huge_pages(start.cast(), size);
        for offset in (0..size).step_by(SMALLEST_PAGE) {
            start.add(offset).write_volatile(start.add(offset).read_volatile());
        }
    }
}

/// Whether [`prefetch`] does anything. In an unoptimized build, its calls cost more than they save.
pub(super) const CAN_PREFETCH: bool =
    cfg!(all(target_arch = "x86_64", target_feature = "sse", not(debug_assertions)));

/// Starts to bring a line into the cache, where the target can be asked to. Any address will do.
#[inline(always)]
pub(super) fn prefetch<T>(_address: *const T) {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse", not(debug_assertions)))]
    // SAFETY: a prefetch reads nothing.
    unsafe {
        core::arch::x86_64::_mm_prefetch(_address.cast(), core::arch::x86_64::_MM_HINT_T0);
    }
}

/// Plain numbers.
///
/// # Safety
/// Zero bytes are a value of the type, which is aligned no more than a `u64`.
pub(crate) unsafe trait Numbers: Copy {}

// SAFETY: an integer.
unsafe impl Numbers for u8 {}
// SAFETY: an integer.
unsafe impl Numbers for u32 {}
// SAFETY: an integer.
unsafe impl Numbers for u64 {}
// SAFETY: integers.
unsafe impl Numbers for [u32; 4] {}

/// A `T` for each slot, which starts as zeros.
pub(crate) struct Zeroed<T> {
    memory: Memory,
    len: usize,
    items: PhantomData<T>,
}

impl<T: Numbers> Zeroed<T> {
    pub(crate) const fn memory(len: usize) -> usize {
        len.saturating_mul(size_of::<T>())
    }

    pub(crate) fn new(len: usize) -> Self {
        Self { memory: Memory::zeroed(Self::memory(len)), len, items: PhantomData }
    }

    pub(crate) fn prefault(&mut self) {
        self.memory.prefault();
    }
}

impl<T: Numbers> Deref for Zeroed<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        // SAFETY: the block is aligned, and was zeroed for this many.
        unsafe { slice::from_raw_parts(self.memory.start.as_ptr().cast(), self.len) }
    }
}

impl<T: Numbers> DerefMut for Zeroed<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        // SAFETY: as in `deref`.
        unsafe { slice::from_raw_parts_mut(self.memory.start.as_ptr().cast(), self.len) }
    }
}
