//! A ship's state machine, and the cues that move it along.
//!
//! ```text
//! Selecting --Confirm--> Idle --Confirm--> Playing --Struck, or no fuel--> Exploded
//!     ^------Switch-------'                                                   |
//!     '------------------------------NextRound--------------------------------'
//! ```

use partwise::State;
use partwise::prelude::*;

use super::Game;
use super::asteroid::scatter_dust;
use super::motion::{Drift, Pose};
use super::referee::NextRound;
use super::ship::{NextShip, PAD, Ship};

/// Published when the player presses it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Button {
    Confirm,
    Switch,
}

/// Tells a ship that it touches an asteroid.
pub struct Struck;

/// Published by a ship that starts to play.
pub struct TookOff;

/// Published by a ship that has exploded.
pub struct Wrecked;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "inspector", derive(serde::Serialize, serde::Deserialize))]
pub enum Flight {
    #[default]
    Selecting,
    Idle,
    Playing {
        seconds: f32,
    },
    Exploded,
}

impl Flight {
    /// For this many seconds after taking off, asteroids pass through a ship.
    pub const SHIELD: f32 = 3.0;
    /// No flight lasts longer.
    pub const FUEL: f32 = 30.0;
}

impl State<Game> for Flight {
    fn enter(&mut self, cx: &mut Context<Game>) {
        let me = cx.handle();
        let Some((pose, drift)) = cx.fetch_mut::<(&mut Pose, &mut Drift)>(me) else { return };
        *drift = Drift::default();
        match self {
            Self::Selecting | Self::Idle => *pose = PAD,
            Self::Playing { .. } => cx.publish(TookOff),
            Self::Exploded => {
                let wreck = *pose;
                scatter_dust(cx, me, wreck, 60);
                cx.publish(Wrecked);
            }
        }
    }

    fn fixed_update(&mut self, cx: &mut Context<Game>, dt: f32) -> Option<Self> {
        let Self::Playing { seconds } = self else { return None };
        Ship::obey(cx, dt);
        *seconds += dt;
        (*seconds >= Self::FUEL).then_some(Self::Exploded)
    }
}

impl Listener<Game, Button> for StateMachine<Flight> {
    fn on_cue(&mut self, cx: &mut Context<Game>, button: &Button) {
        match (self.state(), button) {
            (Flight::Selecting, Button::Switch) => cx.publish(NextShip),
            (Flight::Selecting, Button::Confirm) => self.change_now(cx, Flight::Idle),
            (Flight::Idle, Button::Switch) => self.change_now(cx, Flight::Selecting),
            (Flight::Idle, Button::Confirm) => {
                self.change_now(cx, Flight::Playing { seconds: 0.0 })
            }
            (Flight::Playing { .. } | Flight::Exploded, _) => {}
        }
    }
}

impl Listener<Game, Struck> for StateMachine<Flight> {
    fn on_cue(&mut self, cx: &mut Context<Game>, _: &Struck) {
        if matches!(*self.state(), Flight::Playing { seconds } if seconds > Flight::SHIELD) {
            self.change_now(cx, Flight::Exploded);
        }
    }
}

impl Listener<Game, NextRound> for StateMachine<Flight> {
    fn on_cue(&mut self, cx: &mut Context<Game>, _: &NextRound) {
        self.change_now(cx, Flight::Selecting);
    }
}
