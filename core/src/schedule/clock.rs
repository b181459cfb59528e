//! Turning frames of any length into fixed steps.

/// A total this close to a whole number of steps, as a share of it, is that number. Frames and steps
/// arrive rounded to `f32`, where three steps of `1.0 / 60.0` come to a little over `0.05`.
const ROUNDING: f64 = 16.0 * f32::EPSILON as f64;

#[derive(Debug)]
pub(super) struct Clock {
    pub(super) step: f32,
    pub(super) max_steps: u32,
    /// Seconds that no step has covered yet.
    left_over: f64,
}

impl Clock {
    pub(super) const fn new() -> Self {
        Self { step: 1.0 / 60.0, max_steps: 8, left_over: 0.0 }
    }

    /// Adds a frame, and takes out the steps that are now due.
    pub(super) fn advance(&mut self, dt: f32) -> u32 {
        let (step, total) = (f64::from(self.step), self.left_over + f64::from(dt));
        let due = (total / step * (1.0 + ROUNDING)) as u64;
        let rest = total - due as f64 * step;
        let is_dropped = due > self.max_steps.into() || rest < total * ROUNDING;
        self.left_over = if is_dropped { 0.0 } else { rest };
        due.min(self.max_steps.into()) as u32
    }

    pub(super) fn alpha(&self) -> f32 {
        // More than a step is left over only just after the step was shortened.
        (self.left_over / f64::from(self.step)).min(1.0) as f32
    }
}
