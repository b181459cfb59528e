//! A system in its schedule.

use alloc::boxed::Box;
use alloc::rc::Rc;
use alloc::vec;
use alloc::vec::Vec;
use core::any::Any;
use core::time::Duration;

use super::conditions::Gate;
use super::functions::Job;
use super::plan::Batch;
use super::{Frame, Phase, System, SystemId};
use crate::api::ObjectManager;
use crate::kernel::Claim;
use crate::kernel::table::Registry;

pub(super) struct Scheduled<R> {
    pub(super) body: Body<R>,
    pub(super) entry: Entry,
    pub(super) gate: Gate<R>,
    /// The batch that starts with this system.
    pub(super) batch: Option<Rc<Batch>>,
    pub(super) is_allowed: bool,
    pub(super) is_owed_init: bool,
    /// Whether it was let through in the latest run of its phase.
    pub(super) is_due: bool,
    /// How long its latest run took, if that was timed.
    pub(super) latest_time: Option<Duration>,
    /// The sum of its timed runs since the inspector last took it.
    pub(super) untaken_time: Duration,
}

pub(super) enum Body<R> {
    Serial(Box<dyn System<R>>),
    Parallel { job: Box<dyn Job<R>>, claim: Box<Claim>, takes_commands: bool },
}

/// What decides a system's place in the order.
pub(super) struct Entry {
    pub(super) id: SystemId,
    pub(super) name: &'static str,
    pub(super) phase: Phase,
    pub(super) is_behaviours: bool,
    /// The numbers of its sets.
    pub(super) sets: Vec<usize>,
}

impl Entry {
    /// Sorts systems as they run if there are no constraints.
    pub(super) fn precedence(&self) -> (Phase, bool, usize) {
        (self.phase, self.is_behaviours, self.id.number())
    }
}

impl<R: Registry> Scheduled<R> {
    pub(super) fn new(system: Box<dyn System<R>>, name: &'static str, phase: Phase) -> Self {
        Self {
            body: Body::Serial(system),
            entry: Entry { id: SystemId::next(), name, phase, is_behaviours: false, sets: vec![] },
            gate: Gate::new(),
            batch: None,
            is_allowed: true,
            is_owed_init: true,
            is_due: false,
            latest_time: None,
            untaken_time: Duration::ZERO,
        }
    }

    /// A phase's pass over the behaviours, as a member of their set.
    pub(super) fn behaviours(phase: Phase, set: usize) -> Self {
        let mut pass = Self::new(Box::new(Pass), "Behaviours", phase);
        (pass.entry.is_behaviours, pass.entry.sets) = (true, vec![set]);
        pass
    }

    #[inline]
    pub(super) fn system(&mut self) -> &mut dyn System<R> {
        match &mut self.body {
            Body::Serial(system) => &mut **system,
            Body::Parallel { job, .. } => &mut **job,
        }
    }

    pub(super) fn downcast_ref<S: 'static>(&self) -> Option<&S> {
        let Body::Serial(system) = &self.body else { return None };
        (&**system as &dyn Any).downcast_ref()
    }

    pub(super) fn downcast_mut<S: 'static>(&mut self) -> Option<&mut S> {
        (self.system() as &mut dyn Any).downcast_mut()
    }
}

impl<R> Scheduled<R> {
    pub(super) fn time(&self) -> Option<Duration> {
        self.latest_time.filter(|_| self.is_due)
    }
}

struct Pass;

impl<R: Registry> System<R> for Pass {
    fn run(&mut self, objects: &mut ObjectManager<R>, frame: &mut Frame<'_, R>) {
        update_behaviours(objects, frame.phase, frame.dt);
    }
}

pub(super) fn update_behaviours<R: Registry>(
    objects: &mut ObjectManager<R>,
    phase: Phase,
    dt: f32,
) {
    match phase {
        Phase::Fixed => objects.fixed_update(dt),
        Phase::Update => objects.update(dt),
        Phase::Late => objects.late_update(dt),
        Phase::Last => {}
    }
}
