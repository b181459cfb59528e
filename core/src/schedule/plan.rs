//! Cutting the order into batches, and putting the systems in it.

use alloc::rc::Rc;
use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

use super::Schedule;
use super::conditions::Gate;
use super::order::{Sorted, sort};
use super::scheduled::Body;
use crate::error::Error;
use crate::kernel::Claims;

/// One system's part of a plan.
pub(super) struct Step {
    /// Where the system is in the schedule's list now.
    pub(super) place: usize,
    /// The batch that starts with it.
    pub(super) batch: Option<Batch>,
}

/// Neighbours that run at the same time, after all their conditions have been asked.
pub(super) struct Batch {
    pub(super) claims: Claims,
    pub(super) end: End,
}

/// Why a batch doesn't take in the next system.
#[derive(Clone, Copy)]
pub(crate) enum End {
    /// The next system's borrow of this type conflicts with the batch's.
    Borrow(&'static str),
    /// A condition that is asked at the next system reads this type, which the batch writes.
    Condition(&'static str),
    /// The batch's last system takes `Commands`.
    Commands,
    /// The next system is ordered after one of the batch.
    Constraint,
    /// The phase has no next system, or it isn't marked `parallel`.
    Neighbours,
}

impl fmt::Display for End {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Borrow(name) => write!(f, "a borrow of `{name}`"),
            Self::Condition(name) => write!(f, "a condition on `{name}`"),
            Self::Commands => f.write_str("`Commands`"),
            Self::Constraint => f.write_str("a constraint"),
            Self::Neighbours => f.write_str("the last parallel neighbour"),
        }
    }
}

impl<R> Schedule<R> {
    /// The systems in the order that they run.
    pub(super) fn plan(&self) -> Result<Vec<Step>, Error> {
        self.check_lists()?;
        let entries: Vec<_> = self.systems.iter().map(|system| &system.entry).collect();
        let order = sort(&entries, &self.sets)?;
        let mut steps: Vec<Step> = Vec::with_capacity(order.len());
        // The latest phase in which each set has had a member.
        let mut met = vec![None; self.gates.len()];
        // The position at which the batch starts that may still grow.
        let mut open = None;
        for (position, Sorted { place, waits_for }) in order.into_iter().enumerate() {
            let (system, phase) = (&self.systems[place], entries[place].phase);
            let is_first = |&&set: &&usize| met[set].replace(phase) != Some(phase);
            let new_sets: Vec<_> = system.entry.sets.iter().filter(is_first).collect();
            steps.push(Step { place, batch: None });
            let Body::Parallel { claim, takes_commands, .. } = &system.body else {
                open = None;
                continue;
            };

            let join = |&first: &usize| {
                let Step { place, batch: Some(batch) } = &mut steps[first] else { return false };
                let gates = new_sets.iter().map(|&&set| &self.gates[set]).chain([&system.gate]);
                let mut reads = gates.flat_map(Gate::claims);
                let joined = if entries[*place].phase != phase {
                    Err(End::Neighbours)
                } else if waits_for >= Some(first) {
                    Err(End::Constraint)
                } else if let Some(name) = reads.find_map(|it| batch.claims.first_conflict(it)) {
                    Err(End::Condition(name))
                } else {
                    batch.claims.push(claim).map_err(End::Borrow)
                };
                joined.map_err(|end| batch.end = end).is_ok()
            };
            let first = open.filter(join).unwrap_or(position);
            let batch = steps[first].batch.get_or_insert_with(|| {
                let mut claims = Claims::default();
                claims.push(claim).expect("nothing conflicts with an empty batch");
                Batch { claims, end: End::Neighbours }
            });
            open = Some(first);
            if *takes_commands {
                (batch.end, open) = (End::Commands, None);
            }
        }
        Ok(steps)
    }

    /// Whether the order is just that of the systems' precedence, so that no plan is needed.
    pub(super) fn is_plain(&self) -> bool {
        self.sets.constraints.is_empty()
            && self.systems.iter().all(|system| matches!(system.body, Body::Serial(_)))
    }

    /// Moves the systems to where a plan has them. Without one it allocates nothing.
    pub(super) fn arrange(&mut self, plan: Option<Vec<Step>>) {
        self.is_planned = true;
        let Some(plan) = plan else {
            return self.systems.sort_unstable_by_key(|system| system.entry.precedence());
        };
        let mut goals = vec![0; plan.len()];
        for (goal, Step { place, batch }) in plan.into_iter().enumerate() {
            (goals[place], self.systems[place].batch) = (goal, batch.map(Rc::new));
        }
        for place in 0..goals.len() {
            while goals[place] != place {
                let goal = goals[place];
                self.systems.swap(place, goal);
                goals.swap(place, goal);
            }
        }
    }
}
