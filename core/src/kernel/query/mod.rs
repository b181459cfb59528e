//! Queries: which objects they visit, and how they walk the pools.

mod column;
mod cursor;
mod data;
mod filter;
mod iter;
#[cfg(feature = "rayon")]
mod parallel;
#[allow(clippy::module_inception)]
mod query;
mod strategy;
mod terms;

pub use data::{QueryData, ReadOnlyQueryData};
pub use filter::{InOrderOf, IncludingStopped, QueryFilter, With, Without};
pub use iter::{QueryIter, QueryIterMut};
pub(crate) use query::CheckedQuery;
pub use query::Query;
pub use terms::RegisteredIn;
