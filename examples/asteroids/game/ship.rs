//! The ships, their guns and their hangar.

use std::f32::consts::FRAC_PI_2;

use partwise::prelude::*;
use partwise::{Error, Name};

use super::Game;
use super::asteroid::ShotDown;
use super::flight::Flight;
use super::motion::{Drift, FIELD, Fuse, Pose, Vec2};

/// Where each flight starts.
pub const PAD: Pose =
    Pose { position: Vec2 { x: FIELD.x / 2.0, y: FIELD.y / 2.0 }, angle: -FRAC_PI_2 };

/// What the pilot is holding down.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "inspector", derive(serde::Serialize, serde::Deserialize))]
pub struct Controls {
    /// From -1 for left to 1 for right.
    pub turn: f32,
    pub thrust: bool,
    pub fire: bool,
}

/// Published by a ship for each bullet.
pub struct Fired;

/// Asks the hangar to park this ship and bring out the next.
pub struct NextShip;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "inspector", derive(serde::Serialize, serde::Deserialize))]
pub enum Model {
    #[default]
    Kestrel,
    Swift,
    Buzzard,
}

pub struct Handling {
    pub acceleration: f32,
    pub turn_rate: f32,
    pub reload: f32,
}

impl Model {
    pub const fn handling(self) -> Handling {
        match self {
            Self::Kestrel => Handling { acceleration: 260.0, turn_rate: 4.0, reload: 0.18 },
            Self::Swift => Handling { acceleration: 400.0, turn_rate: 5.2, reload: 0.28 },
            Self::Buzzard => Handling { acceleration: 160.0, turn_rate: 3.0, reload: 0.10 },
        }
    }
}

#[component(requires(Drift))]
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "inspector", derive(serde::Serialize, serde::Deserialize))]
pub struct Ship {
    pub model: Model,
    pub score: u32,
    /// Seconds until the gun is ready.
    pub reloading: f32,
}

impl Ship {
    pub const RADIUS: f32 = 10.0;
    /// The share of its speed that a ship loses in a second.
    const DRAG: f32 = 0.9;

    /// Steers the ship of this context, and fires its gun, as the controls say.
    pub fn obey(cx: &mut Context<Game>, dt: f32) {
        let (me, controls) = (cx.handle(), *cx.resource::<Controls>());
        let Some((ship, &pose, drift)) = cx.fetch_mut::<(&mut Ship, &Pose, &mut Drift)>(me) else {
            return;
        };
        let handling = ship.model.handling();
        let thrust = if controls.thrust { handling.acceleration } else { 0.0 };
        drift.spin = controls.turn * handling.turn_rate;
        drift.velocity += (Vec2::polar(pose.angle, thrust) - drift.velocity * Self::DRAG) * dt;

        ship.reloading = (ship.reloading - dt).max(0.0);
        if controls.fire && ship.reloading == 0.0 {
            ship.reloading = handling.reload;
            let velocity = drift.velocity + Vec2::polar(pose.angle, Bullet::SPEED);
            let bullet = (Bullet, pose, Drift { velocity, spin: 0.0 }, Fuse { seconds: 0.8 });
            let field = cx.tree().root(me).unwrap_or(me);
            if cx.create_child(field, bullet).is_ok() {
                cx.publish(Fired);
            }
        }
    }
}

/// Only a ship that runs hears this, so a parked one scores nothing, with no code to say so.
impl Listener<Game, ShotDown> for Ship {
    fn on_cue(&mut self, _: &mut Context<Game>, cue: &ShotDown) {
        self.score += cue.points;
    }
}

#[component(requires(Pose))]
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "inspector", derive(serde::Serialize, serde::Deserialize))]
pub struct Bullet;

impl Bullet {
    pub const RADIUS: f32 = 3.0;
    pub const SPEED: f32 = 620.0;
}

/// The parent of the ships. All but one are parked, which is to say switched off.
#[component]
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "inspector", derive(serde::Serialize, serde::Deserialize))]
pub struct Hangar;

impl Listener<Game, NextShip> for Hangar {
    fn on_cue(&mut self, cx: &mut Context<Game>, _: &NextShip) {
        let Some(present) = cx.sender() else { return };
        let ships = cx.tree().children(cx.handle());
        let next = ships.clone().chain(ships).skip_while(|&ship| ship != present).nth(1);
        if let Some(next) = next {
            cx.set_allowed(present, false);
            cx.set_allowed(next, true);
        }
    }
}

pub fn build_hangar(objects: &mut ObjectManager<Game>, field: Handle) -> Result<(), Error> {
    let hangar = objects.create_child(field, (Name::new("hangar"), Hangar))?;
    for model in [Model::Kestrel, Model::Swift, Model::Buzzard] {
        let (name, ship) = (Name::new(format!("{model:?}")), Ship { model, ..Ship::default() });
        let flight = StateMachine::new(Flight::Selecting);
        let ship = objects.create_child(hangar, (name, ship, flight, PAD, Drift::default()))?;
        objects.set_allowed(ship, model == Model::default())?;
    }
    Ok(())
}
