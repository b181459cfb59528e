//! What a hook or a system sees: behaviours, listeners and system parameters.

mod access;
mod behaviour;
#[allow(clippy::module_inception)]
mod context;
mod dispatch;
mod parameters;

pub(crate) use access::access_methods;
pub use behaviour::{Behaviour, Listener};
pub use context::Context;
pub(crate) use dispatch::{Delivery, Hooks, Listening, Stage, Tick};
pub use dispatch::{hooks, listener};
pub use parameters::{Dt, Res, ResMut, SystemFn, SystemParam, SystemParamIn};
pub(crate) use parameters::{Source, call_system};
