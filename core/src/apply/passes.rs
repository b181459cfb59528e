//! Update phases and the delivery of cues.
#![allow(unsafe_code)]

use super::World;
use crate::context::{Delivery, Tick};

impl World {
    /// # Panics
    /// If the step is negative or not finite.
    #[track_caller]
    pub(crate) fn set_dt(&mut self, dt: f32) {
        assert!(
            dt.is_finite() && dt >= 0.0,
            "a time step must be finite and not negative, got {dt}"
        );
        self.store.dt = Some(dt);
    }

    /// Runs one phase: a pass for each behaviour, with the queue drained after each.
    #[track_caller]
    pub(crate) fn tick(&mut self, tick: Tick, dt: f32) {
        self.set_dt(dt);
        self.settle();
        for at in 0..self.behaviours.len() {
            let hooks = self.behaviours[at];
            if self.store.pool(hooks.id).len() != 0 {
                // SAFETY: the hooks are from this store's table, and no value is borrowed.
                self.pass(|world| unsafe {
                    (hooks.tick)(&world.store, &mut world.queue, tick, dt)
                });
            }
        }
    }

    /// # Safety
    /// The delivery is of the cue type `id`.
    #[inline]
    pub(crate) unsafe fn deliver(&mut self, id: usize, delivery: &Delivery) {
        for listening in &self.listeners[id] {
            // SAFETY: the listener is from this store's table, and no value is borrowed.
            unsafe { (listening.0)(&self.store, &mut self.queue, delivery) };
        }
    }
}
