//! Handles that follow their objects: where a value has some, and what they become.

mod map;
#[cfg(feature = "templates")]
pub(crate) mod stand_in;
mod walk;

pub use map::HandleMap;
pub(crate) use map::Table;
#[cfg(feature = "serde")]
pub(crate) use map::reserve;
pub use walk::MapHandles;
