//! The calls on the operating system that the allocator doesn't offer.

pub(super) use self::calls::{CAN_MAP, ask_for_huge_pages, map, unmap};

#[cfg(all(
    feature = "std",
    target_os = "linux",
    target_pointer_width = "64",
    any(target_arch = "x86_64", target_arch = "aarch64"),
    not(any(miri, partwise_asan))
))]
mod calls {
    use core::ffi::{c_int, c_void};
    use core::ptr;

    pub(crate) const CAN_MAP: bool = true;

    const PROT_READ_WRITE: c_int = 0x1 | 0x2;
    const MAP_PRIVATE_ANONYMOUS: c_int = 0x2 | 0x20;
    const MAP_FAILED: usize = usize::MAX;
    const MADV_HUGEPAGE: c_int = 14;
    const HUGE_PAGE: usize = 2 << 20;

    unsafe extern "C" {
        fn mmap(
            start: *mut c_void,
            len: usize,
            protection: c_int,
            flags: c_int,
            file: c_int,
            offset: i64,
        ) -> *mut c_void;
        fn munmap(start: *mut c_void, len: usize) -> c_int;
        fn madvise(start: *mut c_void, len: usize, advice: c_int) -> c_int;
    }

    /// Fresh pages of zeros, or null.
    pub(crate) fn map(size: usize) -> *mut u8 {
        // SAFETY: with no address given, the mapping replaces nothing.
        let start =
            unsafe { mmap(ptr::null_mut(), size, PROT_READ_WRITE, MAP_PRIVATE_ANONYMOUS, -1, 0) };
        if start.addr() == MAP_FAILED { ptr::null_mut() } else { start.cast() }
    }

    /// # Safety
    /// [`map`] gave these pages, and they are never used again.
    pub(crate) unsafe fn unmap(start: *mut u8, size: usize) {
        // SAFETY: the caller's promise.
        unsafe { munmap(start.cast(), size) };
    }

    /// Random access to a large manager otherwise spends much of its time translating addresses.
    /// `new` doesn't ask, as the first touch of each array would then stall for a whole huge page.
    ///
    /// # Safety
    /// The range is the caller's own memory.
    pub(crate) unsafe fn ask_for_huge_pages(start: *mut u8, size: usize) {
        let skipped = start.addr().wrapping_neg() % HUGE_PAGE;
        let len = size.saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
        if len != 0 {
            // SAFETY: this advice changes no contents. If it is refused, pages stay small.
            unsafe { madvise(start.add(skipped).cast(), len, MADV_HUGEPAGE) };
        }
    }
}

#[cfg(not(all(
    feature = "std",
    target_os = "linux",
    target_pointer_width = "64",
    any(target_arch = "x86_64", target_arch = "aarch64"),
    not(any(miri, partwise_asan))
)))]
mod calls {
    pub(crate) const CAN_MAP: bool = false;

    pub(crate) fn map(_: usize) -> *mut u8 {
        core::ptr::null_mut()
    }

    pub(crate) unsafe fn unmap(_: *mut u8, _: usize) {}

    pub(crate) unsafe fn ask_for_huge_pages(_: *mut u8, _: usize) {}
}
