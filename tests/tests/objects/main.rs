//! Handles, the manager, queries and commands.

mod allocations;
mod auto_traits;
mod bad_input;
mod batches;
mod cloning;
mod commands;
mod components;
mod external;
mod game;
mod handles;
mod panics;
mod pools;
mod queries;
mod random;
mod systems;

#[global_allocator]
static ALLOCATOR: partwise_tests::allocations::Counting = partwise_tests::allocations::Counting;
