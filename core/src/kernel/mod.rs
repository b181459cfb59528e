//! The only `unsafe` in partwise, behind a safe interface: no edit outside this module can cause
//! undefined behaviour.
//!
//! It owns the memory, knows which objects exist and where their values are, and decides who may
//! borrow which. It believes nothing from outside: a registry's table is checked when a store is
//! made, and each call checks what it relies on, or takes a token that proves it.
//!
//! The doc of each `unsafe fn` says what it needs. No code outside may call one.
#![allow(unsafe_code)]
#![allow(
    clippy::question_mark,
    clippy::manual_map,
    clippy::redundant_pattern_matching,
    reason = "in an unoptimized build, `?` and the methods of `Option` are calls"
)]

mod batches;
mod bits;
mod borrows;
mod bundle;
mod changes;
mod fields;
mod handle;
#[cfg(feature = "rayon")]
mod helpers;
mod hierarchy;
mod interfaces;
mod log;
mod lookup;
mod loose;
mod memory;
mod parts;
mod payloads;
mod pool;
#[cfg(feature = "templates")]
mod prototype;
mod query;
mod reverse_index;
mod slots;
mod store;
mod survey;
mod system;
pub(crate) mod table;
mod unwind;
mod vacancies;
mod view;

pub(crate) use batches::{Claim, Claims, Share};
#[cfg(feature = "serde")]
pub(crate) use bits::ones;
pub(crate) use borrows::{Borrows, CheckedBorrows, Read, Write};
pub use bundle::{Bundle, HasForm};
pub(crate) use bundle::{BundleInfo, CheckedBundle, DropEach, drop_bundle};
pub use changes::{Change, Changes, Object};
pub use fields::{Alias, Fields, Struct};
pub use handle::Handle;
#[cfg(feature = "rayon")]
pub(crate) use helpers::with_helpers;
pub use interfaces::{Parts, PartsMut};
#[cfg(feature = "serde")]
pub(crate) use log::{Log, Seen};
pub use lookup::Lookup;
pub(crate) use lookup::Unmodified;
pub(crate) use loose::Loose;
pub(crate) use memory::{OutOfMemory, Zeroed, reserved};
pub(crate) use parts::{Everywhere, Reach};
pub(crate) use payloads::{Payloads, Ticket};
pub(crate) use pool::Flags;
pub use pool::{All, AllIter, AllIterMut};
#[cfg(feature = "templates")]
pub(crate) use prototype::{Prototype, Prototypes};
pub(crate) use query::CheckedQuery;
pub use query::{
    Builtin, Fetch, ForRegistry, IfReadOnly, InOrderOf, IncludingStopped, Lease, Mut, Or, Query,
    QueryData, QueryFilter, QueryIter, QueryIterMut, ReadOnlyQueryData, RegisteredIn, SharedLease,
    SliceData, ThreadSafe, With, Without,
};
pub use reverse_index::Found;
pub(crate) use slots::Slots;
#[cfg(feature = "serde")]
pub(crate) use store::{Loader, Staging};
pub(crate) use store::{Source, Store, UntypedStore};
pub use survey::{Mapping, Survey};
pub(crate) use survey::{facts, scramble};
pub(crate) use unwind::{guarded, in_destructor, to_the_end};
#[cfg(feature = "serde")]
pub(crate) use vacancies::Placement;
pub(crate) use vacancies::Vacancies;
pub(crate) use view::{Lender, Loan, View, ViewMut};

/// Calls a macro for each size of tuple, with a type name and a variable name for each element.
macro_rules! for_each_tuple {
    ($each:ident) => {
        $crate::kernel::for_each_tuple!(
            $each [] A a B b C c D d E e G g H h I i J j K k L l M m
        );
    };
    ($each:ident [$($done:tt)*]) => {
        $each!($($done)*);
    };
    ($each:ident [$($done:tt)*] $Type:ident $value:ident $($rest:tt)*) => {
        $each!($($done)*);
        $crate::kernel::for_each_tuple!($each [$($done)* $Type $value] $($rest)*);
    };
}
pub(crate) use for_each_tuple;

/// Ties a value to `T` exactly, without holding one.
pub(crate) type Invariant<T> = core::marker::PhantomData<fn(T) -> T>;

/// A field of whatever stands for a `&mut`. With it, no one outside can make that type `Copy`.
struct Unique;
