//! Saving and loading managers.
#![cfg(feature = "serde")]

mod changes;
mod exceptions;
mod fixtures;
mod format_3;
mod formats;
mod game;
mod history;
mod in_place;
mod limits;
mod properties;
mod refusals;
mod round_trips;
#[cfg(feature = "templates")]
mod values;

#[global_allocator]
static ALLOCATOR: partwise_tests::allocations::Counting = partwise_tests::allocations::Counting;
