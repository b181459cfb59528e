//! Templates, through the public API.
#![cfg(feature = "templates")]

mod children;
mod data;
mod escapes;
mod files;
mod game;
mod growth;
mod layering;
mod limits;
mod mistakes;
mod mods;
mod properties;
mod refresh;
mod refresh_at_random;
mod spawning;
mod syntax;
mod types;
mod value;

#[global_allocator]
static ALLOCATOR: partwise_tests::allocations::Counting = partwise_tests::allocations::Counting;
