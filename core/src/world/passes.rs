//! Update phases and the delivery of cues.

use super::{Delivery, Listening, Tick, World};
use crate::kernel::Handle;
use crate::kernel::table::{HasCue, Registry, routes_of};

impl<R: Registry> World<R> {
    /// # Panics
    /// If the step is negative or not finite.
    #[track_caller]
    pub(crate) fn set_dt(&mut self, dt: f32) {
        assert!(
            dt.is_finite() && dt >= 0.0,
            "a time step must be finite and not negative, got {dt}"
        );
        self.store.set_step(Some(dt));
    }

    /// Runs one phase: a pass for each behaviour, with the queue drained after each.
    #[track_caller]
    pub(crate) fn tick(&mut self, tick: Tick, dt: f32) {
        self.set_dt(dt);
        self.settle();
        for rank in 0..self.behaviours.all.len() {
            let hooks = &self.behaviours.all[rank];
            if self.store.len(hooks.id) != 0 {
                let update = hooks.tick;
                self.pass(|store, queue| update(store, queue, tick, dt));
            }
        }
    }

    /// Gives a cue to the listeners on one object, or on all, and then back to the caller.
    #[inline]
    pub(crate) fn deliver<C: 'static>(
        &mut self,
        cue: C,
        target: Option<Handle>,
        sender: Option<Handle>,
    ) -> C
    where
        R: HasCue<C>,
    {
        let deliver = |world: &mut Self, cue: &C| {
            let delivery = Delivery { cue, target, sender };
            for route in routes_of::<R, C>() {
                (Listening::of(route.listener).0)(&mut world.store, &mut world.queue, &delivery);
            }
        };
        self.holding(cue, drop, deliver)
    }
}
