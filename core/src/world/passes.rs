//! Update phases and the delivery of cues.

use super::{Delivery, Listening, Tick, World};
use crate::kernel::table::{HasCue, Registry, routes_of};
use crate::kernel::{Handle, UntypedStore};

/// Where a cue goes after its addressee. It is a type, so that a plain `send` has no loop.
pub(crate) trait Spread {
    /// The slot that comes after this one.
    fn after(store: &UntypedStore, slot: usize, addressee: usize) -> Option<usize>;
}

pub(crate) struct NoFurther;
pub(crate) struct Down;
pub(crate) struct Up;

impl Spread for NoFurther {
    #[inline(always)]
    fn after(_: &UntypedStore, _: usize, _: usize) -> Option<usize> {
        None
    }
}

impl Spread for Down {
    #[inline]
    fn after(store: &UntypedStore, slot: usize, addressee: usize) -> Option<usize> {
        store.tree.after(slot, addressee)
    }
}

impl Spread for Up {
    #[inline]
    fn after(store: &UntypedStore, slot: usize, _: usize) -> Option<usize> {
        store.tree.parent(slot)
    }
}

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
        self.run_pending_hooks();
        for rank in 0..self.behaviours.all.len() {
            let hooks = &self.behaviours.all[rank];
            if hooks.may_tick[tick as usize] && self.store.len(hooks.id) != 0 {
                let update = hooks.tick;
                let may_tick = self.pass(|store, queue| update(store, queue, tick, dt));
                self.behaviours.all[rank].may_tick[tick as usize] = may_tick;
            }
        }
    }

    /// Gives a cue to all its listeners, or to those of the objects that it spreads to from
    /// `target`, and then back to the caller.
    #[inline]
    pub(crate) fn deliver<C: 'static, S: Spread>(
        &mut self,
        cue: C,
        target: Option<Handle>,
        sender: Option<Handle>,
    ) -> C
    where
        R: HasCue<C>,
    {
        let deliver = |Self { store, queue, .. }: &mut Self, cue: &C| {
            let mut delivery = Delivery { cue, target, sender, is_passed_on: false };
            loop {
                for route in routes_of::<R, C>() {
                    (Listening::of(route.listener).0)(store, queue, &delivery);
                }
                let Some((here, addressee)) = delivery.target.zip(target) else { return };
                match S::after(store, here.index(), addressee.index()) {
                    Some(next) if store.slots.contains(addressee) => {
                        delivery.target = Some(store.slots.handle(next));
                        delivery.is_passed_on = true;
                    }
                    _ => return,
                }
            }
        };
        self.holding(cue, drop, deliver)
    }
}
