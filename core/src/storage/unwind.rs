//! Keeping promises when the user's code panics.

/// Runs `work`, and `on_panic` if it panics. The panic goes on afterwards.
#[inline(always)]
pub(crate) fn guarded<S, T>(
    state: &mut S,
    work: impl FnOnce(&mut S) -> T,
    on_panic: impl FnMut(&mut S),
) -> T {
    struct Guard<'a, S, F: FnMut(&mut S)>(&'a mut S, F);

    impl<S, F: FnMut(&mut S)> Drop for Guard<'_, S, F> {
        fn drop(&mut self) {
            (self.1)(self.0);
        }
    }

    let guard = Guard(state, on_panic);
    let result = work(guard.0);
    core::mem::forget(guard);
    result
}

/// Calls `step` until it returns false, even if it panics; the first panic goes on afterwards.
/// A step must record its progress before it runs the user's code.
#[cfg(feature = "std")]
pub(crate) fn to_the_end(mut step: impl FnMut() -> bool) {
    use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

    let (mut first_panic, mut later_panic) = (None, None);
    while let Err(panic) = catch_unwind(AssertUnwindSafe(|| {
        // A payload is the user's value too, so its drop may panic.
        drop(later_panic.take());
        while step() {}
    })) {
        *if first_panic.is_none() { &mut first_panic } else { &mut later_panic } = Some(panic);
    }
    if let Some(panic) = first_panic {
        resume_unwind(panic);
    }
}

/// Without `std` a panic can't be caught, so a second one aborts, as it does in a `Vec`.
#[cfg(not(feature = "std"))]
pub(crate) fn to_the_end(mut step: impl FnMut() -> bool) {
    guarded(&mut step, |step| while step() {}, |step| while step() {});
}
