//! What the kernel knows of a registry: its traits, and the table of its types.

mod abilities;
#[cfg(feature = "serde")]
mod any_cast;
mod bundle_shape;
mod cast;
mod component;
mod concrete;
mod entries;
mod id_set;
mod keys;
mod layout;
mod listed;
mod shape;
mod threads;
mod traits;
mod type_set;
mod value;
#[cfg(feature = "serde")]
mod visit;
mod walk;
mod watchers;

pub(super) use abilities::clone_one;
#[cfg(feature = "templates")]
pub(crate) use abilities::is_clone;
pub use abilities::{Abilities, Ability, Cloner, Debugger, Defaulter, Shared};
#[cfg(feature = "serde")]
pub(crate) use any_cast::AnyCast;
#[cfg(any(feature = "templates", feature = "inspector"))]
pub(crate) use any_cast::swap_values;
pub(super) use bundle_shape::Traits;
pub use cast::{Cast, Casts};
pub(crate) use component::Names;
pub use component::{Component, Options};
pub use concrete::{Has as Lists, KnownToClone, KnownToSend, KnownToShare};
#[cfg(feature = "serde")]
pub use concrete::{KnownToLoad, KnownToSave};
pub(super) use entries::ResourceInfo;
pub(crate) use entries::{AnyTable, Table};
pub use entries::{Attached, ComponentInfo, Cue, Factory, Layout, Resource, Route};
use id_set::IdSet;
pub(crate) use id_set::contains;
pub use keys::{Indexable, Keys, Link, LinkField, LinkTarget};
pub(crate) use keys::{KeyRole, check_indexed, check_link, check_writable};
pub(super) use layout::{Array, HEADER, PAGE, PoolKind};
pub(crate) use layout::{PoolLayout, lay_out};
pub(super) use listed::claimed_info;
pub(crate) use listed::{info_of, resource_id, routes_of};
pub(super) use shape::{Access, Presence, Shape, Term};
pub(crate) use shape::{check_parts_writable, refuse};
pub use threads::{Admits, Sendable, Shareable, Threading, Threads};
pub use traits::{Has, HasCue, HasPart, HasResource, Migration, Registry, Routes};
pub(crate) use type_set::TypeSet;
pub(crate) use value::ValueType;
#[cfg(feature = "serde")]
pub use visit::{DeserializeVisitor, SerializeVisitor};
pub use walk::Walk;
pub use watchers::{HasWatcher, Pair, Watcher, Watches};
