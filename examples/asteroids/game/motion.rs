//! Where things are and how they move, on a field whose edges wrap around.

use std::ops::{Add, AddAssign, Mul, Sub};

use partwise::prelude::*;

use super::Game;

/// The width and height of the field, in pixels.
pub const FIELD: Vec2 = Vec2 { x: 6_000.0, y: 4_000.0 };

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "inspector", derive(serde::Serialize, serde::Deserialize))]
pub struct Vec2 {
    pub x: f32,
    pub y: f32,
}

impl Vec2 {
    pub fn polar(angle: f32, length: f32) -> Self {
        Self { x: angle.cos(), y: angle.sin() } * length
    }

    pub fn length(self) -> f32 {
        self.x.hypot(self.y)
    }

    /// The same point, inside the field.
    pub fn wrapped(self) -> Self {
        Self { x: self.x.rem_euclid(FIELD.x), y: self.y.rem_euclid(FIELD.y) }
    }

    /// The shortest way to another point, which may cross an edge.
    pub fn way_to(self, other: Self) -> Self {
        (other - self + FIELD * 0.5).wrapped() - FIELD * 0.5
    }
}

impl Add for Vec2 {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl AddAssign for Vec2 {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Vec2 {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f32> for Vec2 {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self { x: self.x * factor, y: self.y * factor }
    }
}

#[component]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "inspector", derive(serde::Serialize, serde::Deserialize))]
pub struct Pose {
    pub position: Vec2,
    pub angle: f32,
}

/// How a pose changes each second.
#[component(requires(Pose))]
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "inspector", derive(serde::Serialize, serde::Deserialize))]
pub struct Drift {
    pub velocity: Vec2,
    pub spin: f32,
}

pub fn drift(bodies: Query<Game, (&mut Pose, &Drift)>, Dt(dt): Dt) {
    for (pose, drift) in bodies {
        pose.position = (pose.position + drift.velocity * dt).wrapped();
        pose.angle += drift.spin * dt;
    }
}

/// Destroys its object when the time is up.
#[component]
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "inspector", derive(serde::Serialize, serde::Deserialize))]
pub struct Fuse {
    pub seconds: f32,
}

impl Behaviour<Game> for Fuse {
    fn fixed_update(&mut self, cx: &mut Context<Game>, dt: f32) {
        self.seconds -= dt;
        if self.seconds <= 0.0 {
            cx.destroy(cx.handle());
        }
    }
}
