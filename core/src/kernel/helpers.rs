//! Offering borrowed work to rayon's threads, without waiting for those that come too late.
//!
//! A scope of rayon's waits until each of its jobs has been started. That costs a thread's waking even
//! when the work is long done, and stalls for as long as the pool is busy with something else.

use alloc::sync::Arc;
use core::mem;
use std::sync::{PoisonError, RwLock};

type Work<'a> = &'a (dyn Fn() + Sync);

/// The work while it may be done. A helper holds the lock for reading while it does it.
struct Offer(Arc<RwLock<Option<Work<'static>>>>);

impl Drop for Offer {
    fn drop(&mut self) {
        *self.0.write().unwrap_or_else(PoisonError::into_inner) = None;
    }
}

/// Runs `own` on this thread, while up to `helpers` threads of the current pool call `help`. It returns
/// when every call that began has ended. A panic in `help` goes to the pool's handler.
pub(crate) fn with_helpers(helpers: usize, help: Work<'_>, own: impl FnOnce()) {
    // SAFETY: it is used only under the lock. `offer` is dropped before this returns or unwinds, which
    // waits for those who hold the lock, and leaves nothing for those who come later.
    let help = unsafe { mem::transmute::<Work<'_>, Work<'static>>(help) };
    let offer = Offer(Arc::new(RwLock::new(Some(help))));
    for _ in 0..helpers {
        let shared = Arc::clone(&offer.0);
        rayon::spawn(move || {
            // This thread may hold the lock already, further down its stack, so it must not wait.
            if let Ok(held) = shared.try_read()
                && let Some(help) = *held
            {
                help();
            }
        });
    }
    own();
}
