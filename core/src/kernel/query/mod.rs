//! Queries: which objects they visit, and how they walk the pools.

mod cursor;
mod data;
mod filter;
mod iter;
mod lease;
mod matching;
mod mutable;
mod or;
#[cfg(feature = "rayon")]
mod parallel;
mod plan;
#[allow(clippy::module_inception)]
mod query;
mod scan;
mod slices;
mod terms;

pub use data::{QueryData, ReadOnlyQueryData};
pub use filter::{InOrderOf, IncludingStopped, QueryFilter, With, Without};
pub use iter::{QueryIter, QueryIterMut};
pub use lease::{IfReadOnly, Lease, SharedLease, ThreadSafe};
pub use mutable::Mut;
pub use or::Or;
pub(crate) use query::CheckedQuery;
pub use query::Query;
pub use slices::SliceData;
pub use terms::{Fetch, ForRegistry, RegisteredIn};
