//! A query on rayon's threads.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Mutex, PoisonError};
use std::vec::Vec;

use super::cursor::Cursor;
use super::{Query, QueryData, QueryIterMut, RegisteredIn};
use crate::kernel::table::Registry;
use crate::kernel::{guarded, to_the_end, with_helpers};

/// The matches that no thread has taken yet.
struct Waiting<'w, R, Q, F>(Cursor<'w, R, (Q, F)>);

// SAFETY: each item goes to one thread only, and the rest is the store's structure, which is read.
unsafe impl<'w, R, Q: QueryData<Item<'w>: Send>, F> Send for Waiting<'w, R, Q, F> {}

impl<'w, R: Registry, Q: QueryData, F> Query<'w, R, Q, F> {
    /// Calls `f` with each item, in no fixed order. The calling thread starts at once, and the threads
    /// of rayon's current pool join in as they come free.
    ///
    /// Waking those takes some microseconds, so it pays only for heavy or plentiful work.
    pub fn par_for_each(self, f: impl Fn(Q::Item<'w>) + Sync)
    where
        Q: RegisteredIn<R>,
        F: RegisteredIn<R>,
        Q::Item<'w>: Send,
    {
        // Enough for a thread that finishes early to find more.
        const SHARES_PER_THREAD: usize = 32;

        let (count, threads) = (self.cursor().count(), rayon::current_num_threads());
        let share = count.div_ceil(threads * SHARES_PER_THREAD);
        let (waiting, panics) = (Mutex::new(Waiting(self.cursor())), Mutex::new(Vec::new()));
        let next = || waiting.lock().expect("nothing panics under the lock").0.split_off(share);
        let work = || {
            // SAFETY: the query is used up, and each match is in one share.
            let shares = core::iter::from_fn(next).map(|share| unsafe { QueryIterMut::new(share) });
            if let Err(panic) =
                catch_unwind(AssertUnwindSafe(|| shares.for_each(|it| it.for_each(&f))))
            {
                panics.lock().unwrap_or_else(PoisonError::into_inner).push(panic);
            }
        };
        with_helpers(threads.min(count).saturating_sub(1), &work, work);

        // The payloads of further panics are the user's values, so dropping them may panic again.
        let panics = panics.into_inner().unwrap_or_else(PoisonError::into_inner);
        guarded(
            &mut panics.into_iter(),
            |all| all.next().map_or((), |first| resume_unwind(first)),
            |rest| to_the_end(|| rest.next().is_some()),
        );
    }
}
