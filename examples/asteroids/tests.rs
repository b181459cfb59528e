use partwise::prelude::*;
use partwise_tests::allocations::{Counting, measure};

use crate::game::asteroid::{Asteroid, Belt, Size};
use crate::game::collision::Radar;
use crate::game::flight::{Button, Flight, Struck};
use crate::game::ghost::{Ghost, Recorder};
use crate::game::motion::{Pose, Vec2};
use crate::game::referee::{Referee, Statistics};
use crate::game::ship::{Bullet, Controls, Model, PAD, Ship};
use crate::game::tutorial::Tutorial;
use crate::game::{Match, STEP};
use crate::{SEED, commentary};

#[global_allocator]
static ALLOCATOR: Counting = Counting;

impl Match {
    /// A match with no tutorial and no asteroids.
    fn empty() -> Self {
        let mut game = Self::new(SEED).unwrap();
        let asteroids: Vec<_> = game.objects.owners::<Asteroid>().collect();
        for doomed in asteroids.into_iter().chain(game.objects.find_named("tutorial")) {
            game.objects.destroy(doomed);
        }
        game.objects.all_mut::<Belt>()[0].at_least = 0;
        game
    }

    fn place(&mut self, size: Size, position: Vec2) -> Handle {
        let belt = self.objects.find_named("belt").unwrap();
        let parts = (Asteroid { size, shape: 0 }, Pose { position, angle: 0.0 });
        self.objects.create_child(belt, parts).unwrap()
    }

    fn steps(&mut self, steps: u32) {
        (0..steps).for_each(|_| self.run(STEP));
    }

    fn take_off(&mut self) {
        self.objects.publish(Button::Confirm);
        self.objects.publish(Button::Confirm);
    }

    fn ship(&self) -> (Handle, Flight, Pose) {
        let running = self.objects.query::<(Handle, &StateMachine<Flight>, &Pose)>().single();
        running.map(|(ship, flight, pose)| (ship, *flight.state(), *pose)).unwrap()
    }

    fn score(&self, model: Model) -> u32 {
        self.objects.all::<Ship>().iter().find(|ship| ship.model == model).unwrap().score
    }

    fn statistics(&self) -> Statistics {
        self.objects.all::<Statistics>()[0].clone()
    }

    fn track(&self) -> Vec<Pose> {
        self.objects.all::<Recorder>()[0].track.clone()
    }
}

#[test]
fn a_seed_always_gives_the_same_match_and_another_seed_another() {
    let text = commentary(SEED).unwrap();
    assert_eq!(text, commentary(SEED).unwrap());
    assert_ne!(text, commentary(SEED + 1).unwrap());
    assert_eq!(text.matches("has exploded").count(), Referee::ROUNDS as usize);
    assert_eq!(text.matches("frozen").count(), 1);
    assert_eq!(text.matches("ghost").count(), Referee::ROUNDS as usize - 1);
}

#[test]
fn the_autopilot_scores_with_the_ships_it_flies_in_a_belt_that_stays_full() {
    let mut game = Match::new(SEED).unwrap().with_autopilot();
    while !game.is_over() {
        game.run(STEP);
        assert!(game.objects.all::<Asteroid>().len() >= 1_200);
    }
    assert!(game.score(Model::Kestrel) > 0 && game.score(Model::Buzzard) > 0);
    assert_eq!(game.score(Model::Swift), 0);
    let Statistics { shots_fired, asteroids_destroyed } = game.statistics();
    assert!(20 < asteroids_destroyed && asteroids_destroyed <= shots_fired);
    assert!(game.results().contains(&("Shots fired".into(), shots_fired)));
    assert!(game.results().contains(&("Asteroids destroyed".into(), asteroids_destroyed)));
}

#[test]
fn the_frame_rate_changes_nothing() {
    let [fast, slow] = [(STEP / 2.0, 720), (STEP * 3.0, 120)].map(|(dt, frames)| {
        let mut game = Match::new(SEED).unwrap().with_autopilot();
        (0..frames).for_each(|_| game.run(dt));
        (game.statistics(), game.objects.all::<Pose>().to_vec())
    });
    assert!(fast.0.asteroids_destroyed > 0);
    assert!(fast == slow);
}

#[test]
fn a_shot_splits_an_asteroid_and_only_the_running_ship_scores() {
    let mut game = Match::empty();
    let target = game.place(Size::Large, PAD.position + Vec2::polar(PAD.angle, 200.0));
    game.objects.publish(Button::Switch);
    game.take_off();
    game.objects.resource_mut::<Controls>().fire = true;
    game.steps(1);
    game.objects.resource_mut::<Controls>().fire = false;
    game.steps(30);

    assert!(!game.objects.contains(target));
    let sizes: Vec<_> = game.objects.all::<Asteroid>().iter().map(|it| it.size).collect();
    assert_eq!(sizes, [Size::Medium; 2]);
    let scores = [Model::Kestrel, Model::Swift, Model::Buzzard].map(|model| game.score(model));
    assert_eq!(scores, [0, Size::Large.points(), 0]);
    assert_eq!(game.statistics(), Statistics { shots_fired: 1, asteroids_destroyed: 1 });
}

#[test]
fn two_bullets_score_one_asteroid_once() {
    let mut game = Match::empty();
    game.place(Size::Small, Vec2::default());
    for _ in 0..2 {
        game.objects.create((Bullet, Pose::default())).unwrap();
    }
    game.steps(1);
    assert_eq!(game.score(Model::Kestrel), Size::Small.points());
}

#[test]
fn cues_move_a_ship_through_its_four_states() {
    let mut game = Match::empty();
    let playing = Flight::Playing { seconds: 0.0 };
    let (confirm, switch) = (Button::Confirm, Button::Switch);
    let moves = [
        (confirm, Flight::Idle),
        (switch, Flight::Selecting),
        (confirm, Flight::Idle),
        (confirm, playing),
    ];
    for (button, state) in moves {
        game.objects.publish(button);
        assert_eq!(game.ship().1, state);
    }
    game.place(Size::Large, PAD.position);
    game.steps(175);
    assert!(matches!(game.ship().1, Flight::Playing { .. }), "the shield holds for three seconds");
    game.steps(10);
    assert_eq!(game.ship().1, Flight::Exploded);
    game.steps(100);
    assert_eq!(game.ship().1, Flight::Selecting);
}

#[test]
fn a_flight_ends_when_its_fuel_does() {
    let mut game = Match::empty();
    game.take_off();
    game.steps((Flight::FUEL / STEP) as u32 + 5);
    assert_eq!(game.ship().1, Flight::Exploded);
}

#[test]
fn the_ghost_flies_just_what_was_played_in_the_round_before() {
    let mut game = Match::empty();
    game.steps(20);
    game.take_off();
    *game.objects.resource_mut() = Controls { turn: 0.3, thrust: true, fire: false };
    let fly = |_| {
        game.steps(1);
        game.ship().2
    };
    let flown: Vec<_> = (0..200).map(fly).collect();
    game.objects.send(game.ship().0, Struck);
    game.steps(120);
    assert_eq!(game.track(), flown);
    assert!(game.objects.all::<Ghost>().is_empty());

    game.take_off();
    game.objects.resource_mut::<Controls>().turn = -1.0;
    let ghost = game.objects.find_named("ghost").unwrap();
    for pose in &flown {
        game.steps(1);
        assert_eq!(game.objects.get::<Pose>(ghost), Some(pose));
    }
    game.steps(1);
    assert!(!game.objects.contains(ghost));
}

#[test]
fn the_tutorial_freezes_the_whole_field_until_it_is_dismissed() {
    let mut game = Match::new(SEED).unwrap();
    game.take_off();
    *game.objects.resource_mut() = Controls { turn: 1.0, thrust: true, fire: true };
    game.steps(40);
    assert!(game.objects.all::<Tutorial>()[0].is_showing());

    let picture =
        |game: &Match| (game.objects.all::<Pose>().to_vec(), game.track(), game.statistics());
    let frozen = picture(&game);
    game.steps(100);
    assert!(picture(&game) == frozen);

    game.objects.publish(Button::Confirm);
    game.steps(1);
    assert!(picture(&game).0 != frozen.0);
    assert_eq!(game.track().len(), frozen.1.len() + 1);
    assert_eq!(game.objects.query::<&Ship>().iter().count(), 1, "the parked ships stay parked");
}

#[test]
fn the_radar_finds_what_a_look_at_every_asteroid_finds_also_across_the_edges() {
    let mut game = Match::new(SEED).unwrap();
    game.steps(1);
    for point in [PAD.position, Vec2::default(), Vec2 { x: 5_990.0, y: 1_234.0 }] {
        let all = game.objects.query::<(Handle, &Pose, &Asteroid)>().into_iter();
        let near =
            all.filter(|(_, at, it)| point.way_to(at.position).length() < 250.0 + it.size.radius());
        let mut expected: Vec<_> = near.map(|(handle, ..)| handle).collect();
        let radar = game.objects.resource::<Radar>();
        let mut found: Vec<_> = radar.near(point, 250.0).map(|blip| blip.handle).collect();
        expected.sort();
        found.sort();
        assert!(!found.is_empty());
        assert_eq!(found, expected);
    }
}

#[test]
fn steady_frames_of_shooting_allocate_nothing() {
    let mut game = Match::new(SEED).unwrap().with_autopilot();
    game.steps(400);
    let before = game.statistics().asteroids_destroyed;
    let ((), usage) = measure(|| game.steps(200));
    assert!(game.statistics().asteroids_destroyed > before + 3);
    assert_eq!(usage.allocations, 0);
}
