//! A varied game: 25 types of 0 to 64 bytes, twelve kinds of object, and 20 systems whose joins
//! don't nest. A row's size is the room for objects, of which about 84% is in use.
//!
//! | Role | Share of the room | In a frame |
//! |---|--:|---|
//! | Scenery | 38% | One in 1,000 is replaced. |
//! | Actors | 27% | One in 1,000 is replaced, one in 500 changes its gear, and one in 200 gets each of three statuses. |
//! | Waves | about 19% | One of three kinds spawns 0.6% of the room. The kinds take turns of 20 frames, and an object lives for 16 to 48. |

mod components;
mod kinds;
pub(super) mod play;
pub(super) mod shapes;
mod systems;

/// Declares `entry`, which enters the varied game with a store. The components must be in scope.
#[macro_export]
macro_rules! varied_game {
    ($Store:ty) => {
        $crate::game_entry!(
            $Store, varied_kinds, varied_systems,
            [Weapon 2, Armor 3, Shield 5] [Burning, Poisoned, Frozen]
        );
    };
}
