//! The schedule and state machines.

mod clock;
mod conditions;
mod errors;
mod long_schedules;
mod machines;
mod open_states;
mod order;
mod parallel;
mod phases;
mod printing;
#[cfg(feature = "serde")]
mod random;
mod recovery;
#[cfg(feature = "serde")]
mod saves;
mod sets;
mod structs;
mod traced;

#[global_allocator]
static ALLOCATOR: partwise_tests::allocations::Counting = partwise_tests::allocations::Counting;
