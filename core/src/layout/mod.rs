//! The hidden table of types that the macro fills, and the compile-time checks on it.

mod abilities;
mod cast;
mod checks;
mod class;
mod list;
mod listed;
mod message;
mod names;
mod needs;
mod registry;
mod requires;
#[cfg(feature = "serde")]
mod saved;
mod table;
mod threads;
#[cfg(feature = "serde")]
mod visit;

pub use abilities::{Abilities, Ability, Cloner, Debugger, Defaulter, Shared};
pub use cast::{Cast, Casts};
pub use checks::{
    check_capacity, check_component, check_default_capacity, check_in_module, check_member,
    check_memory, check_objects,
};
pub use class::{Behaves, Class, Sound};
pub(crate) use list::UNLISTED;
pub use list::{Entry, List, Options, Seat};
pub use listed::{CueListedOnce, ListedOnce, ResourceListedOnce, RoutedOnce};
pub use message::Message;
pub use names::{Clash, Named, ResourceEntry, check_names, clashes, name_slots};
pub use needs::{Cloneable, Meets, MeetsInPart, OfComponent, OfResource};
pub use registry::{Component, Has, HasCue, HasPart, HasResource, Registry, Routes};
pub use requires::{Check, InList, Requires};
#[cfg(feature = "serde")]
pub use saved::{Loadable, Saveable};
#[cfg(any(feature = "catalog", feature = "serde"))]
pub(crate) use table::Names;
pub use table::{Attached, Cue, Factory, Layout, Resource, Route};
pub(crate) use table::{Kind, Table};
pub use threads::{Admits, Sendable, Shareable, Threading, Threads};
#[cfg(feature = "serde")]
pub use visit::{DeserializeVisitor, SerializeVisitor};
