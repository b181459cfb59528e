//! Keeping promises when the user's code panics.

/// Runs `work`, and `on_panic` if it panics. That first panic goes on afterwards.
#[inline(always)]
pub(crate) fn guarded<S, T>(
    state: &mut S,
    work: impl FnOnce(&mut S) -> T,
    on_panic: impl FnMut(&mut S),
) -> T {
    struct Guard<'a, S, F: FnMut(&mut S)>(&'a mut S, F);

    impl<S, F: FnMut(&mut S)> Drop for Guard<'_, S, F> {
        fn drop(&mut self) {
            ignoring_panics(&mut || (self.1)(self.0));
        }
    }

    let guard = Guard(state, on_panic);
    let result = work(guard.0);
    core::mem::forget(guard);
    result
}

/// Runs `work` while a panic passes through, which a second one would turn into an abort.
#[cold]
fn ignoring_panics(work: &mut dyn FnMut()) {
    #[cfg(feature = "std")]
    {
        use std::panic::{AssertUnwindSafe, catch_unwind};

        let mut outcome = catch_unwind(AssertUnwindSafe(work));
        // A payload is the user's value too, so its drop may panic.
        while let Err(panic) = outcome {
            outcome = catch_unwind(AssertUnwindSafe(|| drop(panic)));
        }
    }
    #[cfg(not(feature = "std"))]
    work();
}

/// Runs the work of a destructor, which may be called while a panic passes through.
pub(crate) fn in_destructor(work: &mut dyn FnMut()) {
    #[cfg(feature = "std")]
    if std::thread::panicking() {
        return ignoring_panics(work);
    }
    work();
}

/// Calls `step` until it returns false, even if it panics; the first panic goes on afterwards.
/// A step must record its progress before it runs the user's code.
///
/// Without `std` a panic can't be caught, so a second one aborts, as it does in a `Vec`.
#[inline]
pub(crate) fn to_the_end(mut step: impl FnMut() -> bool) {
    let finish = |step: &mut dyn FnMut() -> bool| {
        let mut has_more = true;
        while has_more {
            ignoring_panics(&mut || has_more = step());
        }
    };
    guarded(&mut step, |step| while step() {}, |step| finish(step));
}
