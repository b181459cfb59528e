//! Saying when a system or a set runs.

use core::any::type_name;
use core::fmt;
use core::marker::PhantomData;

use super::conditions::check_condition;
use super::functions::IntoJob;
use super::scheduled::{Body, Scheduled};
use super::sets::Node;
use super::{Condition, IntoSystem, Schedule, SystemId, SystemSet};
use crate::api::SystemParamIn;
use crate::kernel::Claim;
use crate::kernel::table::Registry;

/// Sets the order, sets and conditions of the system that [`Schedule::system`] has just added. Each
/// call takes effect at once, so the builder can be dropped at any point.
pub struct SystemBuilder<'s, R, Kind, S> {
    /// The system is the last of its list.
    schedule: &'s mut Schedule<R>,
    system: PhantomData<fn() -> (Kind, S)>,
}

/// Says when the members of a set run; see [`Schedule::set`]. Each call takes effect at once.
pub struct SetBuilder<'s, R> {
    schedule: &'s mut Schedule<R>,
    node: Node,
}

impl<'s, R: Registry, Kind, S: IntoSystem<R, Kind>> SystemBuilder<'s, R, Kind, S> {
    pub(super) fn of_last(schedule: &'s mut Schedule<R>) -> Self {
        Self { schedule, system: PhantomData }
    }

    /// The id that [`add`](Schedule::add) would have returned.
    pub fn id(&self) -> SystemId {
        self.schedule.systems[self.place()].entry.id
    }

    /// Puts the system in a set, whose order and conditions then apply to it. It can be in several.
    ///
    /// # Panics
    /// If given a [`SystemId`].
    #[track_caller]
    pub fn in_set(self, set: impl SystemSet) -> Self {
        let Node::Set(set) = self.schedule.node(set) else {
            panic!(
                "a `SystemId` names one system, so no other can join it; use `before` or `after`"
            )
        };
        self.schedule.sets.note_member(set);
        let place = self.place();
        let sets = &mut self.schedule.systems[place].entry.sets;
        if !sets.contains(&set) {
            sets.push(set);
        }
        self
    }

    /// Runs it before a system, or before the members of a set that are in its phase. If the other
    /// side is only in other phases, those must come later.
    ///
    /// An empty set still passes the order on to whatever comes after it. An id that isn't in this
    /// schedule is ignored.
    pub fn before(self, later: impl SystemSet) -> Self {
        let id = self.id();
        self.schedule.set(id).before(later);
        self
    }

    /// Runs it after a system or a set, as [`before`](Self::before) does the other way round.
    pub fn after(self, earlier: impl SystemSet) -> Self {
        let id = self.id();
        self.schedule.set(id).after(earlier);
        self
    }

    /// Runs it only if the condition holds, and all its other conditions too. They are checked just
    /// before it would run, in the order given, until one fails. None is checked if the system is
    /// switched off or a condition of one of its sets has failed.
    ///
    /// A condition that could change something is an error in `cargo build`.
    pub fn run_if<P>(self, condition: impl Condition<P>) -> Self
    where
        P: SystemParamIn<R> + 'static,
    {
        let (checked, place) = (const { check_condition::<R, P>() }, self.place());
        self.schedule.systems[place].gate.push::<P>(checked, condition);
        self
    }

    /// Lets the system run at the same time as the systems next to it that are marked `parallel`
    /// too. The result is the same as running them one by one, on any number of threads.
    ///
    /// Consecutive marked systems form a *batch*. It ends before a system whose borrows conflict
    /// with the batch's, whatever their filters, and before one that is ordered after a system of
    /// the batch. A system that takes [`Commands`](crate::Commands) is the last of its batch.
    /// Printing the schedule shows the batches.
    ///
    /// A batch runs on the calling thread and on rayon's current pool. Waking a thread takes some
    /// microseconds, so this pays only for heavier systems. Without the feature `rayon` it changes
    /// nothing.
    ///
    /// If a system panics, the rest of its batch still runs, and what the batch queued is dropped.
    /// The caller gets the panic of the earliest system that had one.
    ///
    /// The system must be a function of parameters, and it and all that it borrows must be `Send`.
    pub fn parallel(self) -> Self
    where
        S: IntoJob<R, Kind>,
        S::Params: SystemParamIn<R> + 'static,
    {
        if cfg!(feature = "rayon") {
            let last = self.schedule.systems.pop().expect("the builder's system is there");
            let body = match last.body {
                Body::Serial(system) => Body::Parallel {
                    job: S::__job(system),
                    claim: Claim::of::<R, <S::Params as SystemParamIn<R>>::__Borrows>().into(),
                    takes_commands: <S::Params as SystemParamIn<R>>::__COMMANDS > 0,
                },
                parallel => parallel,
            };
            self.schedule.systems.push(Scheduled { body, ..last });
        }
        self
    }

    fn place(&self) -> usize {
        self.schedule.systems.len() - 1
    }
}

impl<'s, R: Registry> SetBuilder<'s, R> {
    pub(super) fn new(schedule: &'s mut Schedule<R>, node: Node) -> Self {
        Self { schedule, node }
    }

    /// Runs its members before a system, or before those of another set, in each phase that the two
    /// share. If they share none, this set's phases must come earlier.
    ///
    /// An empty set still passes the order on to whatever comes after it. An id that isn't in this
    /// schedule is ignored.
    pub fn before(self, later: impl SystemSet) -> Self {
        let later = self.schedule.node(later);
        self.schedule.sets.constraints.push([self.node, later]);
        self
    }

    /// Runs its members after a system or a set, as [`before`](Self::before) does the other way round.
    pub fn after(self, earlier: impl SystemSet) -> Self {
        let earlier = self.schedule.node(earlier);
        self.schedule.sets.constraints.push([earlier, self.node]);
        self
    }

    /// Runs its members only if the condition holds, and all the set's other conditions too.
    ///
    /// They are checked once in each run of a phase, just before the set's first member in that
    /// phase, even if that member is then skipped. That answer applies to all the members.
    ///
    /// A condition that could change something is an error in `cargo build`.
    pub fn run_if<P>(self, condition: impl Condition<P>) -> Self
    where
        P: SystemParamIn<R> + 'static,
    {
        let checked = const { check_condition::<R, P>() };
        let gate = match self.node {
            Node::Set(set) => Some(&mut self.schedule.gates[set]),
            Node::System(id) => {
                self.schedule.place_of(id).map(|place| &mut self.schedule.systems[place].gate)
            }
        };
        if let Some(gate) = gate {
            gate.push::<P>(checked, condition);
        }
        self
    }
}

impl<R, Kind, S> fmt::Debug for SystemBuilder<'_, R, Kind, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SystemBuilder").field("system", &type_name::<S>()).finish_non_exhaustive()
    }
}

impl<R> fmt::Debug for SetBuilder<'_, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let set = match &self.node {
            Node::Set(set) => self.schedule.sets.name(*set),
            Node::System(id) => id,
        };
        f.debug_struct("SetBuilder").field("set", set).finish_non_exhaustive()
    }
}
