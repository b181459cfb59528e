//! A manager made of plain maps, and the means to hold a real one to it.
//!
//! A [`Wish`] is random numbers. Given the objects that exist it becomes a [`Change`], which is
//! [`perform`]ed on the real manager and applied to the [`Mirror`]. [`compare`] then reads the real
//! one back through its public API.

mod batch;
mod change;
mod compare;
mod driver;
mod mirror;
pub mod parts;
mod queue;
mod slices;
mod wish;

pub use batch::Batch;
pub use change::{Change, Refusal};
pub use compare::{compare, compare_room, observe, record_failure, take_failures};
pub use driver::{Answer, enqueue, perform};
pub use mirror::{Mirror, Object, Stored};
pub use wish::{Verb, Wish, seeded};
