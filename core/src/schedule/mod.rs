//! Running systems and behaviours in phases, frame after frame.
//!
//! The calls that build a schedule only take notes. Its next run makes a plan of them: `order` sorts
//! the systems, and `plan` cuts that order into batches. `play` then walks the list in each frame.

mod builders;
mod clock;
mod conditions;
mod frame;
mod functions;
mod lists;
mod order;
pub(crate) mod outline;
#[cfg(feature = "rayon")]
mod parallel;
mod plan;
mod play;
mod results;
#[allow(clippy::module_inception)]
mod schedule;
mod scheduled;
mod sets;
mod system;

pub use builders::{SetBuilder, SystemBuilder};
pub use conditions::Condition;
pub use frame::Frame;
pub use functions::IntoSystem;
pub use results::{SystemOutput, SystemResult};
pub use schedule::Schedule;
pub use sets::{Behaviours, SystemSet};
pub use system::{Phase, System, SystemId};
