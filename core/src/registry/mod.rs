//! From the lists that the user wrote to the kernel's table, and the compile-time checks on them.

mod checks;
mod class;
mod list;
mod listed;
mod names;
mod needs;
mod relations;
mod requires;
#[cfg(feature = "serde")]
mod saved;

pub use checks::{
    check_capacity, check_component, check_default_capacity, check_entries, check_in_module,
    check_inbox, check_listener, check_member, check_memory, check_objects, check_watched,
};
pub use class::{Behaves, Class, Sound};
pub(crate) use list::UNLISTED;
pub use list::{Entry, List};
pub use listed::{
    CueListedOnce, ListedOnce, ResourceListedOnce, RoutedOnce, WatchedOnce, WatcherListedOnce,
};
pub use names::{Clash, Named, ResourceEntry, check_names, clashes, name_slots};
pub use needs::{Cloneable, Meets, MeetsInChunk, OfComponent, OfResource};
pub use relations::related;
pub use requires::{Check, InList, Requires};
#[cfg(feature = "serde")]
pub use saved::{Loadable, Saveable};
