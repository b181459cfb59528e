//! Finding what touches an asteroid, and telling both sides.

use partwise::prelude::*;

use super::Game;
use super::asteroid::{Asteroid, Hit, Size};
use super::flight::Struck;
use super::motion::{FIELD, Pose, Vec2};
use super::ship::{Bullet, Ship};

const CELL: f32 = 100.0;
const COLUMNS: i32 = (FIELD.x / CELL) as i32;
const ROWS: i32 = (FIELD.y / CELL) as i32;

/// An asteroid as the radar saw it.
#[derive(Clone, Copy)]
pub struct Blip {
    pub handle: Handle,
    pub position: Vec2,
    pub radius: f32,
    next_in_cell: Option<usize>,
}

/// A grid of the asteroids, made anew each step in the same memory.
#[derive(Default)]
pub struct Radar {
    first_in_cell: Vec<Option<usize>>,
    blips: Vec<Blip>,
}

fn cell(column: i32, row: i32) -> usize {
    (row.rem_euclid(ROWS) * COLUMNS + column.rem_euclid(COLUMNS)) as usize
}

fn line(coordinate: f32) -> i32 {
    (coordinate / CELL).floor() as i32
}

impl Radar {
    /// The asteroids whose edge is within `reach` of a point.
    pub fn near(&self, point: Vec2, reach: f32) -> impl Iterator<Item = &Blip> {
        let margin = reach + Size::Large.radius();
        let lines = move |middle: f32| line(middle - margin)..=line(middle + margin);
        let cells = lines(point.y).flat_map(move |row| lines(point.x).map(move |x| cell(x, row)));
        let blip = |place: Option<usize>| place.map(|place| &self.blips[place]);
        cells
            .filter_map(|cell| self.first_in_cell.get(cell))
            .flat_map(move |&first| {
                std::iter::successors(blip(first), move |it| blip(it.next_in_cell))
            })
            .filter(move |blip| point.way_to(blip.position).length() < reach + blip.radius)
    }
}

pub fn sweep(asteroids: Query<Game, (Handle, &Pose, &Asteroid)>, mut radar: ResMut<Radar>) {
    let Radar { first_in_cell, blips } = &mut *radar;
    first_in_cell.clear();
    first_in_cell.resize((COLUMNS * ROWS) as usize, None);
    blips.clear();
    for (handle, &Pose { position, .. }, asteroid) in asteroids {
        let first = &mut first_in_cell[cell(line(position.x), line(position.y))];
        let next_in_cell = first.replace(blips.len());
        blips.push(Blip { handle, position, radius: asteroid.size.radius(), next_in_cell });
    }
}

pub fn land_shots(
    bullets: Query<Game, (Handle, &Pose), With<Bullet>>,
    radar: Res<Radar>,
    mut commands: Commands<Game>,
) {
    for (bullet, pose) in bullets {
        if let Some(asteroid) = radar.near(pose.position, Bullet::RADIUS).next() {
            commands.destroy(bullet);
            // Of two bullets in one step, the second finds nobody there to hear it.
            commands.send(asteroid.handle, Hit);
        }
    }
}

pub fn strike_ships(
    ships: Query<Game, (Handle, &Pose), With<Ship>>,
    asteroids: Query<Game, &Asteroid>,
    radar: Res<Radar>,
    mut commands: Commands<Game>,
) {
    for (ship, pose) in ships {
        // The radar still shows what was shot down in this step.
        if radar.near(pose.position, Ship::RADIUS).any(|it| asteroids.get(it.handle).is_some()) {
            commands.send(ship, Struck);
        }
    }
}
