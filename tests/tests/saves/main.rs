//! Saving and loading managers.
#![cfg(feature = "serde")]

mod changes;
mod fixtures;
mod formats;
mod game;
mod history;
mod in_place;
mod limits;
mod properties;
mod refusals;
mod round_trips;

#[global_allocator]
static ALLOCATOR: partwise_tests::allocations::Counting = partwise_tests::allocations::Counting;
