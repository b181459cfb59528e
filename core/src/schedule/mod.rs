//! Running systems and behaviours in phases, frame after frame.

mod clock;
mod frame;
mod functions;
#[allow(clippy::module_inception)]
mod schedule;
mod system;

pub use frame::Frame;
pub use functions::{IntoSystem, SystemOutput};
pub use schedule::Schedule;
pub use system::{Phase, System, SystemId};
