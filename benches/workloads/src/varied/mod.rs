//! A varied game: 25 types of 0 to 64 bytes, twelve kinds of object, and 20 systems whose joins
//! don't nest. A row's size is the room for objects, of which about 84% is in use.
//!
//! | Role | Share of the room | In a frame |
//! |---|--:|---|
//! | Scenery | 38% | One in 1,000 is replaced. |
//! | Actors | 27% | One in 1,000 is replaced, one in 500 changes its gear, and one in 200 gets each of three statuses. |
//! | Waves | about 19% | One of three kinds spawns 0.6% of the room. The kinds take turns of 20 frames, and an object lives for 16 to 48. |
//!
//! The game is written once, in macros that each library expands over types of its own. The
//! library supplies a [`Store`] and three macros:
//!
//! | Macro | Gives | Called by |
//! |---|---|---|
//! | `component!` | A component's declaration | [`varied_components!`](crate::varied_components) |
//! | `create!` | A [`Create`] for a kind | [`varied_kinds!`](crate::varied_kinds) |
//! | `system!` | A [`System`] for a join and its rule | [`varied_systems!`](crate::varied_systems) |
//!
//! No system reads what it writes in another object, and new values follow from seeds. So neither
//! the order of iteration nor the handles affect the result.

mod components;
mod game;
mod kinds;
mod play;
mod shapes;
mod systems;
mod values;

pub use game::{Create, Game, Holds, Kind, Lists, Part, Role, Store, System};
pub use systems::count_down;
pub use values::{Chase, Dice, Digest, Seed, Value};

use crate::Entry;

/// A way to play the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variant {
    /// Objects are created whole.
    Bundles,
    /// Objects are created empty, and given one component after another.
    Filled,
    /// partwise creates through `Commands`. The peers still create directly.
    Commands,
    /// partwise spawns templates. The peers still create directly.
    Templates,
    /// A random nine tenths of the first population have died, and the game goes on at that scale.
    Thinned,
    /// The same types and systems in a small world of many shapes.
    Shapes,
}

/// A library's entry. `game` makes its side of the game, with no objects.
pub fn entry<S: Store>(variant: Variant, size: usize, game: fn(Variant) -> Game<S>) -> Entry {
    let entry = match variant {
        Variant::Shapes => shapes::entry(size, game),
        _ => play::entry(variant, size, game),
    };
    entry.forms(S::FORMS)
}
