//! The values in the frame's components, and what each system does to one object.

use fastrand::Rng;

use crate::Vector;
use crate::scenes::DT;

const FIELD: f32 = 1000.0;
const UNIT_SPEED: f32 = 8.0;
const BULLET_SPEED: f32 = 200.0;
/// The share of its course that a unit corrects in a frame.
const AGILITY: f32 = 0.125;
const FULL_HEALTH: f32 = 100.0;
/// Healing a frame.
const REGENERATION: f32 = 0.25;
/// The image of a health bar. Those of sprites are lower.
const BAR: u32 = 256;

/// What a sprite shows.
#[derive(Clone, Copy)]
pub struct Look {
    pub(super) image: u32,
    pub(super) opacity: f32,
}

/// A unit's health.
#[derive(Clone, Copy)]
pub struct Points {
    pub(super) now: f32,
    pub(super) most: f32,
}

/// Whom a unit chases.
#[derive(Clone, Copy)]
pub struct Chase<Id> {
    prey: Option<Id>,
    /// The state of the generator that chooses the next prey.
    pub(super) dice: u32,
}

/// A bullet's remaining time.
#[derive(Clone, Copy)]
pub struct Fuse {
    pub(super) frames: u32,
    /// Its place among the bullets, which its replacement takes.
    pub(super) place: u32,
}

/// The status of a burning unit.
#[derive(Clone, Copy)]
pub struct Fire {
    pub(super) frames: u32,
    pub(super) damage: f32,
}

/// The status as it is added.
pub const FIRE: Fire = Fire { frames: 10, damage: 1.5 };

/// An entry of the list that a renderer would upload.
#[derive(Clone, Copy)]
pub struct Quad {
    pub(super) at: [f32; 2],
    pub(super) look: Look,
}

/// All that a new object's values depend on.
#[derive(Clone, Copy)]
pub struct Birth {
    /// Its place among the objects of its kind.
    pub(super) place: u32,
    pub(super) frame: u32,
}

impl Birth {
    #[inline]
    fn placed(self, kind: u64) -> (Vector, Look, Rng) {
        let mut rng = Rng::with_seed(kind << 62 | (self.frame as u64) << 32 | self.place as u64);
        let position = centred(&mut rng, FIELD);
        (position, Look { image: rng.u8(..).into(), opacity: 1.0 }, rng)
    }

    /// A prop's position and sprite.
    #[inline]
    pub fn prop(self) -> (Vector, Look) {
        let (position, look, _) = self.placed(0);
        (position, look)
    }

    /// A bullet's position, sprite, velocity and lifetime, which is 50 frames on average.
    #[inline]
    pub fn bullet(self) -> (Vector, Look, Vector, Fuse) {
        let (position, look, mut rng) = self.placed(1);
        let fuse = Fuse { frames: rng.u32(25..=75), place: self.place };
        (position, look, centred(&mut rng, BULLET_SPEED), fuse)
    }

    /// A unit's position, sprite, velocity, health and target.
    #[inline]
    pub fn unit<Id>(self) -> (Vector, Look, Vector, Points, Chase<Id>) {
        let (position, look, mut rng) = self.placed(2);
        let health = Points { now: FULL_HEALTH * rng.f32(), most: FULL_HEALTH };
        let chase = Chase { prey: None, dice: rng.u32(..) };
        (position, look, centred(&mut rng, UNIT_SPEED), health, chase)
    }
}

#[inline]
fn centred(rng: &mut Rng, reach: f32) -> Vector {
    let [x, y, z] = [(); 3].map(|()| (rng.f32() * 2.0 - 1.0) * reach);
    Vector { x, y, z }
}

/// Turns a unit toward its prey. One whose prey is gone chooses another of `units` instead.
#[inline]
pub fn steer<Id: Copy>(
    from: &Vector,
    velocity: &mut Vector,
    chase: &mut Chase<Id>,
    units: &[Id],
    position_of: impl FnOnce(Id) -> Option<Vector>,
) {
    let Some(to) = chase.prey.and_then(position_of) else {
        chase.dice = chase.dice.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        chase.prey = Some(units[((chase.dice as u64 * units.len() as u64) >> 32) as usize]);
        return;
    };
    let (x, y, z) = (to.x - from.x, to.y - from.y, to.z - from.z);
    // The added 1 slows a unit as it arrives, and keeps it from dividing by zero.
    let scale = UNIT_SPEED / (x * x + y * y + z * z + 1.0).sqrt();
    velocity.x += (x * scale - velocity.x) * AGILITY;
    velocity.y += (y * scale - velocity.y) * AGILITY;
    velocity.z += (z * scale - velocity.z) * AGILITY;
}

/// Moves a bullet or a unit.
#[inline]
pub fn advance(position: &mut Vector, &by: &Vector) {
    position.advance(&Vector { x: by.x * DT, y: by.y * DT, z: by.z * DT });
}

/// Heals a unit that isn't burning.
#[inline]
pub fn heal(health: &mut Points) {
    health.now = (health.now + REGENERATION).min(health.most);
}

/// Hurts a burning unit, and lists it in `cooled` if its fire has ended.
#[inline]
pub fn burn<Id>(id: Id, health: &mut Points, fire: &mut Fire, cooled: &mut Vec<Id>) {
    health.now = (health.now - fire.damage).max(0.0);
    fire.frames -= 1;
    if fire.frames == 0 {
        cooled.push(id);
    }
}

/// Fades a bullet, and lists it with its place in `spent` if its time is up.
#[inline]
pub fn age<Id>(id: Id, look: &mut Look, fuse: &mut Fuse, spent: &mut Vec<(Id, u32)>) {
    fuse.frames -= 1;
    look.opacity = (fuse.frames as f32 / 16.0).min(1.0);
    if fuse.frames == 0 {
        spent.push((id, fuse.place));
    }
}

/// Draws any object's sprite.
#[inline]
pub fn draw(position: &Vector, &look: &Look, quads: &mut Vec<Quad>) {
    quads.push(Quad { at: [position.x, position.y], look });
}

/// Draws a unit's health bar.
#[inline]
pub fn draw_bar(position: &Vector, health: &Points, quads: &mut Vec<Quad>) {
    let look = Look { image: BAR, opacity: 1.0 - health.now / health.most };
    quads.push(Quad { at: [position.x, position.y + 1.0], look });
}
