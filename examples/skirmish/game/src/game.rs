//! The registry and the rules, which the server and the clients share.

use engine::{Motion, Net, Physics};
use partwise::prelude::*;

use crate::fighter::{self, Input, Legs};
use crate::gun::{self, Bullet, FiredBy, Gun};
use crate::health::{Health, Hit, Player};
use crate::view::Glyph;

pub const TICKS_A_SECOND: u32 = 30;
pub const STEP: f32 = 1.0 / TICKS_A_SECOND as f32;

register_components! {
    pub struct Game {
        objects: 1_000,
        include: [engine::Engine],
        components: [Input, Legs, Gun, Bullet, FiredBy, Health, Glyph, Player],
        resources: [#[external] Templates<Game>],
        cues: [Hit => [Health]],
        // `Player` isn't here, so it never leaves the server.
        watchers: [Net => [Input, Legs, Gun, Bullet, FiredBy, Health, Glyph]],
    }
}

pub type Objects = ObjectManager<Game>;

/// An empty manager that the rules can run on.
pub fn objects(prefabs: &Templates<Game>) -> Objects {
    let mut objects = Objects::new();
    objects.provide(prefabs.clone());
    objects.provide(Physics::default());
    objects
}

/// One tick, as far as a client can predict it.
pub fn rules() -> Schedule<Game> {
    let mut schedule = Schedule::new();
    engine::add_systems(&mut schedule);
    schedule.system(Phase::Fixed, fighter::steer).before(Motion);
    schedule.system(Phase::Fixed, gun::fly).after(Motion);
    schedule.system(Phase::Fixed, gun::fire).after(Motion);
    // Again, for the bullets. It costs only what has moved since.
    schedule.system(Phase::Fixed, engine::propagate).after(Motion);
    schedule
}
