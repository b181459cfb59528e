//! Two ships that shoot at drifting rocks. All of the game's state is in the manager.

use partwise::prelude::*;
use serde::{Deserialize, Serialize};

pub const PLAYERS: usize = 2;
const WIDTH: i32 = 240;
const HEIGHT: i32 = 60;

/// One player's controls for one frame.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Input {
    pub steer: i8,
    pub fire: bool,
}

/// Whole numbers, so that every machine gets the same results.
#[derive(Component, Clone, Copy, Serialize, Deserialize)]
struct Position {
    x: i32,
    y: i32,
}

#[derive(Component, Clone, Serialize, Deserialize)]
#[component(requires(Position))]
struct Velocity {
    x: i32,
    y: i32,
}

#[derive(Component, Clone, Serialize, Deserialize)]
#[component(capacity = PLAYERS)]
struct Ship {
    player: usize,
    score: u32,
}

#[derive(Component, Clone, Serialize, Deserialize)]
#[component(capacity = PLAYERS)]
struct Gun {
    /// The frames until it can fire again.
    heat: u32,
}

/// A rock is worth less the longer it has drifted.
#[derive(Component, Clone, Serialize, Deserialize)]
struct Rock {
    worth: u32,
}

#[derive(Component, Clone, Serialize, Deserialize)]
struct Shot {
    shooter: Handle,
}

/// The frames that an object has left.
#[derive(Component, Clone, Serialize, Deserialize)]
struct Lifetime(u32);

impl Behaviour<Game> for Lifetime {
    fn fixed_update(&mut self, cx: &mut Context<Game>, _: f32) {
        self.0 -= 1;
        if self.0 == 0 {
            cx.destroy(cx.handle());
        }
    }
}

/// The seed of the next random number. As a resource, it rewinds with everything else.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Dice(u64);

impl Dice {
    fn roll(&mut self, range: std::ops::Range<i32>) -> i32 {
        let mut random = fastrand::Rng::with_seed(self.0);
        let number = random.i32(range);
        self.0 = random.get_seed();
        number
    }
}

/// What the players press in the frame that is being played.
#[derive(Clone, Default)]
struct Inputs([Input; PLAYERS]);

register_components! {
    pub struct Game {
        objects: 256,
        components: [Position, Velocity, Ship, Rock, Shot, Gun, Lifetime],
        resources: [Dice, #[transient] Inputs],
    }
}

pub fn start() -> Result<ObjectManager<Game>, partwise::Error> {
    // A chosen id gives every peer the same handles.
    let mut objects = ObjectManager::with_id(0);
    for (player, x) in (0..PLAYERS).zip([WIDTH / 4, WIDTH * 3 / 4]) {
        objects.create((
            Ship { player, score: 0 },
            Gun { heat: 0 },
            Position { x, y: 0 },
            Velocity { x: 0, y: 0 },
        ))?;
    }
    Ok(objects)
}

/// Two batches of three systems. Each system with `Commands` is the last of its batch.
pub fn schedule() -> Schedule<Game> {
    let mut schedule = Schedule::new();
    schedule.system(Phase::Fixed, steer).parallel();
    schedule.system(Phase::Fixed, erode).parallel();
    schedule.system(Phase::Fixed, fire).parallel();
    schedule.system(Phase::Fixed, drift).parallel();
    schedule.system(Phase::Fixed, cool).parallel();
    schedule.system(Phase::Fixed, drop_rock).parallel();
    schedule.add(Phase::Fixed, hit_rocks);
    schedule
}

/// Plays one frame. The result depends only on the manager and the inputs, not on the threads.
pub fn advance(
    schedule: &mut Schedule<Game>,
    objects: &mut ObjectManager<Game>,
    inputs: [Input; PLAYERS],
) {
    *objects.resource_mut() = Inputs(inputs);
    schedule.run_phase(Phase::Fixed, objects, 1.0 / 60.0);
}

pub fn scores(objects: &ObjectManager<Game>) -> Vec<u32> {
    objects.all::<Ship>().iter().map(|ship| ship.score).collect()
}

fn steer(ships: Query<Game, (&Ship, &mut Velocity)>, inputs: Res<Inputs>) {
    ships.for_each(|(ship, velocity)| velocity.x = inputs.0[ship.player].steer.into());
}

fn erode(rocks: Query<Game, &mut Rock>) {
    rocks.for_each(|rock| rock.worth = rock.worth.saturating_sub(1));
}

fn fire(
    ships: Query<Game, (Handle, &Ship, &Position, &mut Gun)>,
    inputs: Res<Inputs>,
    mut commands: Commands<Game>,
) -> Result<(), partwise::Error> {
    for (shooter, ship, &position, gun) in ships {
        if inputs.0[ship.player].fire && gun.heat == 0 {
            gun.heat = 3;
            commands.create((Shot { shooter }, position, Velocity { x: 0, y: 3 }, Lifetime(20)))?;
        }
    }
    Ok(())
}

fn drift(bodies: Query<Game, (&mut Position, &Velocity)>) {
    for (position, velocity) in bodies {
        position.x = (position.x + velocity.x).rem_euclid(WIDTH);
        position.y += velocity.y;
    }
}

fn cool(guns: Query<Game, &mut Gun>) {
    guns.for_each(|gun| gun.heat = gun.heat.saturating_sub(1));
}

fn drop_rock(mut dice: ResMut<Dice>, mut commands: Commands<Game>) -> Result<(), partwise::Error> {
    let position = Position { x: dice.roll(0..WIDTH), y: HEIGHT };
    let velocity = Velocity { x: dice.roll(-2..3), y: -1 };
    commands.create((Rock { worth: 100 }, position, velocity, Lifetime(HEIGHT as u32)))?;
    Ok(())
}

fn hit_rocks(
    shots: Query<Game, (Handle, &Shot, &Position)>,
    rocks: Query<Game, (Handle, &Rock, &Position)>,
    mut ships: Query<Game, &mut Ship>,
    mut commands: Commands<Game>,
) {
    for (handle, shot, at) in shots {
        let is_near = |rock: &Position| (rock.x - at.x).abs() <= 2 && (rock.y - at.y).abs() <= 2;
        // `destroy` is true only the first time, so two shots can't score one rock.
        let hit =
            rocks.iter().find(|&(rock, _, position)| is_near(position) && commands.destroy(rock));
        if let Some((_, rock, _)) = hit {
            commands.destroy(handle);
            if let Some(ship) = ships.get_mut(shot.shooter) {
                ship.score += rock.worth;
            }
        }
    }
}
