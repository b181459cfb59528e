//! Values as data: what patches, edits, template layers and the inspector change, and what not.
#![cfg(feature = "templates")]

mod awkward;
mod edit;
mod followers;
mod game;
mod handles;
mod matching;
mod nested;
mod own_output;
mod panics;
mod properties;
#[cfg(feature = "inspector")]
#[allow(dead_code, reason = "the inspector's own suite uses the rest")]
#[path = "../inspector/rig.rs"]
mod rig;
mod set;

#[global_allocator]
static ALLOCATOR: partwise_tests::allocations::Counting = partwise_tests::allocations::Counting;
