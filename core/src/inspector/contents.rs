//! The components of one object, and the resources.

use std::prelude::rust_2024::*;

use serde::Serialize;

use super::game::Switch;
use super::label::Label;
use super::links::{self, Incoming};
use super::queue::{Listing, Queue, Turn};
use super::refusal::Refusal;
use super::values::{self, Shown};
use crate::data::Address;
use crate::kernel::Handle;

#[derive(Serialize)]
pub(super) struct Object {
    #[serde(flatten)]
    label: Label,
    parent: Option<Handle>,
    template: Option<String>,
    #[serde(flatten)]
    switch: Switch,
    components: Vec<Component>,
    linked_from: Vec<Incoming>,
}

#[derive(Serialize)]
struct Component {
    name: &'static str,
    #[serde(flatten)]
    switch: Switch,
    has_hooks: bool,
    value: Shown,
}

pub(super) async fn object(queue: &Queue, handle: Handle) -> Result<Object, Refusal> {
    let mut found = Listing::new();
    let job = move |turn: &mut Turn| {
        if let Err(refusal) = turn.game.require(handle) {
            return Some(Err(refusal));
        }
        let infos = turn.game.table().components;
        let found = found.advance(turn, infos.len(), |turn, id| {
            let component = turn.game.has(handle, id).then(|| Component {
                name: infos[id].names.name,
                switch: turn.game.switch(handle, Some(id)),
                has_hooks: infos[id].has_hooks(),
                value: values::show(turn, Address::Component(handle, id)),
            });
            let incoming = links::incoming(turn, &infos[id], handle);
            (component.is_some() || incoming.is_some()).then_some((component, incoming))
        })?;
        let (components, linked_from): (Vec<_>, Vec<_>) = found.into_iter().unzip();
        let label = Label::of(turn, handle);
        let game = &*turn.game;
        Some(Ok(Object {
            label,
            parent: game.relatives(handle.index()).and_then(|relatives| relatives.parent),
            template: game.template(handle),
            switch: game.switch(handle, None),
            components: components.into_iter().flatten().collect(),
            linked_from: linked_from.into_iter().flatten().collect(),
        }))
    };
    queue.until_done(job).await?
}

#[derive(Serialize)]
pub(super) struct Resource {
    name: &'static str,
    bytes: usize,
    value: Shown,
}

pub(super) async fn resources(queue: &Queue) -> Result<Vec<Resource>, Refusal> {
    let mut resources = Listing::new();
    let job = move |turn: &mut Turn| {
        let listed = turn.game.table().resources;
        resources.advance(turn, listed.len(), |turn, id| {
            let value = values::show(turn, Address::Resource(id));
            Some(Resource { name: listed[id].names.name, bytes: listed[id].value.size(), value })
        })
    };
    queue.until_done(job).await
}
