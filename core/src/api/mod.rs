//! What users call: the manager, a hook's context, commands, and the parameters of a system.

mod access;
mod behaviour;
mod builder;
mod commands;
mod context;
mod dispatch;
mod inbox;
mod manager;
mod parameters;
mod tracking;
mod tree;

use access::access_methods;
pub use behaviour::{Behaviour, Listener};
pub use builder::ObjectBuilder;
pub use commands::Commands;
use commands::command_methods;
pub use context::Context;
pub use dispatch::{hooks, listener, resource_listener};
pub use inbox::Inbox;
#[cfg(feature = "serde")]
pub(crate) use manager::ids;
pub use manager::{ObjectManager, memory};
pub use parameters::{
    Borrowed, Dt, Res, ResMut, Surroundings, SystemFn, SystemParam, SystemParamIn,
};
pub(crate) use parameters::{check_parameters, make_parameters};
use tracking::tracking_methods;
pub use tree::Tree;
