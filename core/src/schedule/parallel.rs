//! Running a batch on rayon's threads.
//!
//! No system of a batch can see what another does, so their order leaves no trace in the manager. What
//! does have an order is done on the calling thread: conditions before, and errors and commands after.

use alloc::vec::{IntoIter, Vec};
use core::time::Duration;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Mutex;
use std::thread;

use super::functions::{Job, Turn};
use super::play::timed;
use super::results::report;
use super::scheduled::{Body, Scheduled};
use crate::api::ObjectManager;
use crate::error::Error;
use crate::kernel::table::Registry;
use crate::kernel::{Claims, Share, UntypedStore, guarded, to_the_end, with_helpers};
use crate::world::Writer;

/// One system's run: what it needs, and then how it went.
struct Task<'w, R> {
    name: &'static str,
    job: &'w mut dyn Job<R>,
    share: Option<Share<'w, R>>,
    time: &'w mut Option<Duration>,
    outcome: thread::Result<Result<(), Error>>,
}

impl<'w, R: Registry> Task<'w, R> {
    fn run(&mut self, store: &'w UntypedStore, writer: Option<Writer<'w, R>>, is_timed: bool) {
        let turn = Turn { share: self.share.take().expect("a task runs once"), store, writer };
        let run = AssertUnwindSafe(|| self.job.run_in_batch(turn));
        (self.outcome, *self.time) = timed(is_timed, || catch_unwind(run));
    }
}

/// Runs the members of a batch that are due.
#[inline(never)]
pub(super) fn run<R: Registry>(
    claims: &Claims,
    members: &mut [Scheduled<R>],
    objects: &mut ObjectManager<R>,
    is_timed: bool,
) {
    let handler = objects.world.on_error.clone();
    let last = objects.world.pass(|store, queue| {
        let (view, writer) = Writer::split(store, queue);
        let (store, mut tasks) = (view.untyped(), Vec::new());
        for (member, share) in members.iter_mut().zip(claims.shares(view)) {
            if let (Body::Parallel { job, .. }, true) = (&mut member.body, member.is_due) {
                let (name, job, time) = (member.entry.name, &mut **job, &mut member.latest_time);
                tasks.push(Task { name, job, share: Some(share), time, outcome: Ok(Ok(())) });
            }
        }
        spread(&mut tasks, store, writer, is_timed);

        // One by one, only the last system's commands would be applied before its error is reported.
        let conclude = |tasks: &mut IntoIter<Task<'_, R>>| loop {
            let Task { name, outcome, .. } = tasks.next()?;
            let result = outcome.unwrap_or_else(|payload| resume_unwind(payload));
            if tasks.len() == 0 {
                return Some((name, result));
            }
            report(&handler, name, result);
        };
        // The payloads of further panics are the user's values, so dropping them may panic again.
        guarded(&mut tasks.into_iter(), conclude, |rest| to_the_end(|| rest.next().is_some()))
    });
    if let Some((name, result)) = last {
        report(&handler, name, result);
    }
}

/// Runs every task, on this thread and on as many others as can help.
fn spread<'w, R: Registry>(
    tasks: &mut [Task<'w, R>],
    store: &'w UntypedStore,
    writer: Writer<'w, R>,
    is_timed: bool,
) {
    // Only the last can take `Commands`. It stays on this thread, so they needn't be `Send`.
    let Some((last, others)) = tasks.split_last_mut() else { return };
    let helpers = others.len().min(rayon::current_num_threads() - 1);
    let waiting = Mutex::new(others.iter_mut());
    let next = || waiting.lock().expect("nothing panics under the lock").next();
    let help = || core::iter::from_fn(next).for_each(|task| task.run(store, None, is_timed));
    with_helpers(helpers, &help, || {
        last.run(store, Some(writer), is_timed);
        help();
    });
}
