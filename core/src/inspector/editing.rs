//! Editing a part of one component or resource.

use std::prelude::rust_2024::*;
use std::{format, mem};

use serde::de::Error as _;
use serde::{Deserialize, Serialize};

use super::data::{DIALECT, LIMITS, from_json, merge, part_mut, sample, set_text, to_json};
use super::queue::Turn;
use super::refusal::Refusal;
use super::values::{capture, present, unknown};
use crate::data::{Address, Codec, Content, Datum, Edit, Fault, Place, Writer};
use crate::kernel::Handle;
use crate::save::short;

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

/// With a `variant` that the part isn't now, its data is made up.
pub(super) fn source(
    turn: &mut Turn,
    target: &Target,
    variant: Option<&str>,
) -> Result<Editable, Refusal> {
    let (address, mut root) = target.open(turn)?;
    let probe = Datum::made_up(Content::Probe);
    let mut part = mem::replace(part_mut(&mut root, &target.path)?, probe);
    let variants = turn.game.codec(address).map_or(&[][..], |codec| codec.variants(&root));
    if let Some(name) = variant {
        if !variants.contains(&name) {
            return Err(Refusal::impossible(format_args!("there is no variant `{name}` here")));
        }
        if part.get(name).is_none() {
            part = sample(target.codec(turn, address)?, root, &target.path, name)?;
        }
    }
    Ok(Editable { json: to_json(&part, true), variants })
}

/// Reads, changes and writes back within one poll, so the other fields keep their latest values.
pub(super) fn edit(turn: &mut Turn, target: &Target, change: Change) -> Result<(), Refusal> {
    let (address, old) = target.open(turn)?;
    let codec = target.codec(turn, address)?;
    let mut root = old.clone();
    let part = part_mut(&mut root, &target.path)?;
    match change {
        Change::Text(text) => set_text(part, &text)?,
        Change::Whole(typed) => *part = typed.informed_by(part, DIALECT),
        Change::Between(opened, typed) => {
            let [opened, typed] = [opened, typed].map(|it| it.informed_by(part, DIALECT));
            *part = merge(&opened, &typed, part)?;
        }
    }
    let handles = short::Scope::of(turn.game.manager());
    let reading = codec.read(&root, &root, &mut Default::default());
    drop(handles);
    let Some(value) = reading.value else {
        let problems = reading.problems.into_iter().map(|problem| problem.text);
        return Err(Refusal::impossible(Vec::from_iter(problems.chain(reading.gaps)).join("; ")));
    };
    Ok(turn.game.edit(address, &mut Edit::new(codec, &old, &root, value))?)
}

/// An [`Input`] after the parsing that needs nothing from the game.
pub(super) enum Change {
    Text(String),
    Whole(Datum),
    /// Only what differs between the text that the user started from and the one typed.
    Between(Datum, Datum),
}

impl Input {
    /// `since` is the JSON that the user started from.
    pub(super) fn parse(self, since: Option<String>) -> Result<Change, Fault> {
        let writer = || Writer::within(Place::CALLER, LIMITS);
        let read = |json: &str| writer().write(&from_json(json)?).map_err(too_large);
        Ok(match (self, since) {
            (Self::Text(text), _) => {
                writer().write(&text).map(|_| Change::Text(text)).map_err(too_large)?
            }
            (Self::Json(json), None) => Change::Whole(read(&json)?),
            (Self::Json(json), Some(since)) => Change::Between(read(&since)?, read(&json)?),
        })
    }
}

fn too_large(fault: Fault) -> Fault {
    Fault::custom(format!("the new value is too large: {fault}"))
}

impl Target {
    fn open(&self, turn: &mut Turn) -> Result<(Address, Datum), Refusal> {
        let Self { handle, name, .. } = self;
        let address = match *handle {
            Some(handle) => Address::Component(handle, present(turn.game, handle, name)?),
            None => {
                let resources = turn.game.table().resources;
                let id = resources.iter().position(|resource| resource.names.name == name);
                Address::Resource(id.ok_or_else(|| unknown("resource", name))?)
            }
        };
        Ok((address, capture(turn, address).map_err(|fault| self.not_editable(fault))?))
    }

    fn codec(&self, turn: &Turn, address: Address) -> Result<Codec, Refusal> {
        let codec = turn.game.codec(address);
        codec.ok_or_else(|| self.not_editable("it doesn't implement `Deserialize`"))
    }

    fn not_editable(&self, why: impl std::fmt::Display) -> Refusal {
        Refusal::impossible(format_args!("`{}` can't be edited: {why}", self.name))
    }
}
