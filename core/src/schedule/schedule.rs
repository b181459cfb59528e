//! The one type that users hold.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::type_name;
use core::time::Duration;

use super::clock::Clock;
use super::conditions::Gate;
use super::scheduled::Scheduled;
use super::sets::{Node, Sets};
use super::{
    Behaviours, IntoSystem, Phase, SetBuilder, System, SystemBuilder, SystemId, SystemOutput,
    SystemResult, SystemSet,
};
use crate::api::{ObjectManager, SystemParamIn, check_parameters};
use crate::error::Error;
use crate::kernel::table::Registry;

/// Runs a game's systems and behaviours, phase by phase.
///
/// In each [`Phase`] the systems go one at a time in the order added, and then the behaviours. What
/// a system queues is applied before the next one runs. [`system`](Self::system) and
/// [`set`](Self::set) add constraints on that order, conditions, and systems that run in parallel.
///
/// The first run after a change works out the order. Other than that, running on one thread
/// allocates nothing, and costs one indirect call for each system and condition. A call that takes
/// a [`SystemId`] searches the list of systems.
///
/// A panic skips the rest of the frame, and the next frame runs as usual.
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
    /// The systems, and unless there are none the behaviours' passes.
    pub(super) systems: Vec<Scheduled<R>>,
    /// Whether they are in the order that they run, each with its `init` and its place in a batch.
    pub(super) is_planned: bool,
    pub(super) sets: Sets,
    /// The conditions of each set, by its number.
    pub(super) gates: Vec<Gate<R>>,
    pub(super) clock: Clock,
    pub(super) is_timed: bool,
    /// Whether it is timed for the inspector, which the game doesn't see.
    pub(super) is_inspected: bool,
}

impl<R: Registry> Schedule<R> {
    /// A schedule with no systems, and a fixed step of 1/60 s. Running it updates the behaviours.
    pub const fn new() -> Self {
        Self {
            systems: Vec::new(),
            is_planned: true,
            sets: Sets::new(),
            gates: Vec::new(),
            clock: Clock::new(),
            is_timed: false,
            is_inspected: false,
        }
    }

    /// Adds a system as the last of its phase, at any time between runs. It is one of:
    ///
    /// - a function or closure with parameters, as [`ObjectManager::run`] takes;
    /// - a function or closure of `&mut ObjectManager<R>`;
    /// - a struct that implements [`System`].
    ///
    /// A function returns `()` or `Result<(), Error>`. An error goes to the manager's
    /// [handler](ObjectManager::set_error_handler), and if that returns, the frame goes on.
    /// For an error of another type, use [`system`](Self::system).
    /// Parameters whose borrows conflict are an error in `cargo build`.
    ///
    /// ```
    #[doc = example_game!()]
    /// fn fly(ships: Query<Game, (&mut Position, &Velocity)>, Dt(dt): Dt) {
    ///     ships.for_each(|(position, velocity)| position.0 += velocity.0 * dt);
    /// }
    ///
    /// let ship = objects.create((Position(0.0), Velocity(4.0)))?;
    /// let mut schedule = Schedule::new();
    /// schedule.add(Phase::Update, fly);
    /// schedule.run(&mut objects, 0.5);
    /// assert_eq!(objects.get::<Position>(ship), Some(&Position(2.0)));
    /// # Ok::<(), partwise::Error>(())
    /// ```
    pub fn add<Kind, S>(&mut self, phase: Phase, system: S) -> SystemId
    where
        S: IntoSystem<R, Kind>,
        S::Params: SystemParamIn<R>,
        S::Output: SystemOutput,
    {
        // If the check fails, `__boxed` is never compiled, so it isn't reported again.
        let boxed: fn(S) -> Box<dyn System<R>> = const {
            check_parameters::<R, S::Params>();
            S::__boxed
        };
        self.push(Scheduled::new(boxed(system), type_name::<S>(), phase))
    }

    /// Adds a system as [`add`](Self::add) does, and returns a builder for its order, its sets and its
    /// conditions.
    ///
    /// A function may return `Result<(), E>` for any `E` that is `Display`. So a closure that uses
    /// `?` must name its error type. Unless `E` is [`Error`], the handler gets it as
    /// [`Error::System`].
    ///
    /// ```
    /// use partwise::Behaviours;
    /// use partwise::prelude::*;
    ///
    /// #[component]
    /// struct Height(f32);
    /// #[derive(Default)]
    /// struct Paused(bool);
    ///
    /// register_components! { struct Game { objects: 100, components: [Height], resources: [Paused] } }
    ///
    /// fn fall(heights: Query<Game, &mut Height>) {
    ///     heights.for_each(|height| height.0 -= 1.0);
    /// }
    ///
    /// let mut schedule = Schedule::new();
    /// schedule.system(Phase::Update, fall).after(Behaviours).run_if(|paused: Res<Paused>| !paused.0);
    ///
    /// let mut objects = ObjectManager::new();
    /// let stone = objects.create(Height(10.0))?;
    /// schedule.run(&mut objects, 0.1);
    /// objects.resource_mut::<Paused>().0 = true;
    /// schedule.run(&mut objects, 0.1);
    /// assert_eq!(objects.get::<Height>(stone).unwrap().0, 9.0);
    /// # Ok::<(), partwise::Error>(())
    /// ```
    pub fn system<Kind, S>(&mut self, phase: Phase, system: S) -> SystemBuilder<'_, R, Kind, S>
    where
        S: IntoSystem<R, Kind>,
        S::Params: SystemParamIn<R>,
        S::Output: SystemResult,
    {
        let boxed: fn(S) -> Box<dyn System<R>> = const {
            check_parameters::<R, S::Params>();
            S::__boxed
        };
        self.push(Scheduled::new(boxed(system), type_name::<S>(), phase));
        SystemBuilder::of_last(self)
    }

    /// Returns a builder for the order and the conditions of all the systems in a set, whether they
    /// join it earlier or later. What several calls say adds up.
    ///
    /// Given a [`SystemId`], the builder applies to that one system.
    pub fn set(&mut self, set: impl SystemSet) -> SetBuilder<'_, R> {
        self.begin_change();
        let node = self.node(set);
        SetBuilder::new(self, node)
    }

    /// Checks that some order meets every constraint. A run does the same, and panics.
    ///
    /// # Errors
    /// [`Error::Order`], which names the systems and sets of a cycle, or the two sides of a constraint
    /// that their phases contradict. It is also an error to pass a tuple or an array of sets or ids
    /// where one is wanted. Make a call for each.
    pub fn check(&self) -> Result<(), Error> {
        if self.is_planned { Ok(()) } else { self.plan().map(drop) }
    }

    fn push(&mut self, new: Scheduled<R>) -> SystemId {
        let id = new.entry.id;
        self.begin_change();
        self.systems.push(new);
        id
    }

    fn begin_change(&mut self) {
        self.is_planned = false;
        // Not in `new`, which can't allocate.
        if self.systems.is_empty() {
            let Node::Set(set) = self.node(Behaviours) else { unreachable!("it is no id") };
            let phases = [Phase::Fixed, Phase::Update, Phase::Late];
            self.systems.extend(phases.map(|phase| Scheduled::behaviours(phase, set)));
        }
    }

    pub(super) fn node(&mut self, set: impl SystemSet) -> Node {
        let node = self.sets.node(set);
        self.gates.resize_with(self.sets.len(), Gate::new);
        node
    }

    /// Drops a system and the constraints that name it. The others keep their order, except where
    /// those constraints had changed it. Returns false if the system isn't in this schedule.
    ///
    /// The next run drops each set that is left with no member, no condition and no constraint.
    pub fn remove(&mut self, id: SystemId) -> bool {
        let Some(place) = self.place_of(id) else { return false };
        self.begin_change();
        self.sets.forget(id);
        self.systems.remove(place);
        true
    }

    /// Drops the sets that have no member and no rule, so that later plans don't pay for them.
    pub(super) fn drop_unused_sets(&mut self) {
        let mut is_used = self.have_rules();
        self.systems.iter().flat_map(|it| &it.entry.sets).for_each(|&set| is_used[set] = true);
        let mut free = 0..;
        let numbers: Vec<_> =
            is_used.iter().map(|&it| if it { free.next() } else { None }).collect();
        for set in self.systems.iter_mut().flat_map(|system| &mut system.entry.sets) {
            *set = numbers[*set].expect("a set with a member is kept");
        }
        let mut is_used = is_used.into_iter();
        self.gates.retain(|_| is_used.next() == Some(true));
        drop(self.sets.renumber(&numbers));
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

    pub(super) fn place_of(&self, id: SystemId) -> Option<usize> {
        self.systems.iter().position(|scheduled| scheduled.entry.id == id)
    }

    /// The struct system of this type. If there are several, it is the one that runs first. It
    /// searches the list of systems.
    pub fn get<S: System<R>>(&self) -> Option<&S> {
        self.systems[self.first_of::<S>()?].downcast_ref()
    }

    /// Like [`get`](Self::get), but mutable.
    pub fn get_mut<S: System<R>>(&mut self) -> Option<&mut S> {
        let place = self.first_of::<S>()?;
        self.systems[place].downcast_mut()
    }

    fn first_of<S: System<R>>(&self) -> Option<usize> {
        let is_one = |&place: &usize| self.systems[place].downcast_ref::<S>().is_some();
        let mut places = (0..self.systems.len()).filter(is_one);
        let first = places.next()?;
        if self.is_planned || places.next().is_none() {
            return Some(first);
        }
        self.plan().map_or(Some(first), |plan| plan.iter().map(|step| step.place).find(is_one))
    }

    /// Starts or stops recording how long each system takes, for [`time_of`](Self::time_of) and for
    /// printing. It reads the clock twice for each system, which panics on a target that has none,
    /// such as `wasm32-unknown-unknown`.
    #[cfg(feature = "std")]
    pub fn set_timing(&mut self, on: bool) {
        self.is_timed = on;
        if !on {
            self.systems.iter_mut().for_each(|system| system.latest_time = None);
        }
    }

    /// How long the system took in the latest run of its phase, without its conditions. It is `None`
    /// if the system didn't run then, or timing is off.
    pub fn time_of(&self, id: SystemId) -> Option<Duration> {
        self.systems[self.place_of(id)?].time().filter(|_| self.is_timed)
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
    /// Rounding errors don't lose steps. If `dt` is a whole multiple of the fixed step, every frame
    /// runs exactly that many.
    ///
    /// # Panics
    /// If `dt` is negative or not finite, or [`check`](Self::check) fails, before anything runs.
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
    /// If `dt` is negative or not finite, or [`check`](Self::check) fails, before anything runs.
    #[track_caller]
    pub fn run_phase(&mut self, phase: Phase, objects: &mut ObjectManager<R>, dt: f32) {
        self.prepare(objects, dt);
        self.play(phase, objects, dt);
    }
}

impl<R: Registry> Default for Schedule<R> {
    fn default() -> Self {
        Self::new()
    }
}
