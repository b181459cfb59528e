//! The jobs that wait for the game's thread, and how much of them one `poll` does.

use std::collections::VecDeque;
use std::mem;
use std::prelude::rust_2024::*;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError, TryLockError};
use std::time::Duration;

use hyper::StatusCode;
use tokio::sync::oneshot;
use tokio::time::timeout;

use super::game::Game;
use super::profile::Profile;
use super::refusal::Refusal;

/// The work of one `poll`. A unit is about what it takes to look at one object.
const WORK_PER_POLL: usize = 16_384;
/// What a job costs before it has done anything, which bounds the changes in one `poll`.
const WORK_PER_JOB: usize = 512;
/// How long a job waits for a game that doesn't poll.
const PATIENCE: Duration = Duration::from_secs(2);

/// Decides which frames run.
#[derive(Default)]
pub(super) struct Clock {
    /// While paused, the single steps that are still to run.
    steps: Option<u64>,
    /// How many frames have run.
    pub(super) frame: u64,
}

impl Clock {
    pub(super) fn is_paused(&self) -> bool {
        self.steps.is_some()
    }

    pub(super) fn set_paused(&mut self, paused: bool) {
        self.steps = paused.then_some(0);
    }

    /// Pauses after one more frame.
    pub(super) fn step(&mut self) {
        *self.steps.get_or_insert(0) += 1;
    }

    /// Whether the coming frame runs.
    #[inline]
    pub(super) fn tick(&mut self) -> bool {
        match &mut self.steps {
            Some(0) => return false,
            Some(steps) => *steps -= 1,
            None => {}
        }
        self.frame += 1;
        true
    }
}

/// What a job has during one `poll`.
pub(super) struct Turn<'a> {
    pub(super) game: &'a mut dyn Game,
    pub(super) clock: &'a mut Clock,
    pub(super) profile: &'a mut Profile,
    work_left: usize,
}

impl Turn<'_> {
    pub(super) fn spend(&mut self, work: usize) {
        self.work_left = self.work_left.saturating_sub(work);
    }
}

/// A list that is gathered over as many polls as it takes.
pub(super) struct Listing<T> {
    next: usize,
    items: Vec<T>,
}

impl<T> Listing<T> {
    pub(super) fn new() -> Self {
        Self { next: 0, items: Vec::new() }
    }

    /// Goes on asking `item` for the positions below `end`. `None` if the turn ended first.
    pub(super) fn advance(
        &mut self,
        turn: &mut Turn,
        end: usize,
        mut item: impl FnMut(&mut Turn, usize) -> Option<T>,
    ) -> Option<Vec<T>> {
        if self.next == 0 {
            // Growing later would copy all that was gathered, in one poll.
            self.items.reserve(end + end / 8);
        }
        while self.next < end {
            if turn.work_left == 0 {
                return None;
            }
            turn.spend(1);
            self.items.extend(item(turn, self.next));
            self.next += 1;
        }
        Some(mem::take(&mut self.items))
    }
}

struct Job {
    id: u64,
    /// Returns true when the job is finished.
    advance: Box<dyn FnMut(&mut Turn) -> bool + Send>,
}

#[derive(Default)]
struct Jobs {
    waiting: VecDeque<Job>,
    last_id: u64,
    /// Counts the polls that did work, which tells a long job from a game that stands still.
    polls: u64,
}

/// The only state that the two threads share.
///
/// The game's thread holds the lock while it works and never waits for it. So a job is withdrawn
/// either before it changes anything or not at all.
#[derive(Default)]
pub(super) struct Queue {
    /// Only a hint, which spares an idle `poll` the lock. Written under the lock.
    has_jobs: AtomicBool,
    jobs: Mutex<Jobs>,
}

impl Queue {
    #[inline]
    pub(super) fn has_jobs(&self) -> bool {
        self.has_jobs.load(Ordering::Relaxed)
    }

    /// Does one poll's work. An unfinished job goes to the back, so it holds up no other.
    pub(super) fn work(&self, game: &mut dyn Game, clock: &mut Clock, profile: &mut Profile) {
        let mut jobs = match self.jobs.try_lock() {
            Ok(jobs) => jobs,
            Err(TryLockError::Poisoned(poisoned)) => poisoned.into_inner(),
            Err(TryLockError::WouldBlock) => return,
        };
        jobs.polls += 1;
        let mut turn = Turn { game, clock, profile, work_left: WORK_PER_POLL };
        while turn.work_left > 0
            && let Some(mut job) = jobs.waiting.pop_front()
        {
            if !(job.advance)(&mut turn) {
                jobs.waiting.push_back(job);
            }
            turn.spend(WORK_PER_JOB);
        }
        self.has_jobs.store(!jobs.waiting.is_empty(), Ordering::Relaxed);
    }

    /// Runs `job` in the next poll.
    pub(super) async fn once<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Turn) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let mut job = Some(job);
        self.until_done(move |turn| job.take().map(|job| job(turn))).await?
    }

    /// Runs `job` in poll after poll, until it gives its result. Dropping the future withdraws it.
    pub(super) async fn until_done<T: Send + 'static>(
        &self,
        mut job: impl FnMut(&mut Turn) -> Option<T> + Send + 'static,
    ) -> Result<T, Refusal> {
        let (sender, mut receiver) = oneshot::channel();
        let mut sender = Some(sender);
        let mut ticket = self.submit(Box::new(move |turn| {
            let Some(result) = job(turn) else { return false };
            if let Some(sender) = sender.take() {
                sender.send(result).ok();
            }
            true
        }));
        loop {
            if let Ok(result) = timeout(PATIENCE, &mut receiver).await {
                let reason = "the game panicked while it worked on this";
                return result.map_err(|_| Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, reason));
            }
            if ticket.withdraw_if_ignored() {
                let reason = "the game isn't calling `Inspector::poll`, so nothing was done";
                return Err(Refusal::new(StatusCode::SERVICE_UNAVAILABLE, reason));
            }
        }
    }

    fn submit(&self, advance: Box<dyn FnMut(&mut Turn) -> bool + Send>) -> Ticket<'_> {
        let mut jobs = self.lock();
        jobs.last_id += 1;
        let id = jobs.last_id;
        jobs.waiting.push_back(Job { id, advance });
        self.has_jobs.store(true, Ordering::Relaxed);
        Ticket { queue: self, id, polls_seen: jobs.polls }
    }

    fn lock(&self) -> MutexGuard<'_, Jobs> {
        // A job that panics has left the list by then.
        self.jobs.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Keeps a job in the queue. A connection has one at most, which bounds the queue.
struct Ticket<'a> {
    queue: &'a Queue,
    id: u64,
    polls_seen: u64,
}

impl Ticket<'_> {
    /// Withdraws the job if the game hasn't polled since the last look.
    fn withdraw_if_ignored(&mut self) -> bool {
        let mut jobs = self.queue.lock();
        mem::replace(&mut self.polls_seen, jobs.polls) == jobs.polls && self.withdraw(&mut jobs)
    }

    fn withdraw(&self, jobs: &mut Jobs) -> bool {
        let position = jobs.waiting.iter().position(|job| job.id == self.id);
        position.and_then(|position| jobs.waiting.remove(position)).is_some()
    }
}

impl Drop for Ticket<'_> {
    fn drop(&mut self) {
        self.withdraw(&mut self.queue.lock());
    }
}
