//! A piece between being read and being applied.

use core::fmt;

use serde::{Deserialize, Deserializer};

use super::migrate;
use super::read::{self, Owned};
use crate::api::ObjectManager;
use crate::handles::HandleMap;
use crate::kernel::table::Registry;
use crate::save::LoadError;
use crate::save::failure::Failure;
use crate::save::format::Document;
use crate::save::migrate::is_due;

/// A [`Piece`](crate::Piece) that has been read, but not yet applied. It owns its values.
///
/// [`apply`](ObjectManager::apply) needs a serde `Deserializer`. You have none for a file, for a
/// field of a larger message, or in a format like ciborium. There, deserialize this type instead,
/// and call [`apply_to`](Self::apply_to).
///
/// ```
/// use partwise::prelude::*;
/// use partwise::{HandleMap, Name, ParsedPiece};
///
/// register_components! { struct Game { objects: 100, components: [Name] } }
///
/// let (mut objects, mut other) = (ObjectManager::<Game>::new(), ObjectManager::<Game>::new());
/// let chest = objects.create(Name::new("chest"))?;
/// let text = serde_json::to_string(&objects.extract(&[chest]))?;
///
/// let piece: ParsedPiece<Game> = serde_json::from_str(&text)?;
/// piece.apply_to(&mut other, &mut HandleMap::new())?;
/// assert!(other.find_named("chest").is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use = "a parsed piece does nothing until it is applied"]
pub struct ParsedPiece<R> {
    update: Owned<R>,
    version: u32,
}

impl<R: Registry> ParsedPiece<R> {
    pub(super) fn read<'de, D: Deserializer<'de>>(input: D) -> Result<Self, LoadError> {
        let (update, version) = read::read(input).map_err(Failure::into_load_error)?;
        Ok(Self { update, version })
    }

    /// Does what [`ObjectManager::apply`] does once it has read the piece.
    ///
    /// # Errors
    /// Those of `apply`. Neither the manager nor the map has changed then.
    pub fn apply_to(
        mut self,
        objects: &mut ObjectManager<R>,
        map: &mut HandleMap,
    ) -> Result<(), LoadError> {
        let outcome = match is_due::<R>(Document::Piece, self.version) {
            // The constant keeps the code for each type out of a game that has no migration.
            Ok(true) if const { R::__MIGRATE.is_some() } => {
                migrate::apply(objects, (&mut self.update, self.version), map)
            }
            is_due => is_due.and_then(|_| match self.update.stamp {
                Some(stamp) => objects.world.follow(&mut self.update, stamp, map),
                None => objects.world.update(&mut self.update, map),
            }),
        };
        // Dropped by hand: a drop that panics in a return leaks the error.
        drop(self);
        outcome.map_err(LoadError)
    }
}

impl<R> fmt::Debug for ParsedPiece<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ParsedPiece").field("version", &self.version).finish_non_exhaustive()
    }
}

/// Fails for all that [`ObjectManager::apply`] can tell without the manager and the map.
impl<'de, R: Registry> Deserialize<'de> for ParsedPiece<R> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (update, version) = read::read(deserializer).map_err(Failure::into_format_error)?;
        Ok(Self { update, version })
    }
}
