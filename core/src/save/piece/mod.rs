//! Some of a manager's objects, or what changed in it, through serde. docs/pieces.md describes the format.

mod gather;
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
use crate::kernel::table::{Pair, Registry, Watches, refuse};
use crate::kernel::{Handle, Object, Store};
use crate::world::Update;

/// Objects or changes that are ready to be serialized, for [`apply`](ObjectManager::apply).
///
/// [`extract`](ObjectManager::extract), [`delta`](ObjectManager::delta) and
/// [`full_delta`](ObjectManager::full_delta) give one. It borrows the values from their manager.
#[must_use = "a piece does nothing until it is serialized"]
pub struct Piece<'a, R> {
    store: &'a Store<R>,
    origin: u64,
    /// The values of each pool are positions in it.
    update: Result<Update<Vec<usize>>, Error>,
}

impl<R> fmt::Debug for Piece<'_, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Piece").finish_non_exhaustive()
    }
}

/// # Pieces and deltas
impl<R: Registry> ObjectManager<R> {
    /// These objects and their subtrees, with their switches and all components that aren't transient.
    /// It costs what they have. An object that is named twice, or is below another, counts once.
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

    /// What the watcher `W` has yet to see. It takes nothing, so call [`catch_up`](Self::catch_up) once
    /// it is sent. It costs what changed.
    ///
    /// A replica that applies each equals this manager in its objects, tree, switches and the watched
    /// types. A watched type that isn't `Serialize`, or requires one that `W` doesn't watch, is an error
    /// in `cargo build`.
    pub fn delta<W>(&self) -> Piece<'_, R>
    where
        R: Watches<W, Object>,
    {
        let watcher = const { check_sendable::<R, W>() };
        self.piece(Ok(gather::unseen(&self.world.store, watcher)))
    }

    /// The difference from nothing in what `W` watches, for a new replica. That gets it in place of the
    /// [`delta`](Self::delta) of the same moment, and then every later one.
    pub fn full_delta<W>(&self) -> Piece<'_, R>
    where
        R: Watches<W, Object>,
    {
        let watcher = const { check_sendable::<R, W>() };
        self.piece(Ok(gather::everything(&self.world.store, watcher)))
    }

    fn piece(&self, update: Result<Update<Vec<usize>>, Error>) -> Piece<'_, R> {
        Piece { store: &self.world.store, origin: self.world.provenance.origin, update }
    }

    /// Reads a [`Piece`], creates the objects that the map doesn't know, and updates those that it does.
    /// It costs what the piece has.
    ///
    /// The handles inside the values go through the map, and a link whose target isn't here is left
    /// off. A value that exists is changed in place. An extracted object loses the components that the
    /// piece lacks, but for transient ones. All the hooks that end lives run before anything changes,
    /// and the others after everything has.
    ///
    /// # Errors
    /// If the piece is cut off, inconsistent or newer, has a type that the registry neither lists nor
    /// has retired, has a handle that can't be mapped, doesn't fit the room or `requires`, or comes from
    /// another manager with an id that the map knows. Neither the manager nor the map has changed then.
    /// A piece of an older `version` goes through the registry's `migrate`, and is refused without one.
    pub fn apply<'de, D: Deserializer<'de>>(
        &mut self,
        deserializer: D,
        map: &mut HandleMap,
    ) -> Result<(), LoadError> {
        ParsedPiece::read(deserializer)?.apply_to(self, map)
    }
}

/// Gives the position of a watcher whose types can all go into a delta.
#[track_caller]
const fn check_sendable<R: Watches<W, Object>, W>() -> usize {
    let (table, Pair { watcher, .. }) = (&R::__LAYOUT.table, Pair::of::<R, W, Object>());
    let name = table.watchers[watcher].names.name;
    let mut unsendable = R::__UNSENDABLE;
    while let [subject, rest @ ..] = unsendable {
        if *subject < table.components.len()
            && table.log_of(Pair { subject: *subject, watcher }).is_some()
        {
            let watched = table.components[*subject].names.name;
            refuse(&[
                "`",
                name,
                "` watches `",
                watched,
                "`, which can't go into a delta, as it doesn't implement `Serialize`",
            ]);
        }
        unsendable = rest;
    }
    let mut pairs = table.pairs;
    while let [pair, rest @ ..] = pairs {
        if pair.watcher == watcher && pair.subject != Pair::OBJECTS {
            let info = &table.components[pair.subject];
            let mut requires = info.requires;
            while let [subject, more @ ..] = requires {
                if table.log_of(Pair { subject: *subject, watcher }).is_none() {
                    let required = table.components[*subject].names.name;
                    refuse(&[
                        "`",
                        info.names.name,
                        "` requires `",
                        required,
                        "`, which a replica would lack; let `",
                        name,
                        "` watch that too",
                    ]);
                }
                requires = more;
            }
        }
        pairs = rest;
    }
    watcher
}
