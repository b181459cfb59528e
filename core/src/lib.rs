//! Game objects that the compiler checks.
#![no_std]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

mod error;
mod layout;
mod storage;

pub use error::{Error, Rejected};
pub use layout::{Component, Factory, Has, HasCue, HasPart, HasResource, Registry, Routes};
pub use storage::Handle;
