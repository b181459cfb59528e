//! Handles, a pool and its index.

mod format;
mod handle;

pub(crate) use format::{Format, ValueType};
pub use handle::Handle;
