//! The calls on the operating system that the allocator doesn't offer.

pub(super) use self::calls::{CAN_MAP, allow_huge_pages, map, unmap};

#[cfg(all(feature = "std", target_os = "linux", not(any(miri, partwise_asan))))]
mod calls {
    use core::ptr;

    pub(crate) const CAN_MAP: bool = true;

    /// Fresh pages of zeros, or null. They reserve no swap space, so there may be more of them than
    /// the machine has memory.
    pub(crate) fn map(size: usize) -> *mut u8 {
        let (protection, flags) = (
            libc::PROT_READ | libc::PROT_WRITE,
            libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_NORESERVE,
        );
        // SAFETY: with no address given, the mapping replaces nothing.
        let start = unsafe { libc::mmap(ptr::null_mut(), size, protection, flags, -1, 0) };
        if start == libc::MAP_FAILED { ptr::null_mut() } else { start.cast() }
    }

    /// # Safety
    /// [`map`] gave these pages, and they are never used again.
    pub(crate) unsafe fn unmap(start: *mut u8, size: usize) {
        // SAFETY: they are a whole mapping, which nothing refers to.
        unsafe { libc::munmap(start.cast(), size) };
    }

    /// Asks for huge pages in a range, or refuses them, whatever the system's default. They speed up
    /// random access, but the first write to each commits 2 MiB and stalls for it.
    pub(crate) fn allow_huge_pages(start: *mut u8, size: usize, are_allowed: bool) {
        /// Advice starts at a page, and no system's are larger than this.
        const PAGE: usize = 64 << 10;
        const SMALLEST_HUGE_PAGE: usize = 1 << 20;

        if size >= SMALLEST_HUGE_PAGE {
            let skipped = start.addr().wrapping_neg() % PAGE;
            let advice = if are_allowed { libc::MADV_HUGEPAGE } else { libc::MADV_NOHUGEPAGE };
            let len = (size - skipped) / PAGE * PAGE;
            // SAFETY: this advice changes no contents. A system with no huge pages refuses it.
            unsafe { libc::madvise(start.wrapping_add(skipped).cast(), len, advice) };
        }
    }
}

#[cfg(not(all(feature = "std", target_os = "linux", not(any(miri, partwise_asan)))))]
mod calls {
    pub(crate) const CAN_MAP: bool = false;

    pub(crate) fn map(_: usize) -> *mut u8 {
        core::ptr::null_mut()
    }

    pub(crate) unsafe fn unmap(_: *mut u8, _: usize) {}

    pub(crate) fn allow_huge_pages(_: *mut u8, _: usize, _: bool) {}
}
