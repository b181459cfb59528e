//! The hidden table of types that the macro fills, and the compile-time checks on it.

mod abilities;
mod cast;
mod message;
mod registry;
mod table;
mod threads;
#[cfg(feature = "serde")]
mod visit;

pub use abilities::{Abilities, Ability, Cloner, Debugger, Defaulter, Shared};
pub use cast::{Cast, Casts};
pub use message::Message;
pub use registry::{Cloneable, Component, Has, HasCue, HasPart, HasResource, Registry, Routes};
pub use table::{Attached, Cue, Factory, Layout, Resource, Route};
pub(crate) use table::{CueInfo, Kind, ResourceInfo, Table};
pub use threads::{Admits, Sendable, Shareable, Threading, Threads};
#[cfg(feature = "serde")]
pub use visit::{DeserializeVisitor, Loadable, Saveable, SerializeVisitor};
