//! A frame whose joins nest: seven systems over props, bullets and units, with a status that comes
//! and goes, and objects that are replaced.
//!
//! | Kind | Share | Replaced in a frame, of all objects |
//! |---|--:|--:|
//! | Prop | 50% | 0.02% |
//! | Bullet | 20% | 0.4% |
//! | Unit | 30% | 0.08% |
//!
//! Each frame sets a random 1% of the units burning, for ten frames.

pub(super) mod play;
mod tables;
