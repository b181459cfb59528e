//! The rules that both games have.

use crate::Vector;
use crate::scenes::DT;

const SPEED: f32 = 8.0;
/// The share of its course that an object corrects in a frame.
const AGILITY: f32 = 0.125;

/// Turns a velocity toward a target.
#[inline]
pub fn steer(from: &Vector, to: &Vector, velocity: &mut Vector) {
    let (x, y, z) = (to.x - from.x, to.y - from.y, to.z - from.z);
    // The added 1 slows an object as it arrives, and keeps it from dividing by zero.
    let scale = SPEED / (x * x + y * y + z * z + 1.0).sqrt();
    velocity.x += (x * scale - velocity.x) * AGILITY;
    velocity.y += (y * scale - velocity.y) * AGILITY;
    velocity.z += (z * scale - velocity.z) * AGILITY;
}

/// Moves an object for one frame.
#[inline]
pub fn advance(position: &mut Vector, &by: &Vector) {
    position.advance(&Vector { x: by.x * DT, y: by.y * DT, z: by.z * DT });
}

/// Counts a frame off a timer, and lists its object in `ended` when none is left.
#[inline]
pub fn count_down<Id>(frames: &mut u32, id: Id, ended: &mut Vec<Id>) {
    *frames = frames.wrapping_sub(1);
    if *frames == 0 {
        ended.push(id);
    }
}
