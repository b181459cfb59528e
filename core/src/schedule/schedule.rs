//! The order of a frame.

use alloc::boxed::Box;
use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::any::type_name;
use core::fmt;

use super::clock::Clock;
use super::system::{Phase, Scheduled, System, SystemId};
use super::{Frame, IntoSystem, SystemOutput};
use crate::api::ObjectManager;
use crate::api::{SystemParamIn, check_parameters};
use crate::kernel::table::Registry;

/// Runs a game's systems and behaviours, phase by phase.
///
/// In each [`Phase`] the systems go one at a time in the order added, and then the behaviours. What
/// a system queues is applied before the next one runs. Running allocates nothing, and costs one
/// indirect call for each system. A call that takes a [`SystemId`] looks through the systems.
///
/// A panic skips the rest of the frame, and leaves the schedule and the manager fit for the next.
///
/// A system may hold anything, such as a window or an `Rc`, so a schedule is not `Send`. Build it on
/// the thread that runs it.
///
/// ```
/// use partwise::prelude::*;
///
/// #[component]
/// struct Height(f32);
///
/// register_components! { struct Game { objects: 100, components: [Height] } }
///
/// fn rise(balloons: Query<Game, &mut Height>, Dt(dt): Dt) {
///     balloons.for_each(|height| height.0 += 2.0 * dt);
/// }
///
/// let mut schedule = Schedule::new();
/// schedule.set_fixed_step(0.5);
/// schedule.add(Phase::Fixed, rise);
///
/// let mut objects = ObjectManager::new();
/// let balloon = objects.create(Height(0.0))?;
/// schedule.run(&mut objects, 1.25);
/// assert_eq!(objects.get::<Height>(balloon).unwrap().0, 2.0);
/// assert_eq!(schedule.alpha(), 0.5);
/// # Ok::<(), partwise::Error>(())
/// ```
pub struct Schedule<R> {
    /// In the order that they run: by phase, and then by id.
    systems: Vec<Scheduled<R>>,
    /// Those that are owed an `init`, in the order added.
    newcomers: VecDeque<(Phase, SystemId)>,
    clock: Clock,
}

impl<R: Registry> Schedule<R> {
    /// A schedule with no systems, and a fixed step of 1/60 s. Running it updates the behaviours.
    pub const fn new() -> Self {
        Self { systems: Vec::new(), newcomers: VecDeque::new(), clock: Clock::new() }
    }

    /// Adds a system as the last of its phase, at any time between runs. It is one of:
    ///
    /// - a function or closure with parameters, as [`ObjectManager::run`] takes;
    /// - a function or closure of `&mut ObjectManager<R>`;
    /// - a struct that implements [`System`].
    ///
    /// A function returns `()` or `Result<(), Error>`. An error goes to the manager's
    /// [handler](ObjectManager::set_error_handler), and if that returns, the frame goes on.
    /// Parameters that borrow a type mutably and again are an error in `cargo build`.
    pub fn add<Kind, S>(&mut self, phase: Phase, system: S) -> SystemId
    where
        S: IntoSystem<R, Kind>,
        S::Params: SystemParamIn<R>,
        S::Output: SystemOutput,
    {
        // If the check fails, `__boxed` is never compiled, so `run` doesn't report it again.
        let boxed: fn(S) -> Box<dyn System<R>> = const {
            check_parameters::<R, S::Params>();
            S::__boxed
        };
        let (id, name) = (SystemId::next(), type_name::<S>());
        self.insert(Scheduled { system: boxed(system), id, name, phase, is_allowed: true });
        id
    }

    fn insert(&mut self, new: Scheduled<R>) {
        self.newcomers.push_back((new.phase, new.id));
        let place = self.systems.partition_point(|earlier| earlier.phase <= new.phase);
        self.systems.insert(place, new);
    }

    /// Drops a system, and keeps the order of the others. Returns false if it isn't here.
    pub fn remove(&mut self, id: SystemId) -> bool {
        self.place_of(id).map(|place| self.systems.remove(place)).is_some()
    }

    /// Switches a system on or off. One that is off keeps its place and its state, and still gets
    /// its `init`. Returns false if it isn't here.
    pub fn set_allowed(&mut self, id: SystemId, allowed: bool) -> bool {
        self.place_of(id).map(|place| self.systems[place].is_allowed = allowed).is_some()
    }

    /// Whether the system is here and switched on.
    pub fn is_allowed(&self, id: SystemId) -> bool {
        self.place_of(id).is_some_and(|place| self.systems[place].is_allowed)
    }

    fn place_of(&self, id: SystemId) -> Option<usize> {
        self.systems.iter().position(|scheduled| scheduled.id == id)
    }

    /// The struct system of this type; of several, the one that runs first. It looks through the
    /// systems in order.
    pub fn get<S: System<R>>(&self) -> Option<&S> {
        self.systems.iter().find_map(Scheduled::downcast_ref)
    }

    /// Like [`get`](Self::get), but mutable.
    pub fn get_mut<S: System<R>>(&mut self) -> Option<&mut S> {
        self.systems.iter_mut().find_map(Scheduled::downcast_mut)
    }

    /// The seconds that one run of [`Phase::Fixed`] covers.
    pub fn fixed_step(&self) -> f32 {
        self.clock.step
    }

    /// Sets the seconds that one run of [`Phase::Fixed`] covers. Time that is left over is kept.
    ///
    /// # Panics
    /// If `step` is not finite and above zero.
    #[track_caller]
    pub fn set_fixed_step(&mut self, step: f32) {
        assert!(
            step.is_finite() && step > 0.0,
            "a fixed step must be finite and above zero, got {step}"
        );
        self.clock.step = step;
    }

    /// Sets the most fixed steps in one frame, which is 8 at first. A frame that asks for more drops
    /// the excess, so that a game that falls behind slows down rather than falls further behind.
    /// Raise it if the step is much shorter than a frame.
    ///
    /// # Panics
    /// If `steps` is zero.
    #[track_caller]
    pub fn set_max_fixed_steps(&mut self, steps: u32) {
        assert!(steps > 0, "a frame must be allowed at least one fixed step");
        self.clock.max_steps = steps;
    }

    /// The share of a fixed step that is left over, from 0 to 1. To move smoothly, draw an object
    /// that far from its previous position to its present one.
    pub fn alpha(&self) -> f32 {
        self.clock.alpha()
    }

    /// Runs a frame of `dt` seconds: `init` on new systems, [`Phase::Fixed`] as often as the
    /// accumulated time asks, and then each other phase once with `dt`.
    ///
    /// Rounding costs no steps: frames of the fixed step, or of a multiple of it, all run the same
    /// number.
    ///
    /// # Panics
    /// If `dt` is negative or not finite, before anything runs.
    #[track_caller]
    pub fn run(&mut self, objects: &mut ObjectManager<R>, dt: f32) {
        self.prepare(objects, dt);
        for _ in 0..self.clock.advance(dt) {
            self.play(Phase::Fixed, objects, self.clock.step);
        }
        for phase in [Phase::Update, Phase::Late, Phase::Last] {
            self.play(phase, objects, dt);
        }
    }

    /// Runs `init` on new systems, and then one phase once with `dt`. The accumulated time is left
    /// alone, so a lockstep or rollback game can count its own steps.
    ///
    /// # Panics
    /// If `dt` is negative or not finite, before anything runs.
    #[track_caller]
    pub fn run_phase(&mut self, phase: Phase, objects: &mut ObjectManager<R>, dt: f32) {
        self.prepare(objects, dt);
        self.play(phase, objects, dt);
    }

    #[track_caller]
    fn prepare(&mut self, objects: &mut ObjectManager<R>, dt: f32) {
        objects.set_dt(dt);
        objects.world.settle();
        while let Some((phase, id)) = self.newcomers.pop_front() {
            let order = |it: &Scheduled<R>| (it.phase, it.id.number());
            if let Ok(place) = self.systems.binary_search_by_key(&(phase, id.number()), order) {
                self.systems[place].system.init(objects);
                objects.set_dt(dt);
            }
        }
    }

    fn play(&mut self, phase: Phase, objects: &mut ObjectManager<R>, dt: f32) {
        let alpha = self.alpha();
        let first = self.systems.partition_point(|earlier| earlier.phase < phase);
        for place in first..self.systems.len() {
            let (before, rest) = self.systems.split_at_mut(place);
            let (current, after) = rest.split_first_mut().expect("the place is in range");
            if current.phase != phase {
                break;
            }
            if current.is_allowed {
                // The system before may have loaded a save or rolled back, and the step with it.
                objects.set_dt(dt);
                objects.world.settle();
                current.system.run(objects, &mut Frame { phase, dt, alpha, before, after });
            }
        }
        match phase {
            Phase::Fixed => objects.fixed_update(dt),
            Phase::Update => objects.update(dt),
            Phase::Late => objects.late_update(dt),
            Phase::Last => {}
        }
    }
}

impl<R: Registry> Default for Schedule<R> {
    fn default() -> Self {
        Self::new()
    }
}

/// Prints the systems in the order that they run, one to a line.
impl<R> fmt::Debug for Schedule<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Schedule: a fixed step of {} s", self.clock.step)?;
        self.systems.iter().try_for_each(|Scheduled { phase, name, is_allowed, .. }| {
            write!(f, "\n  {phase:?}: {name}{}", if *is_allowed { "" } else { " (off)" })
        })
    }
}
