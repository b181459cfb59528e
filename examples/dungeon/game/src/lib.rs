//! A small roguelike: fetch the amulet from the lowest floor, and bring it up to the daylight.
//!
//! The rules are in the crates `space`, `combat` and `items`. This one includes their modules, and
//! adds the turns, the levels, the log and the saves.

pub mod bot;
mod dungeon;
mod hero;
mod level;
mod log;
mod save;
mod turn;

use partwise::Name;
use partwise::prelude::*;

pub use dungeon::Dungeon;
pub use hero::{Amulet, Hero, Order};
pub use level::{Floor, Glyph, Level, Stairs};
pub use log::{Line, Log};
pub use turn::Turn;

register_components! {
    /// What one level holds.
    pub struct Game {
        objects: 256,
        version: 2,
        migrate: save::migrate,
        include: [space::Space, combat::Combat, items::Items],
        components: [Name, Glyph, Hero = 1, Amulet = 1, Floor = 1, Stairs = 2],
        resources: [Turn, Log, #[external] Templates<Game>],
        cues: [
            combat::Struck => [Log],
            combat::Died => [Log],
            items::PickedUp => [Log],
            items::Drank => [Log],
        ],
    }
}

/// The result of whatever reads templates or saves.
pub type Outcome<T> = Result<T, Box<dyn std::error::Error>>;
