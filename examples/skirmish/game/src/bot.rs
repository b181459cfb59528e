//! A player that knows only what its client predicts.

use engine::Transform;
use glam::{Vec2, vec2};
use partwise::prelude::*;

use crate::client::Client;
use crate::fighter::{Input, Legs};

pub struct Bot {
    dice: fastrand::Rng,
    goal: Vec2,
}

impl Bot {
    pub fn new(seed: u64) -> Self {
        Self { dice: fastrand::Rng::with_seed(seed), goal: Vec2::ZERO }
    }

    /// Roams the arena, and shoots at the nearest fighter in sight.
    pub fn decide(&mut self, client: &Client) -> Option<Input> {
        let me = client.me()?;
        let here = client.predicted.get::<Transform>(me)?.position;
        if here.distance(self.goal) < 1.0 || self.dice.u32(0..60) == 0 {
            self.goal = vec2(self.dice.i8(-16..=16).into(), self.dice.i8(-7..=7).into());
        }
        let fighters = client.predicted.query::<(Handle, &Transform)>().with::<Legs>();
        let foes = fighters.iter().filter(|&(it, _)| it != me).map(|(_, it)| it.position - here);
        let aim = foes.min_by(|a, b| a.length().total_cmp(&b.length()));
        let walk = self.goal - here;
        Some(Input { walk, aim: aim.unwrap_or(walk), fire: aim.is_some(), ..Input::default() })
    }
}
