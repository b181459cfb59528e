//! Guns and their bullets.

use engine::{Global, Physics, Transform};
use glam::Vec2;
use partwise::prelude::*;
use partwise::{Error, TemplateName};
use serde::{Deserialize, Serialize};

use crate::fighter::Input;
use crate::game::Game;
use crate::health::Hit;

/// A child of a fighter, so that it turns with it. Its place is the muzzle's.
#[component(requires(Transform))]
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Gun {
    ammo: TemplateName,
    interval: f32,
    #[serde(default)]
    cooldown: f32,
}

/// It has no body, and casts a ray along each tick's way instead.
#[component(requires(Transform))]
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Bullet {
    speed: f32,
    damage: u32,
    seconds: f32,
}

/// A client has this link only while it sees the shooter.
#[component(link)]
#[derive(Clone, Serialize, Deserialize)]
pub struct FiredBy(pub Handle);

pub fn fire(
    guns: Query<Game, (Handle, &mut Gun, &Global)>,
    inputs: Query<Game, (Handle, &Input)>,
    tree: Tree<Game>,
    prefabs: Res<Templates<Game>>,
    Dt(dt): Dt,
    mut commands: Commands<Game>,
) -> Result<(), Error> {
    for (object, gun, Global(muzzle)) in guns {
        gun.cooldown = (gun.cooldown - dt).max(0.0);
        let Some((shooter, input)) = tree.ancestors(object).find_map(|it| inputs.get(it)) else {
            continue;
        };
        if input.fire && gun.cooldown == 0.0 {
            gun.cooldown = gun.interval;
            let start = Transform { position: muzzle.translation, angle: muzzle.x_axis.to_angle() };
            commands.spawn_with(&prefabs.get(&gun.ammo)?, (start, FiredBy(shooter)))?;
        }
    }
    Ok(())
}

pub fn fly(
    bullets: Query<Game, (Handle, &mut Bullet, &mut Transform, Option<&FiredBy>)>,
    physics: Res<Physics>,
    Dt(dt): Dt,
    mut commands: Commands<Game>,
) {
    for (object, bullet, transform, fired_by) in bullets {
        let way = Vec2::from_angle(transform.angle) * bullet.speed * dt;
        let target = physics.first_hit(transform.position, way);
        transform.position += way;
        bullet.seconds -= dt;
        if let Some(target) = target {
            commands.send(target, Hit { damage: bullet.damage, by: fired_by.map(|it| it.0) });
        }
        if target.is_some() || bullet.seconds <= 0.0 {
            commands.destroy(object);
        }
    }
}
