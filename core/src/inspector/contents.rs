//! The components of one object, and the resources.

use std::prelude::rust_2024::*;

use serde::Serialize;

use super::game::{Place, Switch};
use super::label::Label;
use super::queue::{Listing, Queue, Turn};
use super::refusal::Refusal;
use super::values::{self, Shown};
use crate::kernel::Handle;

#[derive(Serialize)]
pub(super) struct Object {
    #[serde(flatten)]
    label: Label,
    parent: Option<Handle>,
    #[serde(flatten)]
    switch: Switch,
    components: Vec<Component>,
}

#[derive(Serialize)]
struct Component {
    name: &'static str,
    #[serde(flatten)]
    switch: Switch,
    value: Shown,
}

pub(super) async fn object(queue: &Queue, handle: Handle) -> Result<Object, Refusal> {
    let mut components = Listing::new();
    let job = move |turn: &mut Turn| {
        if let Err(refusal) = turn.game.require(handle) {
            return Some(Err(refusal));
        }
        let kinds = turn.game.table().components;
        let components = components.advance(turn, kinds.len(), |turn, id| {
            turn.game.has(handle, id).then(|| Component {
                name: kinds[id].names.name,
                switch: turn.game.switch(handle, Some(id)),
                value: values::show(turn, Place::Component(handle, id)),
            })
        })?;
        let label = Label::of(turn, handle);
        let game = &*turn.game;
        Some(Ok(Object {
            label,
            parent: game.links(handle.index()).and_then(|links| links.parent),
            switch: game.switch(handle, None),
            components,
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
            let value = values::show(turn, Place::Resource(id));
            Some(Resource { name: listed[id].names.name, bytes: listed[id].value.size(), value })
        })
    };
    queue.until_done(job).await
}
