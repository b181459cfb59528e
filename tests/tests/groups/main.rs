//! Groups that nest, by example. `objects/random` checks them against a model.

mod game;
mod levels;
mod order;
mod queries;
mod wide;
