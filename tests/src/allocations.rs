//! An allocator that counts what the current thread asks of it.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

/// Install it with `#[global_allocator]` in a suite that calls [`measure`].
pub struct Counting;

/// What a piece of code asked of the allocator.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    /// Calls that allocated or grew a block.
    pub allocations: usize,
    /// Bytes asked for.
    pub allocated: usize,
    /// Bytes given back.
    pub freed: usize,
}

thread_local! {
    static USAGE: Cell<Usage> = const { Cell::new(Usage { allocations: 0, allocated: 0, freed: 0 }) };
}

fn record(allocated: usize, freed: usize) {
    let before = USAGE.get();
    USAGE.set(Usage {
        allocations: before.allocations + usize::from(allocated > 0),
        allocated: before.allocated + allocated,
        freed: before.freed + freed,
    });
}

// SAFETY: every call goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        record(layout.size(), 0);
        // SAFETY: the caller's promise is the one that `System` needs.
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        record(layout.size(), 0);
        // SAFETY: as in `alloc`.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        record(0, layout.size());
        // SAFETY: as in `alloc`.
        unsafe { System.dealloc(block, layout) }
    }
}

/// Runs `work` and says what it asked of the allocator on this thread.
///
/// # Panics
/// If [`Counting`] is not the global allocator, as every count would then be zero.
pub fn measure<T>(work: impl FnOnce() -> T) -> (T, Usage) {
    USAGE.set(Usage::default());
    drop(std::hint::black_box(Box::new(0_u8)));
    assert_eq!(USAGE.take().allocations, 1, "`Counting` is not installed");
    // An optimized build leaves out the allocations of a result that nothing reads.
    let result = std::hint::black_box(work());
    (result, USAGE.take())
}
