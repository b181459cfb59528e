//! Whole games: a varied one, and a simpler frame whose joins nest.
//!
//! Each is written once, in macros that each library expands over types of its own. The
//! library supplies a [`Store`] and three macros:
//!
//! | Macro | Gives | Called by |
//! |---|---|---|
//! | `component!` | A component's declaration | [`game_components!`](crate::game_components) |
//! | `create!` | A [`Create`] for a kind | [`game_kinds!`](crate::game_kinds) |
//! | `system!` | A [`System`] for a join and its rule | [`game_systems!`](crate::game_systems) |
//!
//! No system reads what it writes in another object, and new values follow from seeds. So neither
//! the order of iteration nor the handles affect the result.

mod frame;
mod macros;
pub mod rules;
mod store;
mod values;
mod varied;

pub use store::{Create, Game, Holds, Kind, Lists, Part, Role, Store, System};
pub use values::{Chase, Dice, Digest, Seed, Value};

use crate::Entry;

/// The untimed frames that shuffle the storage as play does. Only the timers run in them, as no
/// other system changes which objects have what.
const WARM_UP: usize = 300;

/// Plays the [`WARM_UP`] frames, each with its plan and its events.
fn warmed_up<P>(
    mut play: P,
    plan: fn(&mut P),
    run_timers: fn(&mut P),
    apply_events: fn(&mut P),
) -> P {
    for _ in 0..WARM_UP {
        plan(&mut play);
        run_timers(&mut play);
        apply_events(&mut play);
    }
    play
}

/// A game, and the way to play it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variant {
    /// The frame whose joins nest. All the others are the varied game.
    Frame,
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
        Variant::Frame => frame::play::entry(size, game),
        Variant::Shapes => varied::shapes::entry(size, game),
        _ => varied::play::entry(variant, size, game),
    };
    entry.forms(S::FORMS)
}
