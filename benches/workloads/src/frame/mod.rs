//! A game's frame: seven systems over props, bullets and units, with a status that comes and goes,
//! and objects that are replaced.
//!
//! | Kind | Share | Components | Replaced in a frame, of all objects |
//! |---|--:|---|--:|
//! | Prop | 50% | position, sprite | 0.02% |
//! | Bullet | 20% | position, sprite, velocity, lifetime | 0.4% |
//! | Unit | 30% | position, sprite, velocity, health, target | 0.08% |
//!
//! Each frame sets a random 1% of the units burning, for ten frames.
//!
//! No system reads what it writes in another object, and a new object's values follow from its
//! place and the frame's number. So neither the order of iteration nor the handles affect the result.

mod components;
mod game;
pub mod rules;
mod script;

pub use game::{Game, State};
pub use script::entry;
