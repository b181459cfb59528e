//! The two kinds of pool, the ways to walk them, and where objects are placed. `objects/random` checks
//! the same against a model.

mod all;
mod game;
mod joins;
mod kinds;
mod packed;
mod passes;
mod placement;
mod slices;
#[cfg(feature = "rayon")]
mod threads;
