//! The queue of changes that wait for a pass to end, and its reservations.

mod claims;
mod command;
#[allow(clippy::module_inception)]
mod commands;
mod marks;
mod queue;
mod room;

pub(crate) use command::{Action, Cause, Command};
pub use commands::Commands;
pub(crate) use commands::command_methods;
pub(crate) use queue::Queue;
