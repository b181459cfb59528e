//! What most programs need. Names that games like to use themselves, such as `Error`, `Name` and
//! `State`, are only at the crate's root.

#[cfg(feature = "templates")]
pub use crate::Templates;
pub use crate::{
    Behaviour, Commands, Component, Context, Dt, Handle, Has, HasResource, Listener, ObjectManager,
    Phase, Query, Registry, Res, ResMut, Schedule, StateMachine, System, Tree, With, Without,
    component, register_components,
};

// For `#[component]` in a crate that reaches partwise through another. Under the crate's own name, it
// would make an engine's `pub use partwise;` ambiguous.
#[doc(hidden)]
pub mod __partwise {
    pub use crate::*;
}
