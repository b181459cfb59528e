//! How a player moves a fighter.

use engine::{Transform, Velocity};
use glam::Vec2;
use partwise::prelude::*;
use serde::{Deserialize, Serialize};

use crate::game::Game;

/// What a player does in one tick. A fighter keeps its latest, which tells its own client how far the
/// server has got, and lets the others guess its next move.
#[component]
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Input {
    /// Each client counts from 1.
    pub number: u32,
    pub walk: Vec2,
    pub aim: Vec2,
    pub fire: bool,
}

#[component(requires(Transform, Input = default))]
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Legs {
    pub speed: f32,
}

/// Takes only directions from the input, so that no client can outrun its legs.
pub fn steer(fighters: Query<Game, (&Input, &Legs, &mut Velocity, &mut Transform)>) {
    for (input, legs, velocity, transform) in fighters {
        velocity.0 = input.walk.normalize_or_zero() * legs.speed;
        transform.angle = input.aim.try_normalize().map_or(transform.angle, Vec2::to_angle);
    }
}
