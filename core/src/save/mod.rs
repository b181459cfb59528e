//! Saving and loading a manager through serde. docs/saves.md describes the format.

/// Returns the reason why a save, or a piece, contradicts itself.
macro_rules! inconsistent {
    ($what:literal: $($cause:tt)*) => {
        return Err(alloc::format!("the {} is inconsistent: {}", $what, format_args!($($cause)*)))
    };
    ($($cause:tt)*) => { inconsistent!("save": $($cause)*) };
}

#[cfg(feature = "templates")]
pub(crate) mod binary;
mod columns;
mod failure;
mod format;
mod handle;
mod load;
mod migrate;
mod numbers;
mod piece;
mod provenance;
mod read;
mod rebuild;
mod record;
mod tracking;
mod write;

use alloc::string::String;
use core::fmt;

use serde::{Serialize, Serializer};

#[cfg(any(feature = "templates", feature = "inspector"))]
pub(crate) use self::handle::short;
pub use self::load::ParsedSave;
pub(crate) use self::piece::gather;
pub use self::piece::{ParsedPiece, Piece};
use crate::api::ObjectManager;
use crate::registry::Saveable;

/// Writes the objects with their handles, order, tree, switches and lifecycle, and the resources.
/// Transient and external types are left out. Managers in the same state give the same bytes.
///
/// The time depends on what is in use, and not on the capacities. It fails only if the format or a
/// value does.
impl<R: Saveable> Serialize for ObjectManager<R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        write::write(self, serializer)
    }
}

/// Why [`ObjectManager::load`] refused a save, or [`apply`](ObjectManager::apply) a piece. Its text names the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LoadError(String);

impl LoadError {
    /// Whether a [replicator](crate::Replicator)'s delta builds on a state that the replica lacks. The
    /// client then has to connect again.
    pub fn is_out_of_step(&self) -> bool {
        self.0 == crate::world::OUT_OF_STEP
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl core::error::Error for LoadError {}
