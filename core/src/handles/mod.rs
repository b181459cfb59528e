//! Handles that follow their objects: where a value has some, and what they become.

mod map;
pub(crate) mod origin;
#[cfg(feature = "serde")]
pub(crate) mod receipt;
#[cfg(feature = "serde")]
pub(crate) mod search;
#[cfg(feature = "templates")]
pub(crate) mod stand_in;
mod walk;

pub(crate) use map::Counterpart;
pub use map::HandleMap;
#[cfg(feature = "serde")]
pub(crate) use map::{Table, reserve};
pub use walk::MapHandles;
