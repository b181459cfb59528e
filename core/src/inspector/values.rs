//! Showing and editing one component or resource.

use std::prelude::rust_2024::*;
use std::{format, mem};

use serde::de::Error as _;
use serde::{Deserialize, Serialize};

use super::data::{DIALECT, LIMITS, from_json, part_mut, serialize_view, set_text, to_json};
use super::game::{Game, Place};
use super::queue::Turn;
use super::refusal::Refusal;
use crate::data::{self, Clipped, Content, Datum, Fault, Writer};
use crate::error::Error;
use crate::kernel::Handle;
use crate::save::short;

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
        Ok(root) => return Shown::Fields { root, editable: turn.game.codec(place).is_some() },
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
    let part = mem::replace(part_mut(&mut root, &target.path)?, Datum::made_up(Content::Probe));
    let variants = turn.game.codec(place).map_or(&[][..], |codec| codec.variants(&root));
    Ok(Editable { json: to_json(&part, true), variants })
}

/// Reads, changes and writes back within one poll, so the other fields keep their latest values.
pub(super) fn edit(turn: &mut Turn, target: &Target, change: Change) -> Result<(), Refusal> {
    let (place, mut root) = target.open(turn)?;
    let codec = turn.game.codec(place);
    let codec = codec.ok_or_else(|| target.not_editable("it doesn't implement `Deserialize`"))?;
    let part = part_mut(&mut root, &target.path)?;
    match change {
        Change::Text(text) => set_text(part, &text)?,
        Change::Whole(data) => *part = data.informed_by(part, DIALECT),
    }
    let handles = short::Scope::of(turn.game.manager());
    let reading = codec.read(&root, &root, &mut Default::default());
    drop(handles);
    let Some(value) = reading.value else {
        let problems = reading.problems.into_iter().map(|problem| problem.text);
        return Err(Refusal::impossible(Vec::from_iter(problems.chain(reading.gaps)).join("; ")));
    };
    Ok(turn.game.replace(place, value)?)
}

/// An [`Input`] after the parsing that needs nothing from the game.
pub(super) enum Change {
    Text(String),
    Whole(Datum),
}

impl Input {
    pub(super) fn parse(self) -> Result<Change, Fault> {
        let writer = Writer::within(data::Place::CALLER, LIMITS);
        Ok(match self {
            Self::Text(text) => {
                writer.write(&text).map(|_| Change::Text(text)).map_err(too_large)?
            }
            Self::Json(json) => Change::Whole(writer.write(&from_json(&json)?).map_err(too_large)?),
        })
    }
}

fn too_large(fault: Fault) -> Fault {
    Fault::custom(format!("the new value is too large: {fault}"))
}

fn capture(turn: &mut Turn, place: Place) -> Result<Datum, Fault> {
    if turn.game.is_absent(place) {
        return Err(Fault::custom("it is external, and has not been provided"));
    }
    let writer = Writer::within(data::Place::COMPONENT, LIMITS);
    let data = turn.game.capture(place, &writer);
    turn.spend(writer.size() * WORK_PER_VALUE);
    data.unwrap_or_else(|| Err(Fault::custom("it doesn't implement `Serialize`")))
}

impl Target {
    fn open(&self, turn: &mut Turn) -> Result<(Place, Datum), Refusal> {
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
