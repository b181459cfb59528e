//! Handles that follow their objects: copies, transfers, pieces, deltas, paths and migrations.

mod builders;
mod copies;
#[cfg(feature = "serde")]
mod damage;
#[cfg(feature = "serde")]
mod deltas;
mod game;
#[cfg(feature = "serde")]
mod identity;
mod maps;
#[cfg(feature = "serde")]
mod migrations;
#[cfg(feature = "serde")]
mod panics;
#[cfg(feature = "templates")]
mod paths;
#[cfg(feature = "serde")]
mod pieces;
#[cfg(feature = "serde")]
mod replicas;
#[cfg(feature = "serde")]
mod sending;
mod transfers;
#[cfg(feature = "serde")]
mod travels;
#[cfg(feature = "serde")]
mod updates;
mod walks;

#[global_allocator]
static ALLOCATOR: partwise_tests::allocations::Counting = partwise_tests::allocations::Counting;
