//! Finding and showing one component or resource.

use std::prelude::rust_2024::*;

use serde::Serialize;
use serde::de::Error as _;

use super::data::{LIMITS, serialize_view};
use super::game::Game;
use super::queue::Turn;
use super::refusal::Refusal;
use crate::data::{Address, Clipped, Datum, Fault, Place, Writer};
use crate::error::Error;
use crate::kernel::Handle;

const MAX_DEBUG_BYTES: usize = 16 << 10;
/// What serializing one value costs, in the units of a poll's work.
const WORK_PER_VALUE: usize = 4;

/// A value as the page shows it.
#[derive(Serialize)]
#[serde(tag = "as", rename_all = "snake_case")]
pub(super) enum Shown {
    Fields {
        #[serde(serialize_with = "serialize_view")]
        root: Datum,
        editable: bool,
    },
    /// `why` says what keeps it from being shown as fields.
    Debug { text: Option<String>, why: String },
}

pub(super) fn show(turn: &mut Turn, address: Address) -> Shown {
    let why = match capture(turn, address) {
        Ok(root) => return Shown::Fields { root, editable: turn.game.codec(address).is_some() },
        Err(fault) => fault.to_string(),
    };
    let clip = |value| Clipped::new(MAX_DEBUG_BYTES, format_args!("{value:#?}")).with_ellipsis();
    let absence = turn.game.is_absent(address).then(|| "absent".to_string());
    let text = absence.or_else(|| turn.game.debug(address).map(clip));
    turn.spend(text.as_ref().map_or(0, String::len) / 4);
    Shown::Debug { text, why }
}

pub(super) fn capture(turn: &mut Turn, address: Address) -> Result<Datum, Fault> {
    if turn.game.is_absent(address) {
        return Err(Fault::custom("it is external, and has not been provided"));
    }
    let writer = Writer::within(Place::COMPONENT, LIMITS);
    let data = turn.game.capture(address, &writer);
    turn.spend(writer.size() * WORK_PER_VALUE);
    data.unwrap_or_else(|| Err(Fault::custom("it doesn't implement `Serialize`")))
}

/// The id of a component type, given a living object.
pub(super) fn component(game: &dyn Game, handle: Handle, name: &str) -> Result<usize, Refusal> {
    game.require(handle)?;
    let id = game.table().components.iter().position(|info| info.names.name == name);
    id.ok_or_else(|| unknown("component", name))
}

/// The id of a component type that the object has.
pub(super) fn present(game: &dyn Game, handle: Handle, name: &str) -> Result<usize, Refusal> {
    let id = component(game, handle, name)?;
    let component = game.table().components[id].names.name;
    if game.has(handle, id) { Ok(id) } else { Err(Error::Missing { handle, component }.into()) }
}

pub(super) fn unknown(what: &str, name: &str) -> Refusal {
    Refusal::impossible(format_args!("the registry lists no {what} named `{name}`"))
}
