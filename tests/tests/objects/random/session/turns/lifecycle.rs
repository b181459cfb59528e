//! The rules for the order of hooks, from the suite that is about them.

#[allow(dead_code, reason = "only its records are used, not its registry or script")]
#[path = "../../../../lifecycle/random/hooks.rs"]
mod hooks;
#[path = "../../../../lifecycle/random/replay.rs"]
mod replay;

pub use hooks::{BEHAVIOURS, Hook, Item, Record, Stage};
pub use replay::{Outcome, Replay};
