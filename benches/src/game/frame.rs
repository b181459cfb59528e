//! The registries of the frame whose joins nest.

use super::*;

pub fn sized(size: usize) -> Entry {
    match size {
        10_000 => ten_thousand::entry(Variant::Frame, size),
        100_000 => hundred_thousand::entry(Variant::Frame, size),
        1_000_000 => million::entry(Variant::Frame, size),
        _ => no_registry(size),
    }
}

workloads::frame_components!();

macro_rules! game {
    ($module:ident, objects: $objects:literal) => {
        mod $module {
            use super::*;

            register_components! {
                struct Game {
                    objects: $objects,
                    components: [Position, Sprite, Velocity, Health, Target, Lifetime, Burning],
                }
            }

            workloads::frame_game!(Partwise<Game>);
        }
    };
}

game!(ten_thousand, objects: 10_000);
game!(hundred_thousand, objects: 100_000);
game!(million, objects: 1_000_000);
