//! How frames become fixed steps.

use partwise::prelude::*;
use partwise_tests::model::seeded;
use partwise_tests::panics::message_of;
use proptest::prelude::*;

use crate::traced::{Game, Objects, Speaker, Trace, start, trace};

struct Counter {
    schedule: Schedule<Game>,
    objects: Objects,
}

impl Counter {
    fn new(step: f32) -> Self {
        let (mut schedule, objects) = start();
        schedule.set_fixed_step(step);
        schedule.add(Phase::Fixed, |mut trace: ResMut<Trace>| trace.0.push(String::new()));
        Self { schedule, objects }
    }

    /// Runs a frame, and says how many fixed steps it had.
    fn steps(&mut self, dt: f32) -> usize {
        self.schedule.run(&mut self.objects, dt);
        self.objects.resource_mut::<Trace>().0.drain(..).count()
    }
}

#[test]
fn the_fixed_step_is_a_sixtieth_at_first() {
    assert_eq!(Schedule::<Game>::default().fixed_step(), 1.0 / 60.0);
}

#[test]
fn frames_of_a_whole_number_of_steps_all_run_that_number() {
    for rate in [24.0, 30.0, 50.0, 60.0, 64.0, 90.0, 120.0, 144.0, 1_000.0] {
        for steps in 1..=8 {
            let mut counter = Counter::new(1.0 / rate);
            for _ in 0..200 {
                assert_eq!(counter.steps(steps as f32 / rate), steps, "at {rate} Hz");
                assert_eq!(counter.schedule.alpha(), 0.0, "{steps} steps at {rate} Hz");
            }
        }
    }
}

#[test]
fn frames_of_an_even_share_of_the_step_run_it_at_an_even_beat() {
    for share in [2, 3, 5, 7, 1_000] {
        let mut counter = Counter::new(1.0 / 60.0);
        for frame in 1..=3_000 {
            let expected = usize::from(frame % share == 0);
            assert_eq!(counter.steps(1.0 / (60 * share) as f32), expected, "{frame} of {share}");
        }
    }
}

#[test]
fn a_very_long_frame_runs_eight_steps_and_owes_nothing() {
    for dt in [9.5, 86_400.0, f32::MAX] {
        let mut counter = Counter::new(1.0);
        assert_eq!(counter.steps(dt), 8);
        assert_eq!(counter.schedule.alpha(), 0.0);
        assert_eq!([0.0, 1.0].map(|dt| counter.steps(dt)), [0, 1]);
    }
    assert_eq!(Counter::new(f32::MIN_POSITIVE).steps(f32::MAX), 8);
}

#[test]
fn a_frame_at_the_limit_loses_no_time_and_the_limit_can_be_raised() {
    let mut counter = Counter::new(1.0);
    assert_eq!([8.5, 0.5].map(|dt| counter.steps(dt)), [8, 1]);
    counter.schedule.set_max_fixed_steps(20);
    assert_eq!([17.0, 30.0].map(|dt| counter.steps(dt)), [17, 20]);
}

#[test]
fn time_that_is_left_over_outlasts_a_change_of_step() {
    let mut counter = Counter::new(1.0);
    assert_eq!(counter.steps(0.875), 0);
    counter.schedule.set_fixed_step(0.25);
    assert_eq!(counter.schedule.alpha(), 1.0);
    assert_eq!((counter.steps(0.0), counter.schedule.alpha()), (3, 0.5));
}

#[test]
fn a_bad_frame_panics_with_its_value_before_anything_runs() {
    for dt in [-0.001, f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        let (mut schedule, mut objects) = start();
        schedule.add(Phase::Last, Speaker("draw"));
        let expected = format!("a time step must be finite and not negative, got {dt}");
        assert_eq!(message_of(|| schedule.run(&mut objects, dt)), expected);
        assert_eq!(message_of(|| schedule.run_phase(Phase::Last, &mut objects, dt)), expected);
        assert_eq!((trace(&mut objects).as_str(), schedule.alpha()), ("", 0.0));
    }
}

#[test]
fn a_bad_fixed_step_panics_with_its_value_and_the_old_one_stays() {
    let mut counter = Counter::new(1.0);
    for step in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        let expected = format!("a fixed step must be finite and above zero, got {step}");
        assert_eq!(message_of(|| counter.schedule.set_fixed_step(step)), expected);
    }
    assert!(message_of(|| counter.schedule.set_max_fixed_steps(0)).contains("at least one"));
    assert_eq!(counter.steps(2.0), 2);
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn steps_and_alpha_together_account_for_all_the_time(
        step in 0.001_f32..1.0,
        shares in prop::collection::vec(0.0_f32..7.0, 1..100),
    ) {
        let mut counter = Counter::new(step);
        let (mut given, mut steps) = (0.0, 0);
        for share in shares {
            given += f64::from(share * step) / f64::from(step);
            steps += counter.steps(share * step);
            let alpha = f64::from(counter.schedule.alpha());
            prop_assert!((0.0..1.0).contains(&alpha));
            prop_assert!((steps as f64 + alpha - given).abs() < 1e-3);
        }
    }
}
