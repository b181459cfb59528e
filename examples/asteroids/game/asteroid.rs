//! Asteroids. They know nothing of ships or scores: one that is shot down only says so.

use std::f32::consts::TAU;

use partwise::prelude::*;

use super::motion::{Drift, FIELD, Fuse, Pose, Vec2};
use super::{Dice, Game};

/// Tells an asteroid that a bullet has reached it.
pub struct Hit;

/// Published by an asteroid, just before it goes.
pub struct ShotDown {
    pub points: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "inspector", derive(serde::Serialize, serde::Deserialize))]
pub enum Size {
    Small,
    Medium,
    #[default]
    Large,
}

impl Size {
    pub const fn radius(self) -> f32 {
        match self {
            Self::Small => 10.0,
            Self::Medium => 20.0,
            Self::Large => 36.0,
        }
    }

    pub const fn points(self) -> u32 {
        match self {
            Self::Small => 100,
            Self::Medium => 50,
            Self::Large => 20,
        }
    }

    const fn fragment(self) -> Option<Self> {
        match self {
            Self::Small => None,
            Self::Medium => Some(Self::Small),
            Self::Large => Some(Self::Medium),
        }
    }
}

#[component(requires(Pose))]
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "inspector", derive(serde::Serialize, serde::Deserialize))]
pub struct Asteroid {
    pub size: Size,
    /// The seed of its outline.
    pub shape: u32,
}

impl Asteroid {
    /// The parts of a new asteroid. The smaller it is, the faster it goes.
    fn roll(dice: &mut Dice, size: Size, position: Vec2) -> (Self, Pose, Drift) {
        let speed = dice.between(300.0, 900.0) / size.radius();
        let velocity = Vec2::polar(dice.between(0.0, TAU), speed);
        let drift = Drift { velocity, spin: dice.between(-1.0, 1.0) };
        (Self { size, shape: dice.0.u32(..) }, Pose { position, angle: 0.0 }, drift)
    }
}

impl Listener<Game, Hit> for Asteroid {
    fn on_cue(&mut self, cx: &mut Context<Game>, _: &Hit) {
        let me = cx.handle();
        cx.publish(ShotDown { points: self.size.points() });
        cx.destroy(me);

        let (Some(&pose), Some(belt)) = (cx.get::<Pose>(me), cx.tree().parent(me)) else { return };
        scatter_dust(cx, belt, pose, 10);
        if let Some(size) = self.size.fragment() {
            for _ in 0..2 {
                let fragment = Asteroid::roll(cx.resource_mut(), size, pose.position);
                // In a full belt the fragment is simply lost.
                cx.create_child(belt, fragment).ok();
            }
        }
    }
}

/// A speck that is only there to be seen.
#[component(requires(Pose))]
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "inspector", derive(serde::Serialize, serde::Deserialize))]
pub struct Dust;

/// Makes as many of the specks as there is room for.
pub fn scatter_dust(cx: &mut Context<Game>, parent: Handle, pose: Pose, specks: u32) {
    for _ in 0..specks {
        let dice = cx.resource_mut::<Dice>();
        let velocity = Vec2::polar(dice.between(0.0, TAU), dice.between(30.0, 170.0));
        let fuse = Fuse { seconds: dice.between(0.4, 1.0) };
        cx.create_child(parent, (Dust, pose, Drift { velocity, spin: 0.0 }, fuse)).ok();
    }
}

/// The parent of the asteroids, which never lets them run short.
#[component]
#[derive(Clone, Debug)]
#[cfg_attr(feature = "inspector", derive(serde::Serialize, serde::Deserialize))]
pub struct Belt {
    pub at_least: usize,
}

impl Default for Belt {
    fn default() -> Self {
        Self { at_least: 1_200 }
    }
}

impl Behaviour<Game> for Belt {
    fn assemble(&mut self, cx: &mut Context<Game>) {
        for size in [Size::Large, Size::Medium, Size::Small].into_iter().cycle().take(self.at_least)
        {
            let dice = cx.resource_mut::<Dice>();
            let position = Vec2 { x: dice.between(0.0, FIELD.x), y: dice.between(0.0, FIELD.y) };
            let asteroid = Asteroid::roll(dice, size, position);
            cx.create_child(cx.handle(), asteroid).ok();
        }
    }
}

impl Listener<Game, ShotDown> for Belt {
    fn on_cue(&mut self, cx: &mut Context<Game>, _: &ShotDown) {
        // The sender is still there, so it can be read, and it still counts.
        let Some(&wreck) = cx.sender().and_then(|sender| cx.get::<Pose>(sender)) else { return };
        if cx.count::<Asteroid>() <= self.at_least {
            let far_side = (wreck.position + FIELD * 0.5).wrapped();
            let asteroid = Asteroid::roll(cx.resource_mut(), Size::Large, far_side);
            cx.create_child(cx.handle(), asteroid).ok();
        }
    }
}
