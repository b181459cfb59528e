//! The game, which knows nothing of windows or keys.
//!
//! ```text
//! field           everything that moves; switching it off freezes the game
//!   belt          the asteroids, and their dust
//!   hangar        three ships, of which one runs, with its sortie while it flies
//!   recorder      the ghost, when there is one
//!   (bullets)
//! referee         the rounds and the statistics
//! tutorial
//! ```

pub mod asteroid;
pub mod autopilot;
pub mod collision;
pub mod flight;
pub mod ghost;
pub mod motion;
pub mod referee;
pub mod ship;
pub mod tutorial;

use partwise::prelude::*;
use partwise::{Error, Name};

use self::asteroid::{Asteroid, Belt, Dust, Hit, ShotDown};
use self::autopilot::Autopilot;
use self::collision::Radar;
use self::flight::{Button, Flight, Struck, TookOff, Wrecked};
use self::ghost::{Ghost, Races, Recorder, Records, Sortie};
use self::motion::{Drift, Fuse, Pose};
use self::referee::{NextRound, Referee, Statistics};
use self::ship::{Bullet, Controls, Fired, Hangar, NextShip, Ship};
use self::tutorial::Tutorial;

/// The seconds in one step. All the rules run in fixed steps, so the frame rate changes nothing.
pub const STEP: f32 = 1.0 / 60.0;

register_components! {
    /// Every type in the game.
    pub struct Game {
        objects: 3_000,
        default_capacity: 4,
        components: [
            Name = 16,
            Pose = 3_000,
            Drift = 3_000,
            Fuse = 500,
            Asteroid = 2_400,
            Dust = 400,
            Bullet = 64,
            Belt,
            Hangar,
            Ship,
            StateMachine<Flight>,
            Recorder,
            Ghost,
            Sortie,
            Records,
            Races,
            Referee,
            Statistics,
            Tutorial,
        ],
        resources: [Controls, #[transient] Dice, #[transient] Radar],
        cues: [
            Button => [StateMachine<Flight>, Tutorial],
            NextShip => [Hangar],
            TookOff => [Recorder, Tutorial],
            Fired => [Statistics],
            Hit => [Asteroid],
            ShotDown => [Ship, Statistics, Belt],
            Struck => [StateMachine<Flight>],
            Wrecked => [Sortie, Referee],
            NextRound => [StateMachine<Flight>],
        ],
        memory: 1 << 20,
    }
}

/// The game's only source of chance.
#[derive(Debug)]
pub struct Dice(fastrand::Rng);

impl Default for Dice {
    fn default() -> Self {
        Self(fastrand::Rng::with_seed(0))
    }
}

impl Dice {
    fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.0.f32()
    }
}

/// One match, from the choice of a ship to the end screen.
#[derive(Debug)]
pub struct Match {
    /// Publish a [`Button`] and set the [`Controls`] here to play.
    pub objects: ObjectManager<Game>,
    /// Run it once a frame.
    pub schedule: Schedule<Game>,
}

impl Match {
    /// A match that waits for the player. The seed decides where the asteroids are.
    pub fn new(seed: u64) -> Result<Self, Error> {
        let mut objects = ObjectManager::<Game>::new();
        objects.resource_mut::<Dice>().0.seed(seed);

        let field = objects.create(Name::new("field"))?;
        objects.create_child(field, (Name::new("belt"), Belt::default()))?;
        ship::build_hangar(&mut objects, field)?;
        objects.create_child(field, (Name::new("recorder"), Recorder::default()))?;
        objects.create((Name::new("referee"), Referee::default(), Statistics::default()))?;
        objects.create((Name::new("tutorial"), Tutorial::new(field)))?;

        let mut schedule = Schedule::new();
        schedule.set_fixed_step(STEP);
        schedule.add(Phase::Fixed, motion::drift);
        schedule.add(Phase::Fixed, collision::sweep);
        schedule.add(Phase::Fixed, collision::land_shots);
        schedule.add(Phase::Fixed, collision::strike_ships);
        Ok(Self { objects, schedule })
    }

    /// Lets the game play itself.
    pub fn with_autopilot(mut self) -> Self {
        self.schedule.add(Phase::Fixed, Autopilot::default());
        self
    }

    /// Plays a frame of `dt` seconds.
    pub fn run(&mut self, dt: f32) {
        self.schedule.run(&mut self.objects, dt);
    }

    /// Whether the last round has ended.
    pub fn is_over(&self) -> bool {
        self.objects.all::<Referee>().iter().all(Referee::is_over)
    }

    /// The end screen, as labels and figures.
    pub fn results(&self) -> Vec<(String, u32)> {
        let mut rows = Vec::new();
        for ship in self.objects.all::<Ship>() {
            rows.push((format!("{:?}'s score", ship.model), ship.score));
        }
        for statistics in self.objects.all::<Statistics>() {
            rows.push(("Shots fired".into(), statistics.shots_fired));
            rows.push(("Asteroids destroyed".into(), statistics.asteroids_destroyed));
        }
        rows
    }
}
