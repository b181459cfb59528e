//! Struct systems: their `init`, and how they reach each other.

use partwise::Frame;
use partwise::prelude::*;

use crate::traced::{Game, Objects, Speaker, start, trace};

/// Renames the first speaker that it finds, and notes what else the frame tells it.
#[derive(Default)]
struct Prompter {
    saw_its_like: bool,
    frames: Vec<(Phase, f32, f32)>,
}

impl System<Game> for Prompter {
    fn run(&mut self, _: &mut Objects, frame: &mut Frame<Game>) {
        if let Some(speaker) = frame.system::<Speaker>() {
            speaker.0 = "prompted";
        }
        self.saw_its_like = frame.system::<Self>().is_some();
        self.frames.push((frame.phase(), frame.dt(), frame.alpha()));
    }
}

#[test]
fn inits_come_once_in_the_order_added_and_before_any_system_runs() {
    let (mut schedule, mut objects) = start();
    schedule.add(Phase::Last, Speaker("a"));
    schedule.add(Phase::Update, Speaker("b"));
    schedule.run(&mut objects, 0.0);
    assert_eq!(trace(&mut objects), "init a, init b, b, a");

    schedule.add(Phase::Update, Speaker("c"));
    schedule.run(&mut objects, 0.0);
    assert_eq!(trace(&mut objects), "init c, b, c, a");
}

#[test]
fn a_system_reaches_another_in_any_phase_before_or_after_it() {
    for (phase, expected) in [(Phase::Update, "init own, own"), (Phase::Last, "init own, prompted")]
    {
        let (mut schedule, mut objects) = start();
        schedule.add(phase, Speaker("own"));
        schedule.add(Phase::Late, Prompter::default());
        schedule.run(&mut objects, 0.0);
        assert_eq!(trace(&mut objects), expected);
        assert_eq!(schedule.get::<Speaker>().unwrap().0, "prompted");
    }
}

#[test]
fn a_system_finds_another_of_its_type_but_never_itself() {
    let (mut schedule, mut objects) = start();
    schedule.add(Phase::Update, Prompter::default());
    schedule.run(&mut objects, 0.0);
    assert!(!schedule.get::<Prompter>().unwrap().saw_its_like);

    schedule.add(Phase::Late, Prompter::default());
    schedule.run(&mut objects, 0.0);
    assert!(schedule.get::<Prompter>().unwrap().saw_its_like);
}

#[test]
fn get_finds_the_one_that_runs_first_or_nothing() {
    let (mut schedule, mut objects) = start();
    schedule.add(Phase::Last, Speaker("second"));
    schedule.add(Phase::Update, Speaker("first"));
    assert!(schedule.get::<Prompter>().is_none() && schedule.get_mut::<Prompter>().is_none());
    schedule.get_mut::<Speaker>().unwrap().0 = "changed";
    schedule.run(&mut objects, 0.0);
    assert_eq!(trace(&mut objects), "init second, init changed, changed, second");
}

#[test]
fn the_frame_tells_its_phase_its_step_and_what_is_left_over() {
    for (phase, dt, runs) in [(Phase::Fixed, 1.0, 2), (Phase::Last, 2.25, 1)] {
        let (mut schedule, mut objects) = start();
        schedule.set_fixed_step(1.0);
        schedule.add(phase, Prompter::default());
        schedule.run(&mut objects, 2.25);
        assert_eq!(schedule.get::<Prompter>().unwrap().frames, vec![(phase, dt, 0.25); runs]);
    }
}
