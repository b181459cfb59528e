//! Running one phase.

use core::mem;
use core::time::Duration;

use super::conditions::Gate;
use super::scheduled::{Scheduled, update_behaviours};
use super::{Frame, Phase, Schedule};
use crate::api::ObjectManager;
use crate::kernel::table::Registry;

impl<R: Registry> Schedule<R> {
    /// Catches up with the changes to the schedule since its last run.
    #[track_caller]
    pub(super) fn prepare(&mut self, objects: &mut ObjectManager<R>, dt: f32) {
        if self.is_planned {
            objects.set_dt(dt);
            return objects.world.run_pending_hooks();
        }
        // `init` comes in the order added.
        self.systems.sort_unstable_by_key(|system| system.entry.id.number());
        if self.sets.may_have_unused {
            self.drop_unused_sets();
        }
        let plan =
            if self.is_plain() { self.check_lists().map(|()| None) } else { self.plan().map(Some) };
        let plan = match plan {
            Ok(plan) => plan,
            Err(error) => panic!("{error}"),
        };
        objects.set_dt(dt);
        objects.world.run_pending_hooks();
        for system in &mut self.systems {
            if mem::take(&mut system.is_owed_init) {
                system.system().init(objects);
                objects.set_dt(dt);
            }
        }
        self.arrange(plan);
    }

    /// The step has been checked already.
    pub(super) fn play(&mut self, phase: Phase, objects: &mut ObjectManager<R>, dt: f32) {
        if self.systems.is_empty() {
            return update_behaviours(objects, phase, dt);
        }
        let (alpha, is_timed) = (self.alpha(), self.is_timed | self.is_inspected);
        let (systems, sets) = (&mut self.systems[..], &mut self.gates[..]);
        sets.iter_mut().for_each(|gate| gate.answer = None);
        let mut place = systems.partition_point(|earlier| earlier.entry.phase < phase);
        while systems.get(place).is_some_and(|system| system.entry.phase == phase) {
            #[cfg(feature = "rayon")]
            if let Some(batch) = &systems[place].batch
                && let len @ 2.. = batch.claims.len()
            {
                let (batch, members) = (batch.clone(), &mut systems[place..place + len]);
                for member in &mut *members {
                    member.ask(sets, objects, dt);
                }
                super::parallel::run(&batch.claims, members, objects, is_timed);
                for member in members.iter_mut().filter(|_| is_timed) {
                    member.untaken_time += member.time().unwrap_or_default();
                }
                place += len;
                continue;
            }
            let (before, rest) = systems.split_at_mut(place);
            let (current, after) = rest.split_first_mut().expect("the place is in range");
            if current.ask(sets, objects, dt) {
                let mut frame = Frame { phase, dt, alpha, before, after };
                let system = current.system();
                if let ((), Some(time)) = timed(is_timed, || system.run(objects, &mut frame)) {
                    current.latest_time = Some(time);
                    current.untaken_time += time;
                }
            }
            place += 1;
        }
    }
}

impl<R: Registry> Scheduled<R> {
    /// Decides whether the system runs now, and readies the manager if so.
    #[inline(always)]
    fn ask(&mut self, sets: &mut [Gate<R>], objects: &mut ObjectManager<R>, dt: f32) -> bool {
        let mut is_due = self.is_allowed;
        if is_due || !self.entry.sets.is_empty() {
            // The system before may have loaded a save or rolled back, and the step with it.
            objects.world.store.set_step(Some(dt));
            objects.world.run_pending_hooks();
        }
        for &set in &self.entry.sets {
            let gate = &mut sets[set];
            let answer = gate.answer.unwrap_or_else(|| gate.is_open(objects));
            gate.answer = Some(answer);
            is_due &= answer;
        }
        self.is_due = is_due && self.gate.is_open(objects);
        self.is_due
    }
}

#[inline(always)]
#[cfg_attr(not(feature = "std"), expect(unused_variables, reason = "there is no clock"))]
pub(super) fn timed<T>(is_timed: bool, work: impl FnOnce() -> T) -> (T, Option<Duration>) {
    #[cfg(feature = "std")]
    if is_timed {
        let start = std::time::Instant::now();
        return (work(), Some(start.elapsed()));
    }
    (work(), None)
}
