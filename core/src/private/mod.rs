//! What generated code names. None of it is public API.

mod fields;
mod misplaced;
mod probe;
mod repeats;
mod routes;

pub use core::any::Any;
pub use core::marker::Copy;
pub use core::ops::{FnMut, FnOnce};
pub use core::option::Option;
pub use core::primitive::{bool, str, u8, u32, usize};

#[cfg(feature = "catalog")]
pub use inventory::submit;
pub use partwise_derive::{Configured, included, register};

pub use self::fields::{DERIVED, FieldProbe, FieldWalk, PackedField, PackedProbe, Pass, UNKNOWN};
pub use self::probe::{KnowsCast, Lacks, LacksInterface, PartProbe, Probe};
pub use self::repeats::{Differs, Doubt, Either, Kept, Same, kept_before};
pub use self::routes::{LacksRoute, RouteProbe, Router, hears_as_resource};
use crate::api::Behaviour;
pub use crate::api::{Borrowed, ObjectManager, Surroundings, memory};
#[cfg(feature = "serde")]
pub use crate::keep::{Keep, KeepProbe, Keeps, LacksKeeps, Touched};
pub use crate::kernel::table::Options;
pub use crate::kernel::table::{
    Abilities, Cast, Casts, Cloner, Cue, Debugger, Defaulter, Factory, Has, HasPart, Indexable,
    Keys, Layout, Link, LinkField, LinkTarget, Migration, Pair, Registry, Resource, Route, Routes,
    Shared, Threads, Walk, Watcher,
};
#[cfg(feature = "serde")]
pub use crate::kernel::table::{DeserializeVisitor, SerializeVisitor};
pub use crate::kernel::{
    Alias, Builtin, Fetch, Fields, ForRegistry, Handle, HasForm, IfReadOnly, Lease, SharedLease,
    Struct, ThreadSafe,
};
pub use crate::kernel::{Mapping, Survey};
use crate::registry::Behaves;
pub use crate::registry::{
    Check, Clash, Class, CueListedOnce, Entry, List, ListedOnce, Meets, MeetsInChunk, Named,
    OfComponent, OfResource, Requires, ResourceEntry, ResourceListedOnce, RoutedOnce, WatchedOnce,
    WatcherListedOnce, check_capacity, check_component, check_default_capacity, check_entries,
    check_in_module, check_inbox, check_listener, check_member, check_memory, check_names,
    check_objects, check_watched, clashes, name_slots, related,
};
pub use crate::{
    __declare as declare, __if_serde as if_serde, __not_a_module as not_a_module,
    __with_features as with_features,
};

impl<R: Has<T>, T: Behaviour<R>> Behaves<R> for T {}

/// Stands in for the macro of an include that has none, and adds no module.
#[doc(hidden)]
#[macro_export]
macro_rules! __not_a_module {
    ([($($next:tt)*) $($queue:tt)*] $($so_far:tt)*) => { $($next)*! { [$($queue)*] $($so_far)* {} } };
}

// A `cfg` in generated code would test the features of the user's crate, so these macros come in
// one version for each set of partwise's.

/// Calls `register!` with the features that need tables of their own.
#[cfg(not(feature = "serde"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __with_features {
    ($($registry:tt)*) => { $crate::__private::register! { $crate [] $($registry)* } };
}

#[cfg(all(feature = "serde", not(feature = "templates")))]
#[doc(hidden)]
#[macro_export]
macro_rules! __with_features {
    ($($registry:tt)*) => { $crate::__private::register! { $crate [serde] $($registry)* } };
}

#[cfg(feature = "templates")]
#[doc(hidden)]
#[macro_export]
macro_rules! __with_features {
    ($($registry:tt)*) => { $crate::__private::register! { $crate [serde templates] $($registry)* } };
}

/// Its input, with the feature `serde`.
#[cfg(feature = "serde")]
#[doc(hidden)]
#[macro_export]
macro_rules! __if_serde {
    ($($item:tt)*) => { $($item)* };
}

#[cfg(not(feature = "serde"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __if_serde {
    ($($item:tt)*) => {};
}

/// Enters a component in the catalog.
#[cfg(feature = "catalog")]
#[doc(hidden)]
#[macro_export]
macro_rules! __declare {
    ($component:ty, $name:literal, $line:expr) => {
        $crate::__private::submit! {
            $crate::catalog::Declared::__new::<$component>($name, ::core::file!(), $line)
        }
    };
}

#[cfg(not(feature = "catalog"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __declare {
    ($($component:tt)*) => {};
}
