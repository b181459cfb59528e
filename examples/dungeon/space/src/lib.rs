//! Where things are, where they can go, and what they see.

mod dice;
mod digging;
mod map;
mod sight;
mod tile;
mod walking;

use partwise::prelude::*;

pub use dice::Dice;
pub use digging::dig;
pub use map::Map;
pub use sight::{Explored, Explorer, Eyes, Sight};
pub use tile::{Direction, Tile};
pub use walking::{Solid, Walk};

partwise::register_module! {
    /// One level's map, and the objects that stand on it.
    pub trait Space {
        components: [Tile, Solid, Sight, Explorer],
        resources: [Map, Explored, Dice],
        cues: [Walk => [Solid]],
        watchers: [Eyes => [Tile]],
    }
}

/// The set that brings each [`Sight`] up to date. Order it after whatever moves things.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Looking;

/// Adds the systems of [`Looking`].
pub fn add_systems<R: Space>(schedule: &mut Schedule<R>) {
    schedule.system(Phase::Update, sight::look).in_set(Looking);
}
