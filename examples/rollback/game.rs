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
struct Rock;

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

register_components! {
    pub struct Game {
        objects: 256,
        components: [Position, Velocity, Ship, Rock, Shot, Lifetime],
        groups: [(Position, Velocity)],
        resources: [Dice],
    }
}

pub fn start() -> Result<ObjectManager<Game>, partwise::Error> {
    // A chosen id gives every peer the same handles.
    let mut objects = ObjectManager::with_id(0);
    for (player, x) in (0..PLAYERS).zip([WIDTH / 4, WIDTH * 3 / 4]) {
        objects.create((
            Ship { player, score: 0 },
            Position { x, y: 0 },
            Velocity { x: 0, y: 0 },
        ))?;
    }
    Ok(objects)
}

/// Plays one frame. The result depends only on the manager and the inputs.
pub fn advance(objects: &mut ObjectManager<Game>, inputs: &[Input]) -> Result<(), partwise::Error> {
    objects.run(|ships: Query<Game, Piloted>, commands: Commands<Game>| {
        pilot(ships, commands, inputs)
    })?;
    objects.run(drop_rock)?;
    for (position, velocity) in objects.query_mut::<(&mut Position, &Velocity)>() {
        position.x = (position.x + velocity.x).rem_euclid(WIDTH);
        position.y += velocity.y;
    }
    objects.run(hit_rocks);
    objects.fixed_update(1.0 / 60.0);
    Ok(())
}

pub fn scores(objects: &ObjectManager<Game>) -> Vec<u32> {
    objects.all::<Ship>().iter().map(|ship| ship.score).collect()
}

type Piloted<'a> = (Handle, &'a Ship, &'a Position, &'a mut Velocity);

fn pilot(
    ships: Query<Game, Piloted>,
    mut commands: Commands<Game>,
    inputs: &[Input],
) -> Result<(), partwise::Error> {
    for (shooter, ship, &position, velocity) in ships {
        let input = inputs[ship.player];
        velocity.x = input.steer.into();
        if input.fire {
            commands.create((Shot { shooter }, position, Velocity { x: 0, y: 3 }, Lifetime(20)))?;
        }
    }
    Ok(())
}

fn drop_rock(mut dice: ResMut<Dice>, mut commands: Commands<Game>) -> Result<(), partwise::Error> {
    let position = Position { x: dice.roll(0..WIDTH), y: HEIGHT };
    let velocity = Velocity { x: dice.roll(-2..3), y: -1 };
    commands.create((Rock, position, velocity, Lifetime(HEIGHT as u32)))?;
    Ok(())
}

fn hit_rocks(
    shots: Query<Game, (Handle, &Shot, &Position)>,
    rocks: Query<Game, (Handle, &Position), With<Rock>>,
    mut ships: Query<Game, &mut Ship>,
    mut commands: Commands<Game>,
) {
    for (handle, shot, at) in shots {
        let is_near = |rock: &Position| (rock.x - at.x).abs() <= 2 && (rock.y - at.y).abs() <= 2;
        // `destroy` is true only the first time, so two shots can't score one rock.
        if rocks.iter().any(|(rock, position)| is_near(position) && commands.destroy(rock)) {
            commands.destroy(handle);
            if let Some(ship) = ships.get_mut(shot.shooter) {
                ship.score += 1;
            }
        }
    }
}
