//! Game objects that the compiler checks.
#![no_std]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

#[doc(hidden)]
#[path = "private/mod.rs"]
pub mod __private;
mod apply;
#[cfg(feature = "catalog")]
pub mod catalog;
mod commands;
mod context;
mod error;
#[cfg(feature = "inspector")]
mod inspector;
mod layout;
mod macros;
mod manager;
mod name;
pub mod prelude;
mod query;
#[cfg(feature = "serde")]
mod save;
mod schedule;
mod state;
mod storage;
mod store;
#[cfg(feature = "templates")]
mod templates;

pub use commands::Commands;
pub use context::{
    Behaviour, Context, Dt, Listener, Res, ResMut, SystemFn, SystemParam, SystemParamIn,
};
pub use error::{Error, Rejected};
#[cfg(feature = "inspector")]
pub use inspector::Inspector;
pub use layout::{Component, Factory, Has, HasCue, HasPart, HasResource, Registry, Routes};
pub use macros::{Component, component};
pub use manager::ObjectManager;
pub use name::Name;
pub use query::{
    ComponentGroup, IncludingStopped, Query, QueryData, QueryFilter, QueryIter, QueryIterMut,
    ReadOnlyQueryData, RegisteredIn, Tree, With, Without,
};
#[cfg(feature = "serde")]
pub use save::LoadError;
pub use schedule::{Frame, IntoSystem, Phase, Schedule, System, SystemId, SystemOutput};
pub use state::{AnyState, State, StateMachine};
pub use storage::Handle;
pub use store::Bundle;
#[cfg(feature = "templates")]
pub use templates::{DataError, DataErrors, Template, Templates, Value};
