//! What the page calls an object.

use std::prelude::rust_2024::*;

use serde::Serialize;

use super::game::Game;
use super::queue::Turn;
use crate::data::Clipped;
use crate::kernel::Handle;

/// How much of a name is shown and searched.
pub(super) const MAX_NAME_BYTES: usize = 256;

/// An object goes by its name, or else by its rarest component.
#[derive(Serialize)]
pub(super) struct Label {
    name: Option<String>,
    rarest: Option<&'static str>,
}

impl Label {
    pub(super) fn of(turn: &mut Turn, handle: Handle) -> Self {
        Self { name: name(turn.game, handle), rarest: by_rarity(turn, handle).next() }
    }
}

pub(super) fn name(game: &dyn Game, handle: Handle) -> Option<String> {
    let name = game.name(handle)?;
    Some(Clipped::new(MAX_NAME_BYTES, format_args!("{name}")).with_ellipsis())
}

/// The names of an object's components. The type that the fewest objects can have says the most
/// about this one, and comes first.
pub(super) fn by_rarity(
    turn: &mut Turn,
    handle: Handle,
) -> impl Iterator<Item = &'static str> + use<> {
    let infos = turn.game.table().components;
    turn.spend(infos.len());
    let mut present: Vec<_> = infos.iter().filter(|info| turn.game.has(handle, info.id)).collect();
    present.sort_by_key(|info| info.capacity);
    present.into_iter().map(|info| info.names.name)
}
