//! Handles that follow their objects: where a value has some, and what they become.

mod birth;
mod map;
pub(crate) mod origin;
#[cfg(feature = "serde")]
pub(crate) mod receipt;
#[cfg(feature = "serde")]
pub(crate) mod search;
#[cfg(feature = "templates")]
pub(crate) mod stand_in;
mod walk;

pub(crate) use birth::BirthMark;
pub use map::HandleMap;
#[cfg(feature = "serde")]
pub(crate) use map::reserve;
pub(crate) use map::{Counterpart, Table};
pub use walk::MapHandles;
