//! Game objects that the compiler checks.
//!
//! Put [`#[component]`](macro@component) on plain structs, and list them once in
//! [`register_components!`]. The list becomes a fixed-size pool for each type, and a mistake
//! in it is a compile error in plain words. An [`ObjectManager`] then reaches any component in
//! constant time, through a [`Handle`] that stops working when its object is destroyed.
//!
//! ```
//! use partwise::prelude::*;
//!
//! #[component]
//! struct Position(f32);
//!
//! #[component(requires(Position))]
//! struct Velocity(f32);
//!
//! register_components! {
//!     struct Game { objects: 1_000, components: [Position, Velocity] }
//! }
//!
//! let mut objects = ObjectManager::<Game>::new();
//! let ball = objects.create((Position(0.0), Velocity(2.0)))?;
//!
//! for (position, velocity) in objects.query_mut::<(&mut Position, &Velocity)>() {
//!     position.0 += velocity.0;
//! }
//! assert_eq!(objects.get::<Position>(ball).unwrap().0, 2.0);
//! # Ok::<(), partwise::Error>(())
//! ```
//!
//! # Where to look
//!
//! | To | See |
//! |---|---|
//! | List types, and choose capacities | [`register_components!`], [`Registry`], [`Factory`] |
//! | Create, change and destroy objects | [`ObjectManager`], [`ObjectBuilder`], [`Error`] |
//! | Loop over them, and change things meanwhile | [`Query`], [`ObjectManager::run`], [`Commands`] |
//! | Use your own structs in place of tuples | [`Bundle`](macro@Bundle), [`QueryData`](macro@QueryData), [`SystemParam`](macro@SystemParam) |
//! | Build a hierarchy, and switch parts of it off | [`Tree`], [`ObjectManager::set_allowed`] |
//! | Give components hooks and messages | [`Behaviour`], [`Listener`], [`Context`], [`Inbox`] |
//! | Know what changed, what points at an object, and who has a value | [`Changes`], [`Mut`], [`Lookup`], [`ObjectManager::modify`] |
//! | Copy and move objects with the handles inside them | [`ObjectManager::duplicate`], [`ObjectManager::transfer`], [`MapHandles`](trait@MapHandles) |
//! | Run a frame | [`Schedule`], [`System`], [`StateMachine`] |
//! | Roll back | [`ObjectManager::clone_from`] |
//!
//! # Features
//!
//! They only add.
//!
//! | Feature | Adds |
//! |---|---|
//! | `std` (default) | Without it the crate needs only `alloc` and atomic compare-and-swap. With it, a second `Drop` that panics in one call doesn't abort. |
//! | `file` | `file::write` and `file::read`: saves that survive a crash, and load right or not at all. |
//! | `serde` | The manager, [`Handle`] and [`Name`] through serde, for a format of your choice. `Replicator`: replicas over a network. |
//! | `templates` | `Templates`: objects defined in YAML, TOML or JSON files. `ObjectManager::edit`: changes by name. |
//! | `inspector` | `Inspector`: the running game's objects in a web page. |
//! | `rayon` | `Query::par_for_each`, and threads for the systems marked [`parallel`](SystemBuilder::parallel). |
//! | `catalog` | `catalog`: finds components that are declared but not registered. |
#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

#[macro_use]
mod example;

#[doc(hidden)]
#[path = "private/mod.rs"]
pub mod __private;
mod api;
#[cfg(feature = "catalog")]
pub mod catalog;
#[cfg(feature = "serde")]
mod compact;
#[cfg(any(feature = "templates", feature = "inspector"))]
mod data;
mod error;
#[cfg(feature = "file")]
pub mod file;
mod handles;
#[cfg(feature = "inspector")]
mod inspector;
#[cfg(feature = "serde")]
mod keep;
mod kernel;
mod macros;
mod message;
mod name;
pub mod prelude;
mod registry;
#[cfg(feature = "serde")]
mod replication;
#[cfg(feature = "serde")]
mod save;
mod schedule;
mod state;
#[cfg(feature = "templates")]
mod templates;
mod world;

pub use api::{
    Behaviour, Commands, Context, Dt, Inbox, Listener, ObjectBuilder, ObjectManager, Res, ResMut,
    SystemFn, SystemParam, SystemParamIn, Tree,
};
#[cfg(feature = "templates")]
pub use data::Value;
pub use error::{Error, Rejected};
#[cfg(feature = "serde")]
pub use handles::receipt::Receipt;
pub use handles::{HandleMap, MapHandles};
#[cfg(feature = "inspector")]
pub use inspector::Inspector;
pub use kernel::table::{
    Component, Factory, Has, HasCue, HasPart, HasResource, HasWatcher, Registry, Routes, Watches,
};
pub use kernel::{
    All, AllIter, AllIterMut, Bundle, Change, Changes, Found, Handle, InOrderOf, IncludingStopped,
    Lookup, Mut, Object, Or, Parts, PartsMut, Query, QueryData, QueryFilter, QueryIter,
    QueryIterMut, ReadOnlyQueryData, RegisteredIn, SliceData, With, Without,
};
pub use macros::{Bundle, Component, MapHandles, QueryData, SystemParam, component};
pub use name::Name;
#[cfg(feature = "serde")]
pub use replication::{ClientId, Replicator};
#[cfg(feature = "serde")]
pub use save::{LoadError, ParsedPiece, ParsedSave, Piece};
pub use schedule::{
    Behaviours, Condition, Frame, IntoSystem, Phase, Schedule, SetBuilder, System, SystemBuilder,
    SystemId, SystemOutput, SystemResult, SystemSet,
};
pub use state::{AnyState, State, StateMachine};
#[cfg(feature = "templates")]
pub use templates::{
    DataError, DataErrors, FromTemplate, RefreshReport, Template, TemplateName, Templates,
};
