//! A query on rayon's threads.

use rayon::iter::{IntoParallelIterator, ParallelIterator};

use super::{Query, QueryData, QueryIterMut, RegisteredIn};
use crate::kernel::table::Registry;

/// Lets threads take their own stretches of one query.
struct Shared<'w, R, Q, F>(Query<'w, R, Q, F>);

// SAFETY: each item goes to one thread only, and the rest is the store's structure, which is read.
unsafe impl<'w, R, Q: QueryData<Item<'w>: Send>, F> Sync for Shared<'w, R, Q, F> {}

impl<'w, R, Q, F> Shared<'w, R, Q, F> {
    /// A closure that named the field would capture it alone.
    fn query(&self) -> &Query<'w, R, Q, F> {
        &self.0
    }
}

impl<'w, R: Registry, Q: QueryData, F> Query<'w, R, Q, F> {
    /// Calls `f` with each item, on rayon's current thread pool and in no fixed order.
    ///
    /// Waking the threads takes some microseconds, so it pays only for heavy or plentiful work.
    pub fn par_for_each(self, f: impl Fn(Q::Item<'w>) + Sync)
    where
        Q: RegisteredIn<R>,
        F: RegisteredIn<R>,
        Q::Item<'w>: Send,
    {
        // Enough for a thread that finishes early to find more.
        const STRETCHES_PER_THREAD: usize = 32;

        let end = self.cursor().remaining().end;
        let len = end.div_ceil(rayon::current_num_threads() * STRETCHES_PER_THREAD).max(1);
        let shared = Shared(self);
        (0..end.div_ceil(len)).into_par_iter().for_each(|number| {
            let stretch = shared.query().cursor().within(number * len..end.min((number + 1) * len));
            // SAFETY: the query is used up, and each number comes up once.
            unsafe { QueryIterMut::new(stretch) }.for_each(&f);
        });
    }
}
