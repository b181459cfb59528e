//! Showing and editing one component or resource.

use std::prelude::rust_2024::*;
use std::{format, mem};

use serde::{Deserialize, Serialize};

use super::data::{Capture, Clipped, Data, Fault, serialize_view};
use super::game::{Game, Place};
use super::queue::Turn;
use super::refusal::Refusal;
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
        root: Data,
        editable: bool,
    },
    /// `why` says what keeps it from being shown as fields.
    Debug { text: Option<String>, why: String },
}

/// A part of a component, or of a resource if there is no handle.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Target {
    handle: Option<Handle>,
    name: String,
    path: Vec<String>,
}

/// What the user typed.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Input {
    /// For a number, a bool or a text.
    Text(String),
    /// For anything.
    Json(String),
}

/// What the user starts from to change a part's shape.
#[derive(Serialize)]
pub(super) struct Editable {
    json: String,
    /// If the part is an enum, what it can be.
    variants: &'static [&'static str],
}

pub(super) fn show(turn: &mut Turn, place: Place) -> Shown {
    let why = match capture(turn, place) {
        Ok(root) => return Shown::Fields { root, editable: turn.game.is_deserialize(place) },
        Err(fault) => fault.to_string(),
    };
    let clip = |value| Clipped::new(MAX_DEBUG_BYTES, format_args!("{value:#?}")).with_ellipsis();
    let absence = turn.game.is_absent(place).then(|| "absent".to_string());
    let text = absence.or_else(|| turn.game.debug(place).map(clip));
    turn.spend(text.as_ref().map_or(0, String::len) / 4);
    Shown::Debug { text, why }
}

pub(super) fn source(turn: &mut Turn, target: &Target) -> Result<Editable, Refusal> {
    let (place, mut root) = target.open(turn)?;
    let part = mem::replace(root.part_mut(&target.path)?, Data::AskVariants);
    let variants = match turn.game.restore(place, root) {
        Some(Err(Fault::Variants(variants))) => variants,
        _ => &[],
    };
    Ok(Editable { json: part.to_json(true), variants })
}

/// Reads, changes and writes back within one poll, so the other fields keep their latest values.
pub(super) fn edit(turn: &mut Turn, target: &Target, change: Change) -> Result<(), Refusal> {
    let (place, mut root) = target.open(turn)?;
    let part = root.part_mut(&target.path)?;
    match change {
        Change::Text(text) => part.set_text(&text)?,
        Change::Whole(data) => *part = data,
    }
    let value = turn.game.restore(place, root);
    let value =
        value.ok_or_else(|| target.not_editable("it doesn't implement `Deserialize`"))??;
    Ok(turn.game.replace(place, value)?)
}

/// An [`Input`] after the parsing that needs nothing from the game.
pub(super) enum Change {
    Text(String),
    Whole(Data),
}

impl Input {
    pub(super) fn parse(self) -> Result<Change, Fault> {
        Ok(match self {
            Self::Text(text) => {
                Capture::default().take(&text).map_err(too_large)?;
                Change::Text(text)
            }
            Self::Json(json) => {
                let data = Data::from_json(&json)?;
                Capture::default().take(&data).map_err(too_large)?;
                Change::Whole(data)
            }
        })
    }
}

fn too_large(fault: Fault) -> Fault {
    Fault::Message(format!("the new value is too large: {fault}"))
}

fn capture(turn: &mut Turn, place: Place) -> Result<Data, Fault> {
    if turn.game.is_absent(place) {
        return Err(Fault::Message("it is external, and has not been provided".into()));
    }
    let mut capture = Capture::default();
    let data = turn.game.capture(place, &mut capture);
    turn.spend(capture.size() * WORK_PER_VALUE);
    data.unwrap_or_else(|| Err(Fault::Message("it doesn't implement `Serialize`".into())))
}

impl Target {
    fn open(&self, turn: &mut Turn) -> Result<(Place, Data), Refusal> {
        let Self { handle, name, .. } = self;
        let place = match *handle {
            Some(handle) => Place::Component(handle, present(turn.game, handle, name)?),
            None => {
                let resources = turn.game.table().resources;
                let id = resources.iter().position(|resource| resource.names.name == name);
                Place::Resource(id.ok_or_else(|| unknown("resource", name))?)
            }
        };
        Ok((place, capture(turn, place).map_err(|fault| self.not_editable(fault))?))
    }

    fn not_editable(&self, why: impl std::fmt::Display) -> Refusal {
        Refusal::impossible(format_args!("`{}` can't be edited: {why}", self.name))
    }
}

/// The id of a component type, given a living object.
pub(super) fn component(game: &dyn Game, handle: Handle, name: &str) -> Result<usize, Refusal> {
    game.require(handle)?;
    let id = game.table().components.iter().position(|kind| kind.names.name == name);
    id.ok_or_else(|| unknown("component", name))
}

/// The id of a component type that the object has.
pub(super) fn present(game: &dyn Game, handle: Handle, name: &str) -> Result<usize, Refusal> {
    let id = component(game, handle, name)?;
    let component = game.table().components[id].names.name;
    if game.has(handle, id) { Ok(id) } else { Err(Error::Missing { handle, component }.into()) }
}

fn unknown(what: &str, name: &str) -> Refusal {
    Refusal::impossible(format_args!("the registry lists no {what} named `{name}`"))
}
