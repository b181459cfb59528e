//! Handles, a pool and its index.

mod arena;
mod bits;
mod flags;
mod format;
mod handle;
#[cfg(feature = "serde")]
mod handle_serde;
mod index;
mod pool;
mod unwind;

pub(crate) use arena::{Arena, Block};
pub(crate) use bits::Bits;
pub(crate) use flags::Flags;
pub(crate) use format::{Format, ValueType};
pub use handle::Handle;
pub(crate) use index::{CAN_PREFETCH, Finder, Lookahead, prefetch};
pub(crate) use pool::Pool;
pub(crate) use unwind::{guarded, to_the_end};
