//! Handles that follow their objects: where a value has some, and what they become.

mod map;
mod mark;
pub(crate) mod origin;
#[cfg(feature = "serde")]
pub(crate) mod receipt;
#[cfg(feature = "serde")]
pub(crate) mod search;
#[cfg(feature = "templates")]
pub(crate) mod stand_in;
mod walk;

pub use map::HandleMap;
#[cfg(feature = "serde")]
pub(crate) use map::reserve;
pub(crate) use map::{Counterpart, Table};
pub(crate) use mark::Mark;
pub use walk::MapHandles;
