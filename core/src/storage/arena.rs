//! One allocation that holds many arrays. A manager has two: one for values, and a zeroed one for
//! everything else.
//!
//! One large block is what makes the system commit memory lazily: an allocator clears small blocks
//! itself, and so touches them.
//!
//! To AddressSanitizer that is one object, so it wouldn't see one array run into the next. With
//! `--cfg partwise_asan` it is told that the gaps between them are out of bounds.
#![allow(unsafe_code)]

use alloc::alloc::{Layout, alloc, alloc_zeroed, dealloc, handle_alloc_error};
use core::mem::MaybeUninit;
use core::ops::{Deref, DerefMut};
use core::ptr::NonNull;
use core::slice;

use super::Handle;

const CACHE_LINE: usize = 64;

#[cfg(partwise_asan)]
unsafe extern "C" {
    fn __asan_poison_memory_region(start: *const u8, len: usize);
    fn __asan_unpoison_memory_region(start: *const u8, len: usize);
}

pub(crate) struct Arena {
    start: NonNull<u8>,
    layout: Layout,
    used: usize,
    zeroed: bool,
}

impl Arena {
    /// The most that [`take`](Self::take) uses up for `count` values.
    pub(crate) const fn room(count: usize, size: usize, align: usize) -> usize {
        count.saturating_mul(size).saturating_add(align + 2 * CACHE_LINE)
    }

    /// The most that [`block`](Self::block) uses up.
    pub(crate) const fn room_for<T>(count: usize) -> usize {
        Self::room(count, size_of::<T>(), align_of::<T>())
    }

    /// Only an arena that is `zeroed` can hand out blocks.
    pub(crate) fn new(size: usize, zeroed: bool) -> Self {
        // Asking for a large alignment would make the allocator write the zeros.
        let layout = Layout::from_size_align(size.max(1), 1)
            .expect("the registry needs more memory than this target can address");
        // SAFETY: the size is not zero.
        let start =
            NonNull::new(unsafe { if zeroed { alloc_zeroed(layout) } else { alloc(layout) } });
        Self { start: start.unwrap_or_else(|| handle_alloc_error(layout)), layout, used: 0, zeroed }
    }

    /// Hands out room for `count` values, which lasts as long as the arena.
    pub(crate) fn take(&mut self, count: usize, size: usize, align: usize) -> NonNull<u8> {
        assert!(Self::room(count, size, align) <= self.layout.size() - self.used);
        // The gap keeps arrays whose sizes are powers of two out of each other's cache sets.
        let earliest = self.start.addr().get() + self.used + CACHE_LINE;
        let offset = earliest.next_multiple_of(align.max(CACHE_LINE)) - self.start.addr().get();
        #[cfg(partwise_asan)]
        // SAFETY: the gaps before and after are within the allocation, and belong to no array.
        unsafe {
            let end = offset + count * size;
            for gap in [self.used..offset, end..self.layout.size().min(end + CACHE_LINE)] {
                __asan_poison_memory_region(self.start.add(gap.start).as_ptr(), gap.len());
            }
        }
        self.used = offset + count * size;
        // SAFETY: `room` covers the gap, the padding and the values, and was just seen to fit.
        unsafe { self.start.add(offset) }
    }

    /// # Safety
    /// The block is not used after the arena is dropped.
    pub(crate) unsafe fn block<T: Zeroable>(&mut self, len: usize) -> Block<T> {
        assert!(self.zeroed);
        Block { start: self.take(len, size_of::<T>(), align_of::<T>()).cast().as_ptr(), len }
    }

    /// Makes the system commit every page now.
    ///
    /// # Safety
    /// Nothing in the arena is borrowed.
    pub(crate) unsafe fn prefault(&mut self) {
        #[cfg(partwise_asan)]
        // SAFETY: the allocation is ours. A page may start in a gap, so the gaps are given up.
        unsafe {
            __asan_unpoison_memory_region(self.start.as_ptr(), self.used);
        }
        self.ask_for_huge_pages();
        // SAFETY: the allocation is ours alone, and any byte is a valid `MaybeUninit`.
        touch_pages(unsafe {
            slice::from_raw_parts_mut(self.start.cast::<MaybeUninit<u8>>().as_ptr(), self.used)
        });
    }

    /// Random access to a large manager otherwise spends much of its time translating addresses.
    /// `new` doesn't ask, as the first touch of each array would then stall for a whole huge page.
    fn ask_for_huge_pages(&self) {
        #[cfg(all(
            feature = "std",
            target_os = "linux",
            any(target_arch = "x86_64", target_arch = "aarch64"),
            not(miri)
        ))]
        {
            use core::ffi::{c_int, c_void};

            const HUGE_PAGE: usize = 2 << 20;
            const MADV_HUGEPAGE: c_int = 14;
            unsafe extern "C" {
                fn madvise(start: *mut c_void, len: usize, advice: c_int) -> c_int;
            }

            let skipped = self.start.addr().get().wrapping_neg() % HUGE_PAGE;
            let len = self.used.saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
            if len != 0 {
                // SAFETY: the range is within the arena, and this advice changes no contents. If
                // the system refuses it, pages stay small.
                unsafe { madvise(self.start.add(skipped).as_ptr().cast(), len, MADV_HUGEPAGE) };
            }
        }
    }
}

impl Drop for Arena {
    fn drop(&mut self) {
        // SAFETY: `new` allocated it with this layout.
        unsafe { dealloc(self.start.as_ptr(), self.layout) }
    }
}

fn touch_pages(bytes: &mut [MaybeUninit<u8>]) {
    const SMALLEST_PAGE: usize = 4096;
    for byte in bytes.iter_mut().step_by(SMALLEST_PAGE) {
        let byte = &raw mut *byte;
        // SAFETY: the pointer comes from a reference. Volatile, or the write would be left out.
        unsafe { byte.write_volatile(byte.read_volatile()) }
    }
}

/// # Safety
/// All zeros is a valid value.
pub(crate) unsafe trait Zeroable: Copy {}

// SAFETY: an integer.
unsafe impl Zeroable for u8 {}
// SAFETY: an integer.
unsafe impl Zeroable for u16 {}
// SAFETY: an integer.
unsafe impl Zeroable for u32 {}
// SAFETY: an integer.
unsafe impl Zeroable for u64 {}
// SAFETY: a handle is a transparent `NonZeroU64`, so zero is `None`.
unsafe impl Zeroable for Option<Handle> {}
// SAFETY: so is each element.
unsafe impl<T: Zeroable, const N: usize> Zeroable for [T; N] {}

/// An array in the arena. It owns its elements as a `Box<[T]>` would.
pub(crate) struct Block<T> {
    start: *mut T,
    len: usize,
}

impl<T: Copy> Block<T> {
    #[inline(always)]
    pub(crate) fn start(&self) -> *const T {
        self.start
    }

    /// # Safety
    /// `index` is in range.
    #[inline(always)]
    pub(crate) unsafe fn read(&self, index: usize) -> T {
        debug_assert!(index < self.len);
        // SAFETY: the caller's promise.
        unsafe { *self.start.add(index) }
    }

    /// # Safety
    /// `index` is in range.
    #[inline(always)]
    pub(crate) unsafe fn write(&mut self, index: usize, value: T) {
        debug_assert!(index < self.len);
        // SAFETY: the caller's promise.
        unsafe { *self.start.add(index) = value }
    }

    /// Makes the first `len` elements equal those of `source`.
    pub(crate) fn copy_prefix(&mut self, source: &Self, len: usize) {
        self[..len].copy_from_slice(&source[..len]);
    }
}

impl<T> Deref for Block<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: the arena gave this block `len` zeroed elements of its own, and outlives it.
        unsafe { slice::from_raw_parts(self.start, self.len) }
    }
}

impl<T> DerefMut for Block<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as in `deref`.
        unsafe { slice::from_raw_parts_mut(self.start, self.len) }
    }
}
