//! Some of a manager's objects, or what changed in it, through serde. docs/saves.md describes the
//! format.

pub(crate) mod gather;
mod lists;
mod migrate;
mod parsed;
mod read;
mod values;
mod write;

use alloc::vec::Vec;
use core::fmt;

use serde::{Deserializer, Serialize};

pub use self::parsed::ParsedPiece;
use super::LoadError;
use crate::api::ObjectManager;
use crate::error::Error;
use crate::handles::HandleMap;
use crate::kernel::table::Registry;
use crate::kernel::{Handle, Store};
use crate::world::{Provenance, Update};

/// Objects or changes that are ready to be serialized, for [`apply`](ObjectManager::apply).
///
/// [`extract`](ObjectManager::extract) and [`Replicator::delta`](crate::Replicator::delta) give one. It
/// borrows the values from their manager.
#[must_use = "a piece does nothing until it is serialized"]
pub struct Piece<'a, R> {
    store: &'a Store<R>,
    provenance: &'a Provenance,
    /// The values of each pool are positions in it.
    update: Result<Update<Vec<usize>>, Error>,
}

impl<R> fmt::Debug for Piece<'_, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Piece").finish_non_exhaustive()
    }
}

/// # Pieces
impl<R: Registry> ObjectManager<R> {
    /// These objects and their subtrees, with their switches and all components that aren't transient.
    /// The time is linear in their size. An object that is named twice, or is below another, counts
    /// once.
    ///
    /// ```
    /// use partwise::HandleMap;
    /// use partwise::prelude::*;
    ///
    /// #[component]
    /// #[derive(serde::Serialize, serde::Deserialize)]
    /// struct Gold(u32);
    /// # register_components! { struct Game { objects: 100, components: [Gold] } }
    ///
    /// let (mut objects, mut other) = (ObjectManager::<Game>::new(), ObjectManager::<Game>::new());
    /// let chest = objects.create(Gold(7))?;
    /// let text = serde_json::to_string(&objects.extract(&[chest]))?;
    ///
    /// let mut map = HandleMap::new();
    /// other.apply(&mut serde_json::Deserializer::from_str(&text), &mut map)?;
    /// assert_eq!(other.get::<Gold>(map.get(chest).unwrap()).unwrap().0, 7);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn extract(&self, roots: &[Handle]) -> Piece<'_, R>
    where
        Self: Serialize,
    {
        self.piece(gather::subtrees(&self.world, roots))
    }

    pub(crate) fn piece(&self, update: Result<Update<Vec<usize>>, Error>) -> Piece<'_, R> {
        Piece { store: &self.world.store, provenance: &self.world.provenance, update }
    }

    /// Reads a [`Piece`], creates the objects that the map doesn't know, and updates those that it does.
    /// The time is linear in the piece's size.
    ///
    /// The handles inside the values go through the map, and a link whose target isn't here is left
    /// off. A value that exists is changed in place. An extracted object loses the components that the
    /// piece lacks, except transient ones. Every `suspend` and `disassemble` runs before anything
    /// changes, and the other hooks run after all the changes. A replicator's delta that is old or
    /// repeated changes nothing.
    ///
    /// # Errors
    /// If the piece is cut off, inconsistent or newer, has a type that the registry neither lists nor
    /// has retired, has a handle that can't be mapped, doesn't fit the room or `requires`, or comes from
    /// another manager with an id that the map knows; or if a delta is
    /// [out of step](LoadError::is_out_of_step). Neither the manager nor the map has changed then.
    /// A piece of an older `version` goes through the registry's `migrate`, and is refused without one.
    pub fn apply<'de, D: Deserializer<'de>>(
        &mut self,
        deserializer: D,
        map: &mut HandleMap,
    ) -> Result<(), LoadError> {
        ParsedPiece::read(deserializer)?.apply_to(self, map)
    }
}
