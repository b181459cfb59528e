//! Reading a store: queries, parts and the tree.
#![allow(clippy::question_mark, reason = "in an unoptimized build, `?` is two calls")]

mod column;
mod cursor;
mod data;
mod filter;
mod iter;
#[cfg(feature = "rayon")]
mod parallel;
mod parts;
#[allow(clippy::module_inception)]
mod query;
mod terms;
mod tree;
mod view;

pub use data::{ComponentGroup, QueryData, ReadOnlyQueryData};
pub use filter::{IncludingStopped, QueryFilter, With, Without};
pub use iter::{QueryIter, QueryIterMut};
pub use query::Query;
pub use terms::RegisteredIn;
pub use tree::Tree;
pub(crate) use view::{Lent, View};
