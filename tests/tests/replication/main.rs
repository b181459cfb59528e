//! Replicas that follow a server over a channel that loses, repeats and reorders.
#![cfg(feature = "serde")]

mod channel;
mod costs;
mod formats;
mod game;
mod healing;
mod network;
mod pair;
mod random;
mod sight;
mod view;

#[global_allocator]
static ALLOCATOR: partwise_tests::allocations::Counting = partwise_tests::allocations::Counting;
