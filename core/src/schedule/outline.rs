//! A schedule as plain data, for printing and for tools.

use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};
use core::fmt;
use core::time::Duration;

pub(crate) use super::plan::End;
use super::plan::{Batch, Step};
use super::{Phase, Schedule};
use crate::error::Error;

/// One system, or one phase's pass over the behaviours.
pub(crate) struct Line<'s> {
    #[cfg(feature = "inspector")]
    pub(crate) id: usize,
    pub(crate) phase: Phase,
    pub(crate) name: &'static str,
    pub(crate) is_behaviours: bool,
    pub(crate) sets: Vec<&'s dyn fmt::Debug>,
    /// Whether it or one of its sets has a condition.
    pub(crate) is_conditional: bool,
    pub(crate) is_allowed: bool,
    /// The number of its batch, from 1, if it is parallel.
    pub(crate) batch: Option<usize>,
    /// Why its batch ends, if it is the last there.
    pub(crate) end: Option<End>,
    /// Whether it ran in the latest run of its phase.
    #[cfg(feature = "inspector")]
    pub(crate) has_run: bool,
    /// How long that took, if timing was on.
    pub(crate) time: Option<Duration>,
}

impl<R> Schedule<R> {
    /// The systems in the order of the next run, or why there is no such order.
    pub(crate) fn outline(&self) -> Result<Vec<Line<'_>>, Error> {
        if self.is_planned {
            let batches = self.systems.iter().map(|system| system.batch.as_deref());
            return Ok(self.lines(batches.enumerate()));
        }
        let plan = self.plan()?;
        Ok(self.lines(plan.iter().map(|Step { place, batch }| (*place, batch.as_ref()))))
    }

    fn lines<'b>(&self, steps: impl Iterator<Item = (usize, Option<&'b Batch>)>) -> Vec<Line<'_>> {
        let (mut number, mut left, mut end) = (0, 0, None);
        let line = |(place, starting): (usize, Option<&Batch>)| {
            if let Some(batch) = starting {
                (number, left, end) = (number + 1, batch.claims.len(), Some(batch.end));
            }
            let batch = (left > 0).then_some(number);
            left -= usize::from(left > 0);
            let (system, entry) = (&self.systems[place], &self.systems[place].entry);
            let mut gates = entry.sets.iter().map(|&set| &self.gates[set]).chain([&system.gate]);
            Line {
                #[cfg(feature = "inspector")]
                id: entry.id.number(),
                phase: entry.phase,
                name: entry.name,
                is_behaviours: entry.is_behaviours,
                sets: entry.sets.iter().map(|&set| self.sets.name(set)).collect(),
                is_conditional: gates.any(|gate| gate.claims().next().is_some()),
                is_allowed: system.is_allowed,
                batch,
                end: end.take_if(|_| left == 0),
                #[cfg(feature = "inspector")]
                has_run: system.is_due,
                time: system.time().filter(|_| self.is_timed),
            }
        };
        steps.map(line).collect()
    }
}

#[cfg(feature = "inspector")]
impl<R> Schedule<R> {
    /// Starts or stops timing for [`take_times`](Self::take_times).
    #[inline]
    pub(crate) fn set_inspected(&mut self, on: bool) {
        if core::mem::replace(&mut self.is_inspected, on) != on {
            self.take_times().for_each(drop);
        }
    }

    /// Each line's id, and all the time that it took since it was last yielded.
    pub(crate) fn take_times(&mut self) -> impl Iterator<Item = (usize, Duration)> {
        let systems = self.systems.iter_mut();
        systems.map(|it| (it.entry.id.number(), core::mem::take(&mut it.untaken_time)))
    }
}

impl Line<'_> {
    fn notes(&self) -> Vec<String> {
        let mut notes = vec![];
        notes.extend((!self.is_allowed).then(|| "off".into()));
        let sets = self.sets.iter().filter(|_| !self.is_behaviours);
        notes.extend(sets.map(|set| format!("in {set:?}")));
        notes.extend(self.is_conditional.then(|| "conditional".into()));
        notes.extend(self.batch.map(|number| format!("batch {number}")));
        let end = self.end.filter(|end| !matches!(end, End::Neighbours));
        notes.extend(end.map(|end| format!("ended by {end}")));
        notes.extend(self.time.map(|time| format!("{time:.1?}")));
        notes
    }
}

/// Prints the systems in the order that they run, one to a line, with their sets, their batches, what
/// ended each batch, and their times. Behaviours that simply come last in their phase are left out.
impl<R> fmt::Debug for Schedule<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Schedule: a fixed step of {} s", self.clock.step)?;
        let lines = match self.outline() {
            Ok(lines) => lines,
            Err(error) => return write!(f, "\n  {error}"),
        };
        for (position, line) in lines.iter().enumerate() {
            let notes = line.notes();
            let is_last = lines.get(position + 1).is_none_or(|next| next.phase != line.phase);
            if line.is_behaviours && is_last && notes.is_empty() {
                continue;
            }
            write!(f, "\n  {:?}: {}", line.phase, line.name)?;
            if !notes.is_empty() {
                write!(f, " ({})", notes.join(", "))?;
            }
        }
        Ok(())
    }
}
