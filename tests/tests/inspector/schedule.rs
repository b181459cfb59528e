//! The schedule's systems, and their times.

use std::thread;
use std::time::Duration;

use partwise::prelude::*;
use serde_json::{Value, json};

use crate::game::{Game, Position, Score, Speed};
use crate::rig::Rig;

/// A game whose frames run only when a test says so.
struct Played {
    rig: Rig,
    schedule: Schedule<Game>,
}

impl Played {
    fn new(schedule: Schedule<Game>) -> Self {
        let mut rig = Rig::new();
        rig.inspector.set_paused(true);
        Self { rig, schedule }
    }

    fn report(&mut self) -> Value {
        let request = self.rig.client.post_text(json!({ "ask": "schedule" }));
        let poll =
            |rig: &mut Rig| _ = rig.inspector.poll_with(&mut rig.objects, &mut self.schedule);
        self.rig.exchange_with(&request, poll).json()
    }

    /// One field of each system but the behaviours.
    fn column(&mut self, key: &str) -> Value {
        let report = self.report();
        let systems = report["systems"].as_array().unwrap().iter();
        systems.filter(|it| it["name"] != "Behaviours").map(|it| it[key].clone()).collect()
    }

    fn play(&mut self, frames: usize, dt: f32) {
        let Rig { inspector, objects, .. } = &mut self.rig;
        inspector.set_paused(false);
        for _ in 0..frames {
            assert!(inspector.poll_with(objects, &mut self.schedule));
            self.schedule.run(objects, dt);
        }
        inspector.set_paused(true);
    }
}

#[derive(Debug, PartialEq, Eq, Hash)]
struct Moving;

fn steer(_: Query<Game, &mut Speed>) {}

fn push(_: Query<Game, &mut Position>) {}

fn brake(_: Query<Game, &mut Speed>) {}

fn nap() {
    thread::sleep(Duration::from_millis(1));
}

#[test]
fn systems_come_in_their_order_with_sets_batches_and_whether_they_ran() {
    let mut schedule = Schedule::new();
    let off = schedule.add(Phase::Last, nap);
    schedule.set_allowed(off, false);
    schedule.system(Phase::Update, steer).in_set(Moving).parallel();
    schedule.system(Phase::Update, push).in_set(Moving).parallel();
    schedule.system(Phase::Update, brake).parallel().run_if(|score: Res<Score>| score.lives > 0);
    let mut game = Played::new(schedule);
    game.report();
    game.play(1, 0.1);

    let names = ["steer", "push", "brake", "nap"].map(|it| format!("inspector::schedule::{it}"));
    assert_eq!(game.column("name"), json!(names));
    assert_eq!(game.column("phase"), json!(["Update", "Update", "Update", "Last"]));
    assert_eq!(game.column("sets"), json!([["Moving"], ["Moving"], [], []]));
    if cfg!(feature = "rayon") {
        assert_eq!(game.column("batch"), json!([1, 1, 2, null]));
        assert_eq!(game.column("batch_end"), json!([null, "a borrow of `Speed`", "", null]));
    }
    assert_eq!(game.column("conditional"), json!([false, false, true, false]));
    assert_eq!(game.column("allowed"), json!([true, true, true, false]));
    assert_eq!(game.column("ran"), json!([true, true, false, false]));
}

#[test]
fn a_frames_time_is_that_of_all_its_runs_and_a_pause_adds_none() {
    let mut schedule = Schedule::new();
    schedule.set_fixed_step(1.0);
    let serial = schedule.add(Phase::Fixed, nap);
    schedule.system(Phase::Fixed, nap).parallel();
    schedule.system(Phase::Fixed, nap).parallel();
    let mut game = Played::new(schedule);
    game.play(1, 1.0);
    assert_eq!(game.column("micros"), json!([[], [], []]), "nobody was looking");

    game.play(1, 3.0);
    game.play(1, 0.0);
    game.report();
    let histories: Vec<[f64; 2]> = serde_json::from_value(game.column("micros")).unwrap();
    // A sleep is never shorter than it was asked to be.
    assert!(
        histories.iter().all(|&[three, none]| three >= 3_000.0 && none == 0.0),
        "{histories:?}"
    );
    assert_eq!(game.schedule.time_of(serial), None, "the game's own timing is still off");

    game.play(200, 0.0);
    assert_eq!(game.column("micros")[0], json!(vec![0.0; 120]));
}

#[test]
fn a_schedule_that_has_no_order_says_why() {
    let mut schedule = Schedule::new();
    let first = schedule.system(Phase::Update, steer).after(Moving).id();
    schedule.system(Phase::Update, push).in_set(Moving).after(first);
    let error = schedule.check().unwrap_err().to_string();
    assert_eq!(Played::new(schedule).report()["error"], error);
}

#[test]
fn a_game_that_polls_without_its_schedule_has_none_to_show() {
    assert_eq!(Rig::new().ask(json!({ "ask": "schedule" })), json!(null));
}
