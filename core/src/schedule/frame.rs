//! A struct system's window on its schedule.

use core::fmt;

use super::scheduled::Scheduled;
use super::{Phase, System};
use crate::kernel::table::Registry;

/// What a struct system knows of the frame that it runs in.
pub struct Frame<'s, R> {
    pub(super) phase: Phase,
    pub(super) dt: f32,
    pub(super) alpha: f32,
    /// The systems on either side of the one that runs.
    pub(super) before: &'s mut [Scheduled<R>],
    pub(super) after: &'s mut [Scheduled<R>],
}

impl<R: Registry> Frame<'_, R> {
    /// The phase that is running.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// The seconds that this phase covers: the fixed step in [`Phase::Fixed`], else the frame.
    pub fn dt(&self) -> f32 {
        self.dt
    }

    /// The schedule's [`alpha`](crate::Schedule::alpha), for drawing between two fixed steps.
    pub fn alpha(&self) -> f32 {
        self.alpha
    }

    /// Finds another struct system of the schedule by its type, as
    /// [`Schedule::get`](crate::Schedule::get) does. It may be in any phase, and may be switched
    /// off. The calling system is never returned, as it is already borrowed.
    pub fn system<S: System<R>>(&mut self) -> Option<&mut S> {
        self.before.iter_mut().chain(self.after.iter_mut()).find_map(Scheduled::downcast_mut)
    }
}

impl<R> fmt::Debug for Frame<'_, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut frame = f.debug_struct("Frame");
        frame.field("phase", &self.phase).field("dt", &self.dt).finish_non_exhaustive()
    }
}
