//! Phases, struct systems and ids.

use core::any::Any;
use core::sync::atomic::{AtomicUsize, Ordering};

use super::Frame;
use crate::api::ObjectManager;

/// A part of a frame. Phases compare in the order that they run.
///
/// The first three end by updating the behaviours. To run a system later than that, order it after
/// [`Behaviours`](crate::Behaviours).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Phase {
    /// Runs once for each fixed step that has passed, which in one frame may be never or several
    /// times. It ends with [`fixed_update`](crate::Behaviour::fixed_update).
    Fixed,
    /// Runs once a frame, and ends with [`update`](crate::Behaviour::update).
    Update,
    /// Runs once a frame, and ends with [`late_update`](crate::Behaviour::late_update).
    Late,
    /// Runs once a frame, after every behaviour. Draw here.
    Last,
}

impl Phase {
    pub(super) const ALL: [Self; 4] = [Self::Fixed, Self::Update, Self::Late, Self::Last];
}

/// A system that keeps state in a struct, where other systems and the game can reach it.
///
/// ```
/// use partwise::Frame;
/// use partwise::prelude::*;
///
/// #[component]
/// struct Wave;
///
/// register_components! { struct Game { objects: 100, components: [Wave] } }
///
/// #[derive(Default)]
/// struct Stopwatch(f32);
///
/// impl System<Game> for Stopwatch {
///     fn run(&mut self, _: &mut ObjectManager<Game>, frame: &mut Frame<Game>) {
///         self.0 += frame.dt();
///     }
/// }
///
/// let mut schedule = Schedule::new();
/// schedule.add(Phase::Update, Stopwatch::default());
/// schedule.run(&mut ObjectManager::new(), 0.25);
/// assert_eq!(schedule.get::<Stopwatch>().unwrap().0, 0.25);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a struct system of `{R}`",
    note = "write `impl System<{R}> for {Self}`"
)]
#[allow(unused_variables)]
pub trait System<R>: Any {
    /// Called once, at the start of the schedule's first run after the system was added. If it
    /// panics, it isn't called again.
    fn init(&mut self, objects: &mut ObjectManager<R>) {}

    /// Called each time the system's phase runs.
    fn run(&mut self, objects: &mut ObjectManager<R>, frame: &mut Frame<'_, R>);
}

/// Names one system of one schedule, to order, switch or remove it. No other schedule knows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SystemId(usize);

impl SystemId {
    pub(super) fn next() -> Self {
        static NEXT: AtomicUsize = AtomicUsize::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }

    /// A later id has a greater one.
    pub(super) fn number(self) -> usize {
        self.0
    }
}
