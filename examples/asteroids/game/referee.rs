//! The rounds of a match, and its statistics.

use partwise::prelude::*;

use super::Game;
use super::asteroid::ShotDown;
use super::flight::Wrecked;
use super::ship::Fired;

/// Published a while after a wreck, unless it was the last.
pub struct NextRound;

#[component]
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "inspector", derive(serde::Serialize, serde::Deserialize))]
pub struct Referee {
    pub rounds_played: u32,
    /// Seconds left of the break after a wreck. It outlasts the wreck's bullets.
    pub pause: Option<f32>,
}

impl Referee {
    pub const ROUNDS: u32 = 3;

    pub fn is_over(&self) -> bool {
        self.rounds_played >= Self::ROUNDS
    }
}

impl Listener<Game, Wrecked> for Referee {
    fn on_cue(&mut self, _: &mut Context<Game>, _: &Wrecked) {
        self.pause = Some(1.5);
    }
}

impl Behaviour<Game> for Referee {
    fn fixed_update(&mut self, cx: &mut Context<Game>, dt: f32) {
        let Some(seconds) = &mut self.pause else { return };
        *seconds -= dt;
        if *seconds <= 0.0 {
            self.pause = None;
            self.rounds_played += 1;
            if !self.is_over() {
                cx.publish(NextRound);
            }
        }
    }
}

/// Counts by listening. Nothing that it counts knows of it.
#[component]
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "inspector", derive(serde::Serialize, serde::Deserialize))]
pub struct Statistics {
    pub shots_fired: u32,
    pub asteroids_destroyed: u32,
}

impl Listener<Game, Fired> for Statistics {
    fn on_cue(&mut self, _: &mut Context<Game>, _: &Fired) {
        self.shots_fired += 1;
    }
}

impl Listener<Game, ShotDown> for Statistics {
    fn on_cue(&mut self, _: &mut Context<Game>, _: &ShotDown) {
        self.asteroids_destroyed += 1;
    }
}
