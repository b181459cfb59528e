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
//! # A tour
//!
//! New to partwise? The [tutorial](manual::tutorial) builds a small game from an empty crate. Each
//! heading below leads to its page of the [`manual`].
//!
//! ### [The registry](manual::registry)
//!
//! A *component* is a plain struct, and an *object* has at most one component of each type. A
//! *resource* is a value that the game has only one of, such as the score. The *registry*, `Game`
//! above, lists all these types. Each component type gets a *pool* with a fixed capacity, and
//! [Storage](manual::storage) explains what pools cost. A [library](manual::libraries) ships its
//! part of the list with [`register_module!`].
//!
//! ### [Objects, queries and commands](manual::objects)
//!
//! The [`ObjectManager`] creates, changes and destroys objects. A call that fails returns an
//! [`Error`] and changes nothing. A [`Query`] loops over the objects that have certain components.
//! Objects can't be created or destroyed during that loop, so [`Commands`] queues such changes.
//! [Your own structs](manual::own_structs) can take the place of long tuples.
//!
//! ### [Systems](manual::systems)
//!
//! A *system* is a function whose parameters are queries, resources and commands.
//! [`ObjectManager::run`] calls one. A [`Schedule`] calls many in order, once for each frame or at
//! a fixed rate, and can run them in parallel with the same result.
//!
//! ### [The tree, behaviours and cues](manual::lifecycle)
//!
//! Objects can have children, which [`Tree`] reads, and a whole subtree can be switched off. A
//! component that implements [`Behaviour`] has *hooks*: methods that are called when it starts,
//! stops or is updated. A *cue* is a message, which goes to the components that implement
//! [`Listener`] for it. Both reach the rest of the game through a [`Context`]. A [`StateMachine`]
//! is a component that is in one state at a time.
//!
//! ### [Watchers, links and indexes](manual::tracking)
//!
//! A *watcher* reads the [`Changes`] to a component type since it last looked. A *link* is a
//! component that points at another object, and is cleaned up when that object is destroyed.
//! [`ObjectManager::linked_to`] finds the links to an object, and [`ObjectManager::with_value`]
//! finds the objects whose *indexed* component has a given value.
//!
//! ### [Saves and rollback](manual::saves)
//!
//! `file::write` saves a manager to a crash-safe file, and any serde format can hold one too.
//! [`ObjectManager::clone_from`] takes a snapshot, or rolls back to one.
//!
//! ### [Copies and pieces](manual::pieces)
//!
//! [`ObjectManager::duplicate`] copies a subtree, and [`ObjectManager::transfer`] moves one to
//! another manager. A *piece* is a group of objects that is serialized apart from its manager. In
//! each case the handles inside components are updated to name the new objects.
//! [Replication](manual::replication) uses pieces to keep clients in step with a server.
//!
//! ### [Templates](manual::templates) and tools
//!
//! A *template* describes an object and its children in a YAML, TOML or JSON file. Scripts can
//! [edit components by name](manual::editing), and the [inspector](manual::inspector) shows the
//! running game in a browser.
//!
//! The manual also has [measurements](manual::performance), and a page for those who
//! [come from hecs, Bevy or Unity](manual::coming_from).
//!
//! # Cargo features
//!
//! | Feature | Adds |
//! |---|---|
//! | `std` (default) | Recovery when several `Drop`s panic in one call. Without it that aborts, and the crate needs only `alloc` and atomic compare-and-swap. |
//! | `file` | `file::write` and `file::read`, for save files that survive a crash and detect damage. |
//! | `serde` | Saves and pieces in a serde format of your choice, and `Replicator`. |
//! | `templates` | `Templates`, and editing by name with `ObjectManager::edit`. |
//! | `inspector` | `Inspector`, which serves the web page. |
//! | `rayon` | `Query::par_for_each`, and threads for the systems marked [`parallel`](SystemBuilder::parallel). |
//! | `catalog` | The module `catalog`, which finds components that are declared but not registered. |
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
// The crate `partwise-tests` runs the code in these pages.
#[cfg(all(doc, not(doctest)))]
pub mod manual;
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
