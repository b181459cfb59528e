//! State machines, as a component with behaviour.

mod any;
mod machine;
#[cfg(feature = "serde")]
mod saved;
#[allow(clippy::module_inception)]
mod state;

pub use any::AnyState;
pub use machine::StateMachine;
pub use state::State;
