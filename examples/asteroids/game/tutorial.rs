//! Stops the first flight to explain the controls.

use partwise::prelude::*;

use super::Game;
use super::flight::{Button, TookOff};

/// It stands outside the field, so it goes on while all in there is frozen.
#[component]
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "inspector", derive(serde::Serialize, serde::Deserialize))]
pub struct Tutorial {
    pub field: Handle,
    /// Seconds until it freezes the field, once the first flight has begun.
    pub countdown: Option<f32>,
}

impl Tutorial {
    pub fn new(field: Handle) -> Self {
        Self { field, countdown: None }
    }

    pub fn is_showing(&self) -> bool {
        self.countdown.is_some_and(|seconds| seconds <= 0.0)
    }
}

impl Listener<Game, TookOff> for Tutorial {
    fn on_cue(&mut self, _: &mut Context<Game>, _: &TookOff) {
        self.countdown = Some(0.5);
    }
}

impl Behaviour<Game> for Tutorial {
    fn fixed_update(&mut self, cx: &mut Context<Game>, dt: f32) {
        if let Some(seconds) = self.countdown.as_mut().filter(|seconds| **seconds > 0.0) {
            *seconds -= dt;
            if self.is_showing() {
                cx.set_allowed(self.field, false);
            }
        }
    }
}

impl Listener<Game, Button> for Tutorial {
    fn on_cue(&mut self, cx: &mut Context<Game>, button: &Button) {
        if self.is_showing() && *button == Button::Confirm {
            cx.set_allowed(self.field, true);
            cx.destroy(cx.handle());
        }
    }
}
