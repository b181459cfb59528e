//! Attempts to cause undefined behaviour from safe code. `.ci/sanitize` runs them under the
//! sanitizers, and those that mustn't compile are in `diagnostics`, named `unsound_*`.
#![forbid(unsafe_code)]

mod game;
mod impostors;
mod inboxes;
mod keys;
mod layouts;
mod leaks;
mod panics;
mod registries;
#[cfg(feature = "serde")]
mod saves;
mod second_panics;
mod structs;
mod threads;
